"""The best chance in a quest by trying every move, and small random quests to try it on.

It knows no rule of the game: only `step`, the tower's moves, and that random keys are drawn by the tower's weights.
"""

import random
from bisect import bisect_left
from unittest.mock import patch

from mota.design.obstacles import with_health
from mota.engine import rules
from mota.engine.fights import Trait
from mota.engine.legend import Legend
from mota.engine.numbers import NUMBERS, Stats
from mota.engine.rules import Status, start, step
from mota.engine.situation import at_the_entrance
from mota.engine.tiles import Colour, Item, Monster, Relic
from mota.engine.tower import Quest
from mota.solver.quest.odds import QuestOdds
from tests.support.fixtures import walled

MOST_HEALTH = 40


class _NeedsADraw(Exception):
    pass


class BruteForce:
    def __init__(self, for_health=False):
        """`for_health` makes a win worth the health that is left, in place of 1."""
        self._for_health = for_health
        self._known = {}
        self._draws = []

    def chance(self, state):
        with patch.object(rules, "_random_colour", self._draw):
            return self._best(state)

    def whole_chance(self, tower):
        with patch.object(rules, "_random_colour", self._draw):
            return sum(
                chance * self._best(state) for chance, state in self._outcomes(lambda: start(tower, 1), tower.weights)
            )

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
            return float(state.status is Status.WON) * (state.position.hero.health if self._for_health else 1)
        if (place := _place(state)) in self._known:
            return self._known[place]
        best = 0.0
        progress = _progress(state)
        seen = {place}
        waiting = [state]
        for here in waiting:
            for move in state.tower.moves if best < 1 or self._for_health else ():
                outcomes = self._outcomes(lambda here=here, move=move: step(here, move)[0], state.tower.weights)
                after = outcomes[0][1]
                if _progress(after) != progress:
                    best = max(best, sum(chance * self._best(each) for chance, each in outcomes))
                elif _place(after) not in seen:
                    seen.add(_place(after))
                    waiting.append(after)
        self._known |= dict.fromkeys(seen if "T" in state.tower.moves else [place], best)
        return best


def _place(state):
    return state.level, state.position, _floors(state)


def _floors(state):
    """Those that the hero can still get to, as they are now. With T every walk can be undone."""
    if "T" not in state.tower.moves:
        return state.level, state.position.rows
    floors = [*state.floors_left, *state.tower.maps[len(state.floors_left) :]]
    floors[state.level - 1] = state.position.rows
    return tuple(floors)


def _progress(state):
    return state.status, _floors(state), state.position.keys, state.position.hero


def random_small_quest(seed):
    """It draws on every trait and every number, so that a new one is tried without a change here."""
    dice = random.Random(seed)
    others = [number.word for number in NUMBERS if not number.is_column]

    def monster(symbol):
        traits = frozenset(trait for trait in Trait if dice.random() < 0.25)
        return Monster(symbol, "Monster", Stats(dice.randint(1, 9), dice.randint(2, 7), dice.randint(0, 4)), traits)

    def gain():
        words = dice.sample(["attack", "defence", "health", *(others if has_powers else [])], dice.choice([1, 1, 2]))
        return Stats(**{word: dice.randint(1, 2 if word in ("keyring", "bombs") else 3) for word in words})

    has_powers = dice.random() < 0.75
    own = [
        *map(monster, "12K"),
        Item("!", "Potion", Stats(dice.randint(1, 9))),
        *(Item(each, "Item", gain()) for each in ")["),
    ]
    own += [Relic(symbol, "Relic", gain(), dice.choice([0, 0, 3])) for symbol in "xy" if has_powers]
    legend = Legend(own, force=dice.choice([None, None, 0, 4, 9]))

    def floor():
        height, width = dice.choice([(1, 8), (2, 4), (2, 5), (3, 3)])
        symbols = "???rgRRGGB ##" + "".join(tile.symbol for tile in own) + "12K" + "xy" * has_powers
        tiles = [dice.choice(symbols) for _ in range(height * width - 2)]
        tiles.insert(dice.randrange(width), "P")
        tiles.insert(len(tiles) - dice.randrange(2), "@")
        return walled(*("".join(tiles[row * width : (row + 1) * width]) for row in range(height)))

    maps = tuple(floor() for _ in range(dice.choice([1, 2, 2, 3])))
    powers = {word: dice.choice([0, 0, 0, 0, 0, 1, 2]) * has_powers for word in others}
    hero = Stats(1, dice.randint(3, 6), dice.randint(0, 3))._replace(**powers)
    if seed % 5 == 4:
        hero = above_the_plain_limits(hero, legend, dice)
    weights = dice.choice([(1, 1, 1), (1, 2, 3), (2, 1, 0)])
    has_bombs = any(each.bombs for each in (hero, *(tile.gain for tile in own)))
    return Quest(maps, len(maps), weights, hero=hero, legend=legend, has_bombs=has_bombs)


def above_the_plain_limits(hero, legend, dice):
    """With more attack, or more defence, than could help against those monsters if they had no traits."""
    stats = [monster.stats for monster in legend.monsters]
    if dice.random() < 0.5:
        return hero._replace(attack=max(each.defence + each.health for each in stats) + dice.randint(1, 9))
    return hero._replace(defence=max(each.attack for each in stats) + dice.randint(1, 5))


def telling_healths(quest):
    """Those on both sides of where the solver's chance first rises, and of where it last does."""
    odds = QuestOdds(with_health(quest, MOST_HEALTH))

    def chance(health):
        return odds.chance(at_the_entrance(with_health(quest, health)))

    healths = range(1, MOST_HEALTH + 1)
    edges = [bisect_left(healths, level, key=chance) for level in (1e-9, chance(MOST_HEALTH) - 1e-9)]
    return {health for edge in edges for health in healths[max(0, edge - 1) : edge + 1]}
