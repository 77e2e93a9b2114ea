import pytest

from mota.api import Problem, Run, Status, load_tower, read_frame, start
from mota.plain.protocol import PROMPT, frame, preamble
from mota.storage.answers import AnswerSheet
from tests.support.fixtures import CLIMB, KEEP, demo, quest, rich_quest, tower, write

BOMBER = rich_quest("zP1R@", "xPy@", bombs=1, keyring=2)


def frame_of(state):
    return frame(state, AnswerSheet(state.tower, None))


@pytest.mark.parametrize(
    "run",
    [
        lambda: CLIMB,
        lambda: demo(tower("PrggbbbR@", floors=2)),
        lambda: demo(quest(")1P?R!G2@", "P[1@")),
        lambda: Run(BOMBER, 1, "ADBDDDDD"),
        lambda: demo(load_tower(KEEP)),
    ],
    ids=["classic", "keys of each colour", "format 2", "a bomb and relics", "every rule"],
)
def test_the_frames_of_a_run_read_back_as_their_positions(run):
    run = run()
    states = [after for _, after, _ in run.replayed()]
    # The floors of the classic tower are all alike, so a sample does for the later ones.
    for state in states[:500] + states[::-50] if run is CLIMB else states:
        assert read_frame(frame_of(state), run.tower) == (state.level, state.position)
    assert run is CLIMB or states[-1].status is Status.WON


def test_what_plain_mode_prints_is_read_at_its_last_frame(mota):
    played = mota("plain", "--tower", write("t", preamble(BOMBER).removesuffix("Begin\n")), stdin="1\nB\n")
    assert read_frame(played.stdout, BOMBER) == (1, start(BOMBER, 1).position.lit())


@pytest.mark.parametrize(
    "resaved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", " \n\n"),
        lambda text: text.partition("\n" + PROMPT)[0],
        lambda text: preamble(BOMBER) + text,
    ],
)
def test_line_ends_and_what_lies_around_a_frame_do_not_matter(resaved):
    first = start(BOMBER, 1)
    assert read_frame(resaved(frame_of(first)), BOMBER) == (1, first.position)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Level: 1", "", "not a frame"),
        ("Level: 1", "Level: 2", "does not show level 2"),
        ("zP1", "z 1", "no map with a P"),
        ("zP1", "zPP", "does not show level 1"),
        ("zP1", "zP2", "does not show level 1"),
        ("zP1", "zP", "does not show level 1"),
        ("You keep", "", "lacks the line 'You keep N red keys"),
        ("You have", "", "lacks the line 'You have N health"),
        ("Powers", "", "lacks the line 'Powers: ward N"),
    ],
)
def test_a_damaged_frame_is_refused(old, new, message):
    with pytest.raises(Problem, match=message):
        read_frame(frame_of(start(BOMBER, 1)).replace(old, new), BOMBER)


@pytest.mark.parametrize("level", [0, 3])
def test_a_level_that_the_tower_lacks_is_refused_even_if_its_maps_are_all_alike(level):
    played = tower("P@", floors=2)
    with pytest.raises(Problem, match=f"does not show level {level}"):
        read_frame(frame_of(start(played, 1)).replace("Level: 1", f"Level: {level}"), played)


@pytest.mark.parametrize("arguments", [(BOMBER, "Level: 1"), (b"Level: 1", BOMBER), (["Level: 1"], BOMBER)])
def test_other_arguments_are_refused(arguments):
    with pytest.raises(Problem, match="takes the text of a frame"):
        read_frame(*arguments)
