from hashlib import sha256
from statistics import mean

import pytest

from mota.engine.position import fresh_position
from mota.engine.routes import routes
from mota.engine.tiles import Door, Ground, Key
from mota.engine.tower import Tower
from mota.formats.runs import Run
from mota.formats.towers import format_tower, parse_tower
from mota.generator.difficulty import BANDS
from mota.generator.keys.door_by_door import all_within_reach
from mota.generator.keys.floors import random_tower
from mota.play.travel import route_to_all_loot
from mota.solver.floor import Floor
from mota.solver.odds import Odds
from tests.support.fixtures import walled
from tests.support.reference import exact_chance


@pytest.mark.parametrize("difficulty", BANDS)
def test_floors_keep_their_promises(difficulty):
    tower, (low, high) = random_tower(7, 4, difficulty), BANDS[difficulty]
    assert parse_tower(format_tower(tower)) == tower
    assert len(set(tower.maps)) == tower.floors == 4
    for rows in tower.maps:
        position = fresh_position(rows)
        inside = set(position.cells((Ground, Key, Door)))
        assert (len(rows), len(rows[0])) == (13, 17)
        odds = Odds(rows, (1, 1, 1))
        assert low <= odds.chance(position) <= high
        for seed in range(20):
            first_choice = Run(Tower((rows,), 1), seed, route_to_all_loot(position)).last_state().position
            assert 0 < odds.chance(first_choice) <= 0.99
        assert inside <= dict(routes(position.player, inside)).keys()


def test_random_play_does_at_most_half_as_well_by_exact_count():
    for rows in random_tower(7, 2, "hard").maps:
        position = fresh_position(rows)
        assert exact_chance(position, (1, 1, 1), choose=mean) <= Odds(rows, (1, 1, 1)).chance(position) / 2


@pytest.mark.parametrize(("row", "expected"), [("P?R?G@", True), ("PrR?GB@", False), ("r#P@", False), ("@PrG ", False)])
def test_reach_takes_the_keys_into_account(row, expected):
    assert all_within_reach(Floor(fresh_position(walled(row)))) is expected


def test_a_seed_gives_the_same_tower_everywhere():
    """If this fails, players on different versions get other towers from a seed: say so in the changelog."""
    text = format_tower(random_tower(1, 4, "normal"))
    assert sha256(text.encode()).hexdigest()[:16] == "f27d74c324686622"
