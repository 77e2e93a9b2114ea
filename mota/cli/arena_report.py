"""The arena's report: the fields of its JSON, and the text that is made from them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean, mode
from typing import NamedTuple

from mota.arena.grading import Fault
from mota.arena.measures import Fields, Measure
from mota.arena.rivals import GameEnd, Rival, chance_of_so_large_a_gap
from mota.arena.rounds import Result
from mota.arena.scores import standard_error
from mota.cli.runs import verdict
from mota.figures import percent
from mota.files import quoted
from mota.play.mistake_kinds import MistakeKind
from mota.play.words import plural

MORE_THAN_CHANCE = 0.05  # if equal bots would differ so much at most this often
_LABELS = {kind.word: kind.label for kind in MistakeKind}


class Entry(NamedTuple):
    """What the report keeps of a game. Ten thousand whole runs would not fit in memory."""

    fields: Fields
    finish: GameEnd
    faults: tuple[Fault, ...] | None


def entry_of(result: Result, measure: Measure) -> Entry:
    game, (accuracy, faults) = result.game, result.grading
    finish = GameEnd.of(game.last)
    fields = {
        "seed": game.run.seed,
        **verdict(game.run, game.last),
        **measure.game_fields(finish, result.challenge),
        "accuracy": accuracy,
        "mistakes": None if faults is None else {each.kind.word: each.times for each in faults},
        "ended": game.ended.value,
        "cause": game.cause,
        "skipped_lines": game.skipped_lines,
        "run": str(game.run_file),
        "log": str(game.log_file),
    }
    return Entry(fields, finish, faults)


def report_of(entries: Mapping[int, Entry], measure: Measure, rival: Rival | None) -> Fields:
    games = [each.fields for each in entries.values()]
    finishes = {seed: each.finish for seed, each in entries.items()}
    accuracies = [game["accuracy"] for game in games if game["accuracy"] is not None]
    return {
        "games": games,
        **measure.totals(games, list(finishes.values())),
        "accuracy": fmean(accuracies) if accuracies else None,
        "accuracy_standard_error": standard_error(accuracies),
        "mean_level": fmean(game["level"] for game in games),
        "arrived": sum(each.has_arrived for each in finishes.values()),
        "skipped_lines": sum(game["skipped_lines"] for game in games),
        "worst": max(entries.values(), key=_badness).fields["run"],
        "mistakes": _by_kind(list(entries.values())),
        **({"against": _against(rival, finishes, measure)} if rival else {}),
    }


def _badness(entry: Entry) -> tuple[int, ...]:
    game = entry.fields
    level = game.get("highest_level") or game["level"]
    return not entry.finish.has_arrived, -level, -game.get("health", 0), game["moves"]


def _by_kind(entries: Sequence[Entry]) -> list[Fields]:
    """The costliest kind first, each with the worst one of that kind."""
    graded = sum(each.faults is not None for each in entries)
    alike: defaultdict[MistakeKind, list[tuple[Fault, str]]] = defaultdict(list)
    for entry in entries:
        for fault in entry.faults or ():
            alike[fault.kind].append((fault, entry.fields["run"]))
    rows: list[Fields] = []
    for kind, faults in alike.items():
        worst, run = max(faults, key=lambda each: each[0].worst_loss)
        totals = {"times": sum(each.times for each, _run in faults), "games": len(faults)}
        loss = sum(each.loss for each, _run in faults) / graded
        totals["usual_level"] = mode(level for each, _run in faults for level in each.levels)
        rows.append({"kind": kind.word, **totals, "loss": loss, "run": run, "level": worst.level, "move": worst.move})
    return sorted(rows, key=lambda row: -row["loss"])


def _against(rival: Rival, finishes: Mapping[int, GameEnd], measure: Measure) -> Fields | None:
    """None if the arena was stopped before any seed that both have played."""
    pairs = {seed: (measure.value(own), measure.value(other)) for seed, own, other in rival.beside(finishes)}
    if not pairs:
        return None
    gains = {seed: measure.sign * (own - other) for seed, (own, other) in pairs.items()}
    is_certain = measure.would_repeat(pairs.values())
    chance = chance_of_so_large_a_gap(list(gains.values()))
    return {
        "folder": str(rival.folder),
        "measure": measure.word,
        "seeds": len(pairs),
        "mean": fmean(own for own, _other in pairs.values()),
        "other_mean": fmean(other for _own, other in pairs.values()),
        "better": [seed for seed, gain in gains.items() if gain > 0],
        "worse": [seed for seed, gain in gains.items() if gain < 0],
        "p_value": None if is_certain else chance,
        "more_than_chance": any(gains.values()) if is_certain else chance <= MORE_THAN_CHANCE,
    }


def report_text(report: Fields, measure: Measure) -> list[str]:
    lines = [*_table(report["games"], measure), ""]
    if report["stopped"]:
        lines.append(f"The arena was stopped. These games had ended, and are in {quoted(report['folder'])}.")
    lines += [f"Arrived in {report['arrived']:,} of {len(report['games']):,}.", *measure.lines(report)]
    if count := report["skipped_lines"]:
        advice = "A bot's messages belong on standard error."
        lines.append(f"Lines skipped, because they held no moves: {count:,}. {advice}")
    lines.append(f"To see the worst game: mota replay {quoted(report['worst'])}")
    if report["mistakes"]:
        lines += ["", *_mistakes_text(report["mistakes"], measure)]
    if against := report.get("against"):
        lines += ["", *_against_text(against, measure)]
    return lines


def _table(games: Sequence[Fields], measure: Measure) -> list[str]:
    rows = [
        {"Seed": str(game["seed"]), "Floor": str(game["level"]), "  Moves": f"{game['moves']:,}"}
        | measure.columns(game)
        for game in games
    ]
    widths = {heading: max(len(heading), *(len(row[heading]) for row in rows)) for heading in rows[0]}
    endings = ["Ended", *(game["ended"] + (f": {game['cause']}" if game["cause"] else "") for game in games)]
    return [
        "  ".join([*(row[heading].rjust(width) for heading, width in widths.items()), ending])
        for row, ending in zip([dict(zip(widths, widths, strict=True)), *rows], endings, strict=True)
    ]


def _mistakes_text(kinds: Sequence[Fields], measure: Measure) -> list[str]:
    width = max(len(_LABELS[each["kind"]]) for each in kinds)
    row = f"{{:<{width}}}  {{:>6}}  {{:>6}}  {{:>9}}  {{}}".format
    lines = [row("Mistake", "Times", "Points", "Mostly on", "The worst one")]
    for each in kinds:
        worst = f"{quoted(each['run'])}, move {each['move']}"
        figures = f"{each['times']:,}", f"{100 * each['loss']:,.1f}", f"floor {each['usual_level']}"
        lines.append(row(_LABELS[each["kind"]], *figures, worst))
    return [*lines, measure.loss_meaning, "To see one, give its file to mota replay. mota review says what was better."]


def _against_text(against: Fields, measure: Measure) -> list[str]:
    own, other = against["mean"], against["other_mean"]
    better, worse = len(against["better"]), len(against["worse"])
    seeds = against["seeds"]
    lines = [
        f"Against {quoted(against['folder'])}, on the {seeds:,} seed{plural(seeds)} that both played:",
        f"  This bot has {measure.shown(own)}, and the other has {measure.shown(other)}.",
        f"  This bot did better on {better:,}, worse on {worse:,}, and the same on {seeds - better - worse:,}.",
    ]
    if own == other:
        return [*lines, "  These games show no difference."]
    which = "better" if measure.sign * (own - other) > 0 else "worse"
    if (chance := against["p_value"]) is None:
        return [*lines, f"  This bot is {which}, unless one of them plays at random. The tower has no luck in it."]
    how_often = "under 0.1%" if chance < 0.001 else percent(chance)
    odds = f"Two equally good bots would differ at least this much in {how_often} of such arenas."
    if against["more_than_chance"]:
        return [*lines, f"  This bot is {which}, by more than chance.", f"  {odds}"]
    return [*lines, "  The difference could be chance. More seeds may settle it.", f"  {odds}"]
