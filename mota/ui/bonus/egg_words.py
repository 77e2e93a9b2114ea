"""An egg battle in words."""

from mota.bonus.eggs.defeats import Cause, Defeat
from mota.bonus.eggs.ideas import Idea
from mota.bonus.eggs.openings import Opening
from mota.bonus.eggs.rounds import Egg
from mota.language import _
from mota.problems import N_

_DEFEATS = {
    Cause.WIPE_OUT: N_(
        "The last eggs fell together in round {round}: a dying egg strikes too. One of yours must live."
    ),
    Cause.TOO_CLOSE: N_("{egg} came within the short reach of {foes}, and fell to it in round {round}."),
    Cause.NEVER_STRUCK: N_("{egg} fell to {foes} in round {round}, before it had struck a blow."),
    Cause.EXPOSED: N_("{egg} is frail but drew the fire of {foes}, and fell first, in round {round}."),
    Cause.CROSSFIRE: N_("{egg} was caught in the crossfire of {foes}, and fell in round {round}."),
    Cause.ALONE: N_("{egg} fell to {foes} in round {round}, before any friend had joined the fight."),
    Cause.WORN_DOWN: N_("{egg} fell last, to {foes} in round {round}: the others had struck too few blows."),
}
_NUDGES = {
    Idea.TANK: N_("Try a tank in front: keep it the nearest egg to every foe that fires."),
    Idea.OUTRANGE: N_("Try outranging: leave the hardest hitter to an egg that it cannot reach."),
    Idea.DECOY: N_("Try a decoy: it must be nearest when the foe fires. Its place sets the timing."),
}
_PRAISE = {
    Idea.TANK: N_("A tank in front: it took the blows while the others dealt theirs."),
    Idea.OUTRANGE: N_("Outranging: their hardest hitter never got to strike."),
    Idea.DECOY: N_("A decoy: it drew the shot that would have felled an archer."),
}


def name(egg: Egg) -> str:
    return f"{'o' if egg.ours else 'x'}{egg.number}"


def told_defeat(defeat: Defeat) -> str:
    foes = _(" and ").join(map(name, defeat.foes))
    return _(_DEFEATS[defeat.cause]).format(egg=name(defeat.egg), foes=foes, round=defeat.round)


def told_win(idea: Idea, was_used: bool) -> str:
    return _(_PRAISE[idea]) if was_used else _("You found a way of your own.")


def nudge(idea: Idea) -> str:
    return _(_NUDGES[idea])


def told_opening(opening: Opening, role: str) -> str:
    names = {"egg": name(opening.egg), "role": _(role), "foe": name(opening.target)}
    if not opening.attack and opening.falls:
        return _("{egg}, the {role}, heads for {foe}, but falls before it strikes.").format(**names)
    if not opening.attack:
        return _("{egg}, the {role}, heads for {foe}, which falls before it gets there.").format(**names)
    attack = _("{egg}, the {role}, attacks {foe} from round {round}.").format(**names, round=opening.attack.round)
    if not (hit := opening.hit):
        return _("{attack} It is not hit meanwhile.").format(attack=attack)
    both = _("{attack} {foe} first hits it in round {round}.")
    return both.format(attack=attack, foe=name(hit.attacker), round=hit.round)
