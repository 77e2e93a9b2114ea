"""The rules: `step` takes a state and a move to the next state."""

import re
import unicodedata
from enum import Enum, auto
from hashlib import sha256
from typing import NamedTuple

from mota.engine.position import (
    DIRECTIONS,
    DOORS,
    EMPTY,
    EXIT,
    KEYS,
    RANDOM_KEY,
    RESTART,
    WALL,
    Cell,
    Position,
    fresh_position,
)
from mota.engine.tower import Tower
from mota.problems import N_, Problem, excerpt

MOVE_LIMIT = 100_000
SEED_LIMIT = 2**64


class Status(Enum):
    PLAYING = auto()
    WON = auto()
    OUT_OF_MOVES = auto()


class Outcome(Enum):
    WALKED = auto()
    HIT_WALL = auto()
    LOCKED_OUT = auto()
    FOUND_KEY = auto()
    DREW_KEY = auto()
    OPENED_DOOR = auto()
    RESTARTED = auto()
    CLIMBED = auto()
    WON = auto()
    REFUSED = auto()


class Event(NamedTuple):
    """What a move did. `colour` is 0, 1 or 2 for the red, green or blue of a key or door."""

    outcome: Outcome
    colour: int = -1


class State(NamedTuple):
    tower: Tower
    seed: int
    position: Position
    level: int = 1
    attempt: int = 1
    moves: int = 0
    status: Status = Status.PLAYING

    @property
    def floors_cleared(self) -> int:
        return self.level - (self.status is not Status.WON)

    @property
    def finished(self) -> bool:
        return self.status is not Status.PLAYING or self.moves >= MOVE_LIMIT


_WALKED = Event(Outcome.WALKED)


def parse_seed(text: str, line: int = 0) -> int:
    digits = unicodedata.normalize("NFKC", text).strip()
    if not re.fullmatch(r"[0-9]{1,40}", digits) or int(digits) >= SEED_LIMIT:
        template = N_("a seed is a whole number from 0 to {limit}, not '{text}'")
        raise Problem(template, line, limit=SEED_LIMIT - 1, text=excerpt(digits))
    return int(digits)


def start(tower: Tower, seed: int) -> State:
    return State(tower, parse_seed(str(seed)), fresh_position(tower.map_at(1)))


def step(state: State, move: str) -> tuple[State, Event]:
    """Play one of the letters W, A, S, D and R. Once the run is over, every move is refused."""
    if move not in DIRECTIONS and move != RESTART:
        raise ValueError(f"a move is one of W, A, S, D and R, not {move!r}")
    tower, seed, position, level, attempt, moves, status = state
    if status is not Status.PLAYING:
        return state, Event(Outcome.REFUSED)
    if moves >= MOVE_LIMIT:
        return state._replace(status=Status.OUT_OF_MOVES), Event(Outcome.REFUSED)
    if move == RESTART:
        fresh = fresh_position(tower.map_at(level))
        return State(tower, seed, fresh, level, attempt + 1, moves + 1), Event(Outcome.RESTARTED)

    down, right = DIRECTIONS[move]
    cell = position.player[0] + down, position.player[1] + right
    if position.tile(cell) != EXIT:
        position, event = _enter(state, cell)
        return State(tower, seed, position, level, attempt, moves + 1), event
    if level == tower.floors:
        return State(tower, seed, position._replace(player=cell), level, attempt, moves + 1, Status.WON), Event(
            Outcome.WON
        )
    return State(tower, seed, fresh_position(tower.map_at(level + 1)), level + 1, 1, moves + 1), Event(Outcome.CLIMBED)


def _enter(state: State, cell: Cell) -> tuple[Position, Event]:
    position = state.position
    tile = position.tile(cell)
    if tile == EMPTY:
        return Position(position.rows, cell, position.keys), _WALKED
    if tile == WALL:
        return position, Event(Outcome.HIT_WALL)
    if tile in DOORS:
        if position.can_open(cell):
            return position.opened(cell), Event(Outcome.OPENED_DOOR, DOORS.index(tile))
        return position, Event(Outcome.LOCKED_OUT, DOORS.index(tile))
    if tile == RANDOM_KEY:
        event = Event(Outcome.DREW_KEY, _random_colour(state, cell))
    else:
        event = Event(Outcome.FOUND_KEY, KEYS.index(tile))
    return position.picked_up(cell, event.colour), event


def _random_colour(state: State, cell: Cell) -> int:
    """Depends on where and when the key lies, never on the order of play, so that undo cannot redraw it."""
    digest = sha256(f"{state.seed}:{state.level}:{state.attempt}:{cell[0]}:{cell[1]}".encode()).digest()
    red, green, blue = state.tower.weights
    draw = int.from_bytes(digest[:8], "big") % (red + green + blue)
    return 0 if draw < red else 1 if draw < red + green else 2
