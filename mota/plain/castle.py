"""A castle in sentences, and any other tower without luck. It has all that the screen has for those."""

import re
from itertools import takewhile

from mota.coach.outlook import Outlook, Verdict
from mota.engine.position import TAKE_STAIRS, Cell, Position
from mota.engine.rules import State
from mota.engine.tiles import Door, Loot, Monster, Relic, Shop
from mota.engine.tower import Castle, Quest, Tower, TowerWithoutLuck
from mota.engine.walks import route_across, ways
from mota.formats.bot_input import Lines
from mota.plain.describe import Narrator, QuestNarrator, book_entry, counted, tally
from mota.play import history
from mota.play.book import fights_made_cheaper, whole_book
from mota.play.finishes import find_par
from mota.play.medals import medal_for
from mota.play.overview import FloorLeft, Thing, overview
from mota.play.session import Session
from mota.play.words import amounts, joined
from mota.problems import Problem, excerpt

FIGHTS_TOLD = 5
_ORDERS = """\
C collects what is within reach. W, A, S and D step{stairs}. R gives up, and Q only stops.
O tells what is left on every floor, with a number for each thing within reach. F and a level goes to that floor.
L tells this floor again. M tells the monsters. P tells par.
U undoes a choice, and Y redoes it. Z goes back to where you could still win.
N lists your choices. N and a number goes back to just after that one."""


class CastleNarrator(QuestNarrator):
    prompt = "Type a number to go there, C to collect, O for all floors, U to undo, or ? for more:"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._outlook = Outlook()
        self._described: State | None = None

    def play(self, lines: Lines) -> int:
        status = super().play(takewhile(lambda line: line[1].strip().lower() != "q", lines))
        if health := self.session.state.final_health:
            par = find_par(self.session.solver).par
            medal = medal_for(health, par.health)
            assert medal, "any win earns one"
            print(f"Your final health is {health}. {self._par()} Your medal: {medal.label}.")
        return status

    def answer(self, text: str, line: int) -> str:
        orders = {
            "?": self._orders,
            "l": self._floor,
            "o": self._overview,
            "p": self._par,
            "u": self._undo,
            "y": self._redo,
            "z": self._back_to_a_win,
            "n": self._choices,
        }
        if order := orders.get(text.lower()):
            return order()
        if found := re.fullmatch(r"([fn])\s*([0-9]{1,6})", text.lower()):
            return (self._go_to_floor if found[1] == "f" else self._go_to_choice)(int(found[2]), line)
        if re.fullmatch(r"[a-z]+", text.lower()) and not set(text.upper()) <= {"C", "M", *self.session.tower.moves}:
            raise Problem("'{text}' is not a command; ? lists them", line, text=excerpt(text))
        return super().answer(text, line)

    def description(self) -> str:
        """It is long to listen to, so it is not told again until something changes."""
        is_known = self._described is self.session.state
        self._described = self.session.state
        return self.prompt if is_known else super().description()

    def _orders(self) -> str:
        has_stairs = TAKE_STAIRS in self.session.tower.moves
        return _ORDERS.format(stairs=", and T takes the stairs on which you stand" if has_stairs else "")

    def prospects(self) -> str:
        verdict = self._outlook.settle(self.session.trail, self.session.solver)
        if verdict is Verdict.YES:
            return "You can still win."
        told = "You can no longer win." if verdict is Verdict.NO else "It is not sure that you can still win."
        if (last := self._outlook.last_winnable) is None:
            return told
        return f"{told} Z goes back {counted(self._outlook.now - last, 'choice')}, to where you could."

    def _floor(self) -> str:
        return super().description().removesuffix("\n" + self.prompt)

    def _par(self) -> str:
        par = find_par(self.session.solver).par
        if not par.health:
            return "It cannot be won." if par.is_proved else "No way to win was found."
        return f"Par is {par.health}." if par.is_proved else f"Par is {par.health}, which is only the best known."

    def book(self) -> str:
        state = self.session.state
        entries = [book_entry(each, state.position) for each in whole_book(state.situation)]
        return "\n".join(entries) or "No monster is left."

    def destinations(self) -> list[tuple[int, Cell]]:
        """Those on other floors come after those on this one."""
        state = self.session.state
        elsewhere = [(way.level, way.cell) for way in ways(state.situation) if way.level != state.level]
        return super().destinations() + sorted(elsewhere)

    def destination(self, position: Position, cell: Cell, route: str) -> str:
        told = super().destination(position, cell, route)
        if isinstance(relic := position.at(cell), Relic):
            return f"{told} It is a relic, and gives {joined(amounts(relic.gain))} for {relic.price} health."
        if not (position.holds(cell, Shop) and any((gain := position.at(cell).gain).strength)):
            return told
        fights = fights_made_cheaper(gain, self.session.state.situation)
        changes = [
            f"{entry.monster.name} would cost {cost}" + ("" if entry.cost is None else f", not {entry.cost}")
            for entry, cost in fights[:FIGHTS_TOLD]
        ]
        if len(fights) > FIGHTS_TOLD:
            changes.append(f"and {len(fights) - FIGHTS_TOLD} more would be cheaper")
        return f"{told} After it, {'; '.join(changes) or 'no fight would be cheaper'}."

    def _overview(self) -> str:
        state = self.session.state
        numbers = {place: number for number, place in enumerate(self.destinations(), 1)}
        lines = []
        for floor in reversed(overview(state.situation, self.session.trail)):
            lines.append(f"Level {floor.level}: {_left_on(floor)}.")
            for way in floor.loot + floor.choices if floor.level != state.level else ():
                lines.append(f"{numbers[way.level, way.cell]}. {self.destination(way.beside, way.cell, way.route)}")
        return "\n".join(lines)

    def _go_to_floor(self, level: int, line: int) -> str:
        route = route_across(self.session.state.situation, level)
        if route is None:
            raise Problem("you cannot walk to level {level} from here", line, level=level)
        return self.walk(route) if route else "You are on that floor."

    def _undo(self) -> str:
        choice = history.undo(self.session)
        return f"Undone: {history.choice_text(choice)}." if choice else "There is no choice to undo."

    def _redo(self) -> str:
        choice = history.redo(self.session)
        return f"Redone: {history.choice_text(choice)}." if choice else "There is nothing to redo."

    def _back_to_a_win(self) -> str:
        last = self._outlook.last_winnable
        if last is None or last == self._outlook.now:
            return "There is no earlier moment to go back to."
        return f"You are back before {history.choice_text(history.take_back(self.session, last))}."

    def _choices(self) -> str:
        made = len(history.choices_made(self.session))
        return "\n".join(
            f"{count}. {history.choice_text(choice) if choice else 'the start'}, leaving "
            f"{state.position.hero.health} health{', undone' if count > made else ''}."
            for count, (choice, state) in enumerate(history.stops(self.session))
        )

    def _go_to_choice(self, count: int, line: int) -> str:
        stops = history.stops(self.session)
        if count >= len(stops):
            raise Problem("there is no choice {count}; N lists them", line, count=count)
        history.go_to(self.session, stops[count].state)
        return f"You are just after choice {count}." if count else "You are at the start."


def _left_on(floor: FloorLeft) -> str:
    things = floor.things.values()
    told = [_monster(thing) for thing in things if isinstance(thing.tile, Monster)]
    others = [thing for thing in things if isinstance(thing.tile, Door | Loot | Relic)]
    told += tally([thing.tile for thing in others for _ in range(thing.count_left)])
    told += [f"a shop for {joined(amounts(tile.gain))}" for tile in floor.things if isinstance(tile, Shop)]
    return "; ".join(told) or "nothing left"


def _monster(thing: Thing) -> str:
    name = counted(thing.count_left, thing.tile.name)
    if thing.cost is None:
        return f"{name} that you cannot hurt"
    was = f", down from {thing.was}" if thing.was else ""
    return f"{name} at {thing.cost} health{was}{', now cheap' if thing.has_become_cheap else ''}"


_NARRATORS = {Tower: Narrator, Quest: QuestNarrator, TowerWithoutLuck: CastleNarrator, Castle: CastleNarrator}


def narrator_for(session: Session) -> Narrator:
    return _NARRATORS[type(session.tower)](session)
