"""What the message lines say: what a move did, what a trip on offer would do, and what a hint points at."""

from collections.abc import Sequence

from mota.engine.position import Cell, Position
from mota.engine.routes import Choice, ahead, past, within_reach
from mota.engine.rules import Event, State, Status
from mota.engine.tiles import Door, Gate, Monster, Outcome, Relic, Shop, Staircase, Stairs, StairsDown, Tile
from mota.language import _
from mota.play.book import entry_for, saved_by_felling, saved_on_the_boss
from mota.play.session import Session
from mota.play.travel import behind
from mota.play.trips import Trip
from mota.play.words import amounts, event_text, joined, listed, price_text, spending_text, tile_name, what_it_does
from mota.problems import N_
from mota.ui.kit.frame import Piece

SILENCE: Piece = ("", "plain")
_ERRANDS: dict[type[Tile], str] = {
    Stairs: N_("Climb the stairs"),
    StairsDown: N_("Go down the stairs"),
    Shop: N_("Buy {gain} from the {name} for {price}"),
}
_REFUSALS = Outcome.OUTMATCHED, Outcome.RELIC_TOO_DEAR, Outcome.TOO_LITTLE_GOLD


def event_message(before: State, letter: str, after: State, event: Event) -> Piece:
    if event.outcome in (Outcome.WALKED, Outcome.HIT_WALL):
        return SILENCE
    text = f"{event_text(before, letter, after, event)} {_explanation(before, letter, event)}"
    return text.strip(), "bad" if event.outcome in _REFUSALS else "bold"


def _explanation(before: State, letter: str, event: Event) -> str:
    tile = before.position.at(ahead(before.position.player, letter))
    if event.outcome is Outcome.RESTARTED:
        return _("Every random key is drawn anew.")
    if tile.gain.bombs and event.outcome in (Outcome.FOUND_ITEM, Outcome.TOOK_RELIC):
        return _("B aims it at a door or a monster.")
    if event.outcome is Outcome.CLIMBED and before.tower.keys_carried(before.position.keys) != before.position.keys:
        return _("Your keys stay behind.")
    if isinstance(tile, Door) and event.outcome is Outcome.LOCKED_OUT:
        toll = before.position.toll(tile)
        return "" if toll is None else _("Forcing it needs more than {cost} health.").format(cost=toll)
    if isinstance(tile, Monster) and event.outcome is Outcome.OUTMATCHED:
        entry = entry_for(tile, before.position.hero, before.position.banners)
        if entry.cost is None and entry.cheaper:
            return _("You need {attack} attack to hurt it.").format(attack=entry.cheaper.attack)
        return _("It would take {cost} health.").format(cost=entry.cost)
    return ""


def save_trouble(session: Session) -> Piece | None:
    if problem := session.save_problem:
        return _("Not saved: {reason}").format(reason=problem.fields.get("reason", "")), "bad"
    return None


def answer_trouble(session: Session) -> Piece | None:
    return (problem.text(_), "bad") if (problem := session.answers.problem) else None


def preview(session: Session, trip: Trip) -> str:
    position = session.trail[-1].position
    tile = position.at(trip.target)
    price = spending_text(trip.price.keys, trip.price.health, gold=trip.price.gold)
    if trip.price.left_behind:
        text = _("Climb (no way back), and leave behind: {loot}")
        if price:
            text = _("Pay {price}, climb (no way back), and leave behind: {loot}")
        return text.format(price=price, loot=listed(trip.price.left_behind))
    price = price or _("no health")
    if trip.target not in within_reach(position):
        return _("The way there takes {price}").format(price=price)
    if len(trip.gates) > 1:
        deed = _("Pass {gates} for {price} in all")
        told = deed.format(gates=listed(map(position.at, trip.gates)), price=price)
        return told + _(". ") + _behind_text(position, trip.gates)
    if not isinstance(tile, Gate):
        text = _(_ERRANDS.get(type(tile), N_("Pick up the {name}")))
        told = text.format(name=tile_name(tile), gain=joined(amounts(tile.gain)), price=price)
        if isinstance(tile, Shop) and tile.rise:
            told += _(". ") + _("All prices then rise by {rise}").format(rise=tile.rise)
        return told
    if isinstance(tile, Relic):
        told = _("{name}: {meaning}").format(name=tile_name(tile), meaning=what_it_does(tile.gain))
        return f"{told} {_('It costs {cost} health.').format(cost=tile.price)}" if tile.price else told
    if trip.price.bombs:
        deed = _("Bomb the {name}, and save {price}") if position.can_open(trip.target) else _("Bomb the {name}")
        price = price_text(position, Choice(trip.target))
    elif isinstance(tile, Monster):
        deed = _("Fight the {name} for {price}")
    else:
        deed = _("Open the {name} with {price}") if any(trip.price.keys) else _("Force the {name} for {price}")
    return deed.format(name=tile_name(tile), price=price) + _(". ") + _behind_text(position, [trip.target])


def _behind_text(position: Position, corridor: Sequence[Cell]) -> str:
    *earlier, cell = corridor
    position = past(position, earlier)
    tile = position.at(cell)
    gates, prizes = behind(position, cell)
    if not prizes and isinstance(tile, Monster) and tile.is_banner:
        if on_the_boss := saved_on_the_boss(position):
            boss, saved = on_the_boss
            return _("Beating it saves {amount:,} on the {name}").format(name=tile_name(boss), amount=saved)
        return _("Beating it saves up to {amount:,} on the others").format(amount=saved_by_felling(position, tile))
    if not prizes and tile.gain.gold:
        return _("It gives {gain}").format(gain=joined(amounts(tile.gain)))
    if not prizes:
        return _("Behind it: nothing new")
    if not gates:
        return _("Behind it: {prizes}").format(prizes=listed(prizes))
    return _("Behind it: {gates}, then {prizes}").format(gates=listed(gates), prizes=listed(prizes))


def hint_text(position: Position, trip: Trip) -> str:
    tile = position.at(trip.target)
    if trip.price.bombs:
        return _("Hint: bomb the marked {name}. Enter aims at it.").format(name=tile_name(tile))
    if isinstance(tile, Gate | Shop):
        return _("Hint: the marked {name}. Enter goes there.").format(name=tile_name(tile))
    if isinstance(tile, Staircase):
        return _("Hint: take the {name}. Enter walks there.").format(name=tile_name(tile))
    return _("Hint: first collect what is within reach, with C.")


def how_to_accept(offer: Trip) -> str:
    if offer.ending and offer.ending.status is Status.WON:
        return _("Enter ends the run, with {health:,} health. Esc cancels.").format(health=offer.ending.final_health)
    if offer.ending:
        return _("That would leave you stuck, and lose the run. Enter does it. Esc cancels.")
    if offer.price.bombs:
        return _("Enter throws the bomb. Esc keeps it.")
    if offer.price.takes_relic:
        return _("Enter shows it beside the other relics. Esc cancels.")
    return _("Enter goes there and does it. Esc cancels.") if len(offer.route) > 1 else _("Enter does it. Esc cancels.")
