"""The lines that make a tower a quest or a castle: its hero's numbers, and the tiles that it defines."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mota.engine.fights import TRAIT_WORDS, Trait
from mota.engine.legend import OWN_SYMBOLS, SIGNS
from mota.engine.numbers import COLUMNS, GOLD, LEAST_HEALTH, NUMBERS, Stats
from mota.engine.quest import (
    ITEM_FORM,
    MAX_TILE_NAME,
    MONSTER_FORM,
    RELIC_FORM,
    SHOP_FORM,
    check_gain,
    checked_item,
    checked_legend,
    checked_monster,
    checked_number,
    checked_relic,
    checked_shop,
    only_in_a_castle,
)
from mota.engine.tiles import Monster, OwnTile, Relic, Shop
from mota.engine.tower import Quest, Tower
from mota.formats.tower_lines import Line, plain, whole_number
from mota.problems import N_, Problem, excerpt

KINDS = "monster", "item", "relic", "shop"
DEFINITION = re.compile(rf"((?:{'|'.join(KINDS)})\s*\S{{0,2}}?)\s*[=＝]\s*(.*)", re.IGNORECASE)

_NAMED_ITEM_FORM = "item * = Green gem: ward 2"
_FORMS = {"monster": MONSTER_FORM, "item": ITEM_FORM, "relic": RELIC_FORM, "shop": SHOP_FORM}
_SHAPES = {
    "monster": N_("a monster has a name, health, attack, defence and any traits: '{form}'"),
    "item": N_(
        "an item has a name, health, attack and defence, as in '{form}'; "
        "or a name, a colon and what it gives: '{named}'"
    ),
    "relic": N_("a relic has a name, a colon, what it gives and any price: '{form}'"),
    "shop": N_("a shop has a name, a colon, what it sells, which cannot be gold, and its cost: '{form}'"),
}
_PRICE_WORDS = {"relic": "price", "shop": "cost"}
_NUMBER_WORDS = {word: number.word for number in NUMBERS for word in (number.word, *number.other_words.split())}
_GOLD_WORDS = dict.fromkeys((GOLD.word, *GOLD.other_words.split()), GOLD.word)

_COMMENT = re.compile(r"(?:^|\s)(?:[#＃;；]|//)")
_COLONS = ":", "："
_COLON_BEFORE_A_NUMBER = re.compile(r"[:：](?=[+\d])")
_NUMBERS_WITH_COMMAS = re.compile(r"\d+(,\d+){2}|\d+,\d{1,2}")
_WORD_AND_NUMBER = re.compile(r"[\s,、]*(?:and\s+)?([^\W\d_]+)[\s=]*([-+]?\d+(?:[.,]\d+)?)")
# Such as ", price 10" or "(ward 2)", at the end of what would be the name.
_GIFT_AT_THE_END = re.compile(r"([,，、:：(（]\s*|\s)([^\W\d_]+)[\s=＝:：]*\+?(\d[\d,]*)[\s,，)）]*$")
# A monster's gold, with only traits after it. A name such as "Bag of gold" has more numbers after it.
_GOLD_DROPPED = re.compile(rf"[\s,，、](?:{'|'.join(_GOLD_WORDS)})[\s=＝:：]*([-+]?\d[\d.,]*)(?=\D*$)", re.IGNORECASE)
_LONGEST_LIST = 500  # characters of what an item gives, which bounds the time that reading it takes

# These two search a name. A number after # is no column of a table.
_NUMBER_AT_THE_END = re.compile(r"(?<![#\d])\d+\W*$")
_THREE_NUMBERS = re.compile(r"\d\W+\d+\W+\d")
HERO_SETTINGS = (*(number.word for number in NUMBERS), "force")
CASTLE_SETTINGS = "stairs", GOLD.word, "rise"
BOTH_WAYS = "both"

_TRAITS_OF_FORMAT_2 = {Trait.SWIFT, Trait.MAGIC, Trait.DOUBLE}


class Definition(NamedTuple):
    tile: OwnTile
    words: list[str]  # of the numbers that its line mentions


class _Parts(NamedTuple):
    name: str  # with its colon, if it has one
    numbers: dict[str, int | None]
    traits: list[str]


def read_definition(key: str, line: Line, rise: int | None = None) -> Definition:
    """`rise` is None unless the file is a castle."""
    kind, _, symbol = key.partition(" ")
    if symbol not in set(OWN_SYMBOLS):
        template = N_("after '{kind}' comes one digit, one of {signs}, or a letter other than P, R, G or B: '{form}'")
        raise Problem(template, line.number, kind=kind, signs=" ".join(SIGNS), form=_FORMS[kind])
    if kind == "shop" and rise is None:
        raise only_in_a_castle(kind, line.number)
    parts = _parts(kind, line, has_gold=rise is not None)
    name = _name(parts, line, has_traits=kind == "monster")
    if kind == "monster":
        return Definition(checked_monster(symbol, name, parts.numbers, parts.traits, line.number), [])
    numbers = dict.fromkeys((column.word for column in COLUMNS), 0) | parts.numbers
    if kind == "shop":
        return Definition(checked_shop(symbol, name, numbers, line.number, rise or 0), [*parts.numbers])
    check = checked_item if kind == "item" else checked_relic
    return Definition(check(symbol, name, numbers, line.number), [*parts.numbers])


def numbers_defined(key: str, line: Line) -> list[int | None]:
    """The numbers that the line gives, whether or not they are within their limits."""
    return [*_parts(key.partition(" ")[0], line).numbers.values()]


def _parts(kind: str, line: Line, has_gold: bool = True) -> _Parts:
    """Outside a castle "Purse, gold 5" is only a name, since nothing gives gold there."""
    price = _PRICE_WORDS.get(kind)
    known = _NUMBER_WORDS | (_GOLD_WORDS if has_gold else {}) | ({price: price} if price else {})
    for text in _readings(line.text):
        if kind == "monster" and (parts := _monster_parts(text)):
            return parts
        parts = _by_columns(text) if kind in ("item", "relic") else None
        if kind != "monster" and (not parts or parts.traits):
            parts = _by_names(text, kind, known, line)
        if parts:
            return _without_gifts_in_the_name(parts, known, line)
    raise Problem(_SHAPES[kind], line.number, form=_FORMS[kind], named=_NAMED_ITEM_FORM)


def _monster_parts(text: str) -> _Parts | None:
    gold = _GOLD_DROPPED.search(text) if len(text) <= _LONGEST_LIST else None
    if gold and (parts := _by_columns(f"{text[: gold.start()]} {text[gold.end() :]}")):
        return parts._replace(numbers=parts.numbers | {GOLD.word: whole_number(gold[1].strip("+,"))})
    return _by_columns(text)


def _readings(text: str) -> tuple[str, str]:
    """A # or a ; may be part of a name, but only if what comes before it is not a whole definition."""
    return _COMMENT.split(text)[0], text


def with_traits_joined(lines: Sequence[Line]) -> list[Line]:
    """A line of nothing but traits is the end of the monster's line above it, and becomes part of that."""
    joined: list[Line] = []
    for index, line in enumerate(lines):
        found = DEFINITION.fullmatch(joined[-1].text.strip()) if joined and _is_wrapped(lines, index) else None
        whole = next(filter(_monster_parts, _readings(found[2])), None) if found else None
        if found and whole and found[1].lower().startswith("monster"):
            joined[-1] = joined[-1]._replace(text=f"{found[1]} = {whole} {_readings(line.text)[0]}")
        else:
            joined.append(line)
    return joined


def _is_wrapped(lines: Sequence[Line], index: int) -> bool:
    """Whether the line has only traits, and is not a heading for what follows, such as "Boss"."""
    line = lines[index]
    traits = _traits_in(_readings(line.text[:_LONGEST_LIST])[0])
    if not traits or not all(trait in TRAIT_WORDS for trait in traits):
        return False
    if line.column > 1 or _readings(line.text)[0].islower():
        return True
    follows_a_gap = line.number > lines[index - 1].number + 1
    below = _traits_in(lines[index + 1].text[:_LONGEST_LIST]) if index + 1 < len(lines) else []
    return not follows_a_gap and not set(traits) <= set(below)


def _by_columns(text: str) -> _Parts | None:
    """From the right: any words, three numbers, and then the name."""
    words = text.split()
    traits: list[str] = []
    while words and not any(map(str.isdecimal, "".join(found := _traits_in(words[-1])))):
        traits[:0] = found
        words.pop()
    numbers: list[str] = []
    while words and len(numbers) < len(COLUMNS):
        *name, word = _COLON_BEFORE_A_NUMBER.split(words.pop())
        words += [":".join(name) + ":"] if name else []
        word = plain(word).strip(",")
        numbers[:0] = word.split(",") if _NUMBERS_WITH_COMMAS.fullmatch(word) else [word]
    if not words or len(numbers) != len(COLUMNS) or not all(re.fullmatch(r"[-+\d.,]+", number) for number in numbers):
        return None
    by_word = {column.word: whole_number(text.removeprefix("+")) for column, text in zip(COLUMNS, numbers, strict=True)}
    return _Parts(" ".join(words).rstrip(",，"), by_word, traits)


def _traits_in(word: str) -> list[str]:
    found = re.findall(r"[^\s,、]+", plain(word).lower())
    return [TRAIT_WORDS[each].value if each in TRAIT_WORDS else each for each in found]


def _by_names(text: str, kind: str, known: Mapping[str, str], line: Line) -> _Parts | None:
    """A name, a colon, and then each number after its word."""
    colon = max(map(text.rfind, _COLONS))
    listed = plain(text[colon + 1 :]).lower().strip(" ,")
    if colon < 1 or not 0 < len(listed) <= _LONGEST_LIST or _WORD_AND_NUMBER.sub("", listed):
        return None
    numbers: dict[str, int | None] = {}
    for word, amount in _WORD_AND_NUMBER.findall(listed):
        if word in _GOLD_WORDS and word not in known:
            raise only_in_a_castle(word, line.number)
        if word not in known:
            template = N_("this {kind} cannot have '{word}'; it can have {known}, as in '{form}'")
            form = _NAMED_ITEM_FORM if kind == "item" else _FORMS[kind]
            words = ", ".join(dict.fromkeys(known.values()))
            raise Problem(template, line.number, kind=kind, word=excerpt(word), known=words, form=form)
        if known[word] in numbers:
            raise Problem(N_("{key} is given twice"), line.number, key=known[word])
        numbers[known[word]] = whole_number(amount.removeprefix("+"))
    return _Parts(" ".join(text[: colon + 1].split()), numbers, [])


def _without_gifts_in_the_name(parts: _Parts, known: Mapping[str, str], line: Line) -> _Parts:
    """Moves to the numbers what stands on the wrong side of the colon, as in "Blade, price 10: attack 3"."""
    name = parts.name.rstrip(":：")
    numbers = dict(parts.numbers)
    while len(name) <= _LONGEST_LIST and (found := _GIFT_AT_THE_END.search(name)):
        word = known.get(plain(found[2]).lower())
        amount = whole_number(found[3].rstrip(","))
        # A name may say what the tile gives, as "Potion (health 5)" and "Ring of ward 2" do.
        if not word or numbers.get(word) == amount or (found[1].isspace() and word not in _PRICE_WORDS.values()):
            break
        if numbers.get(word):
            raise Problem(N_("{key} is given twice"), line.number, key=word)
        numbers[word] = amount
        name = name[: found.start()].rstrip()
    return parts if numbers == parts.numbers else _Parts(name + ":", numbers, [])


def _name(parts: _Parts, line: Line, has_traits: bool) -> str:
    """Refuses a name that may have swallowed a number or a trait."""
    name = parts.name
    if len(name) > 2 * MAX_TILE_NAME:
        return name  # to be refused for its length, without a slow search
    if _THREE_NUMBERS.search(name):
        raise Problem(N_("this line has more than its three numbers; begin a remark with #"), line.number)
    if name.endswith(_COLONS):
        return name[:-1].rstrip()
    if _NUMBER_AT_THE_END.search(name):
        template = N_("this line has more than its three numbers; if the name is '{name}', put a colon after it")
        raise Problem(template, line.number, name=excerpt(name))
    if has_traits and _trait_at_the_end(name) not in (None, *parts.traits):
        template = N_("a trait goes after the numbers; if the name is '{name}', put a colon after it")
        raise Problem(template, line.number, name=excerpt(name))
    return name


def _trait_at_the_end(name: str) -> str | None:
    """Only one that changes the monster's own fight. A name may well end in banner or boss."""
    words = re.findall(r"\w+", name)
    trait = TRAIT_WORDS.get(words[-1]) if len(words) > 1 else None
    return trait.value if trait and trait.change else None


def definition_line(tile: OwnTile) -> str:
    kind = type(tile).__name__.lower()
    if not isinstance(tile, Monster) and (kind != "item" or tile.gain.worth_telling != COLUMNS):
        numbers = tile.gain.by_word(tile.gain.given)
        if isinstance(tile, Relic) and tile.price:
            numbers["price"] = tile.price
        if isinstance(tile, Shop):
            numbers["cost"] = tile.cost
        listed = ", ".join(f"{word} {amount}" for word, amount in numbers.items())
        return f"{kind} {tile.symbol} = {tile.name}: {listed or 'price 0'}"
    stats, traits = (tile.stats, tile.trait_words) if isinstance(tile, Monster) else (tile.gain, [])
    ends_in_a_trait = isinstance(tile, Monster) and _trait_at_the_end(tile.name) not in (None, *traits)
    needs_colon = tile.name.endswith(_COLONS) or _NUMBER_AT_THE_END.search(tile.name) or ends_in_a_trait
    name = tile.name + ":" if needs_colon else tile.name
    gold = [f"{GOLD.word} {tile.gain.gold}"] if tile.gain.gold else []
    return " ".join([kind, tile.symbol, "=", name, *(str(stats.of(number)) for number in COLUMNS), *traits, *gold])


def format_of(tower: Tower) -> int:
    """The oldest format that can hold it, so that older releases can open its runs wherever possible."""
    if not tower.numbers:
        return 1
    legend = tower.legend
    if legend.goes_down:
        return 4
    has_new_traits = any(monster.traits - _TRAITS_OF_FORMAT_2 for monster in legend.monsters)
    # Format 2 has digits for monsters and signs for items.
    has_new_symbols = any(not monster.symbol.isdigit() for monster in legend.monsters)
    has_new_symbols |= any(item.symbol.isalnum() for item in legend.items)
    return 3 if tower.numbers != COLUMNS or legend.relics or has_new_traits or has_new_symbols else 2


def quest_of(settings: Mapping[str, Line], floors: int) -> Quest:
    """As yet without its maps. `settings` holds only those of a quest."""
    goes_down = _goes_down(settings)
    if goes_down and "health" not in settings:
        raise Problem(N_("a castle needs a line such as 'health = 30'"), settings["stairs"].number)
    if "health" not in settings:
        key, line = next(iter(settings.items()))
        raise Problem(N_("'{key}' is for a quest, which needs a line such as 'health = 30'"), line.number, key=key)
    if "attack" not in settings:
        raise Problem(N_("a quest needs a line such as 'attack = 10'"), settings["health"].number)
    numbers = {
        key: checked_number(key, whole_number(line.text), line.number, LEAST_HEALTH if key == "health" else 0)
        for key, line in settings.items()
        if key in (*HERO_SETTINGS, GOLD.word, "rise")
    }
    rise = numbers.pop("rise", 0) if goes_down else None
    force = numbers.pop("force", None)
    for key, amount in numbers.items():
        check_gain(Stats(**{key: amount}), settings[key].number, goes_down)
    lines = {key: line for key, line in settings.items() if key.startswith(KINDS)}
    defined = {line.number: read_definition(key, line, rise) for key, line in lines.items()}
    legend = checked_legend([(each.tile, line) for line, each in defined.items()], force, goes_down)
    has_bombs = "bombs" in numbers or any("bombs" in each.words for each in defined.values())
    return Quest((), floors, hero=Stats(**numbers), legend=legend, has_bombs=has_bombs)


def _goes_down(settings: Mapping[str, Line]) -> bool:
    """Whether the settings are those of a castle. It refuses the settings of the other kind."""
    if stairs := settings.get("stairs"):
        if stairs.text.lower() != BOTH_WAYS:
            raise Problem(N_("write 'stairs = both' for a castle, or leave the line out"), stairs.number)
        return True
    for key in CASTLE_SETTINGS:
        if key in settings:
            raise only_in_a_castle(key, settings[key].number)
    return False


def quest_lines(tower: Tower) -> list[str]:
    """Empty for a tower of keys."""
    legend = tower.legend
    lines = [f"stairs = {BOTH_WAYS}"] if legend.goes_down else []
    lines += [f"{word} = {amount}" for word, amount in tower.hero.by_word(tower.numbers).items()]
    if legend.rise:
        lines.append(f"rise = {legend.rise}")
    if legend.force is not None:
        lines.append(f"force = {legend.force}")
    return lines + [definition_line(tile) for tile in legend.own_tiles]
