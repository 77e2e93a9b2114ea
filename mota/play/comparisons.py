"""The words for two lines of play side by side: the one after the player's choice, and best play."""

from collections.abc import Sequence
from typing import NamedTuple

from mota.coach.ledgers import Account, Ledger
from mota.coach.mistakes import Comparison, Mistake
from mota.figures import percent
from mota.language import _
from mota.play.words import joined, listed
from mota.problems import N_

HEADINGS = N_("Fights"), N_("Doors"), N_("Gains"), N_("Health")
_DIFFERENCES = {
    "fights": (N_("pays {amount:,} more for fights"), N_("pays {amount:,} less for fights")),
    "doors": (N_("pays {amount:,} more for doors"), N_("pays {amount:,} less for doors")),
    "gained": (N_("gains {amount:,} more"), N_("gains {amount:,} less")),
}


class Side(NamedTuple):
    """One line's part of a row."""

    figures: Sequence[str] = ("",) * len(HEADINGS)
    remark: str = ""


def line_titles() -> tuple[str, str]:
    return _("Your choice, then best play"), _("Best play")


def rows_of(comparison: Comparison) -> dict[int, tuple[Side, Side]]:
    """By level."""
    own, best = ({account.level: _side(account, ledger) for account in ledger.floors} for ledger in comparison)
    return {level: (own.get(level, Side()), best.get(level, Side())) for level in own | best}


def _side(account: Account, ledger: Ledger) -> Side:
    changes = -account.fights, -account.doors, account.gained
    remarks = [listed(account.prizes)]
    if account.bombed:
        remarks.append(_("bomb on {gates}").format(gates=listed(account.bombed)))
    if account is ledger.floors[-1] and not ledger.final_health:
        remarks.append(_("stuck"))
    figures = [*(f"{change:+,}" if change else "0" for change in changes), f"{account.health:,}"]
    return Side(figures, _(", ").join(filter(None, remarks)))


def summing_up(comparison: Comparison, mistake: Mistake) -> str:
    own, best = comparison
    ends = _("After your choice: {own}. Best play: {best}.")
    told = [_difference(comparison), ends.format(best=_end_of(best), own=_end_of(own))]
    if mistake.loss and (not best.final_health or _progress(own) >= _progress(best)):
        text = _("That is just these keys. Over all keys, the odds are {before} against your {after}.")
        told.append(text.format(before=percent(mistake.before), after=percent(mistake.after)))
    return " ".join(filter(None, told))


def _progress(ledger: Ledger) -> tuple[int, int]:
    return len(ledger.floors), ledger.final_health


def _end_of(ledger: Ledger) -> str:
    text = _("won with {health:,} health") if ledger.final_health else _("stuck on floor {level}")
    return text.format(health=ledger.final_health, level=ledger.floors[-1].level)


def _difference(comparison: Comparison) -> str:
    """Over the floors that both lines leave, since a line that is cut short pays for less."""
    own, best = (ledger.floors if ledger.final_health else ledger.floors[:-1] for ledger in comparison)
    pairs = list(zip(own, best, strict=False))
    clauses = []
    for field, (more, less) in _DIFFERENCES.items():
        if amount := sum(getattr(theirs, field) - getattr(yours, field) for yours, theirs in pairs):
            clauses.append(_(more if amount > 0 else less).format(amount=abs(amount)))
    if not clauses:
        return ""
    return _("To the end of floor {level}, best play {does}.").format(level=pairs[-1][0].level, does=joined(clauses))
