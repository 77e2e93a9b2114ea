"""The game in sentences, for a screen reader."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from mota.engine.position import COLOUR_NAMES, DOORS, EXIT, KEYS, LOOT, RANDOM_KEY, Cell, Position
from mota.engine.rules import Event, Outcome, State
from mota.plain.lines import complain, exit_status
from mota.play.figures import percent
from mota.play.session import Session
from mota.play.solvers import Solvers
from mota.play.travel import beyond, destinations, route_to_every_key
from mota.problems import Problem, excerpt, printable
from mota.runs.run_format import parse_letters
from mota.solver.budget import TooBig

PROMPT = "Type a number to walk there, C to collect every key, R to restart, or W, A, S or D to step:"
LAYERS_TOLD = 8

_EVENTS = {
    Outcome.HIT_WALL: "A wall is in the way.",
    Outcome.LOCKED_OUT: "The {colour} door needs a {colour} key.",
    Outcome.FOUND_KEY: "You pick up a {colour} key.",
    Outcome.DREW_KEY: "The random key turns out {colour}.",
    Outcome.OPENED_DOOR: "You open the {colour} door.",
    Outcome.RESTARTED: "You restart the floor.",
    Outcome.CLIMBED: "You climb the stairs.",
}
_THINGS = {
    RANDOM_KEY: "random key",
    **{key: f"{colour} key" for key, colour in zip(KEYS, COLOUR_NAMES, strict=True)},
    **{door: f"{colour} door" for door, colour in zip(DOORS, COLOUR_NAMES, strict=True)},
    EXIT: "stairs",
}


def play(session: Session, lines: Iterator[tuple[int, str]]) -> int:
    solvers = Solvers(session.tower)
    print(situation(session.state, solvers))
    for number, line in lines:
        try:
            letters = _letters_for(line.strip(), number, session.state.position)
        except Problem as problem:
            complain(problem)
        else:
            print(" ".join(_walk(session, letters)))
        if (status := exit_status(session)) is not None:
            return status
        print(situation(session.state, solvers))
    return 0


def _letters_for(text: str, line: int, position: Position) -> str:
    if text.lower() == "c":
        return route_to_every_key(position)
    if not text.isdecimal():
        return parse_letters(text, line)
    routes = list(destinations(position).values())
    if len(text) > 6 or not 1 <= int(text) <= len(routes):
        raise Problem("there is no number {number} in the list", line, number=excerpt(text))
    return routes[int(text) - 1]


def _walk(session: Session, letters: str) -> list[str]:
    told, steps = [], 0
    for letter in letters:
        event = session.move(letter)
        steps += event.outcome is Outcome.WALKED
        told += _tell(session, event)
    return told or [f"You walk {_count(steps, 'step')}." if letters else "No key is within reach."]


def _tell(session: Session, event: Event) -> list[str]:
    told = [_EVENTS[event.outcome].format(colour=COLOUR_NAMES[event.colour])] if event.outcome in _EVENTS else []
    if event.outcome is Outcome.CLIMBED and (answer := session.new_answer):
        told.append(printable(f"The game {answer}." if isinstance(answer, Problem) else f"Your answer is in {answer}."))
    return told


def situation(state: State, solvers: Solvers) -> str:
    position = state.position
    held = [_count(count, f"{colour} key") for count, colour in zip(position.keys, COLOUR_NAMES, strict=True) if count]
    lines = [
        f"Level {state.level} of {state.tower.floors}, attempt {state.attempt}, {_count(state.moves, 'move')} used.",
        f"You hold {_listed(held) or 'no keys'}.",
    ]
    with suppress(TooBig):
        chance = solvers.odds(state.level).chance(position)
        lost = "This attempt is lost. Type R to restart."
        lines.append(f"The chance to clear this floor is {percent(chance)}." if chance else lost)
    for number, (cell, route) in enumerate(destinations(position).items(), 1):
        lines.append(f"{number}. {_destination(position, cell, len(route))}")
    return "\n".join([*lines, PROMPT])


def _destination(position: Position, cell: Cell, distance: int) -> str:
    tile = position.tile(cell)
    text = f"{_THINGS[tile].capitalize()}, {_count(distance, 'step')} away"
    if tile not in DOORS:
        return text + "."
    layers = []
    for tiles, alike in groupby(beyond(position, cell)):
        count = len(list(alike))
        layers += [_count(count, _THINGS[tiles])] if tiles in tuple(DOORS) else [_listed(_tally(tiles))] * count
    behind = "; then ".join(layers[:LAYERS_TOLD]) + "; and more" * (len(layers) > LAYERS_TOLD)
    return f"{text}{'' if position.can_open(cell) else ', no key for it'}. Behind it: {behind or 'nothing new'}."


def _tally(tiles: str) -> list[str]:
    counts = Counter(sorted(tiles, key=(LOOT + EXIT + DOORS).index))
    return ["the stairs" if tile == EXIT else _count(count, _THINGS[tile]) for tile, count in counts.items()]


def _count(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
