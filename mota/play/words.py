"""What things are called, and what a move did. The screens and spoken mode both take their words from here."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mota.engine.legend import KEYS
from mota.engine.numbers import Number, Stats
from mota.engine.position import Cell, Position
from mota.engine.routes import Choice, ahead
from mota.engine.rules import Event, State
from mota.engine.situation import Situation
from mota.engine.tiles import (
    Colour,
    Colours,
    Door,
    Effect,
    Item,
    Key,
    Loot,
    Monster,
    Outcome,
    Shop,
    Staircase,
    Stairs,
    StairsDown,
    Tile,
)
from mota.engine.tower import Castle, Quest, Tower, TowerWithoutLuck
from mota.formats.runs import Notes, Run, assisted_from
from mota.generator.difficulty import TITLES, title_of
from mota.generator.quests.heroes import HEROES
from mota.generator.quests.themes import THEMES
from mota.language import _
from mota.play.origins import Origin, is_practice, origin_of
from mota.play.outlays import levels_ahead, tolls_above
from mota.play.passages import Passage
from mota.problems import N_


class Terms(NamedTuple):
    """The words that differ between the kinds of tower."""

    chance: str  # heads the odds
    aim: str  # what they are the chance to do
    attempt: str
    greeting: str
    restart: str  # the move R, as a choice
    why_hopeless: str  # when the demo makes that move with no chance left
    chart: str
    won: str
    columns: Sequence[int]  # which of the review's columns say something
    keys: str = N_("Keys, for this floor")
    help_marks: str = N_("This marks the run as assisted from this floor on. The floors below still count as your own.")
    without_a_command: str = N_("Seed {seed}")  # the last of the lines to share
    why_best: str = N_("the best odds")
    best_line: str = N_("Best play, with the same keys")
    left_alone: str = N_("With these keys, best play does not go that way.")


_KEY_TERMS = Terms(
    N_("Chance to clear"),
    "clear this floor",
    "attempt {attempt} of floor {level}",
    N_("Collect keys, open doors and reach the stairs. Press ? for help."),
    N_("a restart"),
    N_("Restart: no luck can save this attempt now"),
    N_("Odds in attempt {number} of {count}"),
    N_("Won"),
    columns=range(7),
)
_QUEST_TERMS = Terms(
    N_("Chance to win"),
    "win the tower",
    "the quest",
    N_("Reach the top alive. Each monster shows the health it costs. Press ? for help."),
    N_("giving up"),
    N_("Give up: there is no way off this floor"),
    N_("Odds on floor {level}"),
    N_("Won with {health:,} health"),
    columns=(0, 2, 4, 5),
)
_TERMS_WITHOUT_LUCK = _QUEST_TERMS._replace(
    greeting=N_("Reach the top with as much health as you can. Press ? for help."),
    why_best=N_("the most health at the top"),
    best_line=N_("Best play"),
    without_a_command=N_("Ask me for the tower's file, and give it to mota play"),
    left_alone=N_("It does not pay for itself, so best play does not go that way."),
    why_hopeless=N_("Give up: no way to get higher was found"),
    help_marks=N_("This marks the run as assisted, and it can then earn no medal. Undo and going back are free."),
)
_CASTLE_TERMS = _TERMS_WITHOUT_LUCK._replace(
    greeting=N_("Reach the top with as much health as you can. The stairs lead both ways."),
    keys=N_("Keys"),
    columns=(0, 2, 5),
)
_TERMS = {Tower: _KEY_TERMS, Quest: _QUEST_TERMS, TowerWithoutLuck: _TERMS_WITHOUT_LUCK, Castle: _CASTLE_TERMS}
_COLOURS = N_("red"), N_("green"), N_("blue")
_EVENTS = {
    Outcome.HIT_WALL: N_("A wall is in the way."),
    Outcome.LOCKED_OUT: N_("The {colour} door needs a {colour} key."),
    Outcome.FOUND_KEY: N_("You pick up a {colour} key."),
    Outcome.DREW_KEY: N_("The random key turns out {colour}."),
    Outcome.OPENED_DOOR: N_("You open the {colour} door."),
    Outcome.RESTARTED: N_("You restart the floor."),
    Outcome.CLIMBED: N_("You climb the stairs."),
    Outcome.FOUND_ITEM: N_("You pick up the {name}, and gain {gain}."),
    Outcome.FOUGHT: N_("You beat the {name}, and lose {lost} health."),
    Outcome.OUTMATCHED: N_("The {name} is too strong for you."),
    Outcome.FORCED_DOOR: N_("You force the {colour} door, and lose {lost} health."),
    Outcome.GAVE_UP: N_("You give up."),
    Outcome.LIT_BOMB: N_("You light a bomb."),
    Outcome.NO_BOMB: N_("You have no bomb to light."),
    Outcome.BOMBED: N_("You blow up the {name}."),
    Outcome.TOOK_RELIC: N_("You take the {name}, and gain {gain}."),
    Outcome.RELIC_TOO_DEAR: N_("You would not survive the price of the {name}."),
    Outcome.DESCENDED: N_("You go down the stairs."),
    Outcome.NO_STAIRS: N_("You are not standing on any stairs."),
    Outcome.BOUGHT: N_("You pay the {name} {price} gold, and gain {gain}."),
    Outcome.TOO_LITTLE_GOLD: N_("The {name} asks {price} gold for {gain}, and you have too little."),
}


def terms_of(tower: Tower) -> Terms:
    return _TERMS[type(tower)]


def event_text(before: State, letter: str, after: State, event: Event) -> str:
    """Empty for a plain step."""
    if event.outcome not in _EVENTS:
        return ""
    cell = ahead(before.position.player, letter)
    tile = before.position.at(cell)
    lost = before.position.effect(cell).health_lost
    gain = joined(amounts(tile.gain)) or _("nothing")
    price = tile.price(before.position.hero.bought) if isinstance(tile, Shop) else 0
    facts = {"colour": colour_name(event.colour), "name": tile_name(tile), "gain": gain, "lost": lost, "price": price}
    told = [_(_EVENTS[event.outcome]).format(**facts)]
    hero = after.position.hero
    if event.outcome is Outcome.FOUGHT and tile.gain.gold:
        told.append(_("You gain {gain}.").format(gain=gain))
    if event.outcome is Outcome.TOOK_RELIC and lost:
        told.append(_("It costs {cost} health.").format(cost=lost))
    if after.position.banners < before.position.banners and after.level == before.level:
        told.append(_("Its banner falls."))
    if event.outcome is Outcome.CLIMBED and hero.rest:
        told.append(_("Rest gives {amount} health.").format(amount=hero.health - before.position.hero.health))
    if event.outcome is Outcome.CLIMBED and hero.keyring:
        told.append(_("The keyring gives {keys}.").format(keys=joined(keys_counted(after.position.keys))))
    return " ".join(told)


def what_it_does(gain: Stats) -> str:
    """In one sentence."""
    clauses = [_filled(number.meaning, number, gain) for number in gain.given]
    return capitalised(_("{clauses}.").format(clauses=_(", and ").join(clauses) or _("it does nothing")))


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it keeps the capitals of a name."""
    return text[0].upper() + text[1:]


def yield_text(given: Stats) -> str:
    """For what a relic gives on all the floors ahead, where `keyring` is the number of keys."""
    keys = f"+{keys_in_all(given.keyring)}" if given.keyring else ""
    return _(", ").join(filter(None, (gain_text(given._replace(keyring=0)), keys)))


def reach_text(position: Position, reach: Passage | None) -> str:
    """Empty if nothing stands in the way."""
    if not reach:
        return _("Walls shut it off.")
    if not reach.gates:
        return ""
    told = _("To take it, first get past: {gates}.").format(gates=gates_briefly(map(position.at, reach.gates)))
    if any(reach.keys):
        told += " " + _("That takes {keys} of yours.").format(keys=keys_in_all(sum(reach.keys)))
    return f"{told} {_('You lack a key.')}" if reach.locked else told


def use_text(gain: Stats, situation: Situation) -> str:
    """What its keys or its bombs could be spent on. Empty for a gain that has neither."""
    tolls = tolls_above(situation)
    if gain.bombs:
        bombs = situation.position.hero.bombs + gain.bombs
        dearest = [f"{toll:,}" for gate, toll in tolls if gate.is_breakable][:bombs]
        text = _("On the ways up, the dearest that bombs can clear cost {costs}.")
        return text.format(costs=joined(dearest)) if dearest else ""
    doors = [toll for gate, toll in tolls if isinstance(gate, Door)]
    text = _("The ways up have {count} door{s}. A key of the right colour saves {toll:,} at each.")
    return text.format(count=len(doors), s=plural(len(doors)), toll=doors[0]) if gain.keyring and any(doors) else ""


def saving_text(name: str, saved: int, situation: Situation) -> str:
    last = levels_ahead(situation)[-1]
    text = _("The {name} saves {amount:,} health on the cheapest way to the top.")
    if last < situation.tower.floors:
        text = _("The {name} saves {amount:,} health on the cheapest way to floor {level}.")
    return text.format(name=name, amount=saved, level=last + 1)


def plural(count: int) -> str:
    return "" if count == 1 else "s"


def colour_name(colour: Colour | None) -> str:
    return _("random") if colour is None else _(_COLOURS[colour])


def tile_name(tile: Tile) -> str:
    if isinstance(tile, Door):
        return _("{colour} door").format(colour=colour_name(tile.colour))
    if isinstance(tile, Key):
        return _("{colour} key").format(colour=colour_name(tile.colour))
    if isinstance(tile, StairsDown):
        return _("stairs down")
    return _("stairs") if isinstance(tile, Stairs) else _(tile.name)


def option_name(state: State, choice: Choice | None) -> str:
    """None is the move R."""
    if choice is None:
        return _(terms_of(state.tower).restart)
    if state.position.holds(choice.cell, Loot):
        return _("collecting first")
    name = tile_name(state.position.at(choice.cell))
    return (_("a bomb on the {name}") if choice.by_bomb else _("the {name}")).format(name=name)


def levels_text(levels: Sequence[int]) -> str:
    """Such as "2", or "2-5" for several, which need not be all those between."""
    return str(levels[0]) if len(levels) == 1 else f"{levels[0]}-{levels[-1]}"


def place(cell: Cell) -> str:
    return "({},{})".format(*cell)


def stats_text(monster: Monster) -> str:
    return _("hp {health} atk {attack} def {defence}").format(**monster.stats._asdict())


def trait_names(monster: Monster) -> str:
    return " ".join(map(_, monster.trait_words))


def joined(things: list[str]) -> str:
    return _(" and ").join([_(", ").join(things[:-1]), things[-1]] if len(things) > 1 else things)


def listed(tiles: Iterable[Tile]) -> str:
    return _(", ").join(counted(tile, count) for tile, count in Counter(tiles).items())


def gates_briefly(gates: Iterable[Tile]) -> str:
    """Shorter than `listed`: doors lose their colours."""
    names = Counter(_("door") if isinstance(gate, Door) else tile_name(gate) for gate in gates)
    return _(", ").join(name if count == 1 else f"{name} x{count}" for name, count in names.items())


def briefly(prizes: Sequence[Tile]) -> str:
    """Shorter than `listed`: keys lose their colours, and healing is added up. What matters most comes first."""
    keys = [tile for tile in prizes if isinstance(tile, Key)]
    potions = [tile for tile in prizes if isinstance(tile, Item) and not any(tile.gain.build)]
    rest = [tile for tile in prizes if tile not in (*keys, *potions)]
    parts = (
        listed(sorted(rest, key=lambda tile: not isinstance(tile, Staircase))),
        gain_text(Stats(sum(potion.gain.health for potion in potions))),
        keys_in_all(len(keys)) if keys else "",
    )
    return _(", ").join(filter(None, parts))


def keys_in_all(count: int) -> str:
    return _("{count} key{s}").format(count=count, s=plural(count))


def counted(tile: Tile, count: int) -> str:
    if isinstance(tile, Key):
        template = _("1 {colour} key") if count == 1 else _("{count} {colour} keys")
        return template.format(count=count, colour=colour_name(tile.colour))
    return tile_name(tile) if count == 1 else f"{tile_name(tile)} x{count}"


def keys_counted(keys: Colours) -> list[str]:
    return [counted(key, count) for key, count in zip(KEYS, keys, strict=True) if count]


def amounts(stats: Stats, numbers: Iterable[Number] | None = None) -> list[str]:
    """Such as "15 health". Without `numbers`, of those that are not 0."""
    return [_filled(number.counting, number, stats) for number in (stats.given if numbers is None else numbers)]


def _filled(template: str, number: Number, stats: Stats) -> str:
    amount = stats.of(number)
    return _(template).format(amount=amount, number=_(number.label).lower(), s=plural(amount))


def numbers_text(stats: Stats, numbers: Iterable[Number]) -> str:
    return _(", ").join(amounts(stats, numbers))


def gain_text(gain: Stats) -> str:
    return _(", ").join(f"+{amount}" for amount in amounts(gain))


def spending_text(keys: Colours, health: int, bombs: int = 0, gold: int = 0) -> str:
    """Empty if nothing is spent."""
    return _(", ").join([*keys_counted(keys), *amounts(Stats(health, bombs=bombs, gold=gold))])


def cost_text(effect: Effect) -> str:
    return spending_text(effect.keys_spent, effect.health_lost, effect.bombs_spent, effect.gold_spent)


def price_text(position: Position, choice: Choice, if_free: str = "") -> str:
    effect = position.lit(choice.by_bomb).effect(choice.cell)
    return cost_text(effect) or if_free or _("no health")


def help_label(notes: Notes) -> str:
    if is_practice(notes):
        return _("Practice")
    if not (level := assisted_from(notes)):
        return ""
    return _("Assisted run") if level == 1 else _("Assisted from floor {level}").format(level=level)


def run_title(run: Run) -> str:
    return tower_title(origin_of(run), run.tower.name)


def hero_in_theme(hero: str, theme: str) -> str:
    return _("{hero} in the {theme}").format(hero=_(HEROES[hero].title), theme=_(THEMES[theme].title))


def tower_title(origin: Origin, name: str) -> str:
    """A generated tower's title is put together in the player's language."""
    if origin.mode in TITLES:
        title = title_of(origin.mode, origin.source, origin.difficulty or "normal", _)
        if origin.hero:
            return _("{title}: {who}").format(title=title, who=hero_in_theme(origin.hero, origin.theme))
        return title
    if origin.mode == "trial":
        return _("Trial: {name}").format(name=_(name))
    if origin.mode == "story":
        return _(name)
    return _("Classic tower") if origin.mode == "classic" else name or _("Unnamed tower")
