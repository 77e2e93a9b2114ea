"""Opens a mini-game without making the screen wait for NumPy."""

from mota.bonus.score import Score
from mota.language import _
from mota.play.session import seed_or_random
from mota.ui.bonus.campaign import Campaign, kept_campaign
from mota.ui.bonus.games import GAMES
from mota.ui.kit.notices import Waiting
from mota.ui.kit.scene import Host, Scene


def open_game(app: Host, name: str, seed: int | None) -> Scene:
    """Without a seed it carries on from the puzzle reached."""
    kept = kept_campaign(name) if seed is None else None
    campaign = kept or Campaign(name, seed_or_random(seed), Score(), is_kept=seed is None)
    load = GAMES[name].screens
    return Waiting(app, _("Setting up"), load, lambda screens: screens.game(app, campaign))
