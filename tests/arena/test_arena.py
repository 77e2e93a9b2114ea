import os
import re
import signal
import sys
from pathlib import Path

import pytest

from mota.arena.game import KEPT_AT_EACH_END
from mota.arena.scores import challenge_in, moves_for_a_failure, win_rate_interval
from mota.cli import main
from mota.cli.arguments import parser
from mota.formats.runs import load_run
from mota.formats.towers import parse_tower
from tests.support.fixtures import CLIMB, FIRST_BLOOD, ONE_FLOOR, hostile_hall, is_running, quest, tower, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the bots need a Unix shell")


def test_the_report_and_the_files(arena):
    """The first bot to start fails."""
    script = "if mkdir first; then echo D; printf 'oops\\033[2J\\n' >&2; exit 3; fi; echo ADD"
    report = arena(script, "--seeds", "9,4-5,4", "--jobs", "1")
    assert [(game["seed"], game["ended"], game["moves"]) for game in report["games"]] == [
        (9, "bot exited", 1),
        (4, "arrived", 3),
        (5, "arrived", 3),
    ]
    assert report["games"][0]["cause"] == "exit status 3; its log ends: oops?[2J"
    assert (report["mean_moves"], report["standard_error"]) == pytest.approx((100_006 / 3, 99_997 / 3))
    assert (report["par"], report["arrived"], report["worst"]) == (2, 2, "arena-1/seed-9.run")
    assert (load_run(report["worst"]).seed, load_run(report["worst"]).letters) == (9, "D")
    assert Path("arena-1/seed-9.log").read_text().startswith("oops?[2J\nmota: exit status 3")


def test_no_earlier_game_is_overwritten(ungraded):
    ungraded("echo DD")
    assert ungraded("echo ADD")["worst"] == "arena-2/seed-1.run"
    ungraded("echo WDD", "--out", "arena-1")
    assert [load_run(f"arena-1/seed-1{number}.run").letters for number in ("", ".1")] == ["WDD", "DD"]


def test_a_bot_reads_what_plain_mode_writes_and_not_its_seed(arena, mota):
    script = r"env > told; pwd >> told; ls -R >> told; printf 'A\nstray\n# note\nR\n'; cat > heard"
    report = arena(script, "--seeds", "73519", text=FIRST_BLOOD)
    plain = mota("plain", "--seed", 73519, "--tower", "t", stdin="A\nstray\n# note\nR\n")
    moves_alone = mota("plain", "--seed", 73519, "--tower", "t", stdin="A\nR\n")
    assert Path("heard").read_text() == moves_alone.stdout
    assert Path("arena-1/seed-73519.log").read_text() == plain.stderr
    assert report["skipped_lines"] == report["games"][0]["skipped_lines"] == 2
    assert "73519" not in Path("told").read_text()
    assert (report["games"][0]["ended"], report["games"][0]["health"]) == ("lost", 27)
    assert (report["win_rate"], report["win_chance"], report["standard_error"]) == (0, 1, None)


@pytest.mark.parametrize(("greeting", "skipped"), [("", 0), ("Hello!", 1), ("# ready", 1)])
def test_a_stray_line_does_not_leave_a_bot_a_move_behind(ungraded, greeting, skipped):
    turn_the_corner = "'#P #') echo D;; '# P#') echo S;;"
    script = f"echo '{greeting}'; while IFS= read -r row; do case $row in {turn_the_corner} esac; done"
    report = ungraded(script, "--seeds", "1-2", text="floors = 1\n####\n#P #\n##@#\n####\n")
    assert (report["mean_moves"], report["skipped_lines"]) == (2, 2 * skipped)


@pytest.mark.usefixtures("arena")
def test_the_printed_report_counts_skipped_lines(cli):
    result = cli("arena", "--tower", write("t", ONE_FLOOR), "--seeds", "1-3", "--", "printf", r"hi\nDD\n")
    assert "Lines skipped, because they held no moves: 3." in result.stdout


def test_a_bot_that_never_reads_runs_out_of_moves_and_earns_no_answer_file(ungraded):
    classic = "\n".join(CLIMB.tower.maps[0])
    script = f"echo {CLIMB.letters}; yes {'W' * 1000}"
    (game,) = ungraded(script, "--seeds", str(CLIMB.seed), text=classic)["games"]
    assert (game["ended"], game["moves"], game["score"]) == ("out of moves", 100_000, 35)
    assert list(Path().rglob("*.ans")) == []


@pytest.mark.parametrize(
    ("script", "timeout", "ended", "cause"),
    [
        (
            "printf DD; sleep 600",
            0.2,
            "timed out",
            "no move in 0.2 s (a bot must end each line, and flush it. This is no quest",
        ),
        ("yes stray & yes noise >&2", 0.3, "timed out", "0.3 s"),
        ("head -c 3000000 /dev/zero >&2; echo last >&2; kill -9 $$", 60, "bot exited", "signal 9"),
        ("yes | tr -d '\\n'", 60, "bot exited", "longer than the limit of 4 MB"),
    ],
    ids=["hangs", "floods lines", "floods its log", "floods one line"],
)
def test_a_bad_bot_costs_a_game(arena, script, timeout, ended, cause):
    (game,) = arena(script, "--timeout", str(timeout))["games"]
    assert (game["ended"], cause in game["cause"]) == (ended, True)
    assert Path(game["log"]).stat().st_size < 2 * KEPT_AT_EACH_END + 5000


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a child can escape its group")
def test_children_that_hold_the_pipes_or_leave_the_group_are_killed(ungraded):
    escape = "setsid sh -c 'echo $$ >> pids; touch gone; exec sleep 600' & until [ -e gone ]; do :; done"
    (game,) = ungraded(f"trap '' TERM; sleep 600 & echo $! >> pids; {escape}; echo D")["games"]
    assert (game["ended"], game["moves"]) == ("bot exited", 1)
    assert list(map(is_running, Path("pids").read_text().split())) == [False, False]


def test_a_bot_that_cannot_start_is_one_error_and_no_shell_is_tried(mota):
    result = mota("arena", "--tower", write("t", ONE_FLOOR), "--jobs", 2, "--", "echo DD > made")
    assert (result.returncode, result.stdout, set(os.listdir()) - {"home"}) == (
        2,
        "",
        {"t"},
    )  # par may be cached by then
    assert result.stderr == "mota: cannot start 'echo DD > made': No such file or directory\n"


def test_a_bot_gets_the_users_own_environment(ungraded, monkeypatch):
    ungraded('echo "${OPENBLAS_NUM_THREADS-unset}" > told')
    monkeypatch.delenv("OPENBLAS_NUM_THREADS")
    ungraded('echo "${OPENBLAS_NUM_THREADS-unset}" >> told')
    assert Path("told").read_text().split() == ["1", "unset"]


def test_more_jobs_than_the_system_allows_is_an_error_that_names_the_option(mota):
    import resource

    def allow_few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (14, 14))

    result = mota("arena", "--tower", write("t", ONE_FLOOR), "--jobs", 9, "--", "true", preexec_fn=allow_few_files)
    most = re.fullmatch(r"mota: this system allows only (\d) games at a time .* --jobs\n", result.stderr)[1]
    assert result.returncode == 2
    again = mota("arena", "--tower", "t", "--seeds", "1-9", "--jobs", most, "--", "true", preexec_fn=allow_few_files)
    assert again.returncode == 0


@pytest.mark.parametrize(
    "command", ["arena --tower a --tower b -- true", "arena --seeds 1 --seeds 2 -- true", "play --out a --out=b"]
)
def test_an_option_with_two_values_is_refused(command, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(command.split())
    assert f"argument {command.split()[1]}: it was given twice" in capsys.readouterr().err
    assert parser().parse_args(["play", "--seed", "1", "--seed", "01"]).seed == 1


@pytest.mark.parametrize("options", ["--quests easy --tower t", "--hero monk", "--theme forge"])
def test_options_that_do_not_go_together(options, capsys):
    assert main(["arena", *options.split(), "--", "true"]) == 2
    assert "--quests" in capsys.readouterr().err


def test_a_bad_tower_is_refused_before_the_folder_is_made(mota):
    result = mota("arena", "--tower", "nowhere", "--out", "games", "--", "true")
    assert (result.returncode, Path("games").exists()) == (2, False)


def test_the_bots_arguments_are_its_own():
    command = ["cargo", "run", "--", "--json", "--version"]
    options = parser().parse_args(["arena", "--jobs", "2", "--", *command])
    assert (vars(options)["COMMAND"], options.json, options.seeds) == (command, False, None)


@pytest.mark.parametrize(
    "option",
    [
        "seeds=",
        "seeds=5-1",
        "seeds=1-",
        "seeds=-3",
        "seeds=a",
        f"seeds=0-{2**64 - 1}",
        "jobs=0",
        "timeout=nan",
        "quests=x",
    ],
)
def test_bad_options(option, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["arena", f"--{option}", "--", "true"])
    assert f"argument --{option.partition('=')[0]}: " in capsys.readouterr().err


def best_play(tower):
    return challenge_in(tower).best_score


def test_par_is_solved_once_and_kept(monkeypatch):
    assert best_play(CLIMB.tower) == pytest.approx(99 * 219.850515, abs=1e-3)
    monkeypatch.setattr("mota.coach.key_solver.KeySolver.best_score", None)
    assert best_play(CLIMB.tower) == pytest.approx(99 * 219.850515, abs=1e-3)


@pytest.mark.parametrize("damage", ["nan", "7", "", "[1e999]"])
def test_a_kept_figure_that_was_changed_is_solved_again(home, damage):
    quest = parse_tower(FIRST_BLOOD)
    chance = best_play(quest)
    (kept,) = (home / "solved").iterdir()
    for text in (kept.read_text().replace(f"\n{chance}", f"\n{damage}"), damage):
        kept.write_text(text)
        assert best_play(quest) == chance


def test_a_kept_figure_is_for_its_own_weights_and_hero():
    keys, hero = tower("P?R@"), quest("P1@", health=3)
    towers = keys, keys._replace(weights=(1, 0, 0)), hero, hero._replace(hero=hero.hero._replace(health=4))
    assert [best_play(each) for each in towers] == pytest.approx([7, 3, 0, 1])


def test_par(monkeypatch):
    two_maps = tower("P@", floors=5)._replace(maps=(*tower("P@").maps, *tower("P  @").maps))
    assert best_play(two_maps) == pytest.approx(3 * 1 + 2 * 3)
    assert best_play(tower("PR@")) is None
    monkeypatch.setattr("mota.solver.odds.Odds.__init__.__defaults__", (1000,))
    assert best_play(two_maps._replace(maps=(hostile_hall(),))) is None


@pytest.mark.parametrize("par", [2, 99_999, 250_000])
def test_a_failure_is_worse_than_par_and_than_any_arrival(par):
    assert par < moves_for_a_failure(par) >= 100_000


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"), [(0, 10, 0, 0.2775), (10, 10, 0.7225, 1), (5, 20, 0.1119, 0.4687)]
)
def test_the_win_rate_has_wilsons_interval(wins, games, low, high):
    assert win_rate_interval(wins, games) == pytest.approx((low, high), abs=1e-4)


def test_the_seeds_are_1_to_100_unless_they_are_named(monkeypatch):
    asked = []
    monkeypatch.setattr("mota.cli.arena._leave", signal.getsignal(signal.SIGTERM))
    monkeypatch.setattr(
        "mota.cli.arena._results", lambda options, *rest: asked.extend(options.seeds) or (each for each in ())
    )
    main(["arena", "--", "true"])
    assert asked == list(range(1, 101))
