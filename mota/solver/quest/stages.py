"""The stages of one floor of a quest, and the bets between them. None of this depends on the hero."""

from functools import reduce
from typing import NamedTuple

from mota.engine.numbers import Stats
from mota.engine.position import Position
from mota.engine.tiles import NO_KEYS, Colour, Colours, Door, Ground, Item, Key, Monster, Stairs, Wall, together
from mota.solver.budget import spend
from mota.solver.floor import Floor, Nodes, require_modelled
from mota.solver.hands import Values
from mota.solver.quest.bets import CLIMB, Bet, Contents, bets_in, contents_in
from mota.solver.quest.hands import ONLY_THE_EMPTY_HAND, Draw, HandLimits, Hands, draw_of, hand_changes

MODELLED = Ground, Wall, Stairs, Key, Item, Door, Monster
_STEPS_PER_STAGE = 40


class Stage(NamedTuple):
    branches: frozenset[Nodes]  # what is still worth reaching
    gained: Stats  # what this floor has added to the build
    stairs_are_open: bool
    held: int | None  # the number of keys. Forcing doors makes it vary, so then the stage covers every number


class Stages:
    def __init__(self, entrance: Position, weights: Colours) -> None:
        require_modelled(entrance, MODELLED)
        self.floor = Floor(entrance)
        self._weights = weights
        self._can_force = entrance.legend.force is not None
        self._contents: dict[Nodes, Contents] = {}
        self._bets: dict[Nodes, list[Bet]] = {}
        self._hands_at: dict[Stage, Hands] = {}
        self._hands_within: dict[HandLimits, Hands] = {}
        self._draws: dict[tuple[Key, ...], Draw] = {}
        self._hand_changes: dict[tuple[Hands, Bet, Hands], dict[int, Values]] = {}

    def stage_at(self, reached: Nodes, held: int) -> Stage:
        """With all the loot that has been reached picked up."""
        floor = self.floor
        branches = frozenset(floor.branches(floor.useful & ~reached))
        gained = contents_in(floor, reached).gain.build
        return Stage(branches, gained, bool(reached & floor.by_stairs), None if self._can_force else held)

    def bets(self, stage: Stage) -> list[Bet]:
        bets = [CLIMB] if stage.stairs_are_open else []
        for branch in sorted(stage.branches):
            if branch not in self._bets:
                self._bets[branch] = list(bets_in(self.floor, branch))
            bets += [bet for bet in self._bets[branch] if not (bet.climbs and stage.stairs_are_open)]
        return [bet for bet in bets if stage.held is None or sum(bet.contents.doors) <= stage.held]

    def after(self, stage: Stage, bet: Bet) -> Stage:
        doors, _monsters, keys, gain = bet.contents
        branches = (stage.branches - {bet.branch}).union(bet.branches_left)
        held = None if stage.held is None else stage.held - sum(doors) + len(keys)
        return Stage(branches, stage.gained.plus(gain.build), stage.stairs_are_open or bet.reaches_stairs, held)

    def hands(self, stage: Stage) -> Hands:
        if stage not in self._hands_at:
            spend(steps=_STEPS_PER_STAGE)
            limits = self._hand_limits(stage)
            if limits not in self._hands_within:
                self._hands_within[limits] = Hands(limits)
            self._hands_at[stage] = self._hands_within[limits]
        return self._hands_at[stage]

    def _hand_limits(self, stage: Stage) -> HandLimits:
        left = [self._contents_in(branch) for branch in stage.branches]
        doors = reduce(together, (contents.doors for contents in left), NO_KEYS)
        found = [key.colour for key in self._contents_in(self.floor.useful).keys]
        for contents in left:
            for key in contents.keys:
                found.remove(key.colour)
        red, green, blue = (found.count(colour) + found.count(None) for colour in Colour)
        if stage.held is not None:
            return HandLimits(doors, (red, green, blue), stage.held, stage.held)
        most = min(red, doors[0]), min(green, doors[1]), min(blue, doors[2])
        return HandLimits(doors, most, 0, min(len(found), sum(most)))

    def _contents_in(self, nodes: Nodes) -> Contents:
        if nodes not in self._contents:
            self._contents[nodes] = contents_in(self.floor, nodes)
        return self._contents[nodes]

    def draw(self, keys: tuple[Key, ...]) -> Draw:
        if keys not in self._draws:
            self._draws[keys] = draw_of(keys, self._weights)
        return self._draws[keys]

    def hand_changes(self, stage: Stage, bet: Bet, after: Stage | None) -> dict[int, Values]:
        """By the number of doors forced. `after` is None for a bet that climbs."""
        asked = self.hands(stage), bet, self.hands(after) if after else ONLY_THE_EMPTY_HAND
        if asked not in self._hand_changes:
            draw = self.draw(bet.contents.keys)
            self._hand_changes[asked] = hand_changes(asked[0], bet.contents.doors, draw, asked[2], self._can_force)
        return self._hand_changes[asked]
