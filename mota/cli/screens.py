"""The commands that only open a screen. Files are read first, so that an error stays in view."""

from argparse import Namespace
from pathlib import Path

from mota.cli.common import chosen_run, chosen_tower, run_file
from mota.generator.quests.recipes import recipe_for
from mota.play.origins import file_notes
from mota.play.past_runs import looking_back_on_file
from mota.play.session import new_session, seed_or_random
from mota.problems import Problem, excerpt
from mota.ui.launch import launch


def title(options: Namespace) -> int:
    return launch(lambda app: app.title())


def play(options: Namespace) -> int:
    if options.FILE and options.tower:
        raise Problem("name the tower once: either as FILE, or with --tower")
    return _play(options.FILE or options.tower, options.seed, options.out or Path())


def _play(path: Path | None, seed: int | None, out: Path) -> int:
    tower = chosen_tower(path)
    session = new_session(tower, seed, out, file_notes(tower, path))
    return launch(lambda app: app.play(session), out)


def replay(options: Namespace) -> int:
    past_run = looking_back_on_file(chosen_run(options), run_file(options))
    return launch(lambda app: app.replay(past_run))


def bonus(options: Namespace) -> int:
    return launch(lambda app: app.mini_game(options.GAME, options.seed))


def quest(options: Namespace) -> int:
    if options.FILE:
        if given := next((each for each in ("difficulty", "hero", "theme") if getattr(options, each)), None):
            raise Problem("--{option} is for a new quest; a quest from a file has its own", option=given)
        return _play(options.FILE, options.seed if options.key_seed is None else options.key_seed, Path())
    recipe = recipe_for(seed_or_random(options.seed), options.difficulty or "normal", options.hero, options.theme)
    return launch(lambda app: app.quest(recipe, options.key_seed))


def daily(options: Namespace) -> int:
    return launch(lambda app: app.daily(options.date))


def trial(options: Namespace) -> int:
    from mota.play.trials import trial_session, trials

    if options.TRIAL is None:
        return launch(lambda app: app.trials())
    numbered = dict(enumerate(trials(), 1))
    named = [trial for number, trial in numbered.items() if options.TRIAL in (str(number), trial.id)]
    if not named:
        known = ", ".join(f"{number} {trial.id}" for number, trial in numbered.items())
        raise Problem("there is no trial '{name}'; the trials are {known}", name=excerpt(options.TRIAL), known=known)
    return launch(lambda app: app.play(trial_session(named[0], app.out)))


def edit(options: Namespace) -> int:
    from mota.design.draft_file import DraftFile
    from mota.ui.editor.editor import Editor

    file = DraftFile(options.FILE)
    return launch(lambda app: Editor(app, file))
