"""The words of an ending: what was won, where it was lost, how the demo fares, and the lines to share."""

from collections.abc import Sequence

from mota.coach.findings import Fall, Review, is_bombing
from mota.engine.rules import State, Status
from mota.figures import percent
from mota.formats.runs import Run
from mota.generator.quests.heroes import HEROES
from mota.language import _
from mota.play.collection import PAIRS, collection, hero_unlocked_by
from mota.play.sharing import BLUNDER, SLIP, UNSCORED, WELL_PLAYED, FloorMark, floor_marks, share_lines
from mota.play.summaries import Summary
from mota.play.trials import best_finishes
from mota.play.words import hero_in_theme, option_name
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Piece
from mota.ui.kit.table import Table
from mota.ui.kit.text import width, wrapped

_MARK_STYLES = {WELL_PLAYED: "green block", SLIP: "gold block", BLUNDER: "red block", UNSCORED: "label"}


def draw_last_words(column: Column, story: Sequence[Piece], run: Run, result: Review) -> None:
    """The lines to share keep their rows. The story's later parts give way, and then the gaps and the heading."""
    shared = _shared_rows(run, result, column.width)
    room = max(0, column.rows_left - len(shared))
    told: list[Piece] = []
    for text, style in story:
        rows = [(row, style) for row in wrapped(text, column.width) if row]
        if len(told) + len(rows) < room or not told:
            told += rows[:room]
    spare = column.rows_left - len(told) - len(shared)
    column.y += spare >= (3 if told else 1)
    for row, style in told:
        column.line(row, style)
    column.y += bool(told) and spare >= 1
    if spare >= 2:
        column.line(_("Share this. It is printed again when you quit"), "dim")
    for pieces in shared:
        column.row(pieces)


def _shared_rows(run: Run, result: Review, room: int) -> list[list[Piece]]:
    def rows_of(*lines: str) -> list[list[Piece]]:
        return [[(row, "route")] for line in lines for row in wrapped(line, room)]

    title, *rest = share_lines(run, result.last, result)
    marks = floor_marks(run, result)
    blocks = list(map(_in_blocks, marks))
    if len(marks) == 1:
        legend = "".join(f"   {mark.letter} = {_(mark.meaning)}" for mark in dict.fromkeys(marks[0]))
        blocks[0].append((legend if 2 * len(marks[0]) + width(legend) <= room else "", "faint"))
    return [*rows_of(title), *blocks, *rows_of(*rest)]


def _in_blocks(marks: list[FloorMark]) -> list[Piece]:
    return [piece for mark in marks for piece in ((mark.letter, _MARK_STYLES.get(mark, "dim")), (" ", "plain"))]


def rewards_of(save_name: str, saves: Sequence[Summary]) -> list[str]:
    """What a win has added to the player's heroes, collection and trials."""
    told = []
    won = collection(saves)
    other_saves = [save for save in saves if save.name != save_name]
    others = collection(other_saves)
    for pair in (pair for pair in won if won[pair] != others.get(pair)):
        text = _("New in your collection: {who}. That makes {count} of {all}.")
        told.append(text.format(who=hero_in_theme(*pair), count=len(won), all=PAIRS))
    if hero := hero_unlocked_by(saves, save_name):
        told.insert(0, _("The {hero} is now open in the menu. Press N to go there.").format(hero=_(HEROES[hero].title)))
    earlier_finishes = best_finishes(other_saves)
    for trial, health in best_finishes(saves).items():
        if 0 < (earlier := earlier_finishes.get(trial, 0)) < health:
            told.append(_("A new best of yours. The last was {health:,}.").format(health=earlier))
    return told


def where_it_was_lost(review: Review) -> str:
    """The worst choice, if there was a bad one, and then what ended all hope."""
    if not review.falls:
        could_be_judged = review.floors[0].is_judged
        return _("No play could have won this tower.") if could_be_judged else ""
    last = review.falls[-1]
    lost = _("It was lost {fall}.").format(fall=_fall(last))
    choices = [fall for fall in review.falls if not fall.is_luck]
    if not choices:
        return _(review.verdict) + " " + lost
    worst = max(choices, key=lambda fall: fall.before - fall.after)
    return lost if worst is last else _("Your worst choice was {fall}.").format(fall=_fall(worst)) + " " + lost


def _fall(fall: Fall) -> str:
    cause = (
        _("an unlucky key") if fall.is_luck else option_name(fall.state, fall.cell, is_bombing(fall.state, fall.cell))
    )
    text = _("on level {level}, when {cause} took the odds from {before} to {after}")
    return text.format(level=fall.state.level, cause=cause, before=percent(fall.before), after=percent(fall.after))


def draw_against_the_demo(column: Column, own: State, demo: State) -> None:
    def results(state: State) -> list[str]:
        level = _("won") if state.status is Status.WON else _("level {level}").format(level=state.level)
        return [level, f"{state.position.hero.health:,}", f"{state.moves:,}"]

    labels = _("Result"), _("Health"), _("Moves")
    rows = [["", _("You"), _("Demo")], *map(list, zip(labels, results(own), results(demo), strict=True))]
    table = Table(column.x, column.width, rows)
    column.section(_("The demo, given your keys"))
    for row in rows:
        table.draw_row(column.frame, column.y, row, "dim" if row is rows[0] else "bold", {0: "dim"})
        column.y += 1


def verdict_on(own: State, demo: State) -> str:
    health = demo.position.hero.health
    lead = own.position.hero.health - health
    if demo.status is not Status.WON and own.status is Status.WON:
        text = _("On the same keys the demo loses, on level {level}.")
    elif demo.status is not Status.WON:
        text = _("On the same keys the demo loses too, on level {level}.")
    elif own.status is not Status.WON:
        text = _("On the same keys the demo wins, with {health:,} health.")
    elif lead > 0:
        text = _("You finished with {gap:,} more health than the demo does on the same keys.")
    elif lead < 0:
        text = _("On the same keys the demo finishes with {gap:,} more health than you.")
    else:
        text = _("On the same keys the demo finishes with the same health as you.")
    return text.format(level=demo.level, health=health, gap=abs(lead))


def draw_final_health(column: Column, state: State, possible: int) -> None:
    """For a tower that is played for the most health."""
    health = state.position.hero.health if state.status is Status.WON else 0
    column.fact(_("Final health"), f"{health:,}" if health else "-", "accent")
    column.fact(_("The most possible"), f"{possible:,}", "bold")
    column.meter(health / possible, "gold meter")


def verdict_on_health(state: State, possible: int) -> str:
    gap = possible - state.position.hero.health
    if state.status is not Status.WON:
        text = _("Best play wins, with {possible:,} health.")
    elif gap:
        text = _("Best play finishes with {gap:,} more health. V shows where you lost it.")
    else:
        text = _("Perfect: no play finishes with more health.")
    return text.format(possible=possible, gap=gap)
