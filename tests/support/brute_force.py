"""The best chance in a quest by trying every move, and small random quests to try it on.

It knows no rule of the game: only `step`, the list of moves, and that a random key is drawn by the tower's weights.
"""

import random
from unittest.mock import patch

from mota.engine import rules
from mota.engine.fights import Trait
from mota.engine.legend import Legend
from mota.engine.numbers import NUMBERS, Stats
from mota.engine.rules import MOVES, Status, step
from mota.engine.tiles import Colour, Item, Monster
from mota.engine.tower import Quest
from tests.support.fixtures import walled


class _NeedsADraw(Exception):
    pass


class BruteForce:
    def __init__(self):
        self._known = {}
        self._draws = []

    def chance(self, state):
        with patch.object(rules, "_random_colour", self._draw):
            return self._best(state)

    def _draw(self, *where):
        if not self._draws:
            raise _NeedsADraw
        return self._draws.pop()

    def _outcomes(self, act, weights, draws=()):
        """Each state that `act` can give, with its chance."""
        self._draws = list(draws)
        try:
            return [(1.0, act())]
        except _NeedsADraw:
            return [
                (weight / sum(weights) * chance, state)
                for colour, weight in zip(Colour, weights, strict=True)
                if weight
                for chance, state in self._outcomes(act, weights, (colour, *draws))
            ]

    def _best(self, state):
        """Moves that change only where the hero stands can go in circles, so those are followed first, all together."""
        if state.status is not Status.PLAYING:
            return float(state.status is Status.WON)
        if (state.level, state.position) in self._known:
            return self._known[state.level, state.position]
        best = 0.0
        seen = {state.position}
        waiting = [state]
        for here in waiting:
            for move in MOVES if best < 1 else ():
                outcomes = self._outcomes(lambda here=here, move=move: step(here, move)[0], state.tower.weights)
                after = outcomes[0][1]
                if _progress(after) != _progress(here):
                    best = max(best, sum(chance * self._best(each) for chance, each in outcomes))
                elif after.position not in seen:
                    seen.add(after.position)
                    waiting.append(after)
        self._known[state.level, state.position] = best
        return best


def _progress(state):
    position = state.position
    return state.level, state.status, position.rows, position.keys, position.hero


def random_small_quest(seed):
    """It draws on every trait and every number, so that a new one is tried without a change here."""
    dice = random.Random(seed)
    others = [number.word for number in NUMBERS if not number.is_column]

    def monster(symbol):
        traits = frozenset(trait for trait in Trait if dice.random() < 0.25)
        return Monster(symbol, "Monster", Stats(dice.randint(1, 9), dice.randint(2, 7), dice.randint(0, 4)), traits)

    def item(symbol):
        words = dice.sample(["attack", "defence", "health", *others], dice.choice([1, 1, 2]))
        return Item(symbol, "Item", Stats(**{word: dice.randint(1, 3) for word in words}))

    own = [*map(monster, "123"), Item("!", "Potion", Stats(dice.randint(1, 9))), *map(item, ")[")]
    legend = Legend(own, force=dice.choice([None, None, 0, 4, 9]))

    def floor():
        height, width = dice.choice([(1, 8), (2, 4), (2, 5), (3, 3)])
        symbols = "???rgRRGGB ##" + "".join(tile.symbol for tile in own) + "123"
        tiles = [dice.choice(symbols) for _ in range(height * width - 2)]
        tiles.insert(dice.randrange(width), "P")
        tiles.insert(len(tiles) - dice.randrange(2), "@")
        return walled(*("".join(tiles[row * width : (row + 1) * width]) for row in range(height)))

    maps = tuple(floor() for _ in range(dice.choice([1, 2, 2, 3])))
    powers = {word: dice.choice([0, 0, 0, 1, 2]) for word in others}
    hero = Stats(1, dice.randint(3, 6), dice.randint(0, 3))._replace(**powers)
    return Quest(maps, len(maps), dice.choice([(1, 1, 1), (1, 2, 3), (2, 1, 0)]), hero=hero, legend=legend)
