"""Measures mota beside its baselines: python -m tests.benchmarks [NAME...]

Needs Linux and g++.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import mean, median, stdev

from tests.benchmarks import castles, design, new_castles, quests
from tests.benchmarks.extremes import ADDRESS_SPACE_KB, EXTREMES
from tests.benchmarks.measure import (
    MOTA,
    answer_delay,
    compare,
    first_frame,
    idle,
    key_answers,
    once,
    row,
    side_by_side,
    typical_key,
)

BASELINES = Path(__file__).parent / "baselines"
EMPTY_LOOP = [sys.executable, str(BASELINES / "empty_loop.py")]
ESC = b"\x1b"
INPUTS = {"large": "large input", "many": "50,000 small cases"}


def demo():
    climb = partial(once, [*MOTA, "demo", "--headless", "--seed", "1"])
    ours, baseline = side_by_side(climb, partial(once, ["./fewest_moves", "1", "1", "1"]), 5)
    work = f"`demo --headless`, in {ours.megabytes:.0f} MB"
    compare(work, ours.seconds, baseline.seconds, 1, met=ours.megabytes < 300)


def screens():
    for size in ((80, 24), (210, 58)):
        window = "{}x{}".format(*size)
        for name, command in (("title", MOTA), ("`play`", [*MOTA, "play"])):
            sides = partial(first_frame, command, size), partial(first_frame, EMPTY_LOOP, size)
            ours, baseline = side_by_side(*sides, 15)
            compare(f"First frame at {window}, {name}", ours.seconds, baseline.seconds, 4.5)
        sides = partial(typical_key, [*MOTA, "play"], size), partial(typical_key, EMPTY_LOOP, size)
        ours, baseline = side_by_side(*sides, 5)
        work = f"Key to screen at {window}, median, writing {ours.megabytes:.2f} KB"
        compare(work, ours.seconds, baseline.seconds, 8, met=ours.megabytes <= 3)


def simulations():
    for kind, target in (("eggs-large", 3), ("gravity-large", 2), ("eggs-many", 4), ("gravity-many", 4)):
        name, shape = kind.split("-")
        once([sys.executable, BASELINES / "make_cases.py", kind, "1"], stdout="batch")
        ours, theirs = (
            partial(once, [*MOTA, name], "batch", "ours"),
            partial(once, ["./simulations", name], "batch", "theirs"),
        )
        ours, baseline = side_by_side(ours, theirs, 11)
        if Path("ours").read_bytes() != Path("theirs").read_bytes():
            raise RuntimeError(f"{kind}: the answers differ")
        compare(f"`{name}`, {INPUTS[shape]}", ours.seconds, baseline.seconds, target)


def growth():
    dice = random.Random(1)
    for name, count in (("short", 10_000), ("long", 100_000)):
        Path(name).write_text("1\n" + "".join(dice.choices("WASDR", (9, 9, 9, 9, 1), k=count)))
    for command in (["verify", "-"], ["plain"]):
        long, short = side_by_side(
            *(partial(once, MOTA + command, name, statuses=(0, 1)) for name in ("long", "short")), 5
        )
        compare(f"`{command[0]}`, 100,000 moves against 10,000", long.seconds, short.seconds, 10)
        compare("The same, memory", long.megabytes, short.megabytes, 10, "MB")


def many_saves():
    climb = (Path(__file__).parents[1] / "vectors" / "climb.in").read_text()

    def stats(count):
        return once(["env", f"MOTA_HOME=saves-{count}", *MOTA, "stats"])

    for count in (20, 2000):
        Path(f"saves-{count}/runs").mkdir(parents=True)
        for number in range(count):
            Path(f"saves-{count}/runs/{number}.run").write_text(climb)
        stats(count)
    many, few = side_by_side(partial(stats, 2000), partial(stats, 20), 7)
    compare("`stats` after its first look, 2,000 saves against 20", many.seconds, few.seconds, 6)


def bots():
    # Loaded late: a child's peak memory cannot read lower than this process's.
    from tests.benchmarks.bots import run

    run()


def gravity_copier():
    from tests.benchmarks.copier import benchmark  # late, as for the bots

    benchmark()


def answers():
    row("Idle for 3 s in `play`", "{:.4f} s of processor time, {} bytes of output".format(*idle([*MOTA, "play"])))
    on_the_title = "{:.4f} s of processor time, {} bytes of output".format(*idle(MOTA, settle=8))
    row("Idle for 3 s on the title, once the next quest is built", on_the_title)
    row("`Esc` to screen", f"{1000 * answer_delay(MOTA, b'?', ESC):.0f} ms")


def hostile_hall():
    dice = random.Random(1)
    inside = ["".join(dice.choices("RGB?", k=58)) for _ in range(38)]
    inside[0], inside[1], inside[-1] = "P ??" + inside[0][4:], "???" + inside[1][3:], "R" * 57 + "@"
    Path("hall").write_text("\n".join(["#" * 60, *(f"#{line}#" for line in inside), "#" * 60]))
    cost = once([*MOTA, "solve", "hall"], statuses=(2,))
    row("Refusing a 40x60 hall of doors and random keys", f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB")
    delays = [seconds for seconds, _ in key_answers([*MOTA, "play", "--tower", "hall"], 0, presses=200)]
    row(
        "Key to screen while that solver works",
        f"median {1000 * median(delays):.1f} ms, worst {1000 * max(delays):.0f} ms",
    )


def extreme_batches():
    limited = ["sh", "-c", f'ulimit -v {ADDRESS_SPACE_KB} && exec "$@"', "sh", *MOTA]
    costs = {}
    for name, extreme in EXTREMES.items():
        extreme.write("batch")
        costs[name] = once([*limited, extreme.command, "batch"], statuses=(extreme.status,))
    largest = max(costs, key=lambda name: costs[name].megabytes)
    slowest = max(costs, key=lambda name: costs[name].seconds)
    row(
        f"{len(costs)} extreme batches of 64 MB, under `ulimit -v {ADDRESS_SPACE_KB}`",
        f"at most {costs[largest].megabytes:.0f} MB ({largest}) and {costs[slowest].seconds:.0f} s ({slowest})",
    )


def generation():
    times, worst = [], 0
    for difficulty in ("easy", "normal", "hard"):
        for seed in range(5):
            times.append(
                once([*MOTA, "generate", "--seed", str(seed), "--difficulty", difficulty], stdout="made").seconds
            )
        ratings = json.loads(subprocess.check_output([*MOTA, "solve", "made", "--json"]))["maps"]
        for text, rating in zip(Path("made").read_text().split("---\n"), ratings, strict=True):
            Path("map").write_text(text)
            worst = max(worst, abs(float(subprocess.check_output(["./exact_odds", "map"])) - rating["win_chance"]))
    row("Generating ten floors, 15 towers", f"median {median(times):.1f} s, worst {max(times):.1f} s")
    row("Odds of 30 generated floors against `exact_odds.cpp`", f"differ by at most {worst:.0e}")


def hundred_seeds():
    from mota.api import classic_tower, start, step
    from mota.coach.autopilot import Autopilot
    from mota.coach.solvers import solver_for

    pilot, totals = Autopilot(solver_for(classic_tower())), []
    for seed in range(1, 101):
        state = start(classic_tower(), seed)
        while state.level < 100:
            state, _ = step(state, pilot.next_move(state.situation))
        totals.append(state.moves)
    summary = f"mean {mean(totals):,.0f} (standard error {stdev(totals) / 10:.0f}), worst {max(totals):,}"
    row("Demo's moves to floor 100, seeds 1 to 100", summary)


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(XDG_DATA_HOME=folder, MOTA_LANG="en", LC_ALL="C.UTF-8")
        for name in ("MOTA_HOME", "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE"):
            os.environ.pop(name, None)
        for source in set(BASELINES.glob("*.cpp")) - {BASELINES / "true_optimum.cpp"}:
            subprocess.run(["g++", "-O2", "-std=c++20", source, "-o", source.stem], check=True)
        for heading, benchmarks in TABLES.items():
            print(heading)
            for name, benchmark in benchmarks.items():
                if name in (sys.argv[1:] or benchmarks):
                    benchmark()


TABLES = {
    "| Work | mota | Baseline | Ratio | At most |\n|---|---|---|---|---|": {
        **{each.__name__: each for each in (demo, screens, simulations, growth, many_saves)},
        "quest_generation": quests.generation,
        "castle_generation": new_castles.speed,
        "large_towers": castles.large_towers,
        "tall_castles": castles.tall_castles,
        "design_report": design.report,
        "bots": bots,
    },
    "\n| Measure | Result |\n|---|---|": {
        **{each.__name__: each for each in (answers, hostile_hall, extreme_batches, generation, hundred_seeds)},
        **{"quest_odds": quests.odds, "quest_difficulty": quests.difficulty, "quest_demo": quests.demo},
        **{"editor": design.editor, "trials": design.trials},
        **{"proofs": castles.proofs, "quick_search": castles.quick_search, "castle_demo": castles.demo},
        "verdicts": castles.verdicts,
        "gravity_copier": gravity_copier,
        "quest_balance": quests.balance,
        "castle_quality": new_castles.quality,
    },
}

if __name__ == "__main__":
    main()
