"""The settings that make a tower a quest: its hero, its monsters and its items."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mota.engine.fights import Trait
from mota.engine.legend import ITEM_SYMBOLS, MONSTER_SYMBOLS, Legend
from mota.engine.numbers import COLUMNS, LEAST_HEALTH, NUMBERS, Stats
from mota.engine.quest import ITEM_FORM, MAX_TILE_NAME, MONSTER_FORM, checked_item, checked_monster, checked_number
from mota.engine.tiles import Item, Monster
from mota.engine.tower import Quest, Tower
from mota.formats.tower_lines import Line, plain, whole_number
from mota.problems import N_, Problem, excerpt

HERO_SETTINGS = (*(number.word for number in NUMBERS), "force")
DEFINITION = re.compile(r"((?:monster|item)\s*\S{0,2}?)\s*[=＝]\s*(.*)", re.IGNORECASE)

_COMMENT = re.compile(r"(?:^|\s)(?:[#＃]|//)")
_NUMBERS_WITH_COMMAS = re.compile(r"\d+(,\d+){2}|\d+,\d{1,2}")
_COLON_BEFORE_A_NUMBER = re.compile(r"[:：](?=[+\d])")
_TRAIT_WORDS = {word: trait.value for trait in Trait for word in trait.spellings}

# In a name. A number after # is no column of a table.
_NUMBER_AT_THE_END = re.compile(r"(?<![#\d])\d+\W*$")
_THREE_NUMBERS = re.compile(r"\d\W+\d+\W+\d")


def quest_of(settings: Mapping[str, Line], floors: int) -> Quest:
    """As yet without its maps. `settings` holds only those of a quest."""
    if "health" not in settings:
        key, line = next(iter(settings.items()))
        raise Problem(N_("'{key}' is for a quest, which needs a line such as 'health = 30'"), line.number, key=key)
    if "attack" not in settings:
        raise Problem(N_("a quest needs a line such as 'attack = 10'"), settings["health"].number)
    numbers = {
        key: checked_number(key, whole_number(line.text), line.number, LEAST_HEALTH if key == "health" else 0)
        for key, line in settings.items()
        if key in HERO_SETTINGS
    }
    tiles = [_defined(key, line) for key, line in settings.items() if key not in HERO_SETTINGS]
    legend = Legend(tiles, numbers.pop("force", None))
    return Quest((), floors, hero=Stats(**numbers), legend=legend)


def _defined(key: str, line: Line) -> Monster | Item:
    kind, _, symbol = key.partition(" ")
    # A # may be part of a name, but only if what comes before it is not a whole definition.
    parts = _parts(_COMMENT.split(line.text)[0]) or _parts(line.text)
    if kind == "monster":
        if not parts or symbol not in set(MONSTER_SYMBOLS):
            template = N_("a monster is a digit, with a name, health, attack, defence and any traits: '{form}'")
            raise Problem(template, line.number, form=MONSTER_FORM)
        return checked_monster(symbol, _name(parts, line), parts.numbers, parts.traits, line.number)
    if not parts or parts.traits or symbol not in set(ITEM_SYMBOLS):
        template = N_("an item is one of {symbols}, with a name, health, attack and defence: '{form}'")
        raise Problem(template, line.number, symbols=" ".join(ITEM_SYMBOLS), form=ITEM_FORM)
    return checked_item(symbol, _name(parts, line), parts.numbers, line.number)


class _Parts(NamedTuple):
    name: str  # with its colon, if it has one
    numbers: dict[str, int | None]
    traits: list[str]


def _parts(text: str) -> _Parts | None:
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
    return [_TRAIT_WORDS.get(each, each) for each in re.findall(r"[^\s,、]+", plain(word).lower())]


def _name(parts: _Parts, line: Line) -> str:
    """Refuses a name that may have swallowed a number or a trait."""
    name = parts.name
    has_colon = name.endswith((":", "："))
    if len(name) > 2 * MAX_TILE_NAME:
        return name  # to be refused for its length, without a slow search
    if _THREE_NUMBERS.search(name):
        raise Problem(N_("this line has more than its three numbers; begin a remark with #"), line.number)
    if not has_colon and _NUMBER_AT_THE_END.search(name):
        template = N_("this line has more than its three numbers; if the name is '{name}', put a colon after it")
        raise Problem(template, line.number, name=excerpt(name))
    if not has_colon and _trait_at_the_end(name) not in (None, *parts.traits):
        template = N_("a trait goes after the numbers; if the name is '{name}', put a colon after it")
        raise Problem(template, line.number, name=excerpt(name))
    return name[:-1].rstrip() if has_colon else name


def _trait_at_the_end(name: str) -> str | None:
    words = re.findall(r"\w+", name)
    return _TRAIT_WORDS.get(words[-1]) if len(words) > 1 else None


def _definition(kind: str, tile: Monster | Item, stats: Stats, traits: Sequence[str] = ()) -> str:
    name = tile.name
    needs_colon = name.endswith((":", "：")) or _NUMBER_AT_THE_END.search(name) or _trait_at_the_end(name)
    numbers = [str(stats.of(number)) for number in COLUMNS]
    return " ".join([kind, tile.symbol, "=", name + ":" if needs_colon else name, *numbers, *traits])


def quest_lines(tower: Tower) -> list[str]:
    """Empty for a tower of keys."""
    legend = tower.legend
    lines = [f"{word} = {amount}" for word, amount in tower.hero.by_word(tower.numbers).items()]
    if legend.force is not None:
        lines.append(f"force = {legend.force}")
    lines += [_definition("monster", monster, monster.stats, monster.trait_words) for monster in legend.monsters]
    return lines + [_definition("item", item, item.gain) for item in legend.items]
