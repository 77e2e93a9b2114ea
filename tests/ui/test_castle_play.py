"""What play has of its own without luck: the verdict, free undo, arrows that act at once, all floors, and shops."""

import random
import re

import pytest

from mota.engine.rules import Status
from mota.formats.runs import Run, load_run
from mota.formats.towers import format_tower
from mota.ui.castle.walker import LONGEST_PAUSE, LONGEST_REPEAT_GAP
from tests.support.castles import built_castle, castle, castle_text, random_small_castle
from tests.support.fixtures import quest, quest_text, saved_runs, write
from tests.support.player import DOWN, ENTER, ESC, HOME, LEFT, RIGHT, UP, health, words

GEMS = "item ) = Ruby 0 3 0\nitem [ = Sapphire 0 0 2\n"


@pytest.fixture
def play(launch, small_tiles):
    def start(*maps, size=(80, 24), **settings):
        return launch("play", write("castle.txt", GEMS + castle_text(*maps, **settings)), size=size)

    return start


def saved():
    return load_run(*saved_runs())


def tap(game, keys):
    """Each as a fresh press."""
    for key in keys:
        game.after(LONGEST_PAUSE).press(key)
    return game.at_rest()


def verdict(game):
    return words(game).partition("Can still win ")[2].partition(" Par")[0]


# The ogre costs 35 and a slime 3, so the hero can afford one slime.
TIGHT = {"health": 39}


def test_the_panel_has_the_verdict_and_par_but_no_odds_and_no_finish_from_here(play):
    game = tap(play("111PK@", **TIGHT), "a")
    assert "Can still win Yes" in words(game)
    assert "Par 4" in words(game)
    assert not {"Chance", "Odds", "%", "Best finish"} & set(game.text.split())
    assert "Best finish after each" in game.press("i").choose("Show hints").sees("Hint").text


def test_one_key_goes_back_to_the_last_moment_that_could_be_won_and_is_no_help(play):
    game = tap(play("1111PK@", **TIGHT), "aaa")
    assert "Can still win No" in words(game.sees("Z goes back 2 choices"))
    game.press("z").sees("You are back before the Slime (3 health)")
    assert (health(game), "Can still win Yes" in words(game), saved().assisted) == (36, True, False)
    game.press("z").sees("You can still win from here")


def test_it_finds_that_moment_even_if_the_player_was_too_quick_for_the_solver(play):
    game = play("11111PK@", health=42)
    game.holds_jobs = True
    tap_without_resting = [game.after(LONGEST_PAUSE).press("a") for _ in range(4)]
    assert (health(tap_without_resting[-1]), "Can still win ..." in words(game)) == (30, True)
    game.holds_jobs = False
    assert health(game.sees("Z goes back 2 choices").press("z")) == 36


def test_a_tower_that_cannot_be_won_says_so(play):
    game = play("1PK@", health=9).press("z").sees("No way to win is known")
    assert ("Can still win No" in words(game), "Par none" in words(game)) == (True, True)


def test_a_search_that_is_cut_short_gives_not_sure(play, monkeypatch):
    game = play("11PK@", **TIGHT)
    monkeypatch.setattr("mota.coach.health_solver.HealthSolver.can_win", lambda solver, situation, effort: None)
    tap(game, "a").sees("Not sure", "No way to win was found. Z goes back 1 choice,")


def test_the_verdict_can_be_hidden_but_par_stays(play):
    game = tap(play("111PK@", **TIGHT).press("o"), "aa")
    assert "Can still win hidden" in words(game)
    assert ("Par 4" in words(game), "no longer" in game.text) == (True, False)


def test_undo_and_redo_cross_floors_and_purchases_and_are_no_help(play):
    game = tap(play("1P@", ("<1@", "#h#"), gold=5), "addttds")
    moves = saved().letters
    assert (health(game), game.state.level) == (46, 2)
    game.press("u").sees("Undone: the Healer (5 gold)").press("u").press("u").sees("Floor 1 of 2")
    assert (health(game), saved().letters) == (40, "")
    game.press("u").sees("There is no choice to undo").press("yyy").sees("Redone: the Healer", "Floor 2 of 2")
    assert (saved().letters, saved().assisted) == (moves, False)
    game.press("y").sees("nothing to redo")


def test_walking_and_picking_up_keep_the_redo_but_a_choice_ends_it(play):
    game = tap(play("1 P!1@"), "aa").press("u")
    assert health(tap(game, "dd").press("y")) == 37
    assert saved().letters == "AA"
    tap(game.press("u"), "ddd").press("y").sees("nothing to redo")
    assert not any(note.startswith("undone") for note in saved().notes)


def test_what_was_undone_can_be_redone_after_a_break(play, launch):
    tap(play("11P@"), "aa").press("uuq")
    assert health(launch("resume").press("yy")) == 34


@pytest.mark.parametrize("note", ["undone: 0 AXA", "undone: 99 A", "undone: A", "undone: 0 ADDDD", "undone: 0 R"])
def test_a_note_that_was_tampered_with_breaks_nothing(launch, note):
    game = launch("resume", write("a.run", Run(castle("11P@"), 1, "", (note,)))).press("yn").press(ENTER).press("yu")
    assert not game.at_rest().state.finished


def test_undo_gives_a_bomb_back_unlit(play):
    game = play("1P@", bombs=1).press("b1" + ENTER).at_rest().press("u").sees("Undone: a bomb on the Slime")
    assert (game.state.position.hero.bombs, game.state.moves) == (1, 0)
    assert game.press("y").state.position.hero.bombs == 0


def test_in_a_trial_undo_goes_back_down_the_stairs(launch):
    game = tap(launch("play", write("q", quest_text("1P@", "P1@"))), "d").sees("Floor 2 of 2")
    game.press("u").sees("Undone: the stairs", "Floor 1 of 2")
    assert not saved().assisted


def test_a_run_that_was_marked_for_undo_stays_marked(launch):
    game = launch("resume", write("a.run", Run(quest("1P@"), 1, "A", ("assisted: undo",))))
    tap(game.press("u"), "d" + ENTER).sees("VICTORY", "earns no medal")
    assert "assisted: undo" in saved().notes


def test_the_list_of_choices_has_the_health_after_each_and_goes_both_ways(play):
    game = tap(play("1!11P@"), "aaaa").press("n")
    rows = (
        "0 Before any choice 1 40",
        "1 The Slime (3 health) 1 37",
        "2 The Slime (3 health) 1 44",
        "3 The Slime (3 health) 1 41",
    )
    assert all(row in words(game) for row in rows)
    assert health(game.press(UP + UP + ENTER)) == 37
    assert health(game.press("n" + DOWN).sees("You have undone this").press(ENTER)) == 44
    assert (game.press("n" + HOME + ENTER).state.moves, saved().assisted) == (0, False)


def test_a_fresh_press_fights_and_buys_at_once(play):
    game = play("aP1 @", gold=2)
    assert health(game.press("d")) == 37
    game.press("a").after(LONGEST_PAUSE).press("a")
    assert game.state.position.hero.bought == 1


def test_a_label_first_picks_up_what_makes_its_fight_cheaper(play):
    assert health(play("[ P1@").press("g1").at_rest()) == 39


def test_the_list_names_a_gate_that_is_the_only_way_up(play):
    told = words(play(("!1P1 K@", "####!##"), size=(120, 30)))
    assert (told.count("» way up, Potion"), told.count("» Potion")) == (1, 1)


def test_a_new_run_offers_an_unfinished_one_of_the_same_castle(play):
    play("P @", "<  @").press("d").after(1).press("d").after(1).press("q")
    assert "unfinished" not in play("P  @").text
    game = play("P @", "<  @").sees("unfinished run here, which reached floor 2").press("y")
    assert (game.state.level, len(saved_runs()), "unfinished" in game.text) == (2, 1, False)
    play("P @", "<  @").press("y").sees("That did not work")
    game.press("q")
    assert "unfinished" not in play("P @", "<  @").press("d").press("y").sees("nothing to redo").text


def test_stairs_down_are_never_called_the_way_up(play):
    assert "way up" not in play("P@", "< @").press("d").text


def test_leaving_says_how_to_go_on(play):
    game = play("P @").press("dq")
    assert game.app.parting_words == [f"The run is saved. To continue it: mota resume {saved_runs()[0].name}"]


@pytest.fixture(scope="module")
def fifteen_floors():
    return format_tower(built_castle(101, floors=15, gates_per_floor=17, gold="monsters").tower)


@pytest.mark.parametrize("size", [(80, 24), (120, 30), (170, 48)])
def test_fifteen_full_floors_are_all_in_view_with_their_shops(launch, fifteen_floors, size):
    game = launch("play", write("castle.txt", fifteen_floors), size=size, holds_jobs=True).press("m")
    for _ in range(3):
        labels = [row.split()[0] for row in game.text.replace("►", " ").split("\n") if re.match(r" {1,30}\d+ ", row)]
        assert labels == [str(level) for level in range(15, 0, -1)]
        assert game.text.count("$20♥") == 2
        game.press(RIGHT * 4 + DOWN * 3)


def test_a_label_pays_at_once_too(play):
    assert health(play("P11!@").press("g1").at_rest()) == 44


@pytest.mark.parametrize("gates", ["1 1", "R R", "a##"])
@pytest.mark.parametrize("lead", [" ", "    "])
@pytest.mark.parametrize(("delay", "repeat"), [(0.5, 0.03), (0.25, 0.09), (0.66, 0.04), (0.79, 0.109)])
def test_a_held_arrow_neither_fights_nor_buys(play, gates, lead, delay, repeat):
    game = play((f"P{lead}{gates}", "@" + "#" * len(lead + gates)), gold=5, force=3).press(RIGHT).after(delay)
    for _ in range(12):
        game.press(RIGHT).after(repeat)
    assert game.at_rest().state.position.hero == game.state.tower.hero
    assert tap(game.sees("Enter"), [RIGHT]).state.position.hero != game.state.tower.hero


def test_nor_does_one_that_repeats_slowly_but_evenly(play):
    game = play("P     1@").press(RIGHT).after(0.5)
    for _ in range(12):
        game.press(RIGHT).after(0.18)
    assert health(game.at_rest()) == 40


@pytest.mark.parametrize(("gap", "fights"), [(LONGEST_REPEAT_GAP - 0.005, False), (LONGEST_REPEAT_GAP + 0.005, True)])
def test_a_second_tap_is_fresh_if_it_comes_later_than_a_repeat(play, gap, fights):
    assert (health(play("P 1@").press("d").after(gap).press("d").at_rest()) == 37) is fights


def test_another_key_does_not_drop_a_step_that_was_in_doubt(play):
    play("P 1@").press("d").after(0.3).press("d").press("a")
    assert saved().letters == "DDA"


@pytest.mark.parametrize("gap", [0.03, 0.5, 2])
@pytest.mark.parametrize(("row", "said"), [("P  @", "Enter ends the run, with 5 health"), ("P 1K@", "leave you stuck")])
def test_no_arrow_ends_the_run_however_slowly_it_repeats(play, gap, row, said):
    game = play(row, health=5)
    for _ in range(8):
        game.press(RIGHT).after(gap)
    assert game.sees(said).state.status is Status.PLAYING
    assert game.press(ENTER).state.finished


def test_a_lesson_keeps_its_odds_and_its_questions(launch):
    game = launch().choose("Lessons", "Fights")
    assert ("Chance to win" in game.text, "Can still win" in game.text) == (True, False)


LADDER = ("K1P@", "#1##"), ("<)1@", "##R!"), "<K@"


def test_all_floors_shows_what_is_left_and_what_it_costs_now(play):
    told = words(play(*LADDER).press("m"))
    assert "3 Ogre -35 " in told
    assert "2 Slime -3 R1 ♥10 †3 To pick up: Ruby" in told
    assert "1 :) Slime -3 x2 Ogre -35 Slime -3 " in told
    assert told.count("!") == 1  # in the heading


def test_it_marks_what_has_become_cheap_even_after_a_walk_through(play):
    game = tap(play(*LADDER), "dd")
    assert "1 Slime 0! x2 Ogre -21 Slime free! (was 3)" in words(game.press("m"))
    game = tap(game.press("m"), "att")
    assert "Slime free! (was 3)" in words(game.press("m"))


@pytest.mark.parametrize(
    ("attack", "health", "shown"),
    [(6, 40, "Imp -2! "), (7, 40, "Imp -3 "), (7, 5, "Imp -3! "), (7, 6, "Imp -3 "), (7, 3, "Imp -3 ")],
)
def test_cheap_is_half_the_cost_or_no_longer_deadly(launch, attack, health, shown):
    """The sapphire takes the imp's cost from 4 to 2, or from 5 to 3."""
    text = f"{GEMS}monster 3 = Imp 12 {attack} 0\n" + castle_text("3P@", "<[@", health=health)
    assert shown in words(tap(launch("play", write("castle.txt", text)), "dd").press("m"))


def test_a_floor_is_passed_anew_once_the_hero_has_made_a_choice_there(play):
    assert "was 3" not in tap(play("11P@", "<[@"), "ddaaadd").press("m").text
    assert "was 3" in tap(play("11P@", "<[@"), "ddaad").press("m").text


def test_a_held_arrow_stops_at_the_stairs(play):
    assert play("P  @", "<  @").press("ddddd").at_rest().sees("Climb the stairs").state.level == 1


def test_enter_travels_and_stops_before_a_fight(play):
    game = tap(play(*LADDER), "dd").press("m" + LEFT + DOWN + ENTER).at_rest()
    assert (saved().letters, game.state.level) == ("DDAA", 1)
    assert game.sees("Fight the Slime").press(ENTER).at_rest().state.position.hero.gold == 3


def test_enter_on_loot_picks_it_up_and_on_a_floor_out_of_reach_does_nothing(play):
    game = play(*LADDER).press("m" + RIGHT + RIGHT).sees("You cannot walk to floor 3").press(ENTER)
    assert not saved_runs()
    assert game.press(LEFT + DOWN + ENTER).at_rest().state.position.hero.attack == 9


def test_the_map_of_another_floor_travels_too(play):
    game = play(*LADDER).press(">").sees("Floor 2 of 3", "Enter walks to floor 2")
    assert ":)" not in game.text
    assert game.press(ENTER).at_rest().state.level == 2


def test_in_a_trial_all_floors_are_those_still_to_come_and_enter_never_climbs(launch):
    game = tap(launch("play", write("q", quest_text("2P@", "P@", "P1@"))), "d").press("m")
    assert ("Cave bat" in game.text, "Slime" in game.text) == (False, True)
    assert game.press(RIGHT + ENTER).press(LEFT + DOWN + ENTER).at_rest().state.level == 2


@pytest.mark.parametrize("seed", range(0, 40, 20))
def test_no_journey_passes_a_gate_or_buys(launch, seed):
    journeys = 0
    for each in range(seed, seed + 20):
        dice = random.Random(each)
        game = launch("play", write("castle.txt", format_tower(random_small_castle(each, size=2))))
        scene = game.app.scenes[-1]
        for _ in range(6):
            if game.app.scenes[-1] is not scene or scene.session.state.finished:
                break
            before = len([change for change in scene.session.changes if change.milestone.follows_a_choice])
            game.press("m" + DOWN * dice.randint(0, 6) + ENTER).at_rest()
            assert len([change for change in scene.session.changes if change.milestone.follows_a_choice]) == before
            assert scene.session.state.status is not Status.WON
            journeys += game.app.scenes[-1] is scene
            game.press(ENTER if game.app.scenes[-1] is scene and scene.walker.offer else "").at_rest()
            game.press(ESC if len(game.app.scenes) > 1 else "")
        game.app.quit()
    assert journeys > 20


def test_the_book_has_every_floor_and_the_gold(play):
    told = words(play(*LADDER).press("x"))
    assert "Slime x3 1-2 8 5 1 3 3 " in told
    assert "Ogre x2 1-3 20 9 2 0 35 " in told


def test_the_book_keeps_apart_the_floors_where_a_banner_stands(launch):
    text = "monster C = Captain 9 1 0 banner\n" + castle_text("1P@", "<1C@")
    told = words(launch("play", write("castle.txt", text)).press("x"))
    assert ("Slime 1 8 5 1 3 3 " in told, "Slime 2 8 5 1 3 6 " in told) == (True, True)


@pytest.mark.parametrize("size", [(80, 24), (170, 48)])
def test_beside_a_shop_the_panel_has_the_fights_that_a_purchase_makes_cheaper(play, size):
    game = play(("a P h", "##@##"), "<1K@", size=size)
    assert "35 » 28" not in game.text
    told = words(tap(game, "a"))
    assert ("Smith $5" in told, "Ogre 35 » 28" in told, "Slime" in told) == (True, True, False)
    assert "Healer $5" in words(tap(game, "dd"))


def test_the_shops_are_set_side_by_side(launch):
    text = "shop t = Armourer: defence 3, cost 7\nmonster 3 = Golem 4 5 7\n" + castle_text(("atPh", "##@#"), "<1K3@")
    told = words(launch("play", write("castle.txt", text)).press("$"))
    assert "Armourer Smith now +3 defence +2 attack" in told or "Smith Armourer now +2 attack +3 defence" in told
    assert {"saves 15", "saves 7", "then 9"} <= {
        " ".join(pair) for pair in zip(told.split(), told.split()[1:], strict=False)
    }
    assert "Healer, floor 1: +12 health for $5" in told


@pytest.mark.parametrize(("between", "floors"), [("<@", "1, 3"), ("<@h", "1-3")])
def test_a_shop_on_two_floors_is_not_said_to_be_on_those_between(play, between, floors):
    play("hP@", between, "<@h").press("$").sees(f"Healer, floor {floors}:")


def test_only_a_floor_that_is_new_is_announced_over_the_map(launch):
    game = launch("play", write("two.txt", castle_text("P@", "<1@"))).sees("Can still win")
    assert game.press("d").text.count("Floor 2") == 2
    assert game.at_rest().press("t").text.count("Floor 1") == 1
    assert game.at_rest().press("t").text.count("Floor 2") == 1


def test_the_book_says_why_a_monster_has_two_entries(launch):
    text = castle_text("P1@", "<1F@", **{"monster F": "Captain 8 5 1 banner"})
    assert launch("play", write("two.txt", text)).press("x").sees("All floors").text.count("+banner") == 1
