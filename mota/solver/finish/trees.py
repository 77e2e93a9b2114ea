"""Adds up what the rest of a maze is worth, by treating it as a tree.

Each room hangs from a parent, and may have a fee, which is the cost of the gate that leads to it. A room is worth its
loot, minus its fee, plus the worth of each child that is worth anything. The rooms on the way to the stairs count even
if they are worth less than nothing. They are the trunk.

A maze has loops, so it can be made a tree in several ways. `likely_tree` guesses the way in to each room.
`hopeful_tree` charges only for what no way in can avoid, so no hero can do better than its sum.
"""

from collections.abc import Sequence
from heapq import heappop, heappush

import numpy as np

from mota.solver.finish.maze import AT_THE_STAIRS, HEALTH, Flags, Ints, Maze

Fee = tuple[int, ...]  # kinds of gate, of which the cheapest is paid. Empty for a room that is free
Links = dict[int, tuple[int, Fee]]  # for each room but room 0, its parent and its fee. A parent comes before its child


class Tree:
    def __init__(self, links: Links, trunk: Sequence[int]) -> None:
        """Sorts the rooms so that a few sums over whole rows do the work: first the twigs, and last the trunk.

        A round is a run of twigs whose children have all been added, and of which no two have the same parent.
        """
        self.links = links
        self.trunk = trunk
        on_the_trunk = set(trunk)
        first_round = dict.fromkeys(links, 0)
        taken: set[tuple[int, int]] = set()
        rounds: list[list[int]] = []
        boughs = []  # they hang from the trunk
        for room in reversed([room for room in links if room not in on_the_trunk]):
            parent = links[room][0]
            if parent in on_the_trunk:
                boughs.append(room)
                continue
            number = first_round[room]
            while (parent, number) in taken:
                number += 1
            taken.add((parent, number))
            first_round[parent] = max(first_round[parent], number + 1)
            rounds += [[] for _ in range(number + 1 - len(rounds))]
            rounds[number].append(room)
        order = [*(room for rooms in rounds for room in rooms), *boughs, *trunk]
        row_of = {room: row for row, room in enumerate(order)}
        self.rooms = np.array(order)
        self._twigs = len(order) - len(boughs) - len(trunk)
        self.rounds = [
            (slice(row_of[rooms[0]], row_of[rooms[-1]] + 1), np.array([row_of[links[room][0]] for room in rooms]))
            for rooms in rounds
        ]
        fees = [links[room][1] if room else () for room in order]
        number_of = {fee: number for number, fee in enumerate(dict.fromkeys(fees))}
        self._fee_of = np.array([number_of[fee] for fee in fees])
        most = max(1, *map(len, number_of))
        # [choice, fee]. The kind -1 costs nothing.
        self._fee_kinds = np.array([[*fee, *[fee[0] if fee else -1] * (most - len(fee))] for fee in number_of]).T

    def fees(self, costs: Ints) -> Ints:
        """Turns [kind, n] into [room, n], in the order of `rooms`."""
        or_free = np.vstack([costs, np.zeros((1, costs.shape[1]), np.int64)])
        fees: Ints = or_free[self._fee_kinds].min(axis=0)[self._fee_of]
        return fees

    def narrowed(self, worths: Ints) -> Ints:
        """Returns them as smaller numbers, which are quicker to add, if no sum could then overflow."""
        return worths.astype(np.int32) if np.abs(worths).max(axis=1).sum() < 2**31 else worths

    def worth(self, own: Ints, entered: Flags) -> Ints:
        """Returns the sum for each hero. `own` is [room, hero]: its loot minus its fee, in the order of `rooms`.

        Either array may have one column, which then serves for all.
        """
        entered = entered[self.rooms]
        ahead = ~entered
        worths = own * ahead
        whole = worths.dtype
        for twigs, parents in self.rounds:
            worths[parents] += np.maximum(worths[twigs], 0) * ahead[twigs]
        # A twig that was entered by another way does not depend on its parent.
        worths[: self._twigs] *= entered[: self._twigs]
        # Nor need the hero pay for the trunk below a room of it that has been entered.
        heights = np.arange(1, len(self.trunk) + 1, dtype=whole)[:, None]
        trunk = worths[-len(self.trunk) :]
        to_pay = np.minimum(trunk, 0) * (heights > (entered[-len(self.trunk) :] * heights).max(axis=0))
        total: Ints = (np.maximum(worths, 0, out=worths).sum(axis=0, dtype=whole) + to_pay.sum(axis=0)).astype(np.int64)
        return total


def _way_to(room: int, links: Links) -> list[int]:
    way = [room]
    while way[-1]:
        way.append(links[way[-1]][0])
    return way[::-1]


def _ways_out(maze: Maze, links: Links) -> list[int]:
    return [room for room in (0, *links) if maze.loot[room, AT_THE_STAIRS]]


def likely_tree(maze: Maze, costs: Sequence[int]) -> Tree:
    """Each room is entered by the cheapest way from room 0. `costs` has one for each gate."""
    gates_of = maze.gates_of
    links: Links = {}
    waiting = sorted((costs[gate], gate, 0) for gate in gates_of[0])
    while waiting:
        cost, gate, parent = heappop(waiting)
        fee: Fee = (maze.gates[gate].kind,)
        # The room with the fewest other ways in takes the fee, and the gate's other rooms hang from that one.
        for room in sorted(maze.gates[gate].rooms, key=lambda room: len(gates_of[room])):
            if room and room not in links:
                links[room] = parent, fee
                if fee:
                    parent, fee = room, ()
                for other in gates_of[room]:
                    heappush(waiting, (cost + 1 + costs[other], other, room))
    way_out = next(iter(_ways_out(maze, links)), 0)
    return Tree(links, _way_to(way_out, links))


def _last_on_every_way(neighbours: Sequence[Sequence[int]]) -> dict[int, int]:
    """For each node that can be reached from node 0, finds the last node that lies on every way to it.

    This is the usual depth-first search for the nodes that cut a graph in two. A node is listed after its answer.
    """
    depths = {0: 0}
    highest = {0: 0}  # the least depth that a node's descendants have a neighbour at
    parents = {}
    stack = [(0, iter(neighbours[0]))]
    while stack:
        node, others = stack[-1]
        for other in others:
            if other not in depths:
                depths[other] = highest[other] = len(stack)
                parents[other] = node
                stack.append((other, iter(neighbours[other])))
                break
            highest[node] = min(highest[node], depths[other])
        else:
            stack.pop()
            if stack:
                highest[parents[node]] = min(highest[parents[node]], highest[node])
    last: dict[int, int] = {}
    for node, parent in parents.items():
        last[node] = parent if highest[node] >= depths[parent] else last[parent]
    return last


def hopeful_tree(maze: Maze) -> tuple[Tree | None, Ints]:
    """Returns the tree, or None if walls cut the stairs off. With it comes the healing that only each gate leads to."""
    gates_of = maze.gates_of
    rooms = len(gates_of)  # a gate's node comes after those of the rooms
    last = _last_on_every_way([*([rooms + gate for gate in each] for each in gates_of), *(g.rooms for g in maze.gates)])
    guarding = set(last.values())
    healing = np.zeros(len(maze.gates), np.int64)
    room_for: dict[int, int] = {}  # for a gate, the room that takes its fee
    links: Links = {}
    for room in (node for node in last if node < rooms):
        guard = last[room]
        if guard - rooms in gates_of[room]:
            healing[guard - rooms] += maze.loot[room, HEALTH]
        if guard >= rooms and guard not in room_for:
            room_for[guard] = room
            links[room] = room_for.get(last[guard], last[guard]), (maze.gates[guard - rooms].kind,)
            continue
        # This room is on a loop. If each way in opens it alone, the hero pays at least for the cheapest.
        ways_in = [gate for gate in gates_of[room] if last[rooms + gate] != room]
        are_plain = all(len(maze.gates[gate].rooms) == 2 and rooms + gate not in guarding for gate in ways_in)
        fee = tuple(sorted({maze.gates[gate].kind for gate in ways_in})) if are_plain else ()
        links[room] = room_for.get(guard, guard), fee
    if not (ways := [_way_to(room, links) for room in _ways_out(maze, links)]):
        return None, healing
    on_every_way = [first for first, *others in zip(*ways, strict=False) if set(others) <= {first}]
    return Tree(links, on_every_way), healing
