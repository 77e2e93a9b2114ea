"""Finds the runs that lead into a branch. Both solvers make their choices out of runs.

A run is a row of gates that the player passes one after another, with no prize before the last gate.
"""

from collections.abc import Iterator
from typing import NamedTuple

from mota.solver.budget import spend
from mota.solver.floor import Floor, Node, Nodes, members, set_of

_STEPS_TO_EXTEND_A_RUN = 4  # the budget is also charged one step for each node that is looked at


class Run(NamedTuple):
    gates: tuple[Node, ...]
    gained: Nodes  # its gates, and the rooms that they open up
    newest: Nodes  # its last gate, and the rooms that this gate opens up


def runs_into(
    floor: Floor, branch: Nodes, ends: Nodes, most_doors: int | None = None, sealed: Nodes = 0
) -> Iterator[Run]:
    """Yields every run that leads from the reached part of the floor into `branch`, whether it finds a prize or not.

    A run stops when it comes to a node of `ends`. It passes at most `most_doors` doors, but may still end with an
    errand, which takes no key. `sealed` are the relics that have turned to wall, so no run can start from one.
    """

    def affordable(gates: Nodes, passed: int) -> Iterator[Node]:
        return members(gates & floor.errands if passed == most_doors else gates)

    spend(steps=branch.bit_count())
    # This includes the other branches, which does no harm because they do not touch this one.
    reached = floor.useful & ~branch & ~sealed
    entrances = set_of(gate for gate in members(branch) if floor.neighbours[gate] & reached)
    # Each entry is a run: its gates, the nodes that it gained before its last gate, and the gates that were within
    # reach before that gate. The run does not go on to those, because a shorter run gets to them.
    waiting: list[tuple[tuple[Node, ...], Nodes, Nodes]] = [
        ((gate,), 0, entrances) for gate in affordable(entrances, 0)
    ]
    while waiting:
        gates, gained, nearer = waiting.pop()
        newest = floor.behind(gates[-1], branch & ~gained)
        onward = floor.around(newest) & floor.gates & branch & ~nearer
        spend(steps=_STEPS_TO_EXTEND_A_RUN + onward.bit_count())
        yield Run(gates, gained | newest, newest)
        if not newest & ends:
            waiting += [((*gates, gate), gained | newest, nearer | onward) for gate in affordable(onward, len(gates))]
