"""A mistake's explanation in words. The review on the screen and the printed one both take theirs from here."""

from mota.coach.explaining import keys_seen
from mota.coach.findings import HealthCost, Mistake, Step
from mota.engine.tiles import Loot, Relic, Stairs
from mota.language import _
from mota.play.travel import behind, way_to_a_prize
from mota.play.words import briefly, capitalised, gain_text, joined, plural, spending_text, tile_name

STEPS_TOLD = 5
MOST_STEPS_TOLD = 9  # each is one digit on the map


def steps_told(mistake: Mistake) -> tuple[Step, ...]:
    """The first few steps of best play, and more if the explanation speaks of a later one."""
    spoken_of = mistake.reordering.step if mistake.reordering else better_relic(mistake) or _same_loot_at(mistake) or 0
    return mistake.line[: max(STEPS_TOLD, min(spoken_of + 1, MOST_STEPS_TOLD))]


def better_relic(mistake: Mistake) -> int | None:
    """The step at which best play takes a relic, if the mistake was to take another one, or to head for it."""
    position = mistake.state.position
    if not mistake.taken:
        return None
    aims = position.at(mistake.taken), *behind(position, mistake.taken).prizes
    relics = [tile for tile in aims if isinstance(tile, Relic)]
    steps = (at for at, step in enumerate(mistake.line) if isinstance(step.tile, Relic) and step.tile not in relics)
    return next(steps, None) if relics else None


def health_text(cost: HealthCost) -> str:
    return _("{amount:,} health").format(amount=cost.amount)


def step_text(step: Step) -> str:
    """What it does and pays, and then what it picks up."""
    if isinstance(step.tile, Loot):
        return _("Collect {loot}").format(loot=briefly(step.found))
    if isinstance(step.tile, Stairs):
        return _("Climb the stairs")
    effect = step.effect
    price = spending_text(effect.keys_spent, effect.health_lost, effect.bombs_spent)
    told = capitalised(_("{name}: {meaning}").format(name=tile_name(step.tile), meaning=price or _("free")))
    return f"{told} » {briefly(step.found)}" if step.found else told


def order_text(mistake: Mistake) -> str:
    """Whether best play makes the same choice later on that floor, and what it gains by waiting."""
    if not (mistake.line and mistake.taken) or mistake.taken == mistake.better:
        return ""
    tile = mistake.state.position.at(mistake.taken)
    if isinstance(tile, Stairs):
        return _climbed_too_soon(mistake)
    if reordering := mistake.reordering:
        told = _("Only the order was wrong. Best play takes it too, but as step {number}.")
        if mistake.went_on:
            told = _("Only the order was wrong. Best play takes them too, but later, ending with step {number}.")
        return f"{told.format(number=reordering.step + 1)} {_gain_by_waiting(mistake, *reordering)}"
    if (at := better_relic(mistake)) is not None:
        relic = mistake.line[at].tile
        text = _("Best play takes another relic, as step {number}: the {name}, with {gain}.")
        return text.format(number=at + 1, name=tile_name(relic), gain=gain_text(relic.gain))
    own = next((step.choice for step in mistake.line if step.choice.cell == mistake.taken), None)
    if own and own.by_bomb != mistake.taken_by_bomb:
        return _("Best play bombs it, later.") if own.by_bomb else _("Best play passes it later, and keeps the bomb.")
    if not own and (at := _same_loot_at(mistake)) is not None:
        return _("Best play gets the same things by another way, with step {number}.").format(number=at + 1)
    if not own and isinstance(mistake.line[-1].tile, Stairs):
        if mistake.state.tower.is_played_for_health:
            return _("It does not pay for itself, so best play leaves that one alone.")
        return _("With these keys, best play leaves that one alone.")
    return ""


def _same_loot_at(mistake: Mistake) -> int | None:
    """The step at which best play picks up what the mistake was heading for."""
    prizes = set(way_to_a_prize(mistake.state.position, mistake.taken)[1]) if mistake.taken else set()
    return next((at for at, step in enumerate(mistake.line) if prizes.intersection(step.found_at)), None)


def _climbed_too_soon(mistake: Mistake) -> str:
    relics = [step.tile for step in mistake.line if isinstance(step.tile, Relic)]
    tiles = [*relics, *(tile for step in mistake.line for tile in step.found)]
    told = _("You climbed too soon.")
    if gains := [tile for tile in tiles if any(tile.gain)]:
        told += " " + _("You left behind what would have helped later: {things}.").format(things=briefly(gains))
    return told


def _gain_by_waiting(mistake: Mistake, later: int, health_saved: int | None) -> str:
    earlier = mistake.line[:later]
    if health_saved is None:
        return _("Doing it so early left too little health, or too few keys, for what was more urgent.")
    if not health_saved:
        text = _("By then it has seen {count} more random key{s}, and can still change its mind.")
        return text.format(count=keys_seen(earlier), s=plural(keys_seen(earlier)))
    same = mistake.line[later]
    now, then = mistake.state.position.effect(same.choice.cell).health_lost, same.effect.health_lost
    cheaper = now - then
    if mistake.health_lost not in (0, health_saved):  # a second saving, beside the cost, would only confuse
        if cheaper > 0 and not mistake.went_on:
            return _("By then it costs {then:,} health, and not {now:,}.").format(now=now, then=then)
        return _("In that order the same steps cost less.")
    if cheaper != health_saved or mistake.went_on:
        return _("In that order the same steps cost {amount:,} less health.").format(amount=health_saved)
    if any(same.effect.keys_spent):
        return _("By then it has the key, which saves {amount:,} health.").format(amount=cheaper)
    tiles = [tile for step in earlier for tile in (step.tile, *step.found)]
    helpers = dict.fromkeys(tile for tile in tiles if tile.is_banner or any(tile.gain.build._replace(bombs=0)))
    names = [_("the {name}").format(name=tile_name(tile)) for tile in helpers]
    return _("After {things} it costs {amount:,} less health.").format(things=joined(names), amount=cheaper)
