"""What a quest's ending shows of the run: who climbed, with which relics, against whom, and the odds all the way up."""

from itertools import pairwise
from typing import NamedTuple

from mota.coach.findings import Review
from mota.engine.fights import Trait
from mota.engine.tiles import Monster, Outcome
from mota.figures import percent
from mota.generator.quests.heroes import HEROES
from mota.generator.quests.recipes import hero_of
from mota.language import _
from mota.play.origins import origin_of
from mota.play.session import Session
from mota.play.words import tile_name
from mota.ui.board.figures import HERO, Figure, figure_on
from mota.ui.board.looks import Look
from mota.ui.board.tiles import portrait
from mota.ui.board.view import draw_tile
from mota.ui.kit.chart import draw_chart
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Box
from mota.ui.kit.text import shortened, width, wrapped
from mota.ui.kit.theme import Abilities

NAME_ROWS = 2
WIDEST_PLACE = 18


class Trophy(NamedTuple):
    figure: Figure
    name: str
    style: str
    fate: str = ""  # on a row of its own


class Guardian(NamedTuple):
    monster: Monster
    is_beaten: bool


def guardian_of(session: Session) -> Guardian | None:
    """The boss of the top floor, if it has one."""
    state = session.state
    top = state.tower.entrance(state.tower.floors)
    for monster in map(top.at, top.cells(Monster)):
        if isinstance(monster, Monster) and Trait.BOSS in monster.traits:
            is_gone = monster.symbol not in "".join(state.position.rows)
            return Guardian(monster, is_beaten=is_gone and state.level == state.tower.floors)
    return None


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


def draw_trophies(column: Column, trophies: list[Trophy], look: Look, scale: int) -> None:
    """Side by side, each over its name. If there are too many, one picture stands for the earliest relics."""
    wide, tall = look.size.width * scale, look.size.height * scale
    fitting = column.width // (wide + 2)
    hero, *others = trophies
    shown = [hero, *others[-(fitting - 1) :]]
    if missing := len(trophies) - len(shown):
        shown[1] = shown[1]._replace(name=_("{count} relics").format(count=missing + 1))
    place = min(max(WIDEST_PLACE, wide + 4), column.width // len(shown))
    left = column.x + (column.width - place * len(shown)) // 2
    for x, trophy in zip(range(left, column.x + column.width, place), shown, strict=False):
        draw_tile(column.frame, column.y, x + (place - wide) // 2, portrait(trophy.figure, look, scale))
        first, *rest = wrapped(trophy.name, place - 1)
        lines = (shortened(trophy.name, place - 1), trophy.fate) if trophy.fate else (first, " ".join(rest))
        for y, line in enumerate((shortened(each, place - 1) for each in lines), column.y + tall):
            column.frame.put(y, x + (place - width(line)) // 2, line, trophy.style)
    column.y += tall + NAME_ROWS


def draw_climb(column: Column, result: Review, abilities: Abilities) -> None:
    """The odds from the first floor to the last, in all the rows that are left. Every floor is equally wide."""
    floors = result.last.tower.floors
    curves = [floor.curves[0] for floor in result.floors]
    if not all(curves):
        return
    if best := result.best_health:  # the odds would be a flat line
        curves = [[health / best for health in floor.best_healths] for floor in result.floors]
    wide = column.width // floors * floors or column.width
    levels = [divmod(at * floors, wide) for at in range(wide)]
    curve = [_sample(curves[level], part, wide - floors) for level, part in levels if level < len(curves)]
    curve[-1] = curves[-1][-1] if best else result.win_chance or 0.0
    heading = _("Odds by floor, from {first} to {last}").format(first=percent(curves[0][0]), last=percent(curve[-1]))
    if best:
        last = round(curve[-1] * best)
        heading = (
            _("The best finish stayed at {first:,}")
            if last == best
            else _("The best finish fell from {first:,} to {last:,}")
        )
        heading = heading.format(first=best, last=last)
    column.line(heading, "dim")
    chart = Box(column.y, column.x, column.rows_left - 1, wide)
    draw_chart(column.frame, chart, curve, abilities, len(curve))
    step = -(-(len(str(floors)) + 1) * floors // wide)
    for level in range(1, floors + 1, step) if floors > 1 else ():
        style = "plain" if level <= len(curves) else "faint"
        column.frame.put(chart.y + chart.height, chart.x + (level - 1) * wide // floors, str(level), style)


def _sample(curve: list[float], part: int, whole: int) -> float:
    """The chance that far through a floor."""
    return curve[min(len(curve) - 1, round(part * (len(curve) - 1) / max(1, whole)))]
