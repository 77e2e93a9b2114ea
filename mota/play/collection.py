"""What there is to work toward: heroes to unlock, and a win for each hero in each theme. The saves tell it all."""

from collections import Counter
from collections.abc import Sequence

from mota.dice import Dice
from mota.generator.difficulty import DIFFICULTIES
from mota.generator.quests.heroes import FIRST_HERO, HEROES
from mota.generator.quests.recipes import Recipe, recipe_for
from mota.generator.quests.themes import THEMES
from mota.language import _
from mota.play.daily import with_one_run_a_day
from mota.play.medals import Medal
from mota.play.summaries import Summary

PAIRS = len(HEROES) * len(THEMES)

Wins = dict[str, Medal | None]  # the best medal on each difficulty that was won, the hardest last
Collection = dict[tuple[str, str], Wins]  # by hero and theme


def _quests(saves: Sequence[Summary]) -> list[Summary]:
    """The saves of generated quests, the oldest first."""
    return sorted((save for save in saves if save.mode in ("quest", "daily")), key=lambda save: save.modified)


def _unlocking_wins(saves: Sequence[Summary]) -> dict[str, Summary]:
    """The win that unlocked each hero. A tower counts once, with assistance or without."""
    first_wins: dict[str, Summary] = {}
    for save in _quests(saves):
        if save.won:
            first_wins.setdefault(save.tower_id, save)
    return dict(zip([*HEROES][1:], first_wins.values(), strict=False))


def open_heroes(saves: Sequence[Summary]) -> list[str]:
    return [FIRST_HERO, *_unlocking_wins(saves)]


def hero_unlocked_by(saves: Sequence[Summary], save_name: str) -> str | None:
    return next((hero for hero, save in _unlocking_wins(saves).items() if save.name == save_name), None)


def collection(saves: Sequence[Summary]) -> Collection:
    """Only unassisted wins count. A daily quest counts as one of normal difficulty."""
    wins = [save for save in _quests(with_one_run_a_day(saves)) if save.won and not save.helped_from]
    found: Collection = {}
    for save in sorted(wins, key=_merit):
        if save.hero and save.theme:
            medal = Medal[save.medal_name] if save.medal_name else None
            found.setdefault((save.hero, save.theme), {})[save.difficulty or "normal"] = medal
    return found


def _merit(save: Summary) -> tuple[int, int]:
    return [*DIFFICULTIES].index(save.difficulty or "normal"), ["", *Medal.__members__].index(save.medal_name)


def hardest(wins: Wins) -> str:
    return [*wins][-1]


def medals_text(won: Collection) -> str:
    """One for each hero, theme and difficulty."""
    counts = Counter(medal for wins in won.values() for medal in wins.values())
    told = (f"{medal.word} {counts[medal]}" for medal in reversed(Medal))
    return _("Medals: {counts}").format(counts=_(", ").join(told))


def likely_recipe(saves: Sequence[Summary], seed: int) -> Recipe:
    """The last difficulty and hero, unless a new hero is waiting, and the least played theme that is still to win."""
    quests = _quests(saves)
    chosen = [save for save in quests if save.mode == "quest"]
    difficulty = "normal" if quests else "easy"
    if chosen:
        difficulty = chosen[-1].difficulty
    if [save.won for save in chosen].count(True) == 1 and chosen[-1].won and difficulty == "easy":
        difficulty = "normal"  # once, because the odds on easy hardly move
    heroes = open_heroes(saves)
    played = [save.hero for save in chosen if save.hero in heroes]
    hero = played[-1] if heroes[-1] in played else heroes[-1]
    won = collection(saves)
    last_theme = quests[-1].theme if quests else ""
    times_played = Counter(save.theme for save in quests)
    themes = Dice("next theme", seed).shuffled(THEMES)
    theme = min(themes, key=lambda each: (each == last_theme, (hero, each) in won, times_played[each]))
    return recipe_for(seed, difficulty, hero, theme)


def collection_rows(won: Collection) -> list[list[str]]:
    """In English, with the headings first."""
    rows = [["", *(theme.title for theme in THEMES.values())]]
    for name, hero in HEROES.items():
        marks = (DIFFICULTIES[hardest(won[name, theme])] if (name, theme) in won else "-" for theme in THEMES)
        rows.append([hero.title, *marks])
    return rows
