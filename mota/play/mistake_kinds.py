"""What kind of mistake a choice was. The review words it by that, and the arena adds mistakes up by it."""

from enum import Enum

from mota.coach.mistakes import Mistake
from mota.engine.routes import Choice
from mota.engine.tiles import Loot, Relic, Shop, Stairs
from mota.play.travel import behind, way_to_a_prize


class MistakeKind(Enum):
    """Each has its name in JSON, and its words in the arena's report."""

    GAVE_UP = "gave_up", "Giving up or restarting too soon"
    STOPPED = "stopped", "Crashing, or running out of time or moves"  # only the arena knows of it
    CLIMBED_TOO_SOON = "climbed_too_soon", "Climbing too soon"
    WRONG_PURCHASE = "wrong_purchase", "The wrong purchase"
    WASTED_BOMB = "wasted_bomb", "A wasted bomb"
    UNUSED_BOMB = "unused_bomb", "Paying where a bomb was better"
    DID_NOT_COLLECT = "did_not_collect", "Paying before collecting"
    WRONG_ORDER = "wrong_order", "The wrong order"
    WRONG_RELIC = "wrong_relic", "The wrong relic"
    WRONG_WAY = "wrong_way", "The wrong way to the same things"
    NOT_WORTH_IT = "not_worth_it", "A door or a fight not worth its price"

    @property
    def word(self) -> str:
        return self.value[0]

    @property
    def label(self) -> str:
        return self.value[1]


def kind_of(mistake: Mistake) -> MistakeKind:
    """The first that fits. The mistake must have been explained."""
    taken, better, position = mistake.taken, mistake.better, mistake.state.position
    if not taken:
        return MistakeKind.GAVE_UP
    if position.holds(taken.cell, Stairs):
        return MistakeKind.CLIMBED_TOO_SOON
    if position.holds(taken.cell, Shop):
        return MistakeKind.WRONG_PURCHASE
    own = same_gate_later(mistake)
    if taken.by_bomb and own != taken:
        return MistakeKind.WASTED_BOMB
    if own and better and position.holds(better.cell, Loot):
        return MistakeKind.DID_NOT_COLLECT
    if own and own != taken:
        return MistakeKind.UNUSED_BOMB
    if better_relic(mistake) is not None and not mistake.reordering:
        return MistakeKind.WRONG_RELIC
    if own:
        return MistakeKind.WRONG_ORDER
    return MistakeKind.NOT_WORTH_IT if same_loot_at(mistake) is None else MistakeKind.WRONG_WAY


def same_gate_later(mistake: Mistake) -> Choice | None:
    """How best play passes the gate that was chosen, if it does so at all."""
    cell = mistake.taken and mistake.taken.cell
    return next((step.choice for step in mistake.steps_here.values() if step.choice.cell == cell), None)


def better_relic(mistake: Mistake) -> int | None:
    """The step at which best play takes a relic, if the mistake was to take another one, or to head for it."""
    position = mistake.state.position
    if not mistake.taken:
        return None
    aims = position.at(mistake.taken.cell), *behind(position, mistake.taken.cell).prizes
    relics = [tile for tile in aims if isinstance(tile, Relic)]
    steps = (at for at, step in mistake.steps_here.items() if isinstance(step.tile, Relic) and step.tile not in relics)
    return next(steps, None) if relics else None


def same_loot_at(mistake: Mistake) -> int | None:
    """The step at which best play picks up what the mistake was heading for."""
    prizes = set(way_to_a_prize(mistake.state.position, mistake.taken.cell)[1]) if mistake.taken else set()
    return next((at for at, step in mistake.steps_here.items() if prizes.intersection(step.found_at)), None)
