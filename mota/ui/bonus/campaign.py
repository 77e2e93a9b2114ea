"""How far the player has got in a mini-game, and their bests. Both are kept among the achievements."""

from typing import NamedTuple

from mota.play.session import seed_or_random
from mota.storage.achievements import Achievements, load_achievements, update_achievements

POINTS_PER_ROUND = 100
LEAST_STAKE = 10


class Score(NamedTuple):
    """A round is worth 100 times its number, halved by each failed try, and nothing once its solution was seen."""

    round: int = 1
    total: int = 0
    at_stake: int = POINTS_PER_ROUND

    def failed(self) -> "Score":
        return self._replace(at_stake=min(self.at_stake, max(LEAST_STAKE, self.at_stake // 2)))

    def given_away(self) -> "Score":
        return self._replace(at_stake=0)

    def won(self) -> "Score":
        """At the start of the next round."""
        return Score(self.round + 1, self.total + self.at_stake, POINTS_PER_ROUND * (self.round + 1))


class Campaign(NamedTuple):
    """One seed's puzzles, played in order."""

    game: str
    seed: int
    score: Score
    is_kept: bool  # false on a seed that the player gave, which leaves their progress alone


class Bests(NamedTuple):
    puzzle: int  # the furthest solved for points
    score: int


def campaign_for(name: str, seed: int | None) -> Campaign:
    """Without a seed it carries on from the puzzle reached."""
    kept = _campaign_in(load_achievements(), name) if seed is None else None
    return kept or Campaign(name, seed_or_random(seed), Score(), is_kept=seed is None)


def bests_of(game: str) -> Bests:
    return _bests_in(load_achievements(), game)


def keep(campaign: Campaign, solved: int = 0, starts_over: bool = False) -> None:
    """`solved` is the number of a puzzle that has just earned points. A window that is further on keeps its place."""
    game = campaign.game

    def change(entries: Achievements) -> Achievements:
        old = _bests_in(entries, game)
        new = Bests(max(old.puzzle, solved), max(old.score, campaign.score.total))
        figures = {f"best {field}": figure for field, figure in new._asdict().items()}
        if campaign.is_kept and (starts_over or _follows(campaign, _campaign_in(entries, game))):
            figures |= {"seed": campaign.seed, **campaign.score._asdict()}
        return {f"{game} {name}": figure for name, figure in figures.items()}

    if campaign.is_kept or solved:
        update_achievements(change)


def _follows(campaign: Campaign, stored: Campaign | None) -> bool:
    """Whether it comes later in play than the stored one."""
    if not stored:
        return True
    if campaign.score.round != stored.score.round:
        return campaign.score.round > stored.score.round
    is_the_same_puzzle = (campaign.seed, campaign.score.total) == (stored.seed, stored.score.total)
    return is_the_same_puzzle and campaign.score.at_stake < stored.score.at_stake


def _campaign_in(entries: Achievements, game: str) -> Campaign | None:
    try:
        score = Score(*(entries[f"{game} {field}"] for field in Score._fields))
        return Campaign(game, entries[f"{game} seed"], score, is_kept=True) if score.round else None
    except KeyError:
        return None


def _bests_in(entries: Achievements, game: str) -> Bests:
    return Bests(*(entries.get(f"{game} best {field}", 0) for field in Bests._fields))
