"""Checks on a floor that take one door at a time, the foolish ones too."""

from functools import cache

from mota.dice import Dice
from mota.engine.legend import KEYS, RANDOM_KEY
from mota.engine.tiles import Colour, Door
from mota.solver.floor import Floor, Node, members

PLAYS_PER_LOOK = 200
LOOKS = 10
STANDARD_ERRORS = 5
SEARCH_LIMIT = 2000


def _door_colours(floor: Floor) -> dict[Node, Colour]:
    return {gate: tile.colour for gate in members(floor.barriers) if isinstance(tile := floor.tile_of(gate), Door)}


def rewards_thought(floor: Floor, bound: float, dice: Dice) -> bool:
    """Whether opening affordable doors at random wins less often than `bound`, beyond statistical doubt."""
    colours = _door_colours(floor)
    doors_from = cache(lambda reached: list(members(floor.around(reached) & ~reached)))
    loot = cache(floor.loot_in)

    def play() -> bool:
        reached = 0
        gained = floor.start
        keys = [0, 0, 0]
        while not gained & floor.by_stairs:
            reached |= gained
            for tile in loot(gained):
                keys[dice.between(0, 2) if tile.colour is None else tile.colour] += 1
            if not (doors := [door for door in doors_from(reached) if keys[colours[door]]]):
                return False
            door = dice.pick(doors)
            keys[colours[door]] -= 1
            gained = floor.behind(door, ~reached)
        return True

    wins = 0
    for plays in range(PLAYS_PER_LOOK, PLAYS_PER_LOOK * LOOKS + 1, PLAYS_PER_LOOK):
        wins += sum(play() for _ in range(PLAYS_PER_LOOK))
        margin = bound * plays - wins
        if margin <= 0:
            return False
        if margin * margin > STANDARD_ERRORS**2 * plays * bound * (1 - bound):
            return True
    return False


def all_within_reach(floor: Floor) -> bool:
    """Whether some luck and some order of play reaches each door and room."""
    if floor.spread(floor.start, floor.everything) != floor.everything:
        return False
    return all(_can_open(floor, door) for door in members(floor.barriers))


def _can_open(floor: Floor, goal: int) -> bool:
    # Nodes by their distance from the goal, so that the search heads for it.
    rank: dict[int, int] = {}
    wave = 1 << goal
    while len(rank) < len(floor.cells):
        rank.update({node: len(rank) for node in members(wave) if node not in rank})
        wave = floor.around(wave)
    colours = _door_colours(floor)
    seen = {floor.start}
    stack = [floor.start]
    while stack and len(seen) < SEARCH_LIMIT:
        reached = stack.pop()
        loot = floor.loot_in(reached)
        spent = [colours[door] for door in members(reached & floor.barriers)]
        for door in sorted(members(floor.around(reached) & ~reached), key=rank.__getitem__, reverse=True):
            bill = [*spent, colours[door]]
            # With the best luck, each random key was the colour that turned out to be missing.
            missing = sum(max(0, bill.count(colour) - loot.count(KEYS[colour])) for colour in Colour)
            if missing > loot.count(RANDOM_KEY):
                continue
            if door == goal:
                return True
            if (after := reached | floor.behind(door, ~reached)) not in seen:
                seen.add(after)
                stack.append(after)
    return False
