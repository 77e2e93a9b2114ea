"""`mota solve`."""

import json
from argparse import Namespace
from typing import NamedTuple

from mota.cli.common import chosen_tower, progress_line
from mota.coach.quest_solver import QuestSolver
from mota.engine.position import Rows
from mota.engine.tiles import Colours
from mota.engine.tower import Tower
from mota.figures import percent
from mota.plain.lines import complain
from mota.problems import printable
from mota.progress import Progress, part_of
from mota.solver.budget import TooBig
from mota.solver.moves.strategy import Strategy, why_unwinnable
from mota.solver.odds import Odds


class Rating(NamedTuple):
    """The fields are those of the JSON."""

    win_chance: float | None
    expected_moves: float | None = None
    optimal: bool = False
    why_unwinnable: str | None = None
    why_unsolved: str | None = None

    def sentence(self) -> str:
        if not self.win_chance:
            return str(self.why_unwinnable or self.why_unsolved)
        chance = f"best chance {self.win_chance:.12g} ({percent(self.win_chance)})"
        if self.expected_moves is None:
            return f"{chance}; the moves are {self.why_unsolved}"
        bound = "" if self.optimal else "at most "
        return f"{chance}, {bound}{self.expected_moves:,.2f} expected moves"


def rate(floor_map: Rows, weights: Colours, progress: Progress) -> Rating:
    odds = Odds(floor_map, weights)
    chance = None
    try:
        chance = odds.chance(odds.floor.origin, part_of(progress, 0, 0.2))
        strategy = Strategy(odds, progress=part_of(progress, 0.2, 1))
    except TooBig as problem:
        return Rating(chance, why_unsolved=problem.text())
    if not chance:
        return Rating(chance, optimal=True, why_unwinnable=why_unwinnable(odds).text())
    return Rating(chance, strategy.expected_moves, strategy.is_optimal)


def solve(options: Namespace) -> int:
    tower = chosen_tower(options.TOWER)
    if tower.is_quest:
        return _solve_quest(tower, options)
    known: dict[Rows, Rating] = {}
    for number, floor_map in enumerate(tower.maps, 1):
        if floor_map not in known:
            with progress_line(f"Solving map {number} of {len(tower.maps)}") as progress:
                known[floor_map] = rate(floor_map, tower.weights, progress)
        rating = known[floor_map]
        if rating.win_chance is None:
            complain(printable(f"{options.TOWER}: map {number}: {rating.why_unsolved}"))
        elif not options.json:
            print(f"Map {number}: {rating.sentence()}", flush=True)
    if options.json:
        print(json.dumps({"maps": [known[floor_map]._asdict() for floor_map in tower.maps]}))
    return 2 if any(rating.win_chance is None for rating in known.values()) else 0


def _solve_quest(tower: Tower, options: Namespace) -> int:
    with progress_line("Solving the quest") as progress:
        try:
            chance = QuestSolver(tower).best_score(progress)
        except TooBig as problem:
            raise problem.within(options.TOWER) from None
    if options.json:
        print(json.dumps({"win_chance": chance}))
    else:
        print(f"Quest: best chance {chance:.12g} ({percent(chance)}) of winning the whole tower")
    return 0
