"""A player of quests who takes whatever looks most profitable now.

It picks up everything within reach. It then works out the profit of each bet that it could survive, which is what the
bet gives minus what it costs, and makes the most profitable one. When no profit is above 0, it goes to the stairs by
the cheapest way. It values everything in health:

- A key is worth half of what it costs to force a door, or 20 if doors cannot be forced.
- A sword, a shield or a relic is worth a third of what it would now save on all the remaining monsters, and an eighth
  of what it would save on the remaining doors. To that come the health, keys and bombs that it gives up to the top.
- A bomb is worth 25, or half of that on the top floor. The player bombs any gate that costs more. It also bombs the
  dearest gate of a bet that it could not survive otherwise.
- A banner is worth what beating it saves on the cheapest way to the stairs.
"""

from collections import Counter

from mota.engine.position import BOMB
from mota.engine.routes import nearest
from mota.engine.rules import start, step
from mota.engine.tiles import Door, Loot, Monster, Stairs
from mota.formats.runs import Run
from mota.solver.floor import Floor, members
from mota.solver.quest.bets import CLIMB, bets_in

BOMB_WORTH = 25  # in health, below the top floor
UNFORCEABLE = 40  # what it takes a gate to cost that it cannot pass at all
NEVER = float("inf")


def wins(tower, seed):
    return final_health(tower, seed) > 0


def final_health(tower, seed):
    """0 if it loses."""
    return played(tower, seed).last_state().final_health


def played(tower, seed):
    state, letters = start(tower, seed), []
    while not state.finished:
        state = _walk(state, letters, state.position.cells(Loot)) or _choose(state, letters)
    return Run(tower, seed, "".join(letters))


def _walk(state, letters, targets, by_bomb=False):
    if not (way := nearest(state.position, targets)):
        return None
    for letter in way[1][:-1] + BOMB * by_bomb + way[1][-1]:
        letters.append(letter)
        state, _ = step(state, letter)
    return state


def _choose(state, letters):
    floor = Floor(state.position)
    bets = [bet for branch in floor.branches(floor.useful & ~floor.start) for bet in bets_in(floor, branch)]
    bets += [CLIMB] if floor.start & floor.by_stairs else []
    way_up = _cheapest_way_up(state, floor)
    profits = {bet: _worth(state, floor, bet, way_up) - _paying(state, floor, bet.gates)[0] for bet in bets}
    affordable = [bet for bet in bets if profits[bet] > -NEVER]
    gainful = [bet for bet in affordable if not bet.climbs and profits[bet] > 0]
    on_the_way = [bet for bet in affordable if bet.gates == way_up[: len(bet.gates)]]
    if not (gainful or on_the_way):
        letters.append("R")
        return step(state, "R")[0]
    bet = max(gainful or on_the_way, key=profits.get)
    _, bombed = _paying(state, floor, bet.gates)
    for gate in bet.gates:
        state = _walk(state, letters, [floor.entry[gate]], gate in bombed)
    return _walk(state, letters, state.position.cells(Stairs)) if bet.climbs else state


def _tolls(position, floor, gates, banners):
    keys, tolls = Counter(dict(enumerate(position.keys))), {}
    for gate in gates:
        tile = floor.tile_of(gate)
        toll = tile.toll(position.hero.strength, banners)
        if isinstance(tile, Door) and keys[tile.colour]:
            keys[tile.colour] -= 1
            toll = 0
        tolls[gate] = NEVER if toll is None else toll
    return tolls


def _paying(state, floor, gates, must_survive=True):
    """What these gates cost, counting a bomb at its worth, and those that it bombs."""
    position = state.position
    tolls, bombed = _tolls(position, floor, gates, position.banners), []
    for gate in sorted(gates, key=tolls.get, reverse=True):
        is_deadly = sum(tolls.values()) >= position.hero.health
        is_dear = tolls[gate] > BOMB_WORTH or (tolls[gate] > BOMB_WORTH / 2 and state.level == state.tower.floors)
        if floor.tile_of(gate).is_breakable and len(bombed) < position.hero.bombs and (is_deadly or is_dear):
            bombed.append(gate)
            tolls[gate] = 0
    if must_survive and sum(tolls.values()) >= position.hero.health:
        return NEVER, bombed
    return sum(tolls.values()) + len(bombed) * _bomb_worth(state), bombed


def _toll(gate, hero, banners=0):
    toll = gate.toll(hero.strength, banners)
    return UNFORCEABLE if toll is None else toll


def _bomb_worth(state):
    return BOMB_WORTH if state.level < state.tower.floors else BOMB_WORTH / 2


def _cheapest_way_up(state, floor):
    """Its gates, in order."""
    found, runs = [], [((), floor.start, floor.start)]
    for gates, gained, newest in runs:
        if newest & floor.by_stairs:
            found.append((_paying(state, floor, gates, must_survive=False)[0], len(gates), gates))
            continue
        for gate in members(floor.around(newest) & floor.gates & ~gained):
            behind = floor.behind(gate, ~gained)
            runs.append(((*gates, gate), gained | behind, behind))
    return min(found)[2]


def _worth(state, floor, bet, way_up):
    position, tower, gain = state.position, state.tower, bet.contents.gain
    climbs = tower.floors - state.level
    keys = len(bet.contents.keys) - sum(map(min, bet.contents.doors, position.keys)) + gain.keyring * climbs
    worth = gain.health + gain.rest * climbs + gain.bombs * BOMB_WORTH
    worth += keys * _toll(floor.origin.legend.doors[0], position.hero) / 2
    if bet.gained & floor.banners:
        now, then = (_tolls(position, floor, way_up, position.banners - fallen) for fallen in (0, 1))
        worth += sum(now[gate] - then[gate] for gate in way_up)
    if any(gain.build):
        floors = [position, *(tower.entrance(level) for level in range(state.level + 1, tower.floors + 1))]
        for kind, share in (Monster, 1 / 3), (Door, 1 / 8):
            gates = [(each.at(cell), each.banners) for each in floors for cell in each.cells(kind)]
            hero, better = position.hero, position.hero.plus(gain)
            worth += share * sum(_toll(gate, hero, banners) - _toll(gate, better, banners) for gate, banners in gates)
    return worth
