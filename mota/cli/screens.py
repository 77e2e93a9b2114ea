"""The commands that only open a screen. Files are read first, so that an error stays in view."""

from argparse import Namespace
from pathlib import Path

from mota.cli.common import chosen_run, chosen_tower, run_file
from mota.generator.castles.recipes import castle_recipe, weekly_recipe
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


def castle(options: Namespace) -> int:
    from mota.play.castles import stories, story_session, this_week

    is_new = options.seed is not None or options.size is not None
    if is_new + (options.NAME is not None) + (options.week is not None) > 1:
        raise Problem("choose the castle in one way: by its name, with --seed and --size, or with --week")
    if is_new:
        return launch(lambda app: app.castle(castle_recipe(seed_or_random(options.seed), options.size or "small")))
    if options.week:
        return launch(lambda app: app.castle(weekly_recipe(this_week() if options.week is True else options.week)))
    if options.NAME is None:
        return launch(lambda app: app.castles())
    story = stories()[_index_of(options.NAME, [each.id for each in stories()], "castle")]
    return launch(lambda app: app.play(story_session(story, app.out)))


def trial(options: Namespace) -> int:
    from mota.play.trials import trial_session, trials

    if options.TRIAL is None:
        return launch(lambda app: app.trials())
    chosen = trials()[_index_of(options.TRIAL, [each.id for each in trials()], "trial")]
    return launch(lambda app: app.play(trial_session(chosen, app.out)))


def _index_of(name: str, ids: list[str], kind: str) -> int:
    """`name` is one of the ids, or its number."""
    for index, each in enumerate(ids):
        if name in (str(index + 1), each):
            return index
    known = ", ".join(f"{number} {each}" for number, each in enumerate(ids, 1))
    raise Problem("there is no {kind} '{name}'; the {kind}s are {known}", kind=kind, name=excerpt(name), known=known)


def edit(options: Namespace) -> int:
    from mota.design.draft_file import DraftFile
    from mota.ui.editor.editor import Editor

    file = DraftFile(options.FILE)
    return launch(lambda app: Editor(app, file))
