"""Builds quests and castles in the background, so that the next one is usually ready before it is asked for."""

from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from mota.engine.tower import Tower
from mota.generator.castles.recipes import CastleRecipe
from mota.generator.difficulty import QUEST_FLOORS
from mota.generator.quests.recipes import Recipe
from mota.play.session import random_seed
from mota.problems import Problem
from mota.ui.kit.jobs import Job

if TYPE_CHECKING:
    from mota.solver.quest.odds import QuestOdds

LINGER = 1.0  # seconds on a screen before a guess is built, so that a player who passes through pays nothing
TOWERS_KEPT = 4


AnyRecipe = Recipe | CastleRecipe


class Built(NamedTuple):
    tower: Tower
    odds: "QuestOdds | None" = None  # a quest's are solved already


def _build(recipe: AnyRecipe) -> Built:
    """The generators are loaded here, off the screen's thread, because NumPy is slow to load."""
    if isinstance(recipe, CastleRecipe):
        from mota.generator.castles.towers import build_castle

        return Built(build_castle(recipe))
    from mota.generator.quests.towers import build_quest

    quest = build_quest(recipe, QUEST_FLOORS)
    return Built(quest.tower, quest.odds)


class Order:
    """A tower being built. Its job is not among the app's, so the loop wakes for it only while a screen watches."""

    def __init__(self, recipe: AnyRecipe) -> None:
        self._result: Built | Problem | None = None
        self.job = Job(partial(_build, recipe), self._take, self._take, turn=nullcontext())

    def _take(self, result: Built | Problem) -> None:
        self._result = result

    @property
    def result(self) -> Built | Problem | None:
        self.job.deliver()
        return self._result


class Builder:
    def __init__(self) -> None:
        self.seed = random_seed()  # of the next tower that the player chooses
        self._orders: dict[AnyRecipe, Order] = {}
        self._guess: AnyRecipe | None = None
        self._guess_is_due = 0.0

    def order(self, recipe: AnyRecipe) -> Order:
        """A new order cancels any other that is still being built."""
        if recipe not in self._orders:
            self._drop_unfinished()
            self._orders = dict(list(self._orders.items())[1 - TOWERS_KEPT :])
            self._orders[recipe] = Order(recipe)
            self._orders[recipe].job.start()
        return self._orders[recipe]

    def foresee(self, recipe: AnyRecipe, now: float) -> float | None:
        """For a screen's `tick`. Returns the seconds until the building is to begin."""
        if recipe != self._guess:
            self._guess, self._guess_is_due = recipe, now + LINGER
        if now < self._guess_is_due:
            return self._guess_is_due - now
        self.order(recipe)
        return None

    def begin(self, recipe: AnyRecipe) -> None:
        """The player has taken that tower, so the next must be another."""
        del self._orders[recipe]
        if recipe.source == str(self.seed):
            self.seed = random_seed()

    def rest(self) -> None:
        """The player has turned to something else."""
        self._guess = None
        self._drop_unfinished()

    def _drop_unfinished(self) -> None:
        for recipe, order in list(self._orders.items()):
            if order.result is None:
                order.job.cancel()
                del self._orders[recipe]
