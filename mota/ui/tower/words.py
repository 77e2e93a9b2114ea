"""What the screens call things, and what the message line says."""

import re
from collections import Counter
from collections.abc import Iterable

from mota.engine.legend import KEYS
from mota.engine.position import Cell, Position
from mota.engine.routes import ahead
from mota.engine.rules import Event, State
from mota.engine.tiles import Colour, Colours, Door, Item, Key, Monster, Outcome, Stairs, Stats, Tile, Trait
from mota.engine.tower import Tower
from mota.formats.towers import is_classic
from mota.play.session import Session
from mota.problems import N_
from mota.ui.kit.frame import Piece
from mota.ui.kit.language import _

SILENCE: Piece = ("", "plain")
DIFFICULTY_NAMES = {"easy": N_("Easy"), "normal": N_("Normal"), "hard": N_("Hard")}
STAT_NAMES = N_("Health"), N_("Attack"), N_("Defence")
_TRAITS = {Trait.SWIFT: N_("swift"), Trait.MAGIC: N_("magic"), Trait.DOUBLE: N_("double")}

_COLOURS = N_("red"), N_("green"), N_("blue")
_GAINS = N_("+{amount} health"), N_("+{amount} attack"), N_("+{amount} defence")
_GENERATED_NAMES = {
    r"Quest (\d+) \((easy|normal|hard)\)": N_("Quest {source} ({difficulty})"),
    r"Random tower (\d+) \((easy|normal|hard)\)": N_("Random tower {source} ({difficulty})"),
    r"Daily quest ([\d-]+)()": N_("Daily quest {source}"),
}
_EVENTS = {
    Outcome.LOCKED_OUT: N_("The {colour} door needs a {colour} key"),
    Outcome.FOUND_KEY: N_("You pick up a {colour} key"),
    Outcome.DREW_KEY: N_("The random key turns out {colour}"),
    Outcome.OPENED_DOOR: N_("The {colour} door opens"),
    Outcome.RESTARTED: N_("Attempt {attempt:,}: a fresh floor, with every random key drawn anew"),
    Outcome.CLIMBED: N_("Floor cleared! You climb to level {level}"),
    Outcome.WON: N_("You cleared the top floor!"),
    Outcome.FOUND_ITEM: N_("{name}: {gain}"),
    Outcome.FOUGHT: N_("You beat the {name} and lose {lost} health"),
    Outcome.FORCED_DOOR: N_("You force the {colour} door and lose {lost} health"),
    Outcome.GAVE_UP: N_("You give up"),
}


def colour_name(colour: Colour | None) -> str:
    return _("random") if colour is None else _(_COLOURS[colour])


def tile_name(tile: Tile) -> str:
    if isinstance(tile, Door):
        return _("{colour} door").format(colour=colour_name(tile.colour))
    if isinstance(tile, Key):
        return _("{colour} key").format(colour=colour_name(tile.colour))
    return _("stairs") if isinstance(tile, Stairs) else _(tile.name)


def trait_names(monster: Monster) -> str:
    return " ".join(_(word) for trait, word in _TRAITS.items() if trait in monster.traits)


def listed(tiles: Iterable[Tile]) -> str:
    return _(", ").join(counted(tile, count) for tile, count in Counter(tiles).items())


def counted(tile: Tile, count: int) -> str:
    if isinstance(tile, Key):
        template = _("1 {colour} key") if count == 1 else _("{count} {colour} keys")
        return template.format(count=count, colour=colour_name(tile.colour))
    return tile_name(tile) if count == 1 else f"{tile_name(tile)} x{count}"


def gain_text(gain: Stats) -> str:
    return _(", ").join(_(text).format(amount=amount) for text, amount in zip(_GAINS, gain, strict=True) if amount)


def spending_text(keys: Colours, health: int) -> str:
    """Empty if nothing is spent."""
    parts = [counted(key, count) for key, count in zip(KEYS, keys, strict=True) if count]
    return _(", ").join([*parts, _("{amount} health").format(amount=health)] if health else parts)


def price_text(position: Position, cell: Cell) -> str:
    effect = position.effect(cell)
    return spending_text(effect.keys_spent, effect.health_lost) or _("{amount} health").format(amount=0)


def tower_name(tower: Tower) -> str:
    return shown_name(tower.name, is_classic(tower))


def shown_name(name: str, classic: bool) -> str:
    if classic:
        return _("Classic tower")
    for pattern, template in _GENERATED_NAMES.items():
        if found := re.fullmatch(pattern, name):
            difficulty = _(DIFFICULTY_NAMES[found[2]]).lower() if found[2] else ""
            return _(template).format(source=found[1], difficulty=difficulty)
    return name or _("Unnamed tower")


def event_message(before: State, letter: str, after: State, event: Event) -> Piece:
    if event.outcome in (Outcome.WALKED, Outcome.HIT_WALL, Outcome.REFUSED):
        return SILENCE
    hero = before.position.hero
    tile = before.position.at(ahead(before.position.player, letter))
    if isinstance(tile, Monster) and event.outcome is Outcome.OUTMATCHED:
        return _outmatched(tile, hero), "bad"
    if event.outcome is Outcome.LOCKED_OUT and (force := before.tower.legend.force) is not None:
        text = _("The {colour} door needs its key, or more than {force} health to force")
        return text.format(colour=colour_name(event.colour), force=force), "bold"
    text = _(_EVENTS[event.outcome]).format(
        colour=colour_name(event.colour),
        attempt=after.attempt,
        level=after.level,
        name=tile_name(tile) if isinstance(tile, (Monster, Item)) else "",
        gain=gain_text(tile.gain),
        lost=hero.health - after.position.hero.health,
    )
    return text, "bold"


def _outmatched(monster: Monster, hero: Stats) -> str:
    if (cost := monster.cost(hero.attack, hero.defence)) is not None:
        text = _("The {name} would take {cost} health, and you have only {health}")
        return text.format(name=tile_name(monster), cost=cost, health=hero.health)
    text = _("You cannot hurt the {name} with less than {attack} attack")
    return text.format(name=tile_name(monster), attack=monster.attack_for_fewer_blows(hero.attack))


def save_trouble(session: Session) -> Piece | None:
    if problem := session.save_problem:
        return _("Not saved: {reason}").format(reason=problem.fields.get("reason", "")), "bad"
    return None


def answer_trouble(session: Session) -> Piece | None:
    return (problem.text(_), "bad") if (problem := session.answers.problem) else None
