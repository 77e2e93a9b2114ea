"""The app with its scenes wired up. Each is imported when first visited, so that the first frame comes soon."""

from mota.engine.position import Cell
from mota.play.hindsight import Hindsight
from mota.play.session import Session
from mota.ui.kit.app import App
from mota.ui.kit.scene import Scene


class WiredApp(App):
    def title(self) -> Scene:
        from mota.ui.menus.title import Title

        return Title(self)

    def general_help(self) -> Scene:
        from mota.ui.tower.help import KEY_PAGE, TowerHelp

        return TowerHelp(self, KEY_PAGE)

    def play(self, session: Session) -> Scene:
        """Or the ending, if the run is over."""
        from mota.ui.tower.play import Play

        return self.ending(session) if session.state.finished else Play(self, session)

    def demo(self, session: Session, goal: str = "moves") -> Scene:
        from mota.ui.tower.demo import Demo

        return Demo(self, session, goal)

    def ending(self, session: Session) -> Scene:
        from mota.ui.tower.ending import Ending

        return Ending(self, session)

    def review(self, hindsight: Hindsight) -> Scene:
        from mota.ui.tower.review import open_review

        return open_review(self, hindsight)

    def replay(self, hindsight: Hindsight, moment: int | None = None, better: Cell | None = None) -> Scene:
        from mota.ui.tower.replay import open_replay

        return open_replay(self, hindsight, moment, better)

    def new_quest(self, difficulty: str, seed: int | None = None, key_seed: int | None = None) -> Scene:
        from mota.ui.menus.new_runs import open_quest

        return open_quest(self, difficulty, seed, key_seed)

    def daily(self, day: str | None = None) -> Scene:
        from mota.ui.menus.new_runs import open_daily

        return open_daily(self, day)

    def mini_game(self, name: str, seed: int | None = None) -> Scene:
        from mota.ui.bonus.opening import open_game

        return open_game(self, name, seed)
