"""What the message line says."""

from mota.engine.routes import ahead
from mota.engine.rules import Event, State
from mota.engine.tiles import Door, Monster, Outcome
from mota.language import _
from mota.play.book import entry_for
from mota.play.session import Session
from mota.play.words import event_text
from mota.ui.kit.frame import Piece

SILENCE: Piece = ("", "plain")


def event_message(before: State, letter: str, after: State, event: Event) -> Piece:
    if event.outcome in (Outcome.WALKED, Outcome.HIT_WALL):
        return SILENCE
    text = f"{event_text(before, letter, after, event)} {_explanation(before, letter, event)}"
    return text.strip(), "bad" if event.outcome in (Outcome.OUTMATCHED, Outcome.RELIC_TOO_DEAR) else "bold"


def _explanation(before: State, letter: str, event: Event) -> str:
    tile = before.position.at(ahead(before.position.player, letter))
    if event.outcome is Outcome.RESTARTED:
        return _("Every random key is drawn anew.")
    if tile.gain.bombs and event.outcome in (Outcome.FOUND_ITEM, Outcome.TOOK_RELIC):
        return _("B aims it at a door or a monster.")
    if event.outcome is Outcome.CLIMBED and any(before.position.keys):
        return _("Your keys stay behind.")
    if (
        isinstance(tile, Door)
        and event.outcome is Outcome.LOCKED_OUT
        and (toll := before.position.toll(tile)) is not None
    ):
        return _("Forcing it needs more than {cost} health.").format(cost=toll)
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
