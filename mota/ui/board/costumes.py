"""Dresses the monsters of a tower so that no two kinds on a floor look alike, whatever they are called."""

from collections import Counter
from functools import lru_cache
from itertools import product

from mota.engine.legend import Legend
from mota.engine.numbers import NO_STATS
from mota.engine.position import Rows
from mota.engine.tiles import Monster
from mota.ui.board.figures import MONSTER_HUES, Figure, Shape, figure_of, picture_named
from mota.ui.kit.theme import HUES


class Costumes:
    """A monster keeps its look on every floor."""

    def __init__(self, worn: dict[str, Figure]) -> None:
        self._worn = worn

    def dressed(self, figure: Figure) -> Figure:
        if figure.shape is not Shape.MONSTER or not (costume := self._worn.get(figure.letter)):
            return figure
        return figure._replace(picture=costume.picture, hue=costume.hue, is_dyed=costume.is_dyed)


NO_COSTUMES = Costumes({})


@lru_cache(maxsize=4)
def costumes_for(legend: Legend, maps: tuple[Rows, ...], in_colour: bool) -> Costumes:
    floors = [set().union(*rows) for rows in maps]
    met_by = {
        monster.symbol: set().union(*(floor for floor in floors if monster.symbol in floor)) - {monster.symbol}
        for monster in legend.monsters
    }
    worn: dict[str, Figure] = {}
    for monster in sorted(legend.monsters, key=_choosing_order):
        met = [costume for symbol, costume in worn.items() if symbol in met_by[monster.symbol]]
        worn[monster.symbol] = _costume_among(met, monster, in_colour)
    for symbol, costume in worn.items():
        if any(worn[other].picture == costume.picture for other in met_by[symbol] & worn.keys()):
            worn[symbol] = costume._replace(is_dyed=True)
    return Costumes(worn)


def _choosing_order(monster: Monster) -> tuple[bool, bool]:
    """First those whose name says a colour, and then those whose name says a picture."""
    return not figure_of(monster, NO_STATS).is_dyed, picture_named(monster) is None


def _costume_among(others: list[Figure], monster: Monster, in_colour: bool) -> Figure:
    """Two that are both called bats may both be bats, in colours that differ even on a terminal with eight."""
    wish = figure_of(monster, NO_STATS)
    may_share = picture_named(monster) if in_colour else None
    looks = Counter((other.picture, HUES[other.hue].family) for other in others)
    pictures = Counter(other.picture for other in others)
    hues = Counter(other.hue for other in others)
    families = Counter(HUES[other.hue].family for other in others)

    def faults(costume: tuple[str, str]) -> tuple[int, ...]:
        """What speaks against a costume, with the gravest fault first."""
        picture, hue = costume
        family = HUES[hue].family
        return (
            looks[picture, family],
            0 if picture == may_share else pictures[picture],
            picture != wish.picture,
            hues[hue],
            wish.is_dyed and hue != wish.hue,
            families[family],
            hue != wish.hue,
        )

    picture, hue = min(product(MONSTER_HUES, HUES), key=faults)
    return wish._replace(picture=picture, hue=hue)
