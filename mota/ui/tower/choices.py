"""The list of what can be paid for: each label, its price and what lies behind it, in words."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from mota.engine.position import Cell, Position
from mota.engine.routes import Choice, past
from mota.engine.tiles import Door, Gate, Monster, Relic, Shop, Stairs, Tile
from mota.language import _, language_in_use
from mota.play.travel import behind, corridor, is_the_only_way_up
from mota.play.words import briefly, gain_text, gates_briefly, keys_in_all, listed, tile_name
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Box, Piece
from mota.ui.kit.text import fitted, padded, padded_in_front, shortened, width, wrapped
from mota.ui.kit.widgets import window_start

FEWEST_ROWS = 2
WIDE = 44  # a list that has room for columns
GAP = 2


class ChoiceList(NamedTuple):
    heading: str
    labels: Mapping[Cell, str]
    figures: Mapping[Choice, str]  # what a hint says of each, or nothing
    with_corridors: bool = False


class Entry(NamedTuple):
    """Each wording comes in its full form first, and then in shorter ones."""

    gates: tuple[str, ...]
    price: str
    beyond: tuple[str, ...]


class _Line(NamedTuple):
    label: Piece
    entry: Entry
    figure: Piece | None


def draw_choices(column: Column, choices: ChoiceList, position: Position, marked: Choice | None) -> None:
    """In as many rows as there is room for. Only a list that fits in no way is cut short."""
    options = list(choices.figures)
    heading = "" if column.width >= WIDE and len(options) >= column.rows_left else choices.heading
    if not options or not column.section(heading, min(len(options), FEWEST_ROWS)):
        return
    same_cell = [choice for choice in options if marked and choice.cell == marked.cell]
    chosen = marked if marked in options else next(iter(same_cell), None)
    rows = column.rows_left
    parts = 2 if len(options) > rows and column.width >= WIDE else 1
    fitting = len(options) if len(options) <= rows * parts else rows * parts - 1
    first = window_start(options.index(chosen) if chosen else 0, len(options), fitting)
    shown = [_line(choices, position, choice, choice == chosen) for choice in options[first : first + fitting]]
    if column.width < WIDE and 2 * len(options) <= rows:
        _draw_tall(column, shown)
        return
    part_width = (column.width + GAP) // parts - GAP
    top = column.y
    for part in range(parts):
        flat = Column(column.frame, Box(top, column.x + part * (part_width + GAP), rows, part_width))
        _draw_flat(flat, shown[part * rows : (part + 1) * rows])
        column.y = max(column.y, flat.y)
    if len(shown) < len(options):
        flat.line(_("{count} more: press Tab").format(count=len(options) - len(shown)), "dim")
        column.y = top + rows


def _line(choices: ChoiceList, position: Position, choice: Choice, is_marked: bool) -> _Line:
    label = "B" if choice.by_bomb else choices.labels.get(choice.cell) or " "
    figure = choices.figures[choice]
    return _Line(
        (label, "cursor" if is_marked else "label"),
        entry_of(position, choice, choices.with_corridors),
        (figure, "bold" if is_marked else "plain") if figure else None,
    )


def entry_of(position: Position, choice: Choice, with_corridor: bool = False) -> Entry:
    return _entry(position, choice, with_corridor, language_in_use())


@lru_cache(maxsize=128)
def _entry(position: Position, choice: Choice, with_corridor: bool, language: str) -> Entry:
    """`language` only keeps the wordings of two languages apart."""
    cells = corridor(position, choice.cell) if with_corridor else (choice.cell,)
    tiles = list(map(position.at, cells))
    gates, prizes = behind(past(position, cells[:-1]), cells[-1])
    beyond = [" » ".join(filter(None, (name(gates), _with_prices(loot(prizes), prizes)))) for name, loot in _WORDINGS]
    if with_corridor and gates and isinstance(gates[0], Monster) and _is_too_strong(gates[0], position, cells):
        beyond = [f"X {text}" for text in beyond]
    if isinstance(tiles[0], Relic | Shop) or (not prizes and tiles[-1].gain.gold):
        beyond = [gain_text(tiles[-1].gain)]
    if tiles[-1].is_banner and not prizes:
        beyond = [_("its banner falls")]
    # In a castle the nearest prize is often in a side room, and the gate would look like a dead end.
    if position.two_way_stairs and Stairs() not in prizes and is_the_only_way_up(position, choice.cell):
        beyond = [_(", ").join(filter(None, (_("way up"), text))) for text in beyond]
    if choice.by_bomb:
        return Entry((_("Bomb the {name}").format(name=tile_name(tiles[0])), tile_name(tiles[0])), "", tuple(beyond))
    return Entry((listed(tiles), gates_briefly(tiles), _in_a_row(tiles)), _price(position, cells), tuple(beyond))


def _is_too_strong(monster: Monster, position: Position, after_gates: Sequence[Cell]) -> bool:
    there = past(position, [cell for cell in after_gates if position.holds(cell, Gate)])
    return not monster.effect(there.keys, there.hero, there.banners).enters


def _in_a_row(gates: Sequence[Tile]) -> str:
    return _("row of {count}").format(count=len(gates)) if len(gates) > 1 else gates_briefly(gates)


def _count(gates: Sequence[Tile]) -> str:
    return _("{count} more").format(count=len(gates)) if len(gates) > 1 else gates_briefly(gates)


# How to word the gates and the prizes, from the longest way to the shortest.
_WORDINGS = (listed, listed), (listed, briefly), (gates_briefly, briefly), (_count, briefly)


def _with_prices(text: str, prizes: Sequence[Tile]) -> str:
    for relic in dict.fromkeys(prizes):
        if isinstance(relic, Relic) and relic.price:
            text = text.replace(tile_name(relic), f"{tile_name(relic)} -{relic.price:,}", 1)
    return text


def _price(position: Position, cells: Sequence[Cell]) -> str:
    """On a tower of keys there is none to tell: every door takes its key."""
    if not position.hero.health:
        return ""
    first = position.at(cells[0])
    if isinstance(first, Gate) and not position.lit(False).can_open(cells[0]):  # so it is listed only for a bomb
        if (toll := position.toll(first)) is not None:
            return _("-{amount:,}, deadly").format(amount=toll)
        return _("immune") if isinstance(first, Monster) else _("no key")
    if isinstance(first, Shop):
        return f"${first.price(position.hero.bought):,}"
    keys = 0
    health = 0
    for count, cell in enumerate(cells):
        effect = past(position, cells[:count]).effect(cell)
        keys += sum(effect.keys_spent)
        health += effect.health_lost
    parts = keys_in_all(keys) if keys else "", f"-{health:,}" if health else ""
    is_free = isinstance(first, (Door, Monster)) and not any(parts)
    return _("free") if is_free else _(", ").join(filter(None, parts))


def _draw_tall(column: Column, lines: Sequence[_Line]) -> None:
    """What lies behind goes on a row of its own, and on a second while there are rows to spare."""
    spare = column.rows_left - 2 * len(lines)
    for label, entry, figure in lines:
        price: Piece = entry.price, "bold"
        room = column.width - 2 - sum(width(text) + 1 for text, _style in (price, figure or ("", "")) if text)
        gates: Piece = f" {fitted(entry.gates, room)}", "plain"
        column.row([label, gates, (f" {entry.price}" if figure and entry.price else "", "bold")], figure or price)
        room = column.width - len("  » ")
        rows = [fitted(entry.beyond, room)]
        if spare and min(map(width, entry.beyond)) > room:
            next_to_shortest = entry.beyond[-2:][0]
            first, *rest = wrapped(next_to_shortest, room)
            rows = [first, shortened(" ".join(rest), room)]
            spare -= 1
        for number, row in enumerate(filter(None, rows)):
            column.line(f"    {row}" if number else f"  » {row}", "dim")


def _draw_flat(column: Column, lines: Sequence[_Line]) -> None:
    """One row each. A wide list lines up its prices."""
    is_wide = column.width >= WIDE
    price_room = max((width(line.entry.price) for line in lines), default=0) if is_wide else 0
    names = [fitted(line.entry.gates, column.width // 3) for line in lines]
    for (label, entry, figure), name in zip(lines, names, strict=True):
        room = column.width - 2 - (width(figure[0]) + 1 if figure else 0)
        price = padded_in_front(entry.price, price_room)
        price = f" {price}" if price else ""
        if is_wide:
            name = padded(name, max(map(width, names)))
        else:
            left_over = room - (width(f" » {entry.beyond[-1]}") if entry.beyond[-1] else 0)
            if figure and width(entry.gates[-1] + price) > left_over:
                price = ""  # a hint's figure has counted it
            name = next((form for form in entry.gates if width(form + price) <= left_over), "")
            name = name or fitted(entry.gates[-1:], room - width(price))
        name = f" {name}"
        beyond = fitted(entry.beyond, room + 1 - width(name + price + " » "))
        pieces: list[Piece] = [label, (name, "plain"), (price, "bold")]
        column.row([*pieces, (f" » {beyond}" if beyond.strip(".") else "", "dim")], figure)
