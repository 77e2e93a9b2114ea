"""Lists the stages of one floor of a quest, and the bets that lead from one stage to the next.

As in a tower of keys, a stage says how far the hero has got on the floor, but not in which order things were done. It
does not include the numbers that the hero arrived with, so the same stages serve every hero.
"""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from mota.engine.numbers import Stats
from mota.engine.position import Position
from mota.engine.tiles import NO_KEYS, Colour, Colours, Door, Ground, Item, Key, Monster, Relic, Stairs, Wall, together
from mota.solver.budget import spend
from mota.solver.floor import Floor, Nodes, require_modelled
from mota.solver.quest.bets import CLIMB, Bet, Bombing, Contents, bets_in, bombings, contents_in
from mota.solver.quest.hands import ONLY_THE_EMPTY_HAND, Draw, HandChanges, HandLimits, Hands, draw_of, hand_changes

MODELLED = Ground, Wall, Stairs, Key, Item, Door, Monster, Relic
_STEPS_PER_STAGE = 40


class Stage(NamedTuple):
    branches: frozenset[Nodes]  # the branches that are left
    gained: Stats  # what this floor has added to the hero's numbers, apart from health
    stairs_are_open: bool  # whether the hero can walk to the stairs without passing another gate
    # This is the number of keys that the hero holds. Heroes who have got equally far can hold different numbers if
    # they can force doors, use bombs or bring keys to the floor. It is then None, and one stage covers every number.
    held: int | None
    banners: int  # how many banners still stand, including any that the hero can no longer get to
    sealed: Nodes  # the relics that have turned to wall


class Stages:
    def __init__(self, entrance: Position, weights: Colours, keyring: int = 0, has_bombs: bool = False) -> None:
        """`keyring` is the most random keys that a hero's keyring can give on arriving at this floor."""
        require_modelled(entrance, MODELLED)
        self.floor = Floor(entrance)
        self._weights = weights
        self._keyring = keyring
        self._can_force = entrance.legend.force is not None
        self._keys_vary = self._can_force or has_bombs or keyring > 0
        self._contents: dict[Nodes, Contents] = {}
        self._bets: dict[tuple[Nodes, Nodes], list[Bet]] = {}
        self._bombings: dict[tuple[Bet, int], list[Bombing]] = {}
        self._hands_at: dict[Stage, Hands] = {}
        self._hands_within: dict[HandLimits, Hands] = {}
        self._draws: dict[tuple[Key, ...], Draw] = {}
        self._hand_changes: dict[tuple[Hands, tuple[Colours, ...], tuple[Key, ...], Hands], HandChanges] = {}

    def has_more_hands_than(self, most: int) -> bool:
        """Tells whether the hands of all the floor's stages add up to more than `most`.

        The work of solving the floor grows with that sum, and counting it is much quicker than solving.
        """
        stages = [self.stage_at(self.floor.start, held=0)]
        seen = set(stages)
        hands = 0
        for stage in stages:
            hands += len(self.hands(stage))
            if hands > most:
                return True
            following = dict.fromkeys(after for bet in self.bets(stage) if (after := self.after(stage, bet)))
            stages += [each for each in following if each not in seen]
            seen.update(following)
        return False

    def stage_at(self, reached: Nodes, held: int) -> Stage:
        """Returns the stage of a hero who has reached these nodes and has picked up all the loot in them."""
        floor = self.floor
        sealed = floor.relics & ~reached if floor.relics & reached else 0
        return Stage(
            self._open_branches([floor.useful & ~reached], sealed),
            contents_in(floor, reached).gain.build,
            bool(reached & floor.by_stairs),
            None if self._keys_vary else held,
            (floor.banners & ~reached).bit_count(),
            sealed,
        )

    def _open_branches(self, unreached: Iterable[Nodes], sealed: Nodes) -> frozenset[Nodes]:
        """Returns the branches among the `unreached` nodes, except for those that sealed relics have shut off."""
        floor = self.floor
        branches = (branch for nodes in unreached for branch in floor.branches(nodes & ~sealed))
        return frozenset(branch for branch in branches if floor.around(branch) & floor.useful & ~branch & ~sealed)

    def bets(self, stage: Stage) -> list[Bet]:
        bets = [CLIMB] if stage.stairs_are_open else []
        for branch in sorted(stage.branches):
            if (branch, stage.sealed) not in self._bets:
                self._bets[branch, stage.sealed] = list(bets_in(self.floor, branch, stage.sealed))
            bets += [bet for bet in self._bets[branch, stage.sealed] if not (bet.climbs and stage.stairs_are_open)]
        return [bet for bet in bets if stage.held is None or sum(bet.contents.doors) <= stage.held]

    def bombings(self, bet: Bet, most_bombs: int) -> list[Bombing]:
        if (bet, most_bombs) not in self._bombings:
            self._bombings[bet, most_bombs] = bombings(self.floor, bet, most_bombs)
        return self._bombings[bet, most_bombs]

    def after(self, stage: Stage, bet: Bet) -> Stage | None:
        """Returns the stage that the bet leads to, or None if the bet climbs to the next floor."""
        if bet.climbs:
            return None
        floor = self.floor
        branches = (stage.branches - {bet.branch}).union(bet.branches_left)
        sealed = stage.sealed
        if bet.gained & floor.relics:
            sealed = floor.relics & ~bet.gained
            branches = self._open_branches(branches, sealed)
        return Stage(
            branches,
            stage.gained.plus(bet.contents.gain.build),
            stage.stairs_are_open or bool(bet.gained & floor.by_stairs),
            None if stage.held is None else stage.held - sum(bet.contents.doors) + len(bet.contents.keys),
            stage.banners - (bet.gained & floor.banners).bit_count(),
            sealed,
        )

    def hands(self, stage: Stage) -> Hands:
        if stage not in self._hands_at:
            spend(steps=_STEPS_PER_STAGE)
            limits = self._hand_limits(stage)
            if limits not in self._hands_within:
                self._hands_within[limits] = Hands(limits)
            self._hands_at[stage] = self._hands_within[limits]
        return self._hands_at[stage]

    def _hand_limits(self, stage: Stage) -> HandLimits:
        """The keys that the hero can have found are those from the keyring, and those in none of the branches left."""
        left = [self._contents_in(branch) for branch in stage.branches]
        doors = reduce(together, (contents.doors for contents in left), NO_KEYS)
        found = [key.colour for key in self._contents_in(self.floor.useful).keys] + [None] * self._keyring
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

    def hand_changes(self, stage: Stage, bet: Bet, most_bombs: int, after: Stage | None) -> HandChanges:
        """Returns what each way to pay for the bet does to each hand. `after` is None for a bet that climbs."""
        hands_before = self.hands(stage)
        hands_after = self.hands(after) if after else ONLY_THE_EMPTY_HAND
        doors = tuple(bombing.left.doors for bombing in self.bombings(bet, most_bombs))
        asked = hands_before, doors, bet.contents.keys, hands_after
        if asked not in self._hand_changes:
            draw = self.draw(bet.contents.keys)
            self._hand_changes[asked] = hand_changes(hands_before, doors, draw, hands_after, self._can_force)
        return self._hand_changes[asked]
