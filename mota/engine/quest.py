"""What makes a quest's numbers, monsters, items and relics valid, whichever file they come from."""

from collections.abc import Mapping, Sequence

from mota.engine.fights import TRAIT_WORDS, Trait
from mota.engine.legend import Legend
from mota.engine.numbers import ALL_NUMBERS, GOLD, LEAST_HEALTH, Stats
from mota.engine.tiles import Item, Monster, OwnTile, Relic, Shop
from mota.problems import N_, Problem, excerpt, printable

MAX_NUMBER = 99_999
MAX_TILE_NAME = 60
MONSTER_FORM = "monster 1 = Cave bat 12 8 4 swift"
GOLDEN_MONSTER_FORM = "monster 1 = Slime 8 5 1 gold 3"
ITEM_FORM = "item ! = Potion 15 0 0"
RELIC_FORM = "relic x = Blood blade: attack 3, price 10"
SHOP_FORM = "shop a = Smith: attack 2, cost 5"


def checked_number(what: str, number: object, line: int, least: int = 0) -> int:
    if type(number) is not int or not least <= number <= MAX_NUMBER:
        template = N_("{what} must be a whole number from {least} to {limit:,}")
        raise Problem(template, line, what=what, least=least, limit=MAX_NUMBER)
    return number


def checked_stats(numbers: Mapping[str, object], line: int, least_health: int) -> Stats:
    """`numbers` are by their words. Any but the three columns may be left out."""
    checked = {}
    for number in ALL_NUMBERS:
        given = numbers.get(number.word, None if number.is_column else 0)
        checked[number.word] = checked_number(number.word, given, line, least_health if number.word == "health" else 0)
    return Stats(**checked)


def checked_monster(
    symbol: str, name: object, numbers: Mapping[str, object], words: Sequence[object], line: int
) -> Monster:
    for word in words:
        if word == GOLD.word:
            raise Problem(N_("the amount comes after the word, as in '{form}'"), line, form=GOLDEN_MONSTER_FORM)
        if not isinstance(word, str) or word not in TRAIT_WORDS:
            template = N_("unknown trait '{trait}'; the traits are {known}, as in '{form}'")
            known = ", ".join(trait.value for trait in Trait)
            raise Problem(template, line, trait=excerpt(str(word)), known=known, form=MONSTER_FORM)
    stats = checked_stats(numbers, line, LEAST_HEALTH)
    traits = frozenset(TRAIT_WORDS[str(word)] for word in words)
    return Monster(symbol, _checked_name(name, line), stats._replace(gold=0), traits, stats.gold)


def checked_item(symbol: str, name: object, numbers: Mapping[str, object], line: int) -> Item:
    return Item(symbol, _checked_name(name, line), checked_stats(numbers, line, least_health=0))


def checked_relic(symbol: str, name: object, numbers: Mapping[str, object], line: int) -> Relic:
    price = checked_number("price", numbers.get("price", 0), line)
    return Relic(symbol, _checked_name(name, line), checked_stats(numbers, line, least_health=0), price)


def checked_shop(symbol: str, name: object, numbers: Mapping[str, object], line: int, rise: int = 0) -> Shop:
    gain = checked_stats(numbers, line, least_health=0)
    if gain.gold or not gain.given or "cost" not in numbers:
        template = N_("a shop has a name, a colon, what it sells, which cannot be gold, and its cost: '{form}'")
        raise Problem(template, line, form=SHOP_FORM)
    return Shop(symbol, _checked_name(name, line), gain, checked_number("cost", numbers["cost"], line, least=1), rise)


def checked_legend(tiles: Sequence[tuple[OwnTile, int]], force: int | None, goes_down: bool = False) -> Legend:
    """Each tile comes with its line."""
    first_lines: dict[str, int] = {}
    for tile, line in tiles:
        if tile.symbol in first_lines:
            template = N_("the tile '{symbol}' was already defined on line {first}")
            raise Problem(template, line, symbol=tile.symbol, first=first_lines[tile.symbol])
        first_lines[tile.symbol] = line
        check_gain(tile.gain, line, goes_down)
    return Legend([tile for tile, _line in tiles], force, goes_down)


def check_gain(gain: Stats, line: int, goes_down: bool) -> None:
    """Refuses a number that this kind of tower cannot have."""
    if goes_down and gain.keyring:
        raise no_luck_in_a_castle("keyring", line)
    if goes_down and gain.rest:
        raise Problem(N_("a castle cannot have 'rest', because the hero could climb the same stairs for ever"), line)
    if gain.gold and not goes_down:
        raise only_in_a_castle("gold", line)


def no_luck_in_a_castle(what: str, line: int, column: int = 0) -> Problem:
    template = N_("a castle has no luck in it, so it cannot have '{what}'; its keys are r, g and b")
    return Problem(template, line, column, what=what)


def only_in_a_castle(what: str, line: int, column: int = 0) -> Problem:
    return Problem(N_("'{what}' is for a castle, which needs the line 'stairs = both'"), line, column, what=what)


def _checked_name(name: object, line: int) -> str:
    """Every screen shows it, so it is made safe here, once."""
    if not isinstance(name, str) or not 0 < len(name) <= MAX_TILE_NAME:
        raise Problem(N_("a name is text of at most {limit} characters"), line, limit=MAX_TILE_NAME)
    return printable(name)
