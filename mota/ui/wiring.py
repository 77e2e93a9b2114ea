"""The app with its scenes wired up. Each is imported when first visited, so that the first frame comes soon."""

from pathlib import Path
from typing import TYPE_CHECKING

from mota.coach.solver import Solver
from mota.engine.position import Cell
from mota.engine.tower import Tower, TowerWithoutLuck
from mota.generator.castles.recipes import CastleRecipe
from mota.generator.quests.recipes import Recipe
from mota.language import _
from mota.play.past_runs import PastRun
from mota.play.session import Session
from mota.ui.builder import Builder
from mota.ui.kit.app import App, Screen
from mota.ui.kit.dialogs import Waiting
from mota.ui.kit.scene import Scene

if TYPE_CHECKING:
    from mota.ui.tower.adviser import Adviser


def _has_the_screens_of_a_castle(tower: Tower) -> bool:
    return isinstance(tower, TowerWithoutLuck)


class WiredApp(App):
    def __init__(self, screen: Screen, out: Path) -> None:
        super().__init__(screen, out)
        self.builder = Builder()

    def quit(self) -> None:
        super().quit()
        self.builder.rest()

    def title(self) -> Scene:
        from mota.ui.menus.title import Title

        return Title(self)

    def general_help(self) -> Scene:
        """About the kind of tower that is being played, if one is."""
        from mota.ui.tower.help import KEY_PAGE, TowerHelp
        from mota.ui.tower.run_scene import RunScene

        runs = [scene for scene in self.scenes if isinstance(scene, RunScene)]
        return TowerHelp(self, runs[-1].help_page if runs else KEY_PAGE)

    def play(self, session: Session) -> Scene:
        """A run that is over opens on its ending."""
        self.builder.rest()
        if session.state.finished:
            return self.ending(session)
        if _has_the_screens_of_a_castle(session.tower):
            from mota.ui.castle.play import CastlePlay

            return CastlePlay(self, session)
        from mota.ui.tower.play import Play

        return Play(self, session)

    def demo(self, session: Session, goal: str = "moves") -> Scene:
        from mota.ui.tower.demo import Demo

        self.builder.rest()
        return Demo(self, session, goal, self._film_adviser(session.solver))

    def ending(self, session: Session) -> Scene:
        if _has_the_screens_of_a_castle(session.tower):
            from mota.ui.castle.ending import CastleEnding

            return CastleEnding(self, session)
        from mota.ui.tower.ending import Ending, QuestEnding

        return (QuestEnding if session.tower.has_one_life else Ending)(self, session)

    def review(self, past_run: PastRun) -> Scene:
        from mota.ui.castle.review import open_castle_review
        from mota.ui.tower.review import open_review

        return (open_castle_review if _has_the_screens_of_a_castle(past_run.run.tower) else open_review)(self, past_run)

    def _film_adviser(self, solver: Solver) -> "Adviser":
        from mota.ui.castle.adviser import OutlookAdviser
        from mota.ui.tower.adviser import OddsAdviser

        if _has_the_screens_of_a_castle(solver.tower):
            return OutlookAdviser(self, solver)
        return OddsAdviser(self, solver, may_lag=True)

    def replay(self, past_run: PastRun, moment: int | None = None, better: Cell | None = None) -> Scene:
        from mota.ui.tower.replay import open_replay

        return open_replay(self, past_run, moment, better, self._film_adviser(past_run.solver))

    def new_quest(self, difficulty: str | None = None) -> Scene:
        from mota.ui.menus.new_runs import choose_quest

        return choose_quest(self, difficulty)

    def quest(self, recipe: Recipe, key_seed: int | None) -> Scene:
        """The keys follow the tower's seed unless they have their own."""
        from mota.ui.menus.quest_start import QuestStart

        return QuestStart(self, recipe, int(recipe.source) if key_seed is None else key_seed)

    def daily(self, day: str | None = None) -> Scene:
        from mota.ui.menus.new_runs import open_daily

        return open_daily(self, day)

    def lessons(self) -> Scene:
        from mota.ui.menus.submenus import Lessons

        return Lessons(self)

    def mini_games(self) -> Scene:
        from mota.ui.menus.submenus import MiniGames

        return MiniGames(self)

    def more(self) -> Scene:
        from mota.ui.menus.submenus import More

        return More(self)

    def castles(self) -> Scene:
        from mota.ui.menus.castles import open_castles

        return open_castles(self)

    def castle(self, recipe: CastleRecipe) -> Scene:
        from mota.ui.menus.castles import CastleStart

        return CastleStart(self, recipe)

    def trials(self) -> Scene:
        from mota.ui.menus.castles import open_trials

        return open_trials(self)

    def mini_game(self, name: str, seed: int | None = None) -> Scene:
        from mota.ui.bonus.campaign import campaign_for
        from mota.ui.bonus.games import GAMES

        self.builder.rest()
        campaign = campaign_for(name, seed)
        return Waiting(self, _("Setting up"), GAMES[name].screens, lambda screens: screens.game(self, campaign))
