"""The castles that come with the game, which are ordinary tower files, and the castle of the week."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from mota.coach.playthrough import steps_made
from mota.engine.tower import Tower
from mota.formats.towers import mapped_sections, parse_tower
from mota.generator.castles.recipes import monday_of, week_of
from mota.language import _
from mota.play import daily
from mota.play.finishes import Standing, standings
from mota.play.medals import Par
from mota.play.origins import Origin
from mota.play.session import Session, new_session
from mota.play.summaries import Summary, rules_id

FOLDER = Path(__file__).parents[1] / "towers" / "castles"


class Story(NamedTuple):
    id: str  # the name of its file
    tower: Tower
    floor_ideas: list[str]  # the comment above each map


@cache
def stories() -> list[Story]:
    """The smallest first."""
    return sorted(map(_story_in, FOLDER.glob("*.txt")), key=lambda story: story.tower.floors)


def _story_in(path: Path) -> Story:
    text = path.read_text("utf-8")
    ideas = [section[span.start - 1].text.strip("/ ") for section, span in mapped_sections(text) if span]
    return Story(path.stem, parse_tower(text), ideas)


def floor_ideas(tower: Tower, origin: Origin) -> list[str]:
    """Empty unless the tower is a castle that comes with the game, as that is today."""
    own = stories() if origin.mode == "story" else []
    return next((story.floor_ideas for story in own if story.tower.maps == tower.maps), [])


def story_after(origin: Origin) -> Story | None:
    return next((later for earlier, later in pairwise(stories()) if origin[:2] == ("story", earlier.id)), None)


def story_session(story: Story, out: Path) -> Session:
    return new_session(story.tower, 0, out, Origin("story", story.id).notes())


def story_standings(saves: Sequence[Summary]) -> list[tuple[Story, Standing]]:
    """Until a castle has been won, its par is the finish of the route in its file."""
    own = standings(saves)
    return [
        (story, own.get(rules_id(story.tower)) or Standing(_(story.tower.name), 0, _par_in_the_file(story.tower)))
        for story in stories()
    ]


@cache
def _par_in_the_file(tower: Tower) -> Par:
    _last_step, end = steps_made(tower, tower.route)[-1]
    return Par(end.position.hero.health, is_proved=False)


def this_week() -> str:
    """By the player's own clock."""
    return week_of(date.fromisoformat(daily.today()))


def weeks_later(week: str, count: int) -> str:
    return week_of(monday_of(week) + timedelta(weeks=count))


def weekly_standing(saves: Sequence[Summary], week: str) -> Standing | None:
    """None until that week's castle has been won."""
    return next(iter(standings([save for save in saves if save.origin[:2] == ("week", week)]).values()), None)


def likely_size(saves: Sequence[Summary]) -> str:
    """That of the last generated castle. The latest save comes first."""
    return next((save.difficulty for save in saves if save.mode == "castle"), "small")
