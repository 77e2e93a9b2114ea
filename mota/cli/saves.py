"""`mota stats` and `mota resume`."""

from argparse import Namespace
from contextlib import closing
from pathlib import Path

from mota.cli.common import progress_line
from mota.figures import grade
from mota.generator.quests.heroes import HEROES
from mota.play import daily
from mota.play.collection import collection, collection_rows, medals_text, open_heroes
from mota.play.lessons import lessons, passed_lessons
from mota.play.record import bests, record, ungraded, with_late_grades
from mota.play.session import continued_session
from mota.play.summaries import Summary, each_save, read_saves
from mota.play.trials import best_finishes
from mota.problems import Problem, complain, printable
from mota.ui.bonus.campaign import bests_of
from mota.ui.bonus.games import GAMES

ACCURACIES_SHOWN = 10
GRADING_TIME = 20.0  # seconds


def stats(options: Namespace) -> None:
    saves = _readable_saves()
    with progress_line("Grading your runs"):
        saves = with_late_grades(saves, GRADING_TIME)
    if waiting := ungraded(saves):
        complain(f"runs still to be graded: {len(waiting):,}; run `mota stats` again to go on with them")
    for label, alone, helped in [("", "Unassisted", "Assisted"), *record(saves)]:
        print(f"{label:<30}{alone:>12}{helped:>12}")
    print(f"\n{'Unassisted':<20}{'Begun':>6}{'Won':>6}{'Floor':>7}{'Moves':>8}{'Accuracy':>10}  Over time")
    for mode in bests(saves):
        figures = "{:>6}{:>6}{:>7}{:>8}{:>10}".format(*mode.figures())
        print(f"{mode.label:<20}{figures}  {' '.join(map(grade, mode.accuracies[-ACCURACIES_SHOWN:]))}".rstrip())
    print("\nHardest quest won unassisted")
    for hero, *marks in collection_rows(collection(saves)):
        print(f"{hero:<10}" + "".join(f"{mark:>10}" for mark in marks))
    print(f"\n{medals_text(collection(saves))}")
    print(f"Heroes unlocked: {len(open_heroes(saves))} of {len(HEROES)}")
    print(f"Daily streak: {daily.streak(saves, daily.today())}")
    print(f"Lessons passed: {len(passed_lessons())} of {len(lessons())}")
    for each in best_finishes(saves):
        print(printable("{}: best final health {}, par {}, {}".format(each.title, *each.figures())))
    for name, game in GAMES.items():
        best = bests_of(name)
        print(f"{game.label}: best puzzle {best.puzzle or '-'}, best score {best.score:,}")


def _list_saves() -> None:
    for save in _readable_saves():
        facts = [f"floor {save.level} of {save.floors}", f"{save.moves:,} moves"]
        if save.finished:
            facts.append("finished")
        if save.assisted:
            facts.append("assisted")
        print(printable(f"{save.name}  {', '.join(facts)}  {save.tower_name}").rstrip())


def _readable_saves() -> list[Summary]:
    with progress_line("Reading your runs"):
        saves = read_saves()
    for save in saves:
        if isinstance(save, Problem):
            complain(save)
    return [save for save in saves if isinstance(save, Summary)]


def resume(options: Namespace) -> int:
    if options.list:
        _list_saves()
        return 0
    from mota.ui.launch import launch

    out = options.out or Path()
    with closing(continued_session(options.RUN or _latest_unfinished(), out)) as session:
        return launch(lambda app: app.play(session), out)


def _latest_unfinished() -> Path:
    with closing(each_save()) as saves:
        for save in saves:
            if isinstance(save, Problem):
                complain(save)
            elif not save.finished:
                return save.path
    raise Problem("there is no unfinished run to resume; `mota play` starts one")
