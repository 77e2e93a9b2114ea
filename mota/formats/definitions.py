"""The lines of a quest that define its monsters, items and relics."""

import re
from typing import NamedTuple

from mota.engine.fights import TRAIT_WORDS
from mota.engine.legend import OWN_SYMBOLS, SIGNS
from mota.engine.numbers import COLUMNS, NUMBERS
from mota.engine.quest import (
    ITEM_FORM,
    MAX_TILE_NAME,
    MONSTER_FORM,
    RELIC_FORM,
    checked_item,
    checked_monster,
    checked_relic,
)
from mota.engine.tiles import Monster, OwnTile, Relic
from mota.formats.tower_lines import Line, plain, whole_number
from mota.problems import N_, Problem, excerpt

KINDS = "monster", "item", "relic"
DEFINITION = re.compile(rf"((?:{'|'.join(KINDS)})\s*\S{{0,2}}?)\s*[=＝]\s*(.*)", re.IGNORECASE)

_NAMED_ITEM_FORM = "item * = Green gem: ward 2"
_FORMS = {"monster": MONSTER_FORM, "item": ITEM_FORM, "relic": RELIC_FORM}
_SHAPES = {
    "monster": N_("a monster has a name, health, attack, defence and any traits: '{form}'"),
    "item": N_(
        "an item has a name, health, attack and defence, as in '{form}'; "
        "or a name, a colon and what it gives: '{named}'"
    ),
    "relic": N_("a relic has a name, a colon, what it gives and any price: '{form}'"),
}
_NUMBER_WORDS = {word: number.word for number in NUMBERS for word in (number.word, *number.other_words.split())}

_COMMENT = re.compile(r"(?:^|\s)(?:[#＃;；]|//)")
_COLONS = ":", "："
_COLON_BEFORE_A_NUMBER = re.compile(r"[:：](?=[+\d])")
_NUMBERS_WITH_COMMAS = re.compile(r"\d+(,\d+){2}|\d+,\d{1,2}")
_WORD_AND_NUMBER = re.compile(r"[\s,、]*(?:and\s+)?([^\W\d_]+)[\s=]*([-+]?\d+(?:[.,]\d+)?)")
_LONGEST_LIST = 500  # characters of what an item gives, which bounds the time that reading it takes

# These two search a name. A number after # is no column of a table.
_NUMBER_AT_THE_END = re.compile(r"(?<![#\d])\d+\W*$")
_THREE_NUMBERS = re.compile(r"\d\W+\d+\W+\d")


class Definition(NamedTuple):
    tile: OwnTile
    words: list[str]  # of the numbers that its line mentions


class _Parts(NamedTuple):
    name: str  # with its colon, if it has one
    numbers: dict[str, int | None]
    traits: list[str]


def read_definition(key: str, line: Line) -> Definition:
    kind, _, symbol = key.partition(" ")
    if symbol not in set(OWN_SYMBOLS):
        template = N_("after '{kind}' comes one digit, one of {signs}, or a letter other than P, R, G or B: '{form}'")
        raise Problem(template, line.number, kind=kind, signs=" ".join(SIGNS), form=_FORMS[kind])
    # A # or a ; may be part of a name, but only if what comes before it is not a whole definition.
    for text in (_COMMENT.split(line.text)[0], line.text):
        parts = _by_columns(text)
        if kind != "monster" and (not parts or parts.traits):
            parts = _by_names(text, kind, line)
        if parts:
            return _definition(kind, symbol, parts, line)
    raise Problem(_SHAPES[kind], line.number, form=_FORMS[kind], named=_NAMED_ITEM_FORM)


def _definition(kind: str, symbol: str, parts: _Parts, line: Line) -> Definition:
    name = _name(parts, line, has_traits=kind == "monster")
    if kind == "monster":
        return Definition(checked_monster(symbol, name, parts.numbers, parts.traits, line.number), [])
    check = checked_item if kind == "item" else checked_relic
    numbers = dict.fromkeys((column.word for column in COLUMNS), 0) | parts.numbers
    return Definition(check(symbol, name, numbers, line.number), [*parts.numbers])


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


def _by_names(text: str, kind: str, line: Line) -> _Parts | None:
    """A name, a colon, and then each number after its word."""
    colon = max(map(text.rfind, _COLONS))
    listed = plain(text[colon + 1 :]).lower().strip(" ,")
    if colon < 1 or not 0 < len(listed) <= _LONGEST_LIST or _WORD_AND_NUMBER.sub("", listed):
        return None
    known = _NUMBER_WORDS | {"price": "price"} if kind == "relic" else _NUMBER_WORDS
    numbers: dict[str, int | None] = {}
    for word, amount in _WORD_AND_NUMBER.findall(listed):
        if word not in known:
            template = N_("this {kind} cannot have '{word}'; it can have {known}, as in '{form}'")
            form = RELIC_FORM if kind == "relic" else _NAMED_ITEM_FORM
            words = ", ".join(dict.fromkeys(known.values()))
            raise Problem(template, line.number, kind=kind, word=excerpt(word), known=words, form=form)
        if known[word] in numbers:
            raise Problem(N_("{key} is given twice"), line.number, key=known[word])
        numbers[known[word]] = whole_number(amount.removeprefix("+"))
    return _Parts(" ".join(text[: colon + 1].split()), numbers, [])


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
    if isinstance(tile, Relic) or tile.gain.has_powers:
        numbers = tile.gain.by_word(tile.gain.given)
        if isinstance(tile, Relic) and tile.price:
            numbers["price"] = tile.price
        listed = ", ".join(f"{word} {amount}" for word, amount in numbers.items())
        return f"{kind} {tile.symbol} = {tile.name}: {listed or 'price 0'}"
    stats, traits = (tile.stats, tile.trait_words) if isinstance(tile, Monster) else (tile.gain, [])
    ends_in_a_trait = isinstance(tile, Monster) and _trait_at_the_end(tile.name) not in (None, *traits)
    needs_colon = tile.name.endswith(_COLONS) or _NUMBER_AT_THE_END.search(tile.name) or ends_in_a_trait
    name = tile.name + ":" if needs_colon else tile.name
    return " ".join([kind, tile.symbol, "=", name, *(str(stats.of(number)) for number in COLUMNS), *traits])
