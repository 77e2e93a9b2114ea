"""Why the demo does what it does, and why a choice was a mistake."""

from mota.coach.findings import Mistake, Review
from mota.engine.position import Cell
from mota.engine.rules import State
from mota.engine.tiles import Gate, Relic
from mota.engine.tower import Tower
from mota.figures import percent
from mota.language import _
from mota.play.mistakes import better_relic, health_text, order_text
from mota.play.travel import behind
from mota.play.words import (
    briefly,
    gain_text,
    gates_briefly,
    joined,
    listed,
    option_name,
    price_text,
    spending_text,
    terms_of,
    tile_name,
)
from mota.solver.moves.plans import Aim, Plan

# A difference this large, or any under the goal of odds, comes from the reward for clearing and is not in moves.
_BEYOND_MOVES = 1e5
_SMALLEST_SAVING = 0.05


def reason_for(plan: Plan, chance: float, goal: str, tower: Tower) -> str:
    if plan.aim is Aim.RESTART:
        if not chance or plan.saving > _BEYOND_MOVES:
            return _(terms_of(tower).why_hopeless)
        return _("Restart: this attempt is going badly, and a new one saves {moves:,.1f} moves").format(
            moves=plan.saving
        )
    price = spending_text(plan.price, plan.health, plan.bombs)
    if plan.aim is Aim.LEAVE:
        return _("Pay {price} to reach the stairs").format(price=price) if price else _("The way to the stairs is open")
    if not chance:
        why = _("to get higher")
    elif tower.is_played_for_health:
        why = _("the most health at the top")
    elif goal == "odds" or plan.saving > _BEYOND_MOVES:
        why = _("the best odds")
    elif plan.saving < _SMALLEST_SAVING:
        why = _("as quick as any")
    else:
        why = _("{moves:,.1f} moves quicker than the next best").format(moves=plan.saving)
    text = _("Pay {price} for {loot}: {why}") if price else _("Fetch {loot}: {why}")
    return text.format(price=price, loot=listed(plan.loot), why=why)


def _bargain(state: State, cell: Cell | None, by_bomb: bool = False) -> str:
    """The name of a choice, and for a gate what it takes and gives."""
    position = state.position
    name = option_name(state, cell, by_bomb)
    if cell is None or not position.holds(cell, Gate):
        return name
    tile = position.at(cell)
    gates, prizes = behind(position, cell)
    if isinstance(tile, Relic):
        loot = gain_text(tile.gain)
    else:
        loot = listed(prizes) or (_("its banner") if tile.is_banner else _("nothing new"))
    price = price_text(position, cell, by_bomb, if_free=_("free"))
    if gates and not isinstance(tile, Relic):
        text = _("{name} ({price}, and then {gates} on the way to {loot})")
        return text.format(name=name, price=price, gates=gates_briefly(gates), loot=loot)
    return _("{name} ({price}, for {loot})").format(name=name, price=price, loot=loot)


def option_names(mistake: Mistake) -> tuple[str, str]:
    """Names what was taken and what was better. Two that have one name are told apart by what they lead to."""
    state = mistake.state
    taken = option_name(state, mistake.taken, mistake.taken_by_bomb)
    better = option_name(state, mistake.better, mistake.better_by_bomb)
    if (at := better_relic(mistake)) is not None:
        return taken, _("the way to the {name}").format(name=tile_name(mistake.line[at].tile))
    if taken != better:
        return taken, better
    return _way_to(state, mistake.taken), _way_to(state, mistake.better)


def _way_to(state: State, cell: Cell | None) -> str:
    prizes = behind(state.position, cell).prizes if cell else []
    return option_name(state, cell) + " » " + (briefly(prizes) or _("nothing new"))


def why_a_mistake(mistake: Mistake, review: Review) -> str:
    """What was chosen, what was better, and what best play gains by that."""
    state = mistake.state
    if mistake.taken and mistake.taken == mistake.better and mistake.taken_by_bomb != mistake.better_by_bomb:
        text = (
            _("You bombed {name}. It was better to pay {price}, and save the bomb.")
            if mistake.taken_by_bomb
            else _("You paid {price} to pass {name}. It was better to bomb it.")
        )
        price = price_text(state.position, mistake.taken, by_bomb=False)
        return text.format(name=option_name(state, mistake.taken), price=price)
    if review.goal == "moves":
        text = _("You chose {taken}. On average, {better} clears the floor {moves:,.1f} moves sooner.")
        return text.format(
            taken=_bargain(state, mistake.taken), better=_bargain(state, mistake.better), moves=mistake.loss
        )
    taken = _bargain(state, mistake.taken, mistake.taken_by_bomb)
    chosen = _("You chose {taken}.").format(taken=taken)
    if mistake.went_on:
        gates = joined([option_name(state, cell) for cell in mistake.went_on])
        chosen = _("You chose {taken}, and then {gates}.").format(taken=taken, gates=gates)
    return f"{chosen} {order_text(mistake)}".rstrip()


def _what_it_cost(mistake: Mistake) -> str:
    odds = _("Your choice took the odds from {before} to {after}.").format(
        before=percent(mistake.before), after=percent(mistake.after)
    )
    if not mistake.health_cost or mistake.health_cost.was_paid:
        return odds
    return odds + " " + _("That is as bad as losing {health}.").format(health=health_text(mistake.health_cost))


def in_full(mistake: Mistake, review: Review) -> str:
    """Tells all of a mistake in words, for a screen with no map to show the better line."""
    told = [why_a_mistake(mistake, review)]
    if review.goal != "moves":
        told.append(_what_it_cost(mistake))
        if mistake.taken != mistake.better:
            better = _bargain(mistake.state, mistake.better, mistake.better_by_bomb)
            told.append(_("The better choice was {better}.").format(better=better))
    return " ".join(told)
