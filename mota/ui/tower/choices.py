"""The gates and stairs that can be paid for: their labels, their prices and what lies behind them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from mota.engine.position import Cell, Position
from mota.engine.routes import Choice, within_reach
from mota.engine.tiles import Gate, Item, Monster, Outcome, Relic, Stairs
from mota.figures import percent
from mota.language import _
from mota.play.book import saved_by_felling, saved_on_the_boss
from mota.play.session import Session
from mota.play.travel import behind
from mota.play.trips import Trip
from mota.play.words import listed, price_text, spending_text, tile_name, what_it_does
from mota.ui.board.figures import figure_on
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
    if isinstance(tile, Relic):
        told = _("{name}: {meaning}").format(name=tile_name(tile), meaning=what_it_does(tile.gain))
        return f"{told} {_('It costs {cost} health.').format(cost=tile.price)}" if tile.price else told
    if trip.price.bombs:
        deed = _("Bomb the {name}, and save {price}") if position.can_open(trip.target) else _("Bomb the {name}")
        price = price_text(position, trip.target, by_bomb=False)
    elif isinstance(tile, Monster):
        deed = _("Fight the {name} for {price}")
    else:
        deed = _("Open the {name} with {price}") if any(trip.price.keys) else _("Force the {name} for {price}")
    price = price or _("no health")
    return deed.format(name=tile_name(tile), price=price) + _(". ") + _behind_text(position, trip.target)


def _behind_text(position: Position, cell: Cell) -> str:
    gates, prizes, _goes_on = behind(position, cell)
    if not prizes and isinstance(tile := position.at(cell), Monster) and tile.is_banner:
        if on_the_boss := saved_on_the_boss(position):
            return _("Its fall saves {amount:,} on the {name}").format(
                name=tile_name(on_the_boss[0]), amount=on_the_boss[1]
            )
        return _("Its fall saves up to {amount:,} on the others").format(amount=saved_by_felling(position, tile))
    if not prizes:
        return _("Behind it: nothing new")
    if not gates:
        return _("Behind it: {prizes}").format(prizes=listed(prizes))
    return _("Behind it: {gates}, then {prizes}").format(gates=listed(gates), prizes=listed(prizes))


class Listed(NamedTuple):
    heading: str
    labels: Mapping[Cell, str]
    chances: Mapping[Choice, float | None]  # after each, if a hint gives them


def draw_choices(column: Column, listed: Listed, position: Position, look: Look, marked: Choice | None) -> None:
    options = list(listed.chances)
    if not options or not column.section(listed.heading, min(len(options), FEWEST_ROWS)):
        return
    in_words = look.size != SMALLEST and column.width >= NARROWEST_FOR_WORDS and column.rows_left >= 2 * len(options)
    shown = options if len(options) <= column.rows_left else options[: column.rows_left - 1]
    for choice in shown:
        is_marked = marked is not None and (choice == marked or (choice.cell == marked.cell and marked not in options))
        odds = listed.chances[choice]
        chance = None if odds is None else (percent(odds), "bold" if is_marked else "plain")
        label = "B" if choice.by_bomb else listed.labels.get(choice.cell) or " ", "cursor" if is_marked else "label"
        if in_words:
            gate, prizes = _in_words(position, choice)
            column.row([label, (gate, "plain")], chance)
            column.line(prizes, "dim")
        else:
            room = column.width - 1 - (width(chance[0]) + 1 if chance else 0)
            column.row([label, *_in_tiles(position, choice.cell, look, room)], chance)
    if len(shown) < len(options):
        column.line(_("and {count} more").format(count=len(options) - len(shown)), "dim")


def _in_words(position: Position, choice: Choice) -> tuple[str, str]:
    cell = choice.cell
    lost = position.effect(cell).health_lost
    gates, prizes, _goes_on = behind(position, cell)
    name = tile_name(position.at(cell))
    gate = _("Bomb the {name}").format(name=name) if choice.by_bomb else name + (f" -{lost}" if lost else "")
    way = _(", ").join(filter(None, (gate, listed(gates))))
    return f" {way}", f"  » {listed(prizes)}" if prizes else ""


@lru_cache(maxsize=128)
def _in_tiles(position: Position, cell: Cell, look: Look, room: int) -> list[Piece]:
    """The gate, its price if its tile does not show that, and then what lies behind, as far as there is room."""
    pieces: list[Piece] = [(" ", "plain"), *icon(figure_on(position, position.at(cell)), look)]
    effect = position.effect(cell)
    shows_its_cost = effect.outcome is Outcome.FOUGHT and not position.at(cell).is_banner
    price = f"-{effect.health_lost}" if effect.health_lost and not shows_its_cost else ""
    pieces.append((price or " ", "bold"))
    gates, prizes, goes_on = behind(position, cell)
    tiles = [*gates, *prizes]
    if tiles:
        pieces.append(("»", "dim"))
    for tile in tiles:
        # An item's small tile does not look like its large one.
        is_named = isinstance(tile, (Item, Relic)) and look.size != SMALLEST
        more = [(" " + tile_name(tile), "plain")] if is_named else icon(figure_on(position, tile), look)
        if sum(width(text) for text, _ in (*pieces, *more, GOES_ON)) > room:
            return [*pieces, GOES_ON]
        pieces += more
    return [*pieces, GOES_ON] if goes_on else pieces
