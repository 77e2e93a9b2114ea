"""The gates and stairs that can be paid for: their labels, their prices and what lies behind them."""

from functools import lru_cache

from mota.coach.solver import Hint
from mota.engine.position import Cell, Position
from mota.engine.routes import within_reach
from mota.engine.tiles import Gate, Item, Monster, Outcome, Stairs
from mota.figures import percent
from mota.language import _
from mota.play.session import Session
from mota.play.travel import behind
from mota.play.trips import Trip
from mota.play.words import listed, spending_text, tile_name
from mota.ui.board.figures import figure_of
from mota.ui.board.layout import SMALLEST
from mota.ui.board.looks import Look, icon
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Piece
from mota.ui.kit.text import width

NARROWEST_FOR_WORDS = 26
FEWEST_ROWS = 3
GOES_ON: Piece = "..", "dim"


def preview(session: Session, trip: Trip) -> str:
    """What a trip that is on offer would do."""
    position = session.trail[-1].position
    tile = position.at(trip.target)
    price = spending_text(trip.price.keys, trip.price.health)
    if trip.price.left_behind:
        text = (
            _("Pay {price}, climb for good, and leave behind: {loot}")
            if price
            else _("Climb for good, and leave behind: {loot}")
        )
        return text.format(price=price, loot=listed(trip.price.left_behind))
    if trip.target not in within_reach(position):
        return _("The way there takes {price}").format(price=price)
    if not isinstance(tile, Gate):
        text = _("Climb the stairs") if isinstance(tile, Stairs) else _("Pick up the {name}")
        return text.format(name=tile_name(tile))
    if isinstance(tile, Monster):
        deed = _("Fight the {name} for {price}")
    else:
        deed = _("Open the {name} with {price}") if any(trip.price.keys) else _("Force the {name} for {price}")
    price = price or _("no health")
    return deed.format(name=tile_name(tile), price=price) + _(". ") + _behind_text(position, trip.target)


def _behind_text(position: Position, cell: Cell) -> str:
    gates, prizes, _goes_on = behind(position, cell)
    if not prizes:
        return _("Behind it: nothing new")
    if not gates:
        return _("Behind it: {prizes}").format(prizes=listed(prizes))
    return _("Behind it: {gates}, then {prizes}").format(gates=listed(gates), prizes=listed(prizes))


def draw_choices(
    column: Column, position: Position, labelled: dict[Cell, str], look: Look, hint: Hint | None, marked: Cell | None
) -> None:
    cells = list(hint.chances if hint else labelled)
    if not cells or not column.section(
        _("Odds after each") if hint else _("G and a label go to"), min(len(cells), FEWEST_ROWS)
    ):
        return
    in_words = look.size != SMALLEST and column.width >= NARROWEST_FOR_WORDS and column.rows_left >= 2 * len(cells)
    shown = cells if len(cells) <= column.rows_left else cells[: column.rows_left - 1]
    for cell in shown:
        chance = (percent(hint.chances[cell]), "bold" if cell == marked else "plain") if hint else None
        label = labelled.get(cell) or " ", "cursor" if cell == marked else "label"
        if in_words:
            gate, prizes = _in_words(position, cell)
            column.row([label, (gate, "plain")], chance)
            column.line(prizes, "dim")
        else:
            room = column.width - 1 - (width(chance[0]) + 1 if chance else 0)
            column.row([label, *_in_tiles(position, cell, look, room)], chance)
    if len(shown) < len(cells):
        column.line(_("and {count} more").format(count=len(cells) - len(shown)), "dim")


def _in_words(position: Position, cell: Cell) -> tuple[str, str]:
    lost = position.effect(cell).health_lost
    gates, prizes, _goes_on = behind(position, cell)
    gate = tile_name(position.at(cell)) + (f" -{lost}" if lost else "")
    way = _(", ").join(filter(None, (gate, listed(gates))))
    return f" {way}", f"  » {listed(prizes)}" if prizes else ""


@lru_cache(maxsize=128)
def _in_tiles(position: Position, cell: Cell, look: Look, room: int) -> list[Piece]:
    """The gate, its price if its tile does not show that, and then what lies behind, as far as there is room."""
    pieces: list[Piece] = [(" ", "plain"), *icon(figure_of(position.at(cell), position.hero), look)]
    effect = position.effect(cell)
    price = f"-{effect.health_lost}" if effect.outcome is Outcome.FORCED_DOOR else ""
    pieces.append((price or " ", "bold"))
    gates, prizes, goes_on = behind(position, cell)
    tiles = [*gates, *prizes]
    if tiles:
        pieces.append(("»", "dim"))
    for tile in tiles:
        # An item's small tile does not look like its large one.
        is_named = isinstance(tile, Item) and look.size != SMALLEST
        more = [(" " + tile_name(tile), "plain")] if is_named else icon(figure_of(tile, position.hero), look)
        if sum(width(text) for text, _ in (*pieces, *more, GOES_ON)) > room:
            return [*pieces, GOES_ON]
        pieces += more
    return [*pieces, GOES_ON] if goes_on else pieces
