"""Plays the demo on from a moment of a run, with that run's keys, and keeps an account of each floor.

The keys come out of the engine as they are picked up. The solver is shown only the situations that come of them.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from mota.coach.autopilot import Autopilot
from mota.coach.review import Cause, Judgement, Review
from mota.coach.solver import Solver
from mota.engine.position import Position
from mota.engine.routes import ahead, way_to
from mota.engine.rules import State, step
from mota.engine.tiles import Outcome, Relic, Tile
from mota.progress import report_progress, standing_at
from mota.solver.budget import TooBig

MOST_FLOORS_PLAYED = 1_000  # a generated quest takes about 200. In a far taller one, the lower floors are not judged


class Account(NamedTuple):
    """Of one floor, in health."""

    level: int
    fights: int = 0
    doors: int = 0
    gained: int = 0  # from potions, rest and relics, less the price of a relic
    health: int = 0  # at the end
    prizes: tuple[Tile, ...] = ()  # relics, and items that give more than health
    bombed: tuple[Tile, ...] = ()

    def after_move(self, before: State, letter: str, after: State, outcome: Outcome) -> "Account":
        tile = before.position.at(ahead(before.position.player, letter))
        change = after.position.hero.health - self.health
        account = self._replace(health=self.health + change)
        if outcome is Outcome.FOUGHT:
            return account._replace(fights=self.fights - change)
        if outcome is Outcome.FORCED_DOOR:
            return account._replace(doors=self.doors - change)
        if outcome is Outcome.BOMBED:
            return account._replace(bombed=(*self.bombed, tile))
        if outcome in (Outcome.FOUND_ITEM, Outcome.TOOK_RELIC) and is_a_prize(tile):
            account = account._replace(prizes=(*self.prizes, tile))
        return account._replace(gained=self.gained + change)


class Ledger(NamedTuple):
    floors: tuple[Account, ...]
    final_health: int  # 0 if it is lost, on the last of those floors


def is_a_prize(tile: Tile) -> bool:
    return isinstance(tile, Relic) or any(tile.gain.build)


class Bookkeeper:
    """For one run, in a tower whose stairs lead only up. Lines that come to a floor alike are played on only once."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._from_arrival: dict[tuple[int, Position], Ledger] = {}
        self.floors_played = 0

    def ledger(self, state: State, first_moves: str = "") -> Ledger:
        """Those moves are made before the demo takes over."""
        demo_begins = state.moves + len(first_moves)
        moves = iter(first_moves)
        account, state = self._one_floor(state, moves, rested=0)
        accounts = [account]
        while not state.finished and state.moves < demo_begins:
            account, state = self._one_floor(state, moves, rested=state.position.hero.rest)
            accounts.append(account)
        first_arrival = len(accounts)
        arrivals = []
        while not state.finished and (state.level, state.position) not in self._from_arrival:
            arrivals.append((state.level, state.position))
            account, state = self._one_floor(state, moves, rested=state.position.hero.rest)
            accounts.append(account)
        known = Ledger((), state.final_health) if state.finished else self._from_arrival[state.level, state.position]
        floors = *accounts, *known.floors
        if state.finished and state.level > floors[-1].level:  # stuck on arrival
            floors = *floors, _opened(state, rested=state.position.hero.rest)
        for at, arrival in enumerate(arrivals, first_arrival):
            self._from_arrival[arrival] = Ledger(floors[at:], known.final_health)
        return Ledger(floors, known.final_health)

    def _one_floor(self, state: State, first_moves: Iterator[str], rested: int) -> tuple[Account, State]:
        self.floors_played += 1
        pilot = Autopilot(self._solver, "odds")
        account = _opened(state, rested)
        while not state.finished and state.level == account.level:
            report_progress(0)  # so that it can be cancelled
            letter = next(first_moves, "") or pilot.next_move(state.situation)
            before, (state, event) = state, step(state, letter)
            if event.outcome not in (Outcome.WALKED, Outcome.CLIMBED):
                account = account.after_move(before, letter, state, event.outcome)
        return account, state


def _opened(state: State, rested: int) -> Account:
    return Account(state.level, gained=rested, health=state.position.hero.health)


def with_waste(judged: Review, solver: Solver, books: Bookkeeper) -> Review:
    """Adds where a quest lost the health that the demo would have kept. The odds say nothing while a win is sure.

    Before each choice, the best known finish is the demo's from there on the same keys, or that of a later moment if
    it is higher. So a choice is never blamed for a cost that the player's own later choices made good, and the losses
    add up to all that lies between the best of those finishes and the player's own.
    A lost run is judged so up to the last moment from which the demo wins. The odds explain the rest.
    """
    stays = [replace(stay, judgements=list(stay.judgements)) for stay in judged.stays]
    choices = [
        (stay.judgements, at, each)
        for stay in stays
        for at, each in enumerate(stay.judgements)
        if each.cause is Cause.CHOICE and each.before
    ]
    best = judged.last.final_health
    best_after = judged.last.moves if best else 0
    with suppress(TooBig):
        for done, (judgements, at, choice) in enumerate(reversed(choices)):
            if books.floors_played > MOST_FLOORS_PLAYED:
                break
            with standing_at(done, of=len(choices)):
                finish = books.ledger(choice.state).final_health
                judgements[at] = choice._replace(best_after=best_after)
                if finish > best > 0:
                    judgements[at] = _blamed(judgements[at], solver, finish, best)
                if finish > best:
                    best, best_after = finish, choice.state.moves
    return replace(judged, stays=stays)


def _blamed(choice: Judgement, solver: Solver, before: int, after: int) -> Judgement:
    way = way_to(choice.state.position, solver.best_targets(choice.state.situation))
    assert way, "the demo won from there"
    return choice._replace(is_a_mistake=True, better=way[0], best_before=before, health_lost=before - after)
