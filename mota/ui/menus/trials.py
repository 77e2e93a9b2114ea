"""The list of trials, with the player's best finish in each."""

from functools import partial

from mota.language import _
from mota.play.finishes import Standing
from mota.play.summaries import readable_saves
from mota.play.trials import Trial, trial_session, trial_standings
from mota.ui.game import Game
from mota.ui.kit.dialogs import Item, Menu, Waiting
from mota.ui.kit.frame import Frame
from mota.ui.kit.jobs import ignore
from mota.ui.kit.scene import Scene


def _standings() -> list[tuple[Trial, Standing]]:
    return trial_standings(readable_saves())


def open_trials(app: Game) -> Scene:
    return Waiting(app, _("Solving the trials"), _standings, partial(Trials, app))


class Trials(Menu):
    app: Game
    top = 8
    left = 12
    room = 56

    def __init__(self, app: Game, found: list[tuple[Trial, Standing]]) -> None:
        super().__init__(app)
        self._standings = found
        self.list.index = next((index for index, (_trial, each) in enumerate(found) if not each.health), 0)

    def uncovered(self) -> None:
        self.stop()
        self.work(_standings, partial(setattr, self, "_standings"), ignore)

    def title(self) -> str:
        return _("Trials")

    def items(self) -> list[Item]:
        return [
            Item(f"{number}  {each.title}", _(trial.tower.description), partial(self._begin, trial), _score(each))
            for number, (trial, each) in enumerate(self._standings, 1)
        ]

    def draw(self, frame: Frame) -> None:
        text = _(
            "Hard quests without luck. Reach the top with as much health as you can. Only a win without help counts."
        )
        frame.paragraph(3, self.left + 2, self.room - 2, text)
        frame.right(self.top - 1, self.left + self.room - 1, _("Your best / par"), "dim")
        super().draw(frame)

    def _begin(self, trial: Trial) -> None:
        self.app.go(self.app.play(trial_session(trial, self.app.out)))


def _score(standing: Standing) -> str:
    health, par, medal = standing.figures()
    return f"{medal if standing.medal else ''}  {health} / {par}"
