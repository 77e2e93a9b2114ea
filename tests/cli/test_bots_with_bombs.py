import json

import pytest

from mota.formats.runs import Run
from tests.support.fixtures import FIRST_BLOOD, SAMPLES, rich_quest, rich_text, write


def plain(cli, text, moves, *options):
    return cli("plain", "--seed", 1, "--tower", write("q", text), *options, stdin=moves)


def test_a_quest_without_the_newer_rules_keeps_its_frames(cli):
    played = plain(cli, FIRST_BLOOD, "A\nB\n")
    frame = (
        "Level: 1\n###########\n#)P ?R!G2@#\n###########\nYou keep 0 red keys, 0 blue keys, 0 green keys\n"
        "You have 27 health, 10 attack, 4 defence\nPlease enter your choice (move: WASD, restart: R):\n"
    )
    assert "health = 30\nattack = 10\ndefence = 4\nforce = 12\nmonster 1 = Slime 14 7 3\n" in played.stdout
    assert played.stdout.endswith(frame * 2)
    assert "'B' is not a move" in played.stderr


def test_a_bot_sees_the_powers_and_its_run_verifies(cli):
    played = plain(cli, rich_text("zP3@", bombs=1), "adb\ndd\n", "--record", "a.run")
    powers = [line for line in played.stdout.splitlines() if line.startswith("Powers")]
    assert powers[3:5] == [
        "Powers: ward 2, pry 0, haste 0, rest 0, keyring 0, bombs 1; a bomb is lit",
        "Powers: ward 2, pry 0, haste 0, rest 0, keyring 0, bombs 0; no bomb is lit",
    ]
    verdict = json.loads(cli("verify", "a.run", "--json").stdout)
    assert (verdict["won"], verdict["moves"], verdict["ward"], verdict["bombs"]) == (True, 5, 2, 0)


def test_the_quest_that_a_bot_is_given_is_a_tower_file(cli):
    given = plain(cli, (SAMPLES / "format-3.tower").read_text(), "").stdout.partition("Begin")[0]
    assert cli("solve", "-", stdin=given).stdout == cli("solve", SAMPLES / "format-3.tower").stdout


def test_spoken_mode_tells_relics_banners_and_bombs(cli):
    heard = plain(cli, rich_text(("y#z#", "PC1@"), bombs=1), "m\nb 2\n", "--describe").stdout
    assert (
        "Blood blade: Your attack rises by 7. It costs 10 health. The Blood blade saves 7 health on the cheapest"
        in heard
    )
    assert "the others are then lost" in heard
    assert "Bringing it down saves up to 3 on the others." in heard
    assert "You blow up the Captain. Its banner falls." in heard
    assert ["type B and its number" in part for part in heard.split("You blow up")] == [True, False]
    assert "You have 30 health, 10 attack, 4 defence, 1 bomb." in heard


@pytest.mark.parametrize(("row", "bombs", "error"), [("PK@", 1, "cannot be bombed"), ("P1@", 0, "you have no bomb")])
def test_spoken_mode_never_fights_what_it_was_told_to_bomb(cli, row, bombs, error):
    played = plain(cli, rich_text(row, bombs=bombs), "b1\n", "--describe")
    assert (error in played.stderr, "You beat" in played.stdout) == (True, False)


def test_the_review_tells_of_the_bomb(cli):
    write("a.run", Run(rich_quest("P1@", "P3@", bombs=1), 1, "BDD"))
    told = "at (1,2):\n    You bombed the Slime. It was better to pay 3 health, and save the bomb."
    assert told in cli("review", "a.run").stdout
    mistake = json.loads(cli("review", "a.run", "--json").stdout)["mistakes"][0]
    assert (mistake["bombed"], mistake["better_bombed"]) == (True, False)
