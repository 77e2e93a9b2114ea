"""A route within one maze, written out with what the hero has after each move. A beam takes its prices from a plan."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mota.dice import Dice
from mota.engine.tiles import Door
from mota.solver.finish.maze import GOLD, KEYS, Flags, Ints, Marks, MazeGate
from mota.solver.finish.moves import BY_BOMB, BY_HEALTH, BY_KEY, Moves, but_for_health
from mota.solver.steps import Step

NEVER = 2**30
ROUGH = ""  # the symbol of a gate in a rough route
_LONGEST_ROUGH_ROUTE = 1500  # moves


class Planned(NamedTuple):
    """One move."""

    step: Step
    gate: MazeGate | None  # None for a purchase
    way: int  # to pay for the gate, or the number of the shop
    opened: Sequence[int] = ()  # the rooms


class Plan(NamedTuple):
    moves: list[Planned]
    rows: Ints  # at the start, and after each move. Their health leaves out what is paid
    fingerprints: Marks  # likewise
    entered_at: Ints  # for each room, the number of moves made by then, or NEVER


def plan_of(moves: Moves, steps: Sequence[Step], row: Ints, level: int) -> Plan:
    """`row` is that of a hero in room 0, and `level` is where the maze begins. It skips gates that lead nowhere."""
    maze = moves.maze
    gates = {gate.place: number for number, gate in enumerate(maze.gates)}
    shops = {shop.symbol: number for number, shop in enumerate(maze.shops)}
    entered_at = [0] + [NEVER] * (len(maze.loot) - 1)
    planned = []
    numbers = []
    rows = [row]
    for step in steps:
        if step.symbol in shops:
            planned.append(Planned(step, None, shops[step.symbol]))
            numbers.append(moves.first_purchase + shops[step.symbol])
        elif step.cell and (number := gates.get((step.level - level, step.cell))) is not None:
            gate = maze.gates[number]
            tile = maze.kinds[gate.kind].tile
            takes_a_key = isinstance(tile, Door) and (tile.force is None or rows[-1][KEYS[tile.colour]] > 0)
            way = BY_BOMB if step.by_bomb else BY_KEY if takes_a_key else BY_HEALTH
            numbers.append(moves.move(number, [entered_at[room] != NEVER for room in gate.rooms], way))
            planned.append(Planned(step, gate, way, [room for room in gate.rooms if entered_at[room] == NEVER]))
            for room in planned[-1].opened:
                entered_at[room] = len(planned)
        else:
            continue
        rows.append(rows[-1] + moves.changes[numbers[-1]])
    fingerprints = np.concatenate([but_for_health(row[None]), moves.prints[numbers]]).cumsum()
    return Plan(planned, np.array(rows), fingerprints, np.array(entered_at))


def rough_route(moves: Moves, row: Ints, has_entered: Flags, level: int, dice: Dice) -> list[Step]:
    """Goes through every room, the cheaper gates first, as if health and keys had no end. It buys whenever it can."""
    maze = moves.maze
    row = row.copy()
    entered = set(np.flatnonzero(has_entered).tolist())
    whims = [dice.between(8, 24) for _ in maze.gates]
    ahead: dict[int, None] = {}

    def look_round(rooms: Sequence[int]) -> None:
        for gate in (gate for room in rooms for gate in maze.gates_of[room]):
            ahead[gate] = None
            if entered.issuperset(maze.gates[gate].rooms):
                del ahead[gate]

    look_round(sorted(entered))
    steps: list[Step] = []
    while ahead and len(steps) < _LONGEST_ROUGH_ROUTE:
        tolls = moves.tolls.of_each(row[None])[:, 0].tolist()
        costs = [
            maze.health_for_a_gate if isinstance(kind.tile, Door) else toll
            for kind, toll in zip(maze.kinds, tolls, strict=True)
        ]
        easiest = maze.gates[min((costs[maze.gates[gate].kind] * whims[gate], gate) for gate in ahead)[1]]
        steps.append(Step(level + easiest.place[0], ROUGH, easiest.place[1]))
        opened = [room for room in easiest.rooms if room not in entered]
        entered.update(opened)
        look_round(opened)
        row += maze.loot[opened].sum(axis=0)
        while len(steps) < _LONGEST_ROUGH_ROUTE and (shops := np.flatnonzero(maze.can_buy(row[None])).tolist()):
            shop = dice.pick(shops)
            steps.append(Step(level, maze.shops[shop].symbol))
            row += moves.changes[moves.first_purchase + shop]
    return steps


def needed_steps(plan: Plan, loot: Ints) -> list[Step]:
    """Leaves out the gates that give nothing and lead to nothing. A search takes every free fight, but nobody would."""
    needed = []
    on_the_way: set[int] = set()
    useful = np.count_nonzero(np.delete(loot, GOLD, axis=1), axis=1)  # gold is of no use after the last purchase
    for move in reversed(plan.moves):
        if not move.gate:
            useful = np.count_nonzero(loot, axis=1)
        elif any(useful[room] or room in on_the_way for room in move.opened):
            on_the_way.add(min(move.gate.rooms, key=plan.entered_at.__getitem__))
        else:
            continue
        needed.append(move.step)
    return needed[::-1]
