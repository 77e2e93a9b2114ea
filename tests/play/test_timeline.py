import pytest

from mota.engine.tiles import Outcome
from mota.formats.runs import Run
from mota.play.past_runs import SNAPSHOT_EVERY, Timeline
from tests.support.fixtures import CLIMB, rich_quest, tower


@pytest.mark.parametrize("moves", [0, 1, SNAPSHOT_EVERY - 1, SNAPSHOT_EVERY, SNAPSHOT_EVERY + 1, 300])
def test_any_moment_is_the_run_cut_short(moves):
    timeline = Timeline(CLIMB._replace(letters=CLIMB.letters[:300]))
    moment = timeline.at(moves)
    assert moment.state == CLIMB._replace(letters=CLIMB.letters[:moves]).last_state()
    assert (moment.last_move[0].moves if moment.last_move else -1) == moves - 1


def test_where_floors_and_attempts_begin():
    timeline = Timeline(Run(tower("Pr@", floors=3), 1, "DRDDD"))
    assert (timeline.length, timeline.floor_starts, timeline.attempt_starts) == (5, [0, 4], [0, 2, 4])
    assert [len(timeline.at(moves).trail) for moves in range(6)] == [1, 2, 1, 2, 1, 2]
    assert Timeline(Run(tower("P@"), 1, "")).length == 0


def test_a_quests_trail_runs_through_its_floors_and_leaves_out_what_changed_nothing():
    trail = Timeline(Run(rich_quest("P 1@", "Pz@", bombs=1), 1, "WDBDDD")).at(6).trail
    assert [(each.situation.level, each.outcome) for each in trail] == [
        (1, None),
        (1, Outcome.BOMBED),
        (2, Outcome.CLIMBED),
        (2, Outcome.TOOK_RELIC),
    ]
