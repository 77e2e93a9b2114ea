"""The sections of the panels beside the map."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from mota.engine.legend import KEYS
from mota.engine.numbers import COLUMNS, POWERS, Stats, survives
from mota.engine.position import Position
from mota.engine.rules import MOVE_LIMIT, State
from mota.engine.tiles import Monster, Relic, Tile
from mota.engine.tower import Tower
from mota.formats.notes import Notes, assisted_from
from mota.language import _
from mota.play.origins import is_practice
from mota.play.words import colour_name, gain_text, tile_name, trait_names
from mota.problems import N_, Problem
from mota.storage.answers import Task, tasks_of
from mota.ui.board.figures import figure_on
from mota.ui.board.layout import SMALLEST, TileSize
from mota.ui.board.looks import Look, drawn, icon
from mota.ui.board.view import draw_tile
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Box, Piece
from mota.ui.kit.text import packed, wrapped
from mota.ui.kit.theme import KEY_STYLES

WIDE_PANEL = 30  # has room for words that a narrow one leaves out
MOST_PIPS = 9
PORTRAIT = TileSize(6, 3)
ROWS_AFTER_THE_CAST = 3  # for the run's facts
FEWEST_LISTED = 3

_TASK_LABELS = N_("Contest: small task"), N_("Contest: large task")


def draw_level(column: Column, state: State, notes: Notes) -> None:
    floors = state.tower.floors
    column.section()
    if floors > 1:
        column.line(_("Level {level} of {floors}").format(level=state.level, floors=floors), "accent")
        column.meter(state.floors_cleared / floors, "gold meter")
    if not state.tower.is_quest:
        column.line(_("Attempt {attempt:,}").format(attempt=state.attempt))
        column.fact(_("Moves"), f"{state.moves:,} / {MOVE_LIMIT:,}")
    if label := help_label(notes):
        column.line(label, "dim")


def help_label(notes: Notes) -> str:
    if is_practice(notes):
        return _("Practice")
    if not (level := assisted_from(notes)):
        return ""
    return _("Assisted run") if level == 1 else _("Assisted from {level}").format(level=level)


def draw_hero(column: Column, hero: Stats, tower: Tower) -> None:
    if not tower.is_quest:
        return
    column.section()
    for number in COLUMNS:
        column.row([(_(number.label), "bold")], (f"{hero.of(number):,}", "bold"))
    # Bombs are shown at 0 too. The powers share rows, so that all six fit the smallest window.
    held = [power for power in POWERS if hero.of(power) or Stats(bombs=tower.has_bombs).of(power)]
    for row in packed([f"{_(power.label)} {hero.of(power):,}" for power in held], column.width):
        column.line(row, "route")


def draw_keys_held(column: Column, position: Position, look: Look) -> None:
    column.section(_("Keys"))
    for key, count in zip(KEYS, position.keys, strict=True):
        style = KEY_STYLES[key.colour or 0] if count else "dim"
        pips = "▪" * min(count, MOST_PIPS)
        name = f" {colour_name(key.colour)}"
        column.row([*icon(figure_on(position, key), look), (name, "plain")], (f"{pips} {count}", style))
    if (force := position.toll(position.legend.doors[0])) is not None:
        column.row([(_("Door without key"), "dim")], (f"-{force}" if force else "0", "dim"))


@lru_cache(maxsize=16)
def _kinds_left(position: Position) -> list[Tile]:
    symbols = set().union(*position.rows)
    legend = position.legend
    banners_first = sorted(legend.monsters, key=lambda monster: not monster.is_banner)
    return [tile for tile in (*banners_first, *legend.relics, *legend.items) if tile.symbol in symbols]


def draw_cast(column: Column, position: Position, look: Look) -> None:
    """The monsters, relics and items that are left on the floor."""
    kinds = _kinds_left(position._replace(player=(0, 0)))
    if not kinds or not column.section(rows=min(len(kinds), FEWEST_LISTED)):
        return
    portrait = min(look.size, PORTRAIT)
    if portrait != SMALLEST and column.rows_left >= len(kinds) * portrait.height + ROWS_AFTER_THE_CAST:
        for tile in kinds:
            _draw_portrait(column, tile, position, look._replace(size=portrait))
        return
    shown = kinds if len(kinds) <= column.rows_left else kinds[: column.rows_left - 1]
    for tile in shown:
        # A small tile would not look like a large one on the map.
        picture = [*icon(figure_on(position, tile), look), (" ", "plain")] if look.size == SMALLEST else []
        name: list[Piece] = [*picture, (tile_name(tile), "plain")]
        if isinstance(tile, Monster) and tile.traits and column.width >= WIDE_PANEL:
            name.append((" " + trait_names(tile), "dim"))
        column.row(name, _cost(tile, position) if isinstance(tile, Monster) else (_gain(tile, column), "good"))
    if len(shown) < len(kinds):
        column.line(_("and {count} more: X").format(count=len(kinds) - len(shown)), "dim")


def _draw_portrait(column: Column, tile: Tile, position: Position, look: Look) -> None:
    draw_tile(column.frame, column.y, column.x, drawn(figure_on(position, tile), look))
    indent = look.size.width + 2
    beside = Column(column.frame, Box(column.y, column.x + indent, look.size.height, column.width - indent))
    beside.line(tile_name(tile))
    if isinstance(tile, Monster):
        stats = _("hp {health} atk {attack} def {defence}").format(**tile.stats._asdict())
        for line in filter(None, (trait_names(tile), stats)):
            beside.line(line, "dim")
    else:
        beside.paragraph(gain_text(tile.gain), "dim")
    column.y += look.size.height


def _cost(monster: Monster, position: Position) -> Piece:
    cost = position.toll(monster)
    if cost is None:
        return _("immune"), "bad"
    return f"-{cost:,}" if cost else "0", "plain" if survives(position.hero.health, cost) else "bad"


def _gain(item: Tile, column: Column) -> str:
    if column.width >= WIDE_PANEL and len(item.gain.given) == 1:
        return gain_text(item.gain) + (f" (-{item.price})" if isinstance(item, Relic) and item.price else "")
    if isinstance(item, Relic):
        return "E"  # the key that tells it in words
    return "/".join(f"+{item.gain.of(number)}" for number in item.gain.given)


def draw_run(column: Column, state: State, answers: Mapping[Task, Path | Problem]) -> None:
    if column.section(rows=2):
        if state.tower.is_quest:
            column.fact(_("Moves"), f"{state.moves:,}")
        column.fact(_("Seed"), str(state.seed))
    for task, label in zip(tasks_of(state.tower), _TASK_LABELS, strict=False):
        if column.section(_(label)):
            column.line(*_task_state(task, state.level, answers.get(task)))


def _task_state(task: Task, level: int, answer: Path | Problem | None) -> Piece:
    if level < task.level:
        return _("reach level {level}").format(level=task.level), "plain"
    if isinstance(answer, Problem):
        return _("done, not written"), "bad"
    return _("done: {file}").format(file=answer.name) if answer else _("done"), "good"


def draw_log(column: Column, log: Sequence[str]) -> None:
    """The latest first."""
    if not log or not column.section(_("Lately"), rows=3):
        return
    for age, text in enumerate(reversed(log)):
        lines = _wrapped(text, column.width - 2)
        if len(lines) > column.rows_left:
            return
        for number, line in enumerate(lines):
            column.row([("  " if number else "∙ ", "dim"), (line, "dim" if age else "plain")])


_wrapped = lru_cache(maxsize=64)(wrapped)
