"""The sections of the panels beside the map."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from mota.engine.legend import KEYS
from mota.engine.numbers import POWERS, Stats, main_numbers, survives
from mota.engine.position import Position
from mota.engine.rules import MOVE_LIMIT, State
from mota.engine.tiles import Monster, Relic, Shop, Tile
from mota.engine.tower import Castle, Quest, Tower, TowerWithoutLuck
from mota.formats.runs import Notes
from mota.language import _
from mota.play.words import colour_name, gain_text, help_label, stats_text, terms_of, tile_name, trait_names
from mota.problems import Problem
from mota.storage.answers import Task, tasks_of
from mota.ui.board.figures import figure_on
from mota.ui.board.layout import SMALLEST, TileSize
from mota.ui.board.looks import Look
from mota.ui.board.tiles import drawn, icon
from mota.ui.board.view import draw_tile
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Box, Piece, length_of
from mota.ui.kit.text import packed, width, wrapped
from mota.ui.kit.theme import KEY_STYLES

MOST_PIPS = 9
PORTRAIT = TileSize(6, 3)
ROWS_AFTER_THE_CAST = 3  # for the run's facts
FEWEST_LISTED = 3


def draw_level(column: Column, state: State, notes: Notes, is_tight: bool = False) -> None:
    floors = state.tower.floors
    column.section()
    if floors > 1:
        column.line(_("Floor {level} of {floors}").format(level=state.level, floors=floors), "accent")
        if not is_tight:
            column.meter(state.floors_cleared / floors, "gold meter")
    if label := help_label(notes):
        column.line(label, "dim")


def _attempt(column: Column, state: State) -> None:
    column.line(_("Attempt {attempt:,}").format(attempt=state.attempt))
    column.fact(_("Moves"), f"{state.moves:,} / {MOVE_LIMIT:,}")


def _moves(column: Column, state: State) -> None:
    column.fact(_("Moves"), f"{state.moves:,}")


def _seed(column: Column, state: State) -> None:
    column.fact(_("Seed"), str(state.seed))


# What each kind of tower tells of its run: at the head of the panel, and at its foot.
_FACTS = {
    Tower: ([_attempt], [_seed]),
    Quest: ([], [_moves, _seed]),
    TowerWithoutLuck: ([], [_moves]),
    Castle: ([], [_moves]),
}


def draw_attempt(column: Column, state: State) -> None:
    for draw_fact in _FACTS[type(state.tower)][0]:
        draw_fact(column, state)


def draw_hero(column: Column, hero: Stats, tower: Tower, is_tight: bool = False) -> None:
    """In a panel that `is_tight`, only the health has a row of its own."""
    if not tower.numbers:
        return
    if not is_tight:
        column.section()
    main = main_numbers(tower.numbers)
    in_rows = main[:1] if is_tight else main
    for number in in_rows:
        column.row([(_(number.label), "bold")], (f"{hero.of(number):,}", "bold"))
    # Bombs are shown at 0 too. The powers share rows, so that all six fit the smallest window.
    held = [power for power in POWERS if hero.of(power) or (power.word == "bombs" and tower.has_bombs)]
    for numbers, style in (main[len(in_rows) :], "bold"), (held, "route"):
        for row in packed([f"{_(number.label)} {hero.of(number):,}" for number in numbers], column.width):
            column.line(row, style)


def draw_keys_held(column: Column, state: State, look: Look, is_tight: bool = False) -> None:
    """In a panel that `is_tight`, they share one row."""
    small = look._replace(size=SMALLEST)
    position = state.position
    column.section("" if is_tight else _(terms_of(state.tower).keys))
    one_row: list[Piece] = [(_("Keys"), "dim")]
    for key, count in zip(KEYS, position.keys, strict=True):
        style = KEY_STYLES[key.colour or 0] if count else "dim"
        picture = icon(figure_on(position, key), small)
        one_row += [(" ", "plain"), *picture, (f" {count}", style)]
        if not is_tight:
            pips = "▪" * min(count, MOST_PIPS)
            column.row([*picture, (f" {colour_name(key.colour)}", "plain")], (f"{pips} {count}", style))
    if is_tight:
        column.row(one_row)
    if (force := position.toll(position.legend.doors[0])) is not None:
        column.row([(_("Door without key"), "dim")], (f"-{force}" if force else "0", "dim"))


@lru_cache(maxsize=16)
def _kinds_left(position: Position) -> list[Tile]:
    symbols = set().union(*position.rows)
    legend = position.legend
    leaders_first = sorted(legend.monsters, key=lambda monster: (monster.is_breakable, not monster.is_banner))
    return [tile for tile in (*leaders_first, *legend.shops, *legend.relics, *legend.items) if tile.symbol in symbols]


def draw_cast(column: Column, position: Position, look: Look) -> None:
    """The monsters, shops, relics and items that are left on the floor."""
    kinds = _kinds_left(position._replace(player=(0, 0)))
    if not kinds or not column.section(rows=min(len(kinds), FEWEST_LISTED)):
        return
    if look.size >= PORTRAIT and column.rows_left >= len(kinds) * PORTRAIT.height + ROWS_AFTER_THE_CAST:
        for tile in kinds:
            _draw_portrait(column, tile, position, look._replace(size=PORTRAIT))
        return
    shown = kinds if len(kinds) <= column.rows_left else kinds[: column.rows_left - 1]
    for tile in shown:
        # Beside pixel art an icon would match nothing on the map.
        picture = [] if look.pixels else [*icon(figure_on(position, tile), look), (" ", "plain")]
        name: list[Piece] = [*picture, (tile_name(tile), "plain")]
        room = column.width - length_of(name) - 1
        figure = _cost(tile, position) if isinstance(tile, Monster) else (_gain(tile, position, room), "good")
        if isinstance(tile, Monster) and width(f" {trait_names(tile)}{figure[0]}") <= room:
            name.append((" " + trait_names(tile), "dim"))
        column.row(name, figure)
    if len(shown) < len(kinds):
        column.line(_("{count} more: press X").format(count=len(kinds) - len(shown)), "dim")


def _draw_portrait(column: Column, tile: Tile, position: Position, look: Look) -> None:
    """The picture is drawn without its caption, which leaves a gap above the next one."""
    draw_tile(column.frame, column.y, column.x, drawn(figure_on(position, tile), look)[:-1])
    indent = look.size.width + 2
    beside = Column(column.frame, Box(column.y, column.x + indent, look.size.height, column.width - indent))
    if isinstance(tile, Monster):
        beside.row([(tile_name(tile), "plain")], _cost(tile, position))
        stats = stats_text(tile)
        facts = [stats] if width(stats) <= beside.width else []
        facts += [_("gold {amount}").format(amount=tile.gain.gold)] if tile.gain.gold else []
        for row in packed([*map(_, tile.trait_words), *facts], beside.width, " "):
            beside.line(row, "dim")
    else:
        beside.row([(tile_name(tile), "plain")], (_price(tile, position), "plain"))
        beside.paragraph(gain_text(tile.gain), "dim")
    column.y += look.size.height


def _cost(monster: Monster, position: Position) -> Piece:
    cost = position.toll(monster)
    if cost is None:
        return _("immune"), "bad"
    return f"-{cost:,}" if cost else "0", "plain" if survives(position.hero.health, cost) else "bad"


def _price(item: Tile, position: Position) -> str:
    if isinstance(item, Shop):
        return f"${item.price(position.hero.bought):,}"
    return f"-{item.price:,}" if isinstance(item, Relic) and item.price else ""


def _gain(item: Tile, position: Position, room: int) -> str:
    """In words if they fit. A relic is otherwise left to its own screen, because half of its terms would mislead."""
    words = f"{gain_text(item.gain)} {_price(item, position)}".rstrip()
    if width(words) <= room:
        return words
    amounts = "/".join(f"+{item.gain.of(number)}" for number in item.gain.given)
    return "" if isinstance(item, Relic) else f"{amounts} {_price(item, position)}".rstrip()


def draw_run(column: Column, state: State, answers: Mapping[Task, Path | Problem]) -> None:
    if column.section(rows=2):
        for draw_fact in _FACTS[type(state.tower)][1]:
            draw_fact(column, state)
    tasks = tasks_of(state.tower)
    if tasks and column.section(_("The contest's tasks")):
        for task in tasks:
            column.line(*_task_state(task, state.highest_level, answers.get(task)))


def _task_state(task: Task, level: int, answer: Path | Problem | None) -> Piece:
    if level < task.level:
        return _("reach floor {level}").format(level=task.level), "plain"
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
