"""The one wording of a mistake. The review on the screen, the printed one, the lessons and the ending all use it."""

from typing import NamedTuple

from mota.coach.ledgers import is_a_prize
from mota.coach.mistakes import Mistake, Step, keys_seen, worst_mistakes
from mota.coach.review import Cause, Judgement, Review
from mota.engine.routes import Choice, past
from mota.engine.rules import State
from mota.engine.tiles import Gate, Loot, Relic, Shop, Stairs
from mota.figures import percent, points
from mota.language import _
from mota.play.mistake_kinds import MistakeKind, better_relic, kind_of, same_gate_later, same_loot_at
from mota.play.travel import behind
from mota.play.words import (
    briefly,
    capitalised,
    cost_text,
    gain_text,
    joined,
    listed,
    option_name,
    plural,
    price_text,
    terms_of,
    tile_name,
)

STEPS_TOLD = 5
MOST_STEPS_TOLD = 9  # each is one digit on the map


def worth_listing(review: Review, mistakes: list[Mistake], is_for_a_bot: bool = False) -> list[Mistake]:
    """Without the slips that are too small for a percentage to show. Only JSON has the digits for those."""
    if review.goal == "moves":
        return mistakes
    if review.best_health:
        return [each for each in mistakes if each.taken or is_for_a_bot]  # a player knows that giving up loses
    return [each for each in mistakes if each.health_lost or review.can_show(each.state, each.before, each.after)]


def verdict_on_the_choices(review: Review) -> str:
    """What to say in place of a list of mistakes."""
    if not review.is_judged:
        return _("Nothing was judged, because this is too big to solve.")
    if mistakes := [each for each in worst_mistakes(review) if each.taken or not review.best_health]:
        return "" if worth_listing(review, mistakes) else _("No mistake was large enough to show.")
    if review.choice and review.goal != "moves" and not review.best_health:
        return ""
    if not review.is_proved:
        return _("No better line was found, but the best finish is not proved.")
    if all(floor.is_judged for floor in review.floors):
        return _("No choice was a mistake.")
    return _("Some floors are too big to solve. On the others, no choice was a mistake.")


def where_it_was_lost(review: Review) -> str:
    """The worst choice, if there was a bad one, and then what ended all hope."""
    falls = [each for each in review.judgements if each.fall]
    falls = [each for each in falls if review.can_show(each.state, each.before or 0, each.after or 0)]
    if not falls:
        return _("No play could have won this tower.") if review.floors[0].is_judged else ""
    lost = _("It was lost {fall}.").format(fall=_fall_text(falls[-1]))
    worst = max((each for each in falls if each.cause is Cause.CHOICE), key=lambda each: each.fall, default=None)
    if not worst:
        return f"{verdict_on_the_choices(review)} {lost}"
    if worst is falls[-1]:
        return lost
    return _("Your worst choice was {fall}.").format(fall=_fall_text(worst)) + " " + lost


def _fall_text(fall: Judgement) -> str:
    cause = _("an unlucky key") if fall.cause is Cause.LUCK else option_name(fall.state, fall.choice)
    text = _("on floor {level}, when {cause} took the odds from {before} to {after}")
    before, after = percent(fall.before or 0), percent(fall.after or 0)
    return text.format(level=fall.state.level, cause=cause, before=before, after=after)


def when_text(mistake: Mistake) -> str:
    return _("Floor {level}, move {move}").format(level=mistake.state.level, move=mistake.state.moves + 1)


def times_text(mistake: Mistake) -> str:
    return _("You made this choice {times:,} times.").format(times=mistake.times) if mistake.times > 1 else ""


class Cost(NamedTuple):
    label: str
    amount: str
    detail: str = ""


def costs_of(mistake: Mistake) -> list[Cost]:
    costs = []
    if mistake.best_health and not mistake.health_lost:
        return [Cost(_("It threw away"), _("a win with {health:,} health").format(health=mistake.best_health))]
    if not mistake.health_lost or percent(mistake.before) != percent(mistake.after):
        fall = _("{before} to {after}").format(before=percent(mistake.before), after=percent(mistake.after))
        lost = _("{points} points").format(points=points(mistake.before - mistake.after).removeprefix("+"))
        costs.append(Cost(_("Cost in odds"), lost, fall))
    if mistake.health_cost:
        health = _("{amount:,} health").format(amount=mistake.health_cost.amount)
        if not mistake.health_cost.was_paid:
            health = _("like losing {health}").format(health=health)
        costs.append(Cost(_("Cost to your final health") if mistake.health_lost else _("Cost in health"), health))
    return costs


def in_full(mistake: Mistake, review: Review) -> list[str]:
    """All of a mistake in sentences, for where there is no map to show the better choice."""
    told = [why_a_mistake(mistake, review)]
    if review.goal != "moves":
        if not (_is_about_a_bomb(mistake) or review.best_health):
            told.append(_("The better choice was {better}.").format(better=_bargain(mistake.state, mistake.better)))
        for label, amount, detail in costs_of(mistake):
            told.append(_("{label}: {cost}.").format(label=label, cost=_(", ").join(filter(None, (detail, amount)))))
    return list(filter(None, (*told, times_text(mistake))))


def _bargain(state: State, choice: Choice | None) -> str:
    """The name of a choice, and for a gate what it takes and gives."""
    position = state.position
    name = option_name(state, choice)
    if choice is None or not position.holds(choice.cell, (Gate, Shop)):
        return name
    tile = position.at(choice.cell)
    gates, prizes = behind(position, choice.cell)
    if isinstance(tile, Relic | Shop):
        loot = gain_text(tile.gain)
    else:
        loot = listed(prizes) or (_("its banner") if tile.is_banner else _("nothing new"))
    if any(prize.is_banner for prize in prizes):
        loot = _("{things}, to bring a banner down").format(things=loot)
    price = price_text(position, choice, if_free=_("free"))
    if gates and not isinstance(tile, Relic):
        text = _("{name} ({price}, and then {gates} on the way to {loot})")
        return text.format(name=name, price=price, gates=listed(gates), loot=loot)
    return _("{name} ({price}, for {loot})").format(name=name, price=price, loot=loot)


def option_names(mistake: Mistake) -> tuple[str, str]:
    """Names what was taken and what was better. Two that have one name are told apart by what they lead to."""
    state = mistake.state
    taken, better = option_name(state, mistake.taken), option_name(state, mistake.better)
    if (at := better_relic(mistake)) is not None:
        return taken, _("the way to the {name}").format(name=tile_name(mistake.line[at].tile))
    if mistake.comparison and (prize := next(filter(is_a_prize, mistake.comparison.apart[1]), None)):
        return taken, _("the way to the {name}").format(name=tile_name(prize))
    return (taken, better) if taken != better else (_way_to(state, mistake.taken), _way_to(state, mistake.better))


def _way_to(state: State, choice: Choice | None) -> str:
    prizes = behind(state.position, choice.cell).prizes if choice else []
    return option_name(state, choice and Choice(choice.cell)) + " » " + (briefly(prizes) or _("nothing new"))


def _is_about_a_bomb(mistake: Mistake) -> bool:
    """Whether the better choice was the same gate, passed in the other way."""
    return bool(mistake.taken and mistake.better and mistake.taken.cell == mistake.better.cell)


def why_a_mistake(mistake: Mistake, review: Review) -> str:
    """What was chosen, and what best play gains by choosing otherwise."""
    state = mistake.state
    if mistake.taken and _is_about_a_bomb(mistake) and mistake.taken != mistake.better and mistake.is_proved:
        text = _("You paid {price} to pass {name}. It was better to bomb it.")
        if mistake.taken.by_bomb:
            text = _("You bombed {name}. It was better to pay {price}, and save the bomb.")
        gate = Choice(mistake.taken.cell)
        return text.format(name=option_name(state, gate), price=price_text(state.position, gate))
    if review.goal == "moves":
        text = _("You chose {taken}. On average, {better} clears the floor {moves:,.1f} moves sooner.")
        taken, better = _bargain(state, mistake.taken), _bargain(state, mistake.better)
        return text.format(taken=taken, better=better, moves=mistake.loss)
    if len(mistake.choices) > 1:
        # What lies behind the first gate would name the others twice.
        first, *others = (option_name(state, choice) for choice in mistake.choices)
        *passed, last = (choice.cell for choice in mistake.choices)
        loot = listed(behind(past(state.position, passed), last).prizes)
        text = _("You chose {taken}, and then {gates}.")
        if loot:
            text = _("You chose {taken}, and then {gates}, on the way to {loot}.")
        chosen = text.format(taken=first, gates=joined(others), loot=loot)
    else:
        chosen = _("You chose {taken}.").format(taken=_bargain(state, mistake.taken))
    return f"{chosen} {order_text(mistake) if mistake.is_proved else _what_the_line_shows(mistake, review)}".rstrip()


def _what_the_line_shows(mistake: Mistake, review: Review) -> str:
    """Where the best finish is not proved, the choice may have cost less, or nothing."""
    told = _("From here, the line below wins with {health:,} health.")
    if review.last.final_health:
        told = _("From here, the line below ends with {gap:,} more health than you did.")
    told = told.format(health=mistake.best_health, gap=mistake.best_health - review.last.final_health)
    if reordering := mistake.reordering:
        price = cost_text(mistake.line[reordering.step].effect) or _("no health")
        later = _("It makes the same choice later, as step {number}, for {price}.")
        return f"{told} {later.format(number=reordering.step + 1, price=price)}"
    return told


def line_heading(mistake: Mistake) -> str:
    return _(terms_of(mistake.state.tower).best_line) if mistake.is_proved else _("A better line")


def steps_told(mistake: Mistake) -> tuple[Step, ...]:
    """The first few steps of best play, and more if the explanation speaks of a later one."""
    spoken_of = mistake.reordering.step if mistake.reordering else better_relic(mistake) or same_loot_at(mistake) or 0
    return mistake.line[: max(STEPS_TOLD, min(spoken_of + 1, MOST_STEPS_TOLD))]


def step_text(step: Step, seen_from: int) -> str:
    """What it does and pays, and then what it picks up. It names its floor, unless that is the level `seen_from`."""
    if isinstance(step.tile, Loot):
        return _("Collect {loot}").format(loot=briefly(step.found))
    if isinstance(step.tile, Stairs):
        return _("Climb the stairs")
    name = tile_name(step.tile)
    if step.level != seen_from:
        name = _("{name}, floor {level}").format(name=name, level=step.level)
    told = capitalised(_("{name}: {meaning}").format(name=name, meaning=cost_text(step.effect) or _("free")))
    gains = _(", ").join(filter(None, (_("its banner falls") if step.tile.is_banner else "", briefly(step.found))))
    return f"{told} » {gains}" if gains else told


def order_text(mistake: Mistake) -> str:
    """Whether best play makes the same choice later on that floor, and what it gains by waiting."""
    taken = mistake.taken
    if not (mistake.line and taken) or _is_about_a_bomb(mistake):
        return ""
    kind = kind_of(mistake)
    if kind is MistakeKind.CLIMBED_TOO_SOON:
        return _climbed_too_soon(mistake)
    if kind is MistakeKind.WRONG_PURCHASE:
        return _what_best_play_buys(mistake)
    if reordering := mistake.reordering:
        told = _("Only the order was wrong. Best play takes it too, but as step {number}.")
        if len(mistake.choices) > 1:
            told = _("Only the order was wrong. Best play takes them too, but later, ending with step {number}.")
        return f"{told.format(number=reordering.step + 1)} {_gain_by_waiting(mistake, *reordering)}"
    if (at := better_relic(mistake)) is not None:
        relic = mistake.line[at].tile
        text = _("Best play takes another relic, as step {number}: the {name}, with {gain}.")
        return text.format(number=at + 1, name=tile_name(relic), gain=gain_text(relic.gain))
    own = same_gate_later(mistake)
    if own and own != taken:
        return _("Best play bombs it, later.") if own.by_bomb else _("Best play passes it later, without a bomb.")
    if not own and (at := same_loot_at(mistake)) is not None:
        return _("Best play gets the same things by another way, with step {number}.").format(number=at + 1)
    return _(terms_of(mistake.state.tower).left_alone) if not own and isinstance(mistake.line[-1].tile, Stairs) else ""


def _what_best_play_buys(mistake: Mistake) -> str:
    if wares := [step.tile for step in mistake.line if isinstance(step.tile, Shop)]:
        return _("From here, best play buys from: {shops}.").format(shops=listed(wares))
    return _("From here, best play buys nothing.")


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
        if cheaper > 0 and len(mistake.choices) == 1:
            return _("By then it costs {then:,} health, and not {now:,}.").format(now=now, then=then)
        return _("In that order the same steps cost less.")
    if cheaper != health_saved or len(mistake.choices) > 1:
        return _("In that order the same steps cost {amount:,} less health.").format(amount=health_saved)
    if any(same.effect.keys_spent):
        return _("By then it has the key, which saves {amount:,} health.").format(amount=cheaper)
    tiles = [tile for step in earlier for tile in (step.tile, *step.found)]
    helpers = dict.fromkeys(tile for tile in tiles if tile.is_banner or any(tile.gain.build._replace(bombs=0)))
    names = [_("the {name}").format(name=tile_name(tile)) for tile in helpers]
    return _("After {things} it costs {amount:,} less health.").format(things=joined(names), amount=cheaper)
