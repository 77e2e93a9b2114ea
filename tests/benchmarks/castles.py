"""The solver for towers without luck."""

import json
import re
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import chain, count
from pathlib import Path
from statistics import median

from tests.benchmarks.measure import MOTA, compare, once, row, side_by_side

BASELINES = Path(__file__).parent / "baselines"
LARGE_TOWERS = Path(__file__).parents[1] / "vectors" / "large-towers.jsonl"
FEWEST_MOVES = partial(once, ["./fewest_moves", "1", "1", "1"])
MOST_MEGABYTES = 1000
PROVED_AS_A_RULE = 700_000  # states of the plain search


def _solved(text, baseline, *options):
    """Returns the answer, its cost, and the cost of the baseline."""
    Path("castle.txt").write_text(text)
    solve = partial(once, [*MOTA, "solve", "castle.txt", "--json", *options], stdout="answer.json")
    ours, theirs = side_by_side(solve, baseline, 1)
    return json.loads(Path("answer.json").read_text()), ours, theirs


def _finish(answer, ours):
    found = f"{answer.get('best_health', 0):,}" + (", proved" if answer["proved"] else "")
    return f"{found}, in {ours.megabytes:.0f} MB"


def large_towers():
    for case in map(json.loads, LARGE_TOWERS.read_text().splitlines()):
        answer, ours, baseline = _solved(case["tower"], FEWEST_MOVES)
        states = case["plain_states"]
        must_prove = states and states < PROVED_AS_A_RULE
        met = answer["best_health"] >= case["best_health"] and ours.megabytes < MOST_MEGABYTES
        work = f"`solve`, {case['gates']} gates, {case['best_health']:,} to match: {_finish(answer, ours)}"
        compare(work, ours.seconds, baseline.seconds, 10, "s", met and (answer["proved"] or not must_prove))
        if states and not must_prove:
            with open("graph.txt", "w") as graph:
                subprocess.run(
                    [sys.executable, BASELINES / "castle.py", "castle.txt", "--graph"], stdout=graph, check=True
                )
            plain = partial(once, ["./best_finish"], stdin="graph.txt")
            answer, ours, baseline = _solved(case["tower"], plain, "--effort", "10")
            work = f"`solve --effort 10`, {case['gates']} gates, against `best_finish.cpp`: {_finish(answer, ours)}"
            compare(work, ours.seconds, baseline.seconds, 3, "s", answer["proved"])


def tall_castles():
    """The second kind is built around the route of a quick search, which is far better than the careful player's."""
    from mota.coach.searching import QUICK, played_through, searched
    from mota.engine.situation import at_the_entrance
    from mota.formats.towers import format_tower
    from tests.support.castles import built_castle, tightened

    for seed, gold in enumerate(("monsters", "purses", ""), 101):
        loose = built_castle(seed, floors=15, gates_per_floor=17, gold=gold)
        entrance = at_the_entrance(loose.tower)
        tight = tightened(loose.tower, played_through(entrance, searched(entrance, QUICK).steps).letters)
        for whose, (tower, finish) in ("a careful player's", loose[:2]), ("a quick search's", tight):
            answer, ours, baseline = _solved(format_tower(tower), FEWEST_MOVES)
            shops = f"gold in {gold}" if gold else "no shops"
            work = f"`solve`, {loose.gates} gates, {shops}, {whose} {finish:,} to match"
            met = answer.get("best_health", 0) >= finish and ours.megabytes < MOST_MEGABYTES
            compare(f"{work}: {_finish(answer, ours)}", ours.seconds, baseline.seconds, 30, "s", met)


def proofs():
    from mota.engine.situation import at_the_entrance
    from mota.formats.towers import parse_tower
    from mota.solver.finish.search import Search
    from mota.solver.steps import Finish

    counts = []
    for case in map(json.loads, LARGE_TOWERS.read_text().splitlines()):
        if case["plain_states"]:
            search = Search(at_the_entrance(parse_tower(case["tower"])), Finish())
            list(search.layers(10 * search.usual_work))
            counts.append(f"{search.states:,} against {case['plain_states']:,}")
    row("The heroes that a proof takes, with its beams, against `best_finish.cpp`", "; ".join(counts))


def quick_search():
    """Its seeds are others than those with which the search was tuned."""
    from mota.coach.searching import QUICK, searched
    from mota.engine.situation import at_the_entrance
    from tests.support.castles import built_castle

    results = []
    unproved = 0
    for seed in count(1000):
        gold = "purses" if len(results) % 2 else ""
        entrance = at_the_entrance(built_castle(seed, floors=3, gates_per_floor=11 + seed % 5, gold=gold).tower)
        if not (par := searched(entrance, 1)).is_proved:
            unproved += 1
            continue
        began = time.perf_counter()
        results.append((searched(entrance, QUICK).health / par.health, time.perf_counter() - began))
        if len(results) == 100:
            break
    shares, seconds = zip(*results, strict=True)
    pars, wins = shares.count(1), sum(map(bool, shares))
    verdict = "" if pars >= 90 and wins == 100 else ", MISSED"
    work = f"A quick search on 100 castles, half with shops, leaving out {unproved} whose par was not proved"
    result = f"par in {pars} (target 90), a win in {wins}, at worst {min(shares):.1%} of par"
    row(work, f"{result}; median {median(seconds):.2f} s{verdict}")


def demo():
    """On the vectors' castle of six floors."""
    Path("six.txt").write_text(json.loads(LARGE_TOWERS.read_text().splitlines()[-1])["tower"])
    once([*MOTA, "solve", "six.txt", "--json"], stdout="answer.json")
    once([*MOTA, "demo", "--headless", "--tower", "six.txt", "--record", "six.run"])
    once([*MOTA, "verify", "six.run", "--json"], stdout="verdict.json")
    answer, verdict = (json.loads(Path(name).read_text()) for name in ("answer.json", "verdict.json"))
    finish = verdict["health"] * verdict["won"]
    row(
        "The demo on a castle of six floors, as `verify` sees it",
        f"wins with {finish:,}, where par is {answer['best_health']:,}",
    )


def verdicts():
    """Whether the player can still win, as the panel of a real game answers it."""
    from mota.coach.searching import QUICK, searched
    from mota.engine.situation import at_the_entrance
    from mota.formats.towers import parse_tower
    from tests.support.castles import straying_game, whimsical_game

    games = {"a simple player": [], "a player who strays from a good route": []}
    for case in map(json.loads, LARGE_TOWERS.read_text().splitlines()):
        Path("castle.txt").write_text(case["tower"])
        tower = parse_tower(case["tower"])
        good = searched(at_the_entrance(tower), QUICK).steps
        for answers, letters in zip(
            games.values(), (whimsical_game(tower, 1), straying_game(tower, 1, good)), strict=True
        ):
            answers.append(_verdicts_in(tower, letters))
    for who, by_tower in games.items():
        said, keys, seconds = zip(*chain(*by_tower), strict=True)
        slowest = max(median(answer[2] for answer in answers) for answers in by_tower)
        is_sure = 1 - said.count("Not sure") / len(said)
        missed = "" if slowest <= 0.2 and is_sure >= 0.9 else ", MISSED"
        row(
            f"Whether you can still win, after {len(said)} choices of {who}",
            f"yes or no after {is_sure:.1%} (target 90%); median {median(seconds):.3f} s, and {slowest:.3f} s on the "
            f"slowest tower (target 0.2); worst {max(seconds):.1f} s. The move itself shows in {median(keys):.3f} s, "
            f"at worst {max(keys):.2f} s{missed}",
        )


def _verdicts_in(tower, letters):
    """For each choice: the answer, the seconds until the move shows, and the seconds until the answer does."""
    from mota.formats.runs import Run
    from mota.play.session import Session
    from tests.support.terminal import Terminal

    def answer():
        return re.search(r"Can still win +(Yes|No(?!t)|Not sure)?", game.text)[1]

    def shows(moves):
        return re.search(rf"Moves +{moves:,}\b", game.text)

    answers = []
    session = Session(Run(tower, 1))
    with tempfile.TemporaryDirectory() as home:
        game = Terminal("play", "castle.txt", size=(120, 35), env={"MOTA_HOME": home}).sees("Can still win")
        for letter in letters[:-1]:
            changes = len(session.changes)
            session.move(letter)
            began = time.perf_counter()
            # The digit does nothing, but it makes the next press of the same key a fresh one.
            game.press("1" + letter).until(lambda: shows(session.state.moves) or "Climb (no way" in game.text)
            if not shows(session.state.moves):
                began = time.perf_counter()
                game.press("\r").until(lambda: shows(session.state.moves))
            shown = time.perf_counter() - began
            if len(session.changes) > changes and session.changes[-1].milestone.follows_a_choice:
                while game.read(0):
                    pass
                game.until(answer)
                answers.append((answer(), shown, time.perf_counter() - began))
        game.close()
    return answers
