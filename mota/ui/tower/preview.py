"""What a trip that is on offer would do, in a sentence or two."""

from collections.abc import Sequence

from mota.engine.position import Cell, Position
from mota.engine.routes import bomb_targets, past, within_reach
from mota.engine.tiles import Gate, Monster, Relic, Stairs
from mota.language import _
from mota.play.book import saved_by_felling, saved_on_the_boss
from mota.play.session import Session
from mota.play.travel import behind
from mota.play.trips import Trip
from mota.play.words import listed, price_text, spending_text, tile_name, what_it_does


def preview(session: Session, trip: Trip) -> str:
    position = session.trail[-1].position
    tile = position.at(trip.target)
    price = spending_text(trip.price.keys, trip.price.health)
    if trip.price.left_behind:
        text = (
            _("Pay {price}, climb (no way back), and leave behind: {loot}")
            if price
            else _("Climb (no way back), and leave behind: {loot}")
        )
        told = text.format(price=price, loot=listed(trip.price.left_behind))
        return told + _(". ") + _("You still hold a bomb: B") if bomb_targets(position) else told
    price = price or _("no health")
    if trip.target not in within_reach(position):
        return _("The way there takes {price}").format(price=price)
    if len(trip.gates) > 1:
        deed = _("Pass {gates} for {price} in all")
        told = deed.format(gates=listed(map(position.at, trip.gates)), price=price)
        return told + _(". ") + _behind_text(position, trip.gates)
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
    return deed.format(name=tile_name(tile), price=price) + _(". ") + _behind_text(position, [trip.target])


def _behind_text(position: Position, corridor: Sequence[Cell]) -> str:
    *earlier, cell = corridor
    position = past(position, earlier)
    gates, prizes = behind(position, cell)
    if not prizes and isinstance(tile := position.at(cell), Monster) and tile.is_banner:
        if on_the_boss := saved_on_the_boss(position):
            return _("Beating it saves {amount:,} on the {name}").format(
                name=tile_name(on_the_boss[0]), amount=on_the_boss[1]
            )
        return _("Beating it saves up to {amount:,} on the others").format(amount=saved_by_felling(position, tile))
    if not prizes:
        return _("Behind it: nothing new")
    if not gates:
        return _("Behind it: {prizes}").format(prizes=listed(prizes))
    return _("Behind it: {gates}, then {prizes}").format(gates=listed(gates), prizes=listed(prizes))
