"""All that a player knows of a game, and the three kinds of tower."""

import pickle
import re

from mota.engine.routes import Choice
from mota.engine.rules import arrived, start, step
from mota.engine.situation import Situation, at_the_entrance
from mota.engine.tower import Quest, Tower, TowerWithoutLuck
from mota.formats.runs import Run
from tests.support.fixtures import ROOT, quest, rich_quest, tower, walled


def test_it_holds_every_floor_as_it_is_now_and_no_seed():
    seen = [Run(quest("1P!@", "P1@", "P2@"), seed, "DDD").last_state().situation for seed in (1, 2)]
    assert seen[0] == seen[1]
    assert [seen[0].floor(level).rows for level in (1, 2, 3)] == [walled("1  @"), walled("  @"), walled(" 2@")]
    assert seen[0].floor(3).hero.health == 30 + 15 - 3


def test_where_the_hero_stands_is_not_how_far_the_run_has_got():
    on_top = Run(quest("!P@", "P@", "P @"), 1, "DD").last_state().situation
    back_down = Situation(on_top.tower, 1, on_top.floor(1), (*on_top.floors_left, on_top.position.rows))
    states = [arrived(each, 1) for each in (on_top, back_down)]
    assert [(each.level, each.highest_level) for each in states] == [(3, 3), (1, 3)]
    assert (back_down.upstairs().level, back_down.upstairs().floors_left) == (2, back_down.floors_left)


def test_a_choice_leads_where_the_moves_do():
    state = start(rich_quest("P1@", "P@", rest=4, keyring=1), 1)
    situation = state.situation
    for cell in (1, 2), (1, 3):
        state, situation = step(state, "D")[0], situation.after(Choice(cell))
    assert (situation, situation.is_won) == (state.situation.before_keyring(), False)
    assert situation.after(Choice((1, 2))).is_won


def test_a_game_that_begins_higher_up_has_its_lower_floors_untouched():
    above = at_the_entrance(tower("rP@", floors=5), level=3).upstairs()
    assert (above.floors_left, arrived(above, 1).highest_level) == ((walled("r @"),) * 3, 4)


def test_the_kind_follows_from_what_the_tower_holds():
    lucky = quest("P1@", "P?R@")
    kinds = (
        lucky,
        lucky._replace(floors=1),
        lucky._replace(weights=(1, 0, 0)),
        lucky._replace(floors=1)._replace(floors=2),
    )
    assert [*map(type, kinds), type(tower("Pr@"))] == [Quest, TowerWithoutLuck, TowerWithoutLuck, Quest, Tower]
    assert [type(pickle.loads(pickle.dumps(each))) for each in kinds] == list(map(type, kinds))


def test_the_kind_of_tower_is_seldom_asked_for():
    """Each kind answers for itself, as a subclass or as a row of a table."""
    kind = r"(Quest|TowerWithoutLuck|QuestSolver|HealthSolver|KeySolver|HealthScorecard)\b"
    names = r"is_(a_)?(quest|castle|trial)|played_for|(?<!_)has_luck|without_luck"
    flag = re.compile(rf"{names}|isinstance\(.*, {kind}|type\(.*\) (is|==|in) \(?(Tower\b|{kind})")
    lines = [line for path in (ROOT / "mota").rglob("*.py") for line in path.read_text("utf-8").split("\n")]
    asking = [line.strip() for line in lines if flag.search(line)]
    assert 0 < len(asking) <= 15, asking
