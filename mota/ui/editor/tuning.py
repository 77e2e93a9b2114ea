"""Sets the hero's starting health: for a chance to win, or without luck for so much to spare."""

from contextlib import suppress
from functools import partial, singledispatch

from mota.coach.searching import LeastHealth
from mota.design.obstacles import by_starting_health, least_that_wins
from mota.engine.quest import MAX_NUMBER
from mota.engine.tower import Quest, Tower, TowerWithoutLuck
from mota.figures import percent
from mota.formats.tower_lines import plain, whole_number
from mota.language import _
from mota.problems import N_, Problem
from mota.solver.by_health import ByHealth
from mota.ui.editor.analyst import Analyst
from mota.ui.editor.document import Document
from mota.ui.kit.dialogs import Waiting
from mota.ui.kit.prompt import Prompt
from mota.ui.kit.scene import Host, Scene

ROUNDED_AWAY = 0.05  # percentage points, so that a chance can be asked for as the screen shows it


@singledispatch
def question_of_health(tower: Tower, app: Host, document: Document, analyst: Analyst) -> Scene:
    """It waits for the solver first, unless the analyst has the answer."""
    raise Problem(N_("a tower of keys has no health to set"))


@question_of_health.register
def _question_of_the_chance(tower: Quest, app: Host, document: Document, analyst: Analyst) -> Scene:
    ask = partial(_ask_for_a_chance, app, document)
    if by_health := analyst.by_health:
        return ask(by_health)
    return Waiting(app, _("Solving the quest"), partial(by_starting_health, tower), ask)


@question_of_health.register
def _question_of_spare_health(tower: TowerWithoutLuck, app: Host, document: Document, analyst: Analyst) -> Scene:
    ask = partial(_ask_for_spare_health, app, document)
    if least := analyst.least_health:
        return ask(least)
    return Waiting(app, _("Finding the least health that wins"), partial(least_that_wins, tower), ask)


def _ask_for_a_chance(app: Host, document: Document, by_health: ByHealth) -> Scene:
    def set_health(text: str) -> None:
        health = by_health.least_for(_chance_in(text))
        if health is None:
            best = max(by_health.chances, default=0)
            raise Problem(N_("no starting health gives more than {chance}"), chance=percent(best))
        document.change(document.draft.with_setting("health", health))
        told = _("Health {health:,} gives {chance}. With 1 less it would be {less}.")
        chance, less = (percent(by_health.chance_with(each)) for each in (health, health - 1))
        document.say(told.format(health=health, chance=chance, less=less), "good")

    question = _("What chance should best play have, in percent? The hero gets the least health that gives it.")
    return Prompt(app, _("Set the chance"), question, set_health, text="")


def _chance_in(text: str) -> float:
    with suppress(ValueError):
        if 0 < (wanted := float(plain(text).rstrip("% ").replace(",", "."))) <= 100:
            return 1.0 if wanted == 100 else (wanted - ROUNDED_AWAY) / 100
    raise Problem(N_("type a number above 0 and up to 100, such as 80"))


def _ask_for_spare_health(app: Host, document: Document, least: LeastHealth) -> Scene:
    if not least.health:
        reason = N_("no starting health wins") if least.is_proved else N_("no starting health was found that wins")
        raise Problem(reason)

    def set_health(text: str) -> None:
        spare = whole_number(plain(text))
        if spare is None or least.health + spare > MAX_NUMBER:
            raise Problem(N_("type a whole number from 0 to {most:,}"), most=MAX_NUMBER - least.health)
        draft = document.draft.with_setting("health", least.health + spare)
        told = _("The hero now starts with {health:,} health, which is {spare:,} to spare.")
        # Without a proof, another search might not find so narrow a win again.
        if (document.draft.route_health or not least.is_proved) and not draft.route_health:
            draft = draft.with_route(least.route)
            told = _("The hero now starts with {health:,} health, and the file has a new route that wins with it.")
        document.change(draft)
        document.say(told.format(health=least.health + spare, spare=spare), "good")

    known = _("The least starting health that wins is {health:,}.")
    if not least.is_proved:
        known = _("The least starting health that is known to win is {health:,}.")
    question = _(
        "How much health should a perfect player have to spare, at the tightest moment? "
        "The hero starts with that much above the least that wins."
    )
    return Prompt(app, _("Set the health"), f"{question}\n{known.format(health=least.health)}", set_health, text="")
