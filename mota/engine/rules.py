"""The rules: `step` takes a state and a move to the next state."""

import re
import unicodedata
from enum import Enum, auto
from typing import NamedTuple

from mota.engine.position import BOMB, DIRECTIONS, RESTART, TAKE_STAIRS, Cell, Position, Rows
from mota.engine.situation import Situation, at_the_entrance
from mota.engine.tiles import Colour, Ground, Loot, Outcome, Shop, Staircase, StairsDown, added
from mota.engine.tower import Tower
from mota.engine.walks import is_stuck
from mota.problems import N_, Problem, excerpt

MOVE_LIMIT = 100_000
SEED_LIMIT = 2**64


class NotAMove(Problem, ValueError):
    """A bot may catch it as either."""


class Status(Enum):
    PLAYING = auto()
    WON = auto()
    OUT_OF_MOVES = auto()
    LOST = auto()


class Event(NamedTuple):
    """What a move did, with the colour of its key or door."""

    outcome: Outcome
    colour: Colour | None = None


class State(NamedTuple):
    tower: Tower
    seed: int
    position: Position
    level: int = 1  # where the hero stands
    attempt: int = 1
    moves: int = 0
    status: Status = Status.PLAYING
    floors_left: tuple[Rows, ...] = ()

    @property
    def situation(self) -> Situation:
        return Situation(self.tower, self.level, self.position, self.floors_left)

    @property
    def highest_level(self) -> int:
        """How far the run has got."""
        return max(self.level, len(self.floors_left))

    @property
    def floors_cleared(self) -> int:
        return self.highest_level if self.status is Status.WON else self.highest_level - 1

    @property
    def final_health(self) -> int:
        """0 unless the run was won."""
        return self.position.hero.health if self.status is Status.WON else 0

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
    return arrived(at_the_entrance(tower), parse_seed(str(seed)))


def step(state: State, move: str) -> tuple[State, Event]:
    """Play one of the letters in `tower.moves`. Once the run is over, every move is refused."""
    if move not in DIRECTIONS and move not in state.tower.moves:
        *others, last = state.tower.moves
        template = "a move is one of {others} and {last}, not {move!r}"
        raise NotAMove(template, others=", ".join(others), last=last, move=move)
    if state.status is not Status.PLAYING:
        return state, Event(Outcome.REFUSED)
    if state.moves >= MOVE_LIMIT:
        return state._replace(status=Status.OUT_OF_MOVES), Event(Outcome.REFUSED)
    if move == RESTART:
        return _restart(state)
    position = state.position
    if move == BOMB:
        return _moved(state, position.lit()), Event(Outcome.LIT_BOMB if position.hero.bombs else Outcome.NO_BOMB)
    if move == TAKE_STAIRS:
        if position.holds(position.player, Staircase):
            return _take_stairs(state, position.player)
        return _moved(state, position.lit(False)), Event(Outcome.NO_STAIRS)

    down, right = DIRECTIONS[move]
    cell = position.player[0] + down, position.player[1] + right
    tile = position.at(cell)
    if isinstance(tile, Ground):
        rows, _player, keys, hero, legend, _bomb_is_lit, two_way_stairs = position
        return _moved(state, Position(rows, cell, keys, hero, legend, False, two_way_stairs)), _WALKED
    effect = position.effect(cell)
    if not effect.enters:
        return _moved(state, position.lit(False)), Event(effect.outcome, tile.colour)
    if isinstance(tile, Staircase):
        return _take_stairs(state, cell)
    if isinstance(tile, Shop):
        return _lost_if_stuck(_moved(state, position.bought_at(cell))), Event(effect.outcome)
    colour = _random_colour(state, f"{cell[0]}:{cell[1]}") if effect.outcome is Outcome.DREW_KEY else tile.colour
    after = position.picked_up(cell, colour) if isinstance(tile, Loot) else position.opened(cell)
    return _lost_if_stuck(_moved(state, after)), Event(effect.outcome, colour)


def _moved(state: State, position: Position) -> State:
    tower, seed, _position, level, attempt, moves, status, floors_left = state
    return State(tower, seed, position, level, attempt, moves + 1, status, floors_left)


def _restart(state: State) -> tuple[State, Event]:
    if fresh := state.tower.restarted(state.level):
        return _moved(state, fresh)._replace(attempt=state.attempt + 1), Event(Outcome.RESTARTED)
    return _moved(state, state.position.lit(False))._replace(status=Status.LOST), Event(Outcome.GAVE_UP)


def _take_stairs(state: State, stairs: Cell) -> tuple[State, Event]:
    if state.position.holds(stairs, StairsDown):
        return arrived(state.situation.downstairs(), state.seed, state.moves + 1), Event(Outcome.DESCENDED)
    if state.level == state.tower.floors:
        on_the_stairs = state.position._replace(player=stairs, bomb_is_lit=False)
        return _moved(state, on_the_stairs)._replace(status=Status.WON), Event(Outcome.WON)
    return arrived(state.situation.upstairs(), state.seed, state.moves + 1), Event(Outcome.CLIMBED)


def arrived(entrance: Situation, seed: int, moves: int = 0) -> State:
    """The state at the entrance of a floor, with the keyring's keys drawn."""
    tower, level, position, floors_left, keys_to_draw = entrance
    state = State(tower, seed, position, level, moves=moves, floors_left=floors_left)
    keys = position.keys
    for number in range(1, keys_to_draw + 1):
        keys = added(keys, _random_colour(state, f"ring:{number}"))
    return _lost_if_stuck(state._replace(position=position._replace(keys=keys)))


def _lost_if_stuck(state: State) -> State:
    return state._replace(status=Status.LOST) if state.tower.has_one_life and is_stuck(state.situation) else state


def _random_colour(state: State, place: str) -> Colour:
    """Depends on where and when the key lies, never on the order of play, so that undo cannot redraw it."""
    from hashlib import sha256

    digest = sha256(f"{state.seed}:{state.level}:{state.attempt}:{place}".encode()).digest()
    red, green, blue = state.tower.weights
    draw = int.from_bytes(digest[:8], "big") % (red + green + blue)
    if draw < red:
        return Colour.RED
    return Colour.GREEN if draw < red + green else Colour.BLUE
