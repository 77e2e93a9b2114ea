"""The game in sentences, for a screen reader."""

from collections import Counter
from contextlib import suppress
from itertools import groupby

from mota.engine.numbers import COLUMNS
from mota.engine.position import BOMB, TAKE_STAIRS, Cell, Position
from mota.engine.routes import WORTH_A_WALK, Choice, in_reach
from mota.engine.situation import Situation
from mota.engine.tiles import Gate, Item, Monster, Outcome, Relic, Shop, Staircase, Tile
from mota.engine.walks import route_across
from mota.figures import percent
from mota.formats.bot_input import Lines
from mota.formats.runs import parse_letters
from mota.plain.protocol import exit_status
from mota.play.book import Entry, monster_book, saved_by_felling, tiles_on
from mota.play.outlays import outlay_for, relics_on, yield_of
from mota.play.session import Session
from mota.play.travel import beyond, route_for, route_to_all_loot
from mota.play.words import (
    amounts,
    capitalised,
    event_text,
    joined,
    keys_counted,
    numbers_text,
    plural,
    reach_text,
    saving_text,
    terms_of,
    use_text,
    what_it_does,
    yield_text,
)
from mota.problems import Problem, complain, excerpt, printable
from mota.solver.budget import TooBig

LAYERS_TOLD = 8
_PRICES = {
    Outcome.LOCKED_OUT: ", no key for it",
    Outcome.FORCED_DOOR: ", no key for it, {lost} health to force",
    Outcome.FOUGHT: ", costs {lost} health",
    Outcome.OUTMATCHED: ", too strong",
    Outcome.RELIC_TOO_DEAR: ", too dear",
}


class Narrator:
    """For a tower of keys. It tells the floor, and takes a line at a time."""

    level = "Level {level} of {floors}, attempt {attempt}, {moves} used."
    when_lost = "This attempt is lost. Type R to restart."
    no_loot = "No key is within reach."
    prompt = "Type a number to walk there, C to collect every key, R to restart, or W, A, S or D to step:"

    def __init__(self, session: Session) -> None:
        self.session = session

    def play(self, lines: Lines) -> int:
        if (status := exit_status(self.session)) is not None:
            return status
        tower = self.session.tower
        for text in filter(None, (tower.author and f"By {tower.author}.", tower.description)):
            print(printable(text))
        print(self.description())
        for number, line in lines:
            try:
                print(self.answer(line.strip(), number))
            except Problem as problem:
                complain(problem)
            if (status := exit_status(self.session)) is not None:
                return status
            print(self.description())
        return 0

    def answer(self, text: str, line: int) -> str:
        return self.walk(self._letters_for(text, line))

    def destinations(self) -> list[tuple[int, Cell]]:
        """What the numbers stand for, each with its level."""
        state = self.session.state
        return [(state.level, cell) for cell in in_reach(state.position, WORTH_A_WALK)]

    def _letters_for(self, text: str, line: int) -> str:
        state = self.session.state
        if text.lower() == "c":
            return route_to_all_loot(state.position)
        by_bomb = state.tower.has_bombs and text[0] in "Bb"
        number = text[1:].strip() if by_bomb else text
        if not number.isdecimal():
            return parse_letters(text, state.tower, line)
        destinations = self.destinations()
        if len(number) > 6 or not 1 <= int(number) <= len(destinations):
            raise Problem("there is no number {number} in the list", line, number=excerpt(number))
        level, cell = destinations[int(number) - 1]
        if by_bomb and not state.situation.floor(level).can_bomb(cell):
            raise Problem("that cannot be bombed" if state.position.hero.bombs else "you have no bomb", line)
        if level == state.level:
            return route_for(state.position, Choice(cell, by_bomb), collects_beyond=False) or ""
        route = route_across(state.situation, level, cell) or ""
        return route[:-1] + BOMB * by_bomb + route[-1:]

    def walk(self, letters: str) -> str:
        if not letters:
            return self.no_loot
        session = self.session
        told = []
        for letter in letters:
            before = session.state
            event = session.move(letter)
            told.append(event_text(before, letter, session.state, event))
            if event.outcome is Outcome.CLIMBED and (answer := session.answers.earned_at(session.state.level)):
                news = f"The game {answer}." if isinstance(answer, Problem) else f"Your answer is in {answer}."
                told.append(printable(news))
        return " ".join(filter(None, told)) or f"You walk {counted(len(letters), 'step')}."

    def description(self) -> str:
        state = self.session.state
        tower, position = state.tower, state.position
        moves = counted(state.moves, "move")
        lines = [
            self.level.format(level=state.level, floors=tower.floors, attempt=state.attempt, moves=moves),
            f"You hold {joined(keys_counted(position.keys)) or 'no keys'}.",
        ]
        if tower.numbers:
            lines.append(f"You have {numbers_text(position.hero, position.hero.worth_telling)}.")
        if position.bomb_is_lit:
            lines.append("A bomb is lit.")
        with suppress(TooBig):
            lines.append(self.prospects())
        for number, (cell, route) in enumerate(in_reach(position, WORTH_A_WALK).items(), 1):
            lines.append(f"{number}. {self.destination(position, cell, route)}")
        if relics := [_relic(relic, state.situation) for relic in relics_on(position)]:
            lines += ["You can take one of this floor's relics, and the others are then lost.", *relics]
        if position.hero.bombs:
            lines.append("To bomb a door or a monster, type B and its number.")
        return "\n".join([*lines, self.prompt])

    def prospects(self) -> str:
        chance = self.session.solver.chance(self.session.state.situation)
        return f"The chance to {terms_of(self.session.tower).aim} is {percent(chance)}." if chance else self.when_lost

    def destination(self, position: Position, cell: Cell, route: str) -> str:
        tile = position.at(cell)
        where = "where you stand" if route == TAKE_STAIRS else f"{counted(len(route), 'step')} away"
        text = f"{capitalised(tile.name)}, {where}"
        if isinstance(tile, Shop):
            rise = f" Each purchase raises all prices by {tile.rise}." if tile.rise else ""
            too_dear = "" if position.effect(cell).enters else ", which is more than you have"
            asked = tile.price(position.hero.bought)
            return f"{text}, sells {joined(amounts(tile.gain))} for {asked} gold{too_dear}.{rise}"
        if isinstance(tile, Item):
            return f"{text}, for {joined(amounts(tile.gain)) or 'nothing'}."
        if not isinstance(tile, Gate):
            return text + "."
        effect = position.lit(False).effect(cell)
        price = _PRICES.get(effect.outcome, "").format(lost=effect.health_lost)
        gold = f", gives {tile.gain.gold} gold" if isinstance(tile, Monster) and tile.gain.gold else ""
        return f"{text}{price}{gold}. Behind it: {_layers(beyond(position, cell))}."


class QuestNarrator(Narrator):
    level = "Level {level} of {floors}, {moves} used."
    when_lost = "The top is out of reach. You can climb on."
    no_loot = "There is nothing to collect."
    prompt = "Type a number to go there, C to collect, M for the monsters, R to give up, or W, A, S or D to step:"

    def answer(self, text: str, line: int) -> str:
        return self.book() if text.lower() == "m" else super().answer(text, line)

    def book(self) -> str:
        position = self.session.state.position
        entries = [book_entry(each, position) for each in monster_book(position)]
        return "\n".join(entries) or "This floor has no monsters left."


def _relic(relic: Relic, situation: Situation) -> str:
    _same, reach, _ways, saved = outlay_for(relic, situation)
    told = [f"{relic.name}: {what_it_does(relic.gain)}", reach_text(situation.position, reach)]
    if reach and reach.cost:
        told.append(f"Reaching it costs {reach.cost} health.")
    if relic.price:
        told.append(f"It costs {relic.price} health.")
    if given := yield_text(yield_of(relic.gain, situation)):
        told.append(f"In all it gives {given.replace('+', '')}.")
    told.append(use_text(relic.gain, situation))
    if any(relic.gain.strength):
        told.append(saving_text(relic.name, saved, situation))
    return " ".join(filter(None, told))


def book_entry(entry: Entry, position: Position) -> str:
    monster = entry.monster
    facts = [numbers_text(monster.stats, COLUMNS), *sorted(monster.trait_words), *amounts(monster.gain)]
    where = ""
    if levels := entry.levels:
        where = f", on level {levels[0]}" if len(levels) == 1 else f", on levels {levels[0]} to {levels[-1]}"
    told = [f"{monster.name}, {entry.left} left{where}: {', '.join(facts)}."]
    told.append("You cannot hurt it." if entry.cost is None else f"It costs {entry.cost} health.")
    if entry.cheaper:
        told.append(f"With {entry.cheaper.attack} attack it costs {entry.cheaper.cost}.")
    if entry.saved_by_defence:
        told.append(f"A point of defence saves {entry.saved_by_defence}.")
    if monster.is_banner and monster in tiles_on(position):
        told.append(f"Bringing it down saves up to {saved_by_felling(position, monster)} on the others.")
    return " ".join(told)


def _layers(layers: list[list[Tile]]) -> str:
    told = []
    for tiles, alike in groupby(layers):
        count = len(list(alike))
        is_one_gate = len(tiles) == 1 and isinstance(tiles[0], Gate)
        told += [counted(count, tiles[0].name)] if is_one_gate else [joined(tally(tiles))] * count
    if len(told) > LAYERS_TOLD:
        return "; then ".join(told[:LAYERS_TOLD]) + "; and more"
    return "; then ".join(told) or "nothing new"


def tally(tiles: list[Tile]) -> list[str]:
    counts = Counter(tiles).items()
    return [f"the {tile.name}" if isinstance(tile, Staircase) else counted(count, tile.name) for tile, count in counts]


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{plural(count)}"
