"""The game in sentences, for a screen reader."""

from collections import Counter
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from mota.coach.solver import Solver
from mota.engine.numbers import COLUMNS
from mota.engine.position import TAKE_STAIRS, Cell, Position
from mota.engine.routes import WORTH_A_WALK, Choice, in_reach
from mota.engine.rules import State
from mota.engine.tiles import Gate, Item, Monster, Outcome, Shop, Staircase, Tile
from mota.engine.tower import Castle, Quest, Tower, TowerWithoutLuck
from mota.figures import percent
from mota.formats.bot_input import Lines
from mota.formats.runs import parse_letters
from mota.plain.protocol import exit_status
from mota.play.book import Entry, monster_book, relics_on, saved_by_felling, savings_of
from mota.play.session import Session
from mota.play.travel import beyond, can_be_crossed, route_for, route_to_all_loot
from mota.play.words import (
    amounts,
    capitalised,
    event_text,
    joined,
    keys_counted,
    numbers_text,
    plural,
    terms_of,
    what_it_does,
    worth_lines,
)
from mota.problems import Problem, complain, excerpt, printable
from mota.solver.budget import TooBig

LAYERS_TOLD = 8


class _Speech(NamedTuple):
    """What is said on one kind of tower."""

    level: str
    when_lost: str
    no_loot: str
    prompt: str


_OF_KEYS = _Speech(
    "Level {level} of {floors}, attempt {attempt}, {moves} used.",
    "This attempt is lost. Type R to restart.",
    "No key is within reach.",
    "Type a number to walk there, C to collect every key, R to restart, or W, A, S or D to step:",
)
_OF_A_QUEST = _Speech(
    "Level {level} of {floors}, {moves} used.",
    "The top is out of reach. You can climb on.",
    "There is nothing to collect.",
    "Type a number to go there, C to collect, M for the monsters, R to give up, or W, A, S or D to step:",
)
_OF_A_CASTLE = _OF_A_QUEST._replace(
    prompt="Type a number to go there, C to collect, M for the monsters, R to give up, or W, A, S, D or T to step:"
)
_PRICES = {
    Outcome.LOCKED_OUT: ", no key for it",
    Outcome.FORCED_DOOR: ", no key for it, {lost} health to force",
    Outcome.FOUGHT: ", costs {lost} health",
    Outcome.OUTMATCHED: ", too strong",
    Outcome.RELIC_TOO_DEAR: ", too dear",
}


def play(session: Session, lines: Lines) -> int:
    if (status := exit_status(session)) is not None:
        return status
    tower = session.tower
    for text in filter(None, (tower.author and f"By {tower.author}.", tower.description)):
        print(printable(text))
    print(description(session.state, session.solver))
    for number, line in lines:
        try:
            print(_answer(session, line.strip(), number))
        except Problem as problem:
            complain(problem)
        if (status := exit_status(session)) is not None:
            return status
        print(description(session.state, session.solver))
    return 0


def _answer(session: Session, text: str, line: int) -> str:
    if text.lower() == "m" and session.tower.numbers:
        position = session.state.position
        return (
            "\n".join(_book_entry(each, position) for each in monster_book(position))
            or "This floor has no monsters left."
        )
    return " ".join(_walk(session, _letters_for(text, line, session.state)))


def _letters_for(text: str, line: int, state: State) -> str:
    position = state.position
    if text.lower() == "c":
        return route_to_all_loot(position)
    by_bomb = state.tower.has_bombs and text[0] in "Bb"
    number = text[1:].strip() if by_bomb else text
    if not number.isdecimal():
        return parse_letters(text, state.tower, line)
    cells = list(in_reach(position, WORTH_A_WALK))
    if len(number) > 6 or not 1 <= int(number) <= len(cells):
        raise Problem("there is no number {number} in the list", line, number=excerpt(number))
    cell = cells[int(number) - 1]
    if by_bomb and not position.can_bomb(cell):
        raise Problem("that cannot be bombed" if position.hero.bombs else "you have no bomb", line)
    return route_for(position, Choice(cell, by_bomb), collects_beyond=False) or ""


def _walk(session: Session, letters: str) -> list[str]:
    if not letters:
        return [_speech(session.tower).no_loot]
    told = []
    for letter in letters:
        before = session.state
        event = session.move(letter)
        told.append(event_text(before, letter, session.state, event))
        if event.outcome is Outcome.CLIMBED and (answer := session.answers.earned_at(session.state.level)):
            told.append(
                printable(f"The game {answer}." if isinstance(answer, Problem) else f"Your answer is in {answer}.")
            )
    return list(filter(None, told)) or [f"You walk {_count(len(letters), 'step')}."]


def _speech(tower: Tower) -> _Speech:
    return {Tower: _OF_KEYS, Quest: _OF_A_QUEST, TowerWithoutLuck: _OF_A_QUEST, Castle: _OF_A_CASTLE}[type(tower)]


def description(state: State, solver: Solver) -> str:
    tower = state.tower
    position = state.position
    speech = _speech(tower)
    lines = [
        speech.level.format(
            level=state.level, floors=tower.floors, attempt=state.attempt, moves=_count(state.moves, "move")
        ),
        f"You hold {joined(keys_counted(position.keys)) or 'no keys'}.",
    ]
    if tower.numbers:
        lines.append(f"You have {numbers_text(position.hero, position.hero.worth_telling)}.")
    if position.bomb_is_lit:
        lines.append("A bomb is lit.")
    with suppress(TooBig):
        chance = solver.chance(state.situation)
        lines.append(f"The chance to {terms_of(tower).aim} is {percent(chance)}." if chance else speech.when_lost)
    for number, (cell, route) in enumerate(in_reach(position, WORTH_A_WALK).items(), 1):
        lines.append(f"{number}. {_destination(position, cell, route)}")
    if relics := _relics(state):
        lines += ["You can take one of this floor's relics, and the others are then lost.", *relics]
    if position.hero.bombs:
        lines.append("To bomb a door or a monster, type B and its number.")
    return "\n".join([*lines, speech.prompt])


def _relics(state: State) -> list[str]:
    told = []
    for relic in relics_on(state.position):
        price = f" It costs {relic.price} health." if relic.price else ""
        worth = ". ".join(worth_lines(relic.gain, savings_of(relic.gain, state.situation)))
        told.append(f"{relic.name}: {what_it_does(relic.gain)}{price} {worth}.")
    return told


def _destination(position: Position, cell: Cell, route: str) -> str:
    tile = position.at(cell)
    where = "where you stand" if route == TAKE_STAIRS else f"{_count(len(route), 'step')} away"
    text = f"{capitalised(tile.name)}, {where}"
    if isinstance(tile, Shop):
        rise = f" Each purchase raises all prices by {tile.rise}." if tile.rise else ""
        too_dear = "" if position.effect(cell).enters else ", which is more than you have"
        return (
            f"{text}, sells {joined(amounts(tile.gain))} for {tile.price(position.hero.bought)} gold{too_dear}.{rise}"
        )
    if isinstance(tile, Item):
        return f"{text}, for {joined(amounts(tile.gain)) or 'nothing'}."
    if can_be_crossed(position, cell) and (layers := beyond(position, cell)):
        return f"{text}. T brings you back onto them. Past them on this floor: {_layers(layers)}."
    if not isinstance(tile, Gate):
        return text + "."
    effect = position.lit(False).effect(cell)
    price = _PRICES.get(effect.outcome, "").format(lost=effect.health_lost)
    gold = f", gives {tile.gain.gold} gold" if isinstance(tile, Monster) and tile.gain.gold else ""
    return f"{text}{price}{gold}. Behind it: {_layers(beyond(position, cell))}."


def _book_entry(entry: Entry, position: Position) -> str:
    monster = entry.monster
    facts = [numbers_text(monster.stats, COLUMNS), *sorted(monster.trait_words), *amounts(monster.gain)]
    told = [f"{monster.name}, {entry.left} left: {', '.join(facts)}."]
    told.append("You cannot hurt it." if entry.cost is None else f"It costs {entry.cost} health.")
    if entry.cheaper:
        told.append(f"With {entry.cheaper.attack} attack it costs {entry.cheaper.cost}.")
    if entry.saved_by_defence:
        told.append(f"A point of defence saves {entry.saved_by_defence}.")
    if monster.is_banner:
        told.append(f"Bringing it down saves up to {saved_by_felling(position, monster)} on the others.")
    return " ".join(told)


def _layers(layers: list[list[Tile]]) -> str:
    told = []
    for tiles, alike in groupby(layers):
        count = len(list(alike))
        is_one_gate = len(tiles) == 1 and isinstance(tiles[0], Gate)
        told += [_count(count, tiles[0].name)] if is_one_gate else [joined(_tally(tiles))] * count
    if len(told) > LAYERS_TOLD:
        return "; then ".join(told[:LAYERS_TOLD]) + "; and more"
    return "; then ".join(told) or "nothing new"


def _tally(tiles: list[Tile]) -> list[str]:
    counts = Counter(tiles).items()
    return [f"the {tile.name}" if isinstance(tile, Staircase) else _count(count, tile.name) for tile, count in counts]


def _count(count: int, thing: str) -> str:
    return f"{count} {thing}{plural(count)}"
