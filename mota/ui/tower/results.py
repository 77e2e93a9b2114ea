"""The parts of an ending: who climbed and against whom, the odds on the way, the rewards, and the lines to share."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from math import ceil
from typing import NamedTuple

from mota.coach.review import Review
from mota.engine.rules import State, Status
from mota.engine.tiles import Monster, Outcome
from mota.formats.runs import Run
from mota.generator.quests.heroes import HEROES
from mota.generator.quests.recipes import hero_of
from mota.language import _
from mota.play.collection import PAIRS, collection, hardest, hero_unlocked_by
from mota.play.medals import Medal, next_medal
from mota.play.origins import origin_of
from mota.play.scorecard import (
    BLUNDER,
    SLIP,
    UNSCORED,
    WELL_PLAYED,
    FloorMark,
    Scorecard,
    floor_marks,
    scorecard_of,
    share_lines,
)
from mota.play.session import Session
from mota.play.summaries import Summary
from mota.play.words import hero_in_theme, tile_name
from mota.ui.board.figures import HERO, Figure, Shape, figure_on
from mota.ui.board.looks import Look
from mota.ui.board.tiles import portrait
from mota.ui.board.view import draw_tile
from mota.ui.kit.chart import draw_chart
from mota.ui.kit.column import Column, draw_table
from mota.ui.kit.frame import Box, Piece
from mota.ui.kit.text import shortened, width, wrapped
from mota.ui.kit.theme import Abilities

NAME_ROWS = 2
WIDEST_PLACE = 18
_MARK_STYLES = {WELL_PLAYED: "green block", SLIP: "gold block", BLUNDER: "red block", UNSCORED: "label"}
_HUES = {Medal.BRONZE: "clay", Medal.SILVER: "grey", Medal.GOLD: "orange", Medal.PERFECT: "ice"}


class Trophy(NamedTuple):
    figure: Figure
    name: str
    style: str
    fate: str = ""  # on a row of its own


class Guardian(NamedTuple):
    monster: Monster
    is_beaten: bool


def guardian_of(session: Session) -> Guardian | None:
    """The boss of the top floor, if it has one. Among several, it is one that was beaten."""
    state = session.state
    top = state.tower.entrance(state.tower.floors)
    left = "".join(state.position.rows if state.level == state.tower.floors else top.rows)
    bosses = [each for each in top.legend.bosses if each.symbol in "".join(top.rows)]
    guardians = (Guardian(boss, is_beaten=boss.symbol not in left) for boss in bosses)
    return max(guardians, key=lambda each: each.is_beaten, default=None)


def trophies_of(session: Session) -> list[Trophy]:
    """The hero, the relics in the order in which they were taken, and the guardian."""
    position = session.state.position
    hero = HEROES.get(origin_of(session.run).hero or hero_of(session.tower))
    trophies = [Trophy(HERO, _(hero.title) if hero else _("You"), "accent")]
    for before, after in pairwise(session.trail):
        if after.outcome is Outcome.TOOK_RELIC:
            relic = before.position.at(after.position.player)
            trophies.append(Trophy(figure_on(position, relic), tile_name(relic), "plain"))
    if guardian := guardian_of(session):
        style, fate = ("good", _("beaten")) if guardian.is_beaten else ("dim", _("unbeaten"))
        trophies.append(Trophy(figure_on(position, guardian.monster), tile_name(guardian.monster), style, fate))
    return trophies


def medal_trophy(medal: Medal) -> Trophy:
    return Trophy(Figure(Shape.MEDAL, "medal", hue=_HUES[medal]), medal.label, "accent")


def draw_trophies(column: Column, trophies: list[Trophy], look: Look, scale: int) -> None:
    """Side by side, each over its name. If there are too many, one picture stands for the earliest relics."""
    wide, tall = look.size.width * scale, look.size.height * scale
    fitting = column.width // (wide + 2)
    hero, *others = trophies
    shown = [hero, *others[-(fitting - 1) :]]
    if missing := len(trophies) - len(shown):
        shown[1] = shown[1]._replace(name=_("{count} relics").format(count=missing + 1))
    places = _places(shown, wide + 2, min(column.width, len(shown) * max(WIDEST_PLACE, wide + 4)))
    x = column.x + (column.width - sum(places)) // 2
    for place, trophy in zip(places, shown, strict=True):
        draw_tile(column.frame, column.y, x + (place - wide) // 2, portrait(trophy.figure, look, scale))
        first, *rest = wrapped(trophy.name, place - 1)
        lines = (shortened(trophy.name, place - 1), trophy.fate) if trophy.fate else (first, " ".join(rest))
        for y, line in enumerate((shortened(each, place - 1) for each in lines), column.y + tall):
            column.frame.put(y, x + (place - width(line)) // 2, line, trophy.style)
        x += place
    column.y += tall + NAME_ROWS


def _places(trophies: list[Trophy], least: int, room: int) -> list[int]:
    """Shares out the columns evenly, but first to those whose longest word would be broken."""
    longest = [max(map(width, f"{each.name} {each.fate}".split()), default=0) for each in trophies]
    places = [least] * len(trophies)
    for _column in range(room - sum(places)):
        neediest = min(range(len(places)), key=lambda at: (places[at] > longest[at], places[at]))
        places[neediest] += 1
    return places


def draw_climb(column: Column, scorecard: Scorecard, abilities: Abilities) -> None:
    """The odds from the first floor to the last, in all the rows that are left. Every floor is equally wide.

    Floors that the hero can walk between are one stretch, since the hero comes and goes.
    """
    result = scorecard.review
    tower = result.last.tower
    stretches = groupby(result.stays, key=lambda stay: tower.joined_levels(stay.arrival.level))
    curves = [[share for stay in stays for share in scorecard.curve(stay)] for _levels, stays in stretches]
    if not all(curves):
        return
    floors = tower.floors // len(tower.joined_levels(1))
    wide = column.width // floors * floors or column.width
    levels = [divmod(at * floors, wide) for at in range(wide)]
    curve = [_sample(curves[level], part, wide - floors) for level, part in levels if level < len(curves)]
    curve[-1] = curves[-1][-1]
    column.line(scorecard.climb_heading(curves[0][0], curve[-1]), "dim")
    chart = Box(column.y, column.x, column.rows_left - 1, wide)
    draw_chart(column.frame, chart, curve, abilities, len(curve))
    step = ceil((len(str(floors)) + 1) * floors / wide)  # so that the floors' numbers do not touch
    for level in range(1, floors + 1, step) if floors > 1 else ():
        style = "plain" if level <= len(curves) else "faint"
        column.frame.put(chart.y + chart.height, chart.x + (level - 1) * wide // floors, str(level), style)


def _sample(curve: list[float], part: int, whole: int) -> float:
    """The chance that far through a floor."""
    return curve[min(len(curve) - 1, round(part * (len(curve) - 1) / max(1, whole)))]


def draw_last_words(column: Column, story: Sequence[Piece], run: Run, last: State, result: Review | None) -> None:
    """The lines to share keep their rows. The story's later parts give way, and then the gaps and the heading."""
    shared = _shared_rows(run, last, result, column.width)
    room = max(0, column.rows_left - len(shared))
    told: list[Piece] = []
    for text, style in story:
        rows = [(row, style) for row in wrapped(text, column.width) if row]
        if len(told) + len(rows) < room or not told:
            told += rows[:room]
    spare = column.rows_left - len(told) - len(shared)
    if spare >= (3 if told else 1):
        column.y += 1
    for row, style in told:
        column.line(row, style)
    if told and spare >= 1:
        column.y += 1
    if spare >= 2:
        column.line(_("Share this. It is printed again when you quit"), "dim")
    for pieces in shared:
        column.row(pieces)


def _shared_rows(run: Run, last: State, result: Review | None, room: int) -> list[list[Piece]]:
    def rows_of(*lines: str) -> list[list[Piece]]:
        return [[(row, "route")] for line in lines for row in wrapped(line, room)]

    title, *rest = share_lines(run, last, result)
    marks = floor_marks(run, result)
    blocks = list(map(_in_blocks, marks))
    if result and len(marks) == 1:
        meanings = scorecard_of(result).meanings
        legend = "".join(f"   {mark.letter} = {_(meanings[mark])}" for mark in dict.fromkeys(marks[0]))
        blocks[0].append((legend if 2 * len(marks[0]) + width(legend) <= room else "", "faint"))
    return [*rows_of(title), *blocks, *rows_of(*rest)]


def _in_blocks(marks: list[FloorMark]) -> list[Piece]:
    return [piece for mark in marks for piece in ((mark.letter, _MARK_STYLES.get(mark, "dim")), (" ", "plain"))]


def rewards_of(save_name: str, saves: Sequence[Summary]) -> list[str]:
    """What a win has added to the player's heroes and collection."""
    told = []
    won = collection(saves)
    other_saves = [save for save in saves if save.name != save_name]
    others = collection(other_saves)
    for pair in (pair for pair in won if pair not in others or hardest(won[pair]) != hardest(others[pair])):
        text = _("New in your collection: {who}. That makes {count} of {all}.")
        told.append(text.format(who=hero_in_theme(*pair), count=len(won), all=PAIRS))
    if hero := hero_unlocked_by(saves, save_name):
        told.insert(0, _("The {hero} is now open in the menu. Press N to go there.").format(hero=_(HEROES[hero].title)))
    return told


def draw_against_the_demo(column: Column, own: State, demo: State) -> None:
    def results(state: State) -> list[str]:
        level = _("won") if state.status is Status.WON else _("floor {level}").format(level=state.level)
        return [level, f"{state.final_health:,}" if state.final_health else "-", f"{state.moves:,}"]

    labels = _("Result"), _("Health"), _("Moves")
    rows = [["", _("You"), _("Demo")], *map(list, zip(labels, results(own), results(demo), strict=True))]
    column.section(_("The demo, given your keys"))
    draw_table(column.frame, Box(column.y, column.x, len(rows), column.width), rows, headings="dim", labels="dim")
    column.y += len(rows)


def verdict_on(own: State, demo: State) -> str:
    health = demo.position.hero.health
    lead = own.position.hero.health - health
    if demo.status is not Status.WON and own.status is Status.WON:
        text = _("On the same keys the demo loses, on floor {level}.")
    elif demo.status is not Status.WON:
        text = _("On the same keys the demo loses too, on floor {level}.")
    elif own.status is not Status.WON:
        text = _("On the same keys the demo wins, with {health:,} health.")
    elif lead > 0:
        text = _("You finished with {gap:,} more health than the demo does on the same keys.")
    elif lead < 0:
        text = _("On the same keys the demo finishes with {gap:,} more health than you.")
    else:
        text = _("On the same keys the demo finishes with the same health as you.")
    return text.format(level=demo.level, health=health, gap=abs(lead))


def next_medal_text(health: int, par: int) -> str:
    """Empty if there is no better one to earn."""
    if not (goal := next_medal(health, par)):
        return ""
    text = _("You were {gap:,} health short of '{medal}'. V shows better lines.")
    return text.format(medal=goal.label, gap=goal.least_health(par) - health)
