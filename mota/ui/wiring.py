"""The app with its scenes wired up. Each is imported when first visited, so that the first frame comes soon."""

from pathlib import Path

from mota.engine.position import Cell
from mota.generator.quests.recipes import Recipe
from mota.play.hindsight import Hindsight
from mota.play.session import Session
from mota.ui.kit.app import App, Screen
from mota.ui.kit.scene import Scene
from mota.ui.workshop import Workshop


class WiredApp(App):
    def __init__(self, screen: Screen, out: Path) -> None:
        super().__init__(screen, out)
        self.workshop = Workshop()

    def quit(self) -> None:
        super().quit()
        self.workshop.rest()

    def title(self) -> Scene:
        from mota.ui.menus.title import Title

        return Title(self)

    def general_help(self) -> Scene:
        from mota.ui.tower.help import KEY_PAGE, TowerHelp

        return TowerHelp(self, KEY_PAGE)

    def play(self, session: Session) -> Scene:
        """A run that is over opens on its ending."""
        from mota.ui.tower.play import Play

        self.workshop.rest()
        return self.ending(session) if session.state.finished else Play(self, session)

    def demo(self, session: Session, goal: str = "moves") -> Scene:
        from mota.ui.tower.demo import Demo

        self.workshop.rest()
        return Demo(self, session, goal)

    def ending(self, session: Session) -> Scene:
        from mota.ui.tower.ending import open_ending

        return open_ending(self, session)

    def review(self, hindsight: Hindsight) -> Scene:
        from mota.ui.tower.review import open_review

        return open_review(self, hindsight)

    def replay(self, hindsight: Hindsight, moment: int | None = None, better: Cell | None = None) -> Scene:
        from mota.ui.tower.replay import open_replay

        return open_replay(self, hindsight, moment, better)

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

    def trials(self) -> Scene:
        from mota.ui.menus.trials import open_trials

        return open_trials(self)

    def mini_game(self, name: str, seed: int | None = None) -> Scene:
        from mota.ui.bonus.opening import open_game

        self.workshop.rest()
        return open_game(self, name, seed)
