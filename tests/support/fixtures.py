"""Little towers and known runs."""

import json
import os
from itertools import takewhile
from pathlib import Path

from hypothesis import strategies as st

from mota.bonus.eggs.rules import Roster, victories
from mota.coach.autopilot import Autopilot
from mota.coach.solvers import solver_for
from mota.engine.fights import Trait
from mota.engine.legend import Legend
from mota.engine.numbers import Stats
from mota.engine.routes import WORTH_A_WALK, in_reach
from mota.engine.rules import Status, start, step
from mota.engine.tiles import Monster, Outcome
from mota.engine.tower import Tower
from mota.formats.runs import Run, format_run, load_run
from mota.formats.towers import parse_tower
from mota.generator.quests.heroes import HEROES
from mota.generator.quests.themes import THEMES
from mota.storage.folders import runs_folder
from mota.storage.saves import save_files

ROOT = Path(__file__).parents[2]
VECTORS, SAMPLES = ROOT / "tests" / "vectors", ROOT / "tests" / "samples"

CLIMB = load_run(VECTORS / "climb.in")
TO_LEVEL_2 = CLIMB.letters[:260]

# The green door under the red key is a trap: it takes the only green key, which the stairs need.
FORK = "##########\n#PrgRbBG@#\n##G#######\n## #######\n##########\n"
HALLWAY = "#####\n#P @#\n#####\n"
ONE_FLOOR = "floors = 1\n" + HALLWAY
HOPELESS = "######\n#PrG@#\n######\n"


def vectors(name):
    return [json.loads(line) for line in (VECTORS / name).read_text().splitlines()]


def walled(*rows):
    edge = "#" * (len(rows[0]) + 2)
    return (edge, *(f"#{row}#" for row in rows), edge)


def tower(*rows, floors=1, weights=(1, 1, 1)):
    return Tower((walled(*rows),), floors, weights)


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes((format_run(content) if isinstance(content, Run) else content).encode())
    return path


def hostile_hall():
    """27 vaults off one corridor, and keys for many of them: far too many orders to weigh."""
    return walled("P" + "?" * 20 + " " * 34 + "RG@", "R#G#B#" * 9 + "####", "?#" * 27 + "####")


@st.composite
def small_towers(draw):
    height, width = draw(st.integers(2, 4)), draw(st.integers(3, 5))
    tiles = draw(st.lists(st.sampled_from("???rgbRGBRGB  ##"), min_size=height * width, max_size=height * width))
    tiles[:2], tiles[-2:] = "P?", [draw(st.sampled_from("RGB")), "@"]
    rows = ["".join(tiles[row * width : (row + 1) * width]) for row in range(height)]
    return tower(*rows, floors=3, weights=draw(st.sampled_from([(1, 1, 1), (1, 2, 3), (5, 0, 2)])))


@st.composite
def scattered_towers(draw):
    """The start and the stairs lie anywhere, so there are dead ends and keys behind the player."""
    height, width = draw(st.sampled_from([(1, 10), (2, 5), (3, 4)]))
    count = height * width - 2
    tiles = draw(
        st.permutations(["P", "@", *draw(st.lists(st.sampled_from("??rrgbRRGB  #"), min_size=count, max_size=count))])
    )
    return tower(*("".join(tiles[row * width : (row + 1) * width]) for row in range(height)), floors=3)


FIRST_BLOOD = """name = First blood
health = 30
attack = 10
defence = 4
force = 12
monster 1 = Slime 14 7 3
monster 2 = Cave bat 12 8 4 swift
item ! = Potion 15 0 0
item ) = Sword 0 1 0
###########
#)1P?R!G2@#
###########
"""


def quest_text(*maps, health=30, force=12):
    """With the cast of FIRST_BLOOD: at first a slime costs 3 and a bat 8. A map is a row, or a tuple of rows."""
    cast = FIRST_BLOOD[FIRST_BLOOD.index("monster 1") : FIRST_BLOOD.index("###")]
    cast += "monster 3 = Golem 9 9 10\nmonster 4 = Imp 9 5 2 magic double\nitem [ = Shield 0 0 2\n"
    hero = f"health = {health}\nattack = 10\ndefence = 4\n" + ("" if force is None else f"force = {force}\n")
    drawn = ("\n".join(walled(*((rows,) if isinstance(rows, str) else rows))) for rows in maps)
    return hero + cast + "\n---\n".join(drawn) + "\n"


def with_luck(text):
    """Walls a random key in beside the first map. It changes no odds, but the tower is then played as a quest."""
    lines = text.split("\n")
    first = next(at for at, line in enumerate(lines) if line.startswith("###"))
    for at in takewhile(lambda at: lines[at].startswith("#"), range(first, len(lines))):
        lines[at] += "?#" if at == first + 1 else "##"
    return "\n".join(lines)


def lucky_quest(*maps, **hero):
    return parse_tower(with_luck(quest_text(*maps, **hero)))


def themed(the_quest, hero="knight", theme="crypt"):
    """With the marks by which the game knows a generated quest: a hero's numbers, and a theme's guardian."""
    guardian = Monster("K", THEMES[theme].guardian.name, Stats(1), frozenset([Trait.BOSS]))
    legend = the_quest.legend
    return the_quest._replace(
        hero=HEROES[hero].build._replace(health=the_quest.hero.health),
        legend=Legend([*legend.monsters, *legend.items, guardian], legend.force),
        has_bombs=bool(HEROES[hero].build.bombs),
    )


def quest(*maps, **hero):
    return parse_tower(quest_text(*maps, **hero))


NEWER_CAST = """monster C = Captain 12 8 4 banner
monster S = Statue 4 9 5 sturdy
monster K = Dragon 14 9 3 boss
item + = Bomb: bombs 1
relic x = Crowbar: pry 7
relic y = Blood blade: attack 7, price 10
relic z = Amulet: ward 2
relic k = Key ring: keyring 2
relic m = Bedroll: rest 5
"""
KEEP = ROOT / "docs" / "keep.txt"


def rich_text(*maps, health=30, force=12, **powers):
    """With the newer cast too: alone, a captain costs 4, a statue 15 and a dragon 5."""
    settings = "".join(f"{power} = {amount}\n" for power, amount in powers.items())
    return settings + NEWER_CAST + quest_text(*maps, health=health, force=force)


def rich_quest(*maps, **settings):
    return parse_tower(rich_text(*maps, **settings))


@st.composite
def small_quests(draw):
    """As text, which the reference solver reads too."""

    def floor():
        tiles = draw(st.lists(st.sampled_from("???rgRGBRGB11234!)[ #"), min_size=10, max_size=10))
        tiles.insert(draw(st.integers(5, 10)), "@")
        tiles.insert(draw(st.integers(0, 3)), "P")
        width = draw(st.sampled_from([4, 6]))
        return tuple("".join(tiles[at : at + width]) for at in range(0, 12, width))

    maps = [floor() for _ in range(draw(st.integers(1, 2)))]
    return quest_text(*maps, health=draw(st.integers(1, 25)), force=draw(st.sampled_from([None, 5, 12])))


def demo(tower, seed=1):
    state, pilot, letters = start(tower, seed), Autopilot(solver_for(tower)), ""
    while not state.finished:
        letters += pilot.next_move(state.situation)
        state, event = step(state, letters[-1])
        assert event.outcome not in (Outcome.HIT_WALL, Outcome.LOCKED_OUT, Outcome.OUTMATCHED)
    return Run(tower, seed, letters)


def final_health(run):
    state = run.last_state()
    return state.position.hero.health if state.status is Status.WON else 0


def destinations(position):
    return in_reach(position, WORTH_A_WALK)


def saved_runs():
    return [runs_folder() / file.name for file in save_files()]


def winners(battles):
    return victories(Roster.of(battles)).tolist()


def is_running(pid):
    try:
        os.kill(int(pid), 0)
    except ProcessLookupError:
        return False
    return True
