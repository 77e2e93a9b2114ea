"""The search that both solvers use to find their bets. A run is some gates in a row, with no prize before the last."""

from collections.abc import Iterator
from typing import NamedTuple

from mota.solver.budget import spend
from mota.solver.floor import Floor, Node, Nodes, members, set_of

_STEPS_TO_EXTEND_A_RUN = 4  # beside one for each node that is looked at


class Run(NamedTuple):
    gates: tuple[Node, ...]
    gained: Nodes  # all that it brings within reach
    newest: Nodes  # the part of that which its last gate adds


def runs_into(
    floor: Floor, branch: Nodes, ends: Nodes, most_doors: int | None = None, sealed: Nodes = 0
) -> Iterator[Run]:
    """Every run from the reached part of the floor into a branch. None goes on beyond a node of `ends`."""

    def affordable(gates: Nodes, passed: int) -> Iterator[Node]:
        return members(gates & floor.errands if passed == most_doors else gates)

    spend(steps=branch.bit_count())
    reached = floor.useful & ~branch & ~sealed  # as far as it touches the branch
    entrances = set_of(gate for gate in members(branch) if floor.neighbours[gate] & reached)
    # Each has its gates, what it gained before the last, and the gates that it leaves to a shorter run.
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
