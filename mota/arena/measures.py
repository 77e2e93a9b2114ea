"""What a bot is scored by, in each kind of tower: its moves, its wins or its final health."""

from collections.abc import Iterable, Sequence
from statistics import fmean, mean
from typing import Any

from mota.arena.rivals import GameEnd
from mota.arena.scores import Challenge, moves_for_a_failure, standard_error, win_rate_interval
from mota.engine.tower import Castle, Quest, Tower, TowerWithoutLuck
from mota.figures import grade, percent

Fields = dict[str, Any]  # of the report's JSON


class Measure:
    word: str  # in JSON
    loss_meaning = "Points are percentage points of the chance to win, lost in an average game."
    sign = 1  # -1 if less is better

    def __init__(self, challenge: Challenge) -> None:
        self.challenge = challenge

    def would_repeat(self, results: Iterable[object]) -> bool:
        """Whether more seeds could only give those results again."""
        return False

    def value(self, finish: GameEnd) -> int:
        raise NotImplementedError

    def shown(self, mean_value: float) -> str:
        raise NotImplementedError

    def game_fields(self, finish: GameEnd, challenge: Challenge) -> Fields:
        return {"win_chance": challenge.best_score}

    def totals(self, games: Sequence[Fields], finishes: Sequence[GameEnd]) -> Fields:
        raise NotImplementedError

    def columns(self, game: Fields) -> dict[str, str]:
        """Of its row in the table, by their headings."""
        return {"Accuracy": grade(game["accuracy"])}

    def lines(self, report: Fields) -> list[str]:
        raise NotImplementedError


class Moves(Measure):
    word = "moves"
    loss_meaning = "Points are percentage points of the chance to clear a floor, lost in an average attempt."
    sign = -1

    def value(self, finish: GameEnd) -> int:
        return finish.moves if finish.has_arrived else moves_for_a_failure(self.challenge.best_score)

    def shown(self, mean_value: float) -> str:
        return f"{mean_value:,.1f} moves"

    def game_fields(self, finish: GameEnd, challenge: Challenge) -> Fields:
        return {"par": challenge.best_score}

    def totals(self, games: Sequence[Fields], finishes: Sequence[GameEnd]) -> Fields:
        moves = list(map(self.value, finishes))
        return {"mean_moves": fmean(moves), "standard_error": standard_error(moves), "par": self.challenge.best_score}

    def lines(self, report: Fields) -> list[str]:
        par = report["par"]
        moves = f"Mean moves: {report['mean_moves']:,.1f}" + _error_text(report["standard_error"], ",.1f")
        if report["arrived"] < len(report["games"]):
            moves += f", counting {moves_for_a_failure(par):,} for each game that did not arrive"
        par_text = "none, because a floor is too big to solve or cannot be won" if par is None else f"{par:,.1f}"
        return [moves, f"Par: {par_text}", *_accuracy_and_level(report)]


class Wins(Measure):
    word = "wins"

    def value(self, finish: GameEnd) -> int:
        return finish.has_arrived

    def shown(self, mean_value: float) -> str:
        return f"{percent(mean_value)} wins"

    def totals(self, games: Sequence[Fields], finishes: Sequence[GameEnd]) -> Fields:
        wins = [float(finish.has_arrived) for finish in finishes]
        chances = [game["win_chance"] for game in games]
        return {
            "win_rate": fmean(wins),
            "win_rate_interval": win_rate_interval(int(sum(wins)), len(wins)),
            "standard_error": standard_error(wins),
            "win_chance": None if None in chances else mean(chances),
        }

    def lines(self, report: Fields) -> list[str]:
        chance = report["win_chance"]
        low, high = map(percent, report["win_rate_interval"])
        return [
            f"Win rate: {percent(report['win_rate'])} (95% interval: {low} to {high})",
            f"Best play: {'unknown, because it is too big to solve' if chance is None else percent(chance)}",
            *_accuracy_and_level(report),
        ]


class Health(Wins):
    """Any win is as likely as the best one, so the win rate and the accuracy are left to the JSON."""

    word = "health"
    loss_meaning = "Points are percentage points of par, lost in an average game."

    def would_repeat(self, results: Iterable[object]) -> bool:
        """Without luck, a bot that plays every game alike would do so for ever."""
        return len(set(results)) == 1

    def value(self, finish: GameEnd) -> int:
        return finish.health

    def shown(self, mean_value: float) -> str:
        return f"a mean final health of {mean_value:,.1f}"

    def game_fields(self, finish: GameEnd, challenge: Challenge) -> Fields:
        return super().game_fields(finish, challenge) | self._against_par(finish.health)

    def totals(self, games: Sequence[Fields], finishes: Sequence[GameEnd]) -> Fields:
        par = self.challenge.par
        assert par, "a tower without luck has one, if only of 0"
        of_par = {"best_health": par.health or None, "proved": par.is_proved}
        return super().totals(games, finishes) | self._against_par(fmean(map(self.value, finishes))) | of_par

    def _against_par(self, health: float) -> Fields:
        par = self.challenge.par
        return {"health": health, "share_of_par": health / par.health if par and par.health else None}

    def columns(self, game: Fields) -> dict[str, str]:
        return {"Health": f"{game['health']:,}", "Of par": _share_text(game["share_of_par"])}

    def lines(self, report: Fields) -> list[str]:
        health = f"Mean final health: {report['health']:,.1f}"
        if report["arrived"] < len(report["games"]):
            health += ", counting 0 for each game that was not won"
        if not (par := report["best_health"]):
            reason = "it cannot be won" if report["proved"] else "the solver found no way to win"
            return [health, f"Par: none, because {reason}"]
        return [
            health,
            f"Par: {par:,}" + ("" if report["proved"] else ", which is only the best known"),
            f"Share of par: {_share_text(report['share_of_par'])}",
        ]


_MEASURES: dict[type[Tower], type[Measure]] = {Tower: Moves, Quest: Wins, TowerWithoutLuck: Health, Castle: Health}


def measure_for(challenge: Challenge) -> Measure:
    return _MEASURES[type(challenge.tower)](challenge)


def _share_text(share: float | None) -> str:
    """A bot can beat a par that is only the best known."""
    return "-" if share is None else f"{share:.1%}" if share > 1 else percent(share)


def _accuracy_and_level(report: Fields) -> list[str]:
    level = f"Mean floor reached: {report['mean_level']:,.2f}"
    if report["accuracy"] is None:
        return [level]
    text = f"Accuracy: {percent(report['accuracy'])}" + _error_text(report["accuracy_standard_error"], ".1%")
    graded = sum(game["accuracy"] is not None for game in report["games"])
    return [text if graded == len(report["games"]) else f"{text}, from {graded:,} of the games", level]


def _error_text(error: float | None, style: str) -> str:
    """Games that all came out alike do not show that the next one would, so an error that reads 0 is left out."""
    shown = format(error or 0, style)
    return "" if shown == format(0, style) else f" (standard error {shown})"
