"""What makes a quest's numbers, monsters, items and relics valid, whichever file they come from."""

from collections.abc import Mapping, Sequence

from mota.engine.fights import TRAIT_WORDS, Trait
from mota.engine.legend import Legend
from mota.engine.numbers import LEAST_HEALTH, NUMBERS, Stats
from mota.engine.tiles import Item, Monster, OwnTile, Relic
from mota.problems import N_, Problem, excerpt, printable

MAX_NUMBER = 99_999
MAX_TILE_NAME = 60
MONSTER_FORM = "monster 1 = Cave bat 12 8 4 swift"
ITEM_FORM = "item ! = Potion 15 0 0"
RELIC_FORM = "relic x = Blood blade: attack 3, price 10"


def checked_number(what: str, number: object, line: int, least: int = 0) -> int:
    if type(number) is not int or not least <= number <= MAX_NUMBER:
        template = N_("{what} must be a whole number from {least} to {limit:,}")
        raise Problem(template, line, what=what, least=least, limit=MAX_NUMBER)
    return number


def checked_stats(numbers: Mapping[str, object], line: int, least_health: int) -> Stats:
    """`numbers` are by their words. Any but the three columns may be left out."""
    checked = {}
    for number in NUMBERS:
        given = numbers.get(number.word, None if number.is_column else 0)
        checked[number.word] = checked_number(number.word, given, line, least_health if number.word == "health" else 0)
    return Stats(**checked)


def checked_monster(
    symbol: str, name: object, numbers: Mapping[str, object], words: Sequence[object], line: int
) -> Monster:
    for word in words:
        if not isinstance(word, str) or word not in TRAIT_WORDS:
            template = N_("unknown trait '{trait}'; the traits are {known}, as in '{form}'")
            known = ", ".join(trait.value for trait in Trait)
            raise Problem(template, line, trait=excerpt(str(word)), known=known, form=MONSTER_FORM)
    stats = checked_stats(numbers, line, LEAST_HEALTH)
    return Monster(symbol, _checked_name(name, line), stats, frozenset(TRAIT_WORDS[str(word)] for word in words))


def checked_item(symbol: str, name: object, numbers: Mapping[str, object], line: int) -> Item:
    return Item(symbol, _checked_name(name, line), checked_stats(numbers, line, least_health=0))


def checked_relic(symbol: str, name: object, numbers: Mapping[str, object], line: int) -> Relic:
    price = checked_number("price", numbers.get("price", 0), line)
    return Relic(symbol, _checked_name(name, line), checked_stats(numbers, line, least_health=0), price)


def checked_legend(tiles: Sequence[tuple[OwnTile, int]], force: int | None) -> Legend:
    """Each tile comes with its line."""
    first_lines: dict[str, int] = {}
    for tile, line in tiles:
        if tile.symbol in first_lines:
            template = N_("the tile '{symbol}' was already defined on line {first}")
            raise Problem(template, line, symbol=tile.symbol, first=first_lines[tile.symbol])
        first_lines[tile.symbol] = line
    return Legend([tile for tile, _line in tiles], force)


def _checked_name(name: object, line: int) -> str:
    """Every screen shows it, so it is made safe here, once."""
    if not isinstance(name, str) or not 0 < len(name) <= MAX_TILE_NAME:
        raise Problem(N_("a name is text of at most {limit} characters"), line, limit=MAX_TILE_NAME)
    return printable(name)
