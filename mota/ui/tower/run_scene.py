"""A screen that holds a run in progress, and does not let it be lost when its save cannot be written."""

import os
from collections.abc import Callable

from mota.engine.tower import Tower
from mota.files import write_new
from mota.formats.runs import format_run
from mota.language import _
from mota.play.session import Session
from mota.play.words import run_title, terms_of
from mota.problems import printable
from mota.storage.saves import copy_name, rescue
from mota.ui.game import Game
from mota.ui.kit.dialogs import Answer, Dialog, Item, Menu, Notice
from mota.ui.kit.frame import Frame
from mota.ui.kit.prompt import Prompt, typed_path
from mota.ui.kit.scene import FullScene, Host, Scene, title_path
from mota.ui.kit.widgets import KeyHelp
from mota.ui.tower.help import Page, page_for


class RunScene(FullScene):
    app: Game
    esc_opens_the_menu = True

    def __init__(self, app: Game, session: Session) -> None:
        super().__init__(app, run_title(session.run))
        self.session = session
        if session.is_throwaway:
            self._title = title_path(_("Trying out"), self._title)

    @property
    def help_page(self) -> Page:
        return page_for(self.session.tower)

    def hand_to_player(self) -> None:
        """The run is saved from here on, even if the demo began it."""
        self.session.keep(self.app.out)
        self.app.switch(self.app.play(self.session))

    def go_on_to(self, scene: Scene) -> None:
        """Closes this run, and opens that scene in its place."""
        self.app.go(scene)
        self.app.remove(self)

    def leave(self) -> None:
        self.session.catch_up()
        if self.session.save_problem:
            self.app.go(Unsaved(self.app, self.session))
        else:
            self.app.pop()

    def close(self) -> None:
        """After a signal there is nobody to ask, so an unsaved run goes to the first place that will take it."""
        session = self.session
        session.close()
        if session.save_problem and (path := rescue(format_run(session.run) + "\n", ".run")):
            words = _("The run could not be saved as usual. To continue it: mota resume {file}")
            self.app.parting_words.append(words.format(file=path))
        elif session.save_problem:
            _print_on_leaving(self.app, session)
        if session.answers.problem:
            self.app.parting_words.append(session.answers.problem.text(_))


def question_of_help(app: Host, tower: Tower, label: str, act: Callable[[], object], why: str = "") -> Scene:
    text = _(terms_of(tower).help_marks)
    answers = [Answer(label, act), Answer(_("Play on without it"))]
    if why:  # the player did not press a key for help, so one Enter too many must not take it
        answers.reverse()
    return Dialog(app, _("Use assistance?"), [why, text] if why else [text], answers)


def _print_on_leaving(app: Host, session: Session) -> None:
    words = _("The run could not be saved. Copy the lines below into a file, and give it to mota resume.")
    app.parting_words += [words, *format_run(session.run).split("\n")]
    app.lost_work = True


class Unsaved(Menu):
    top = 10

    def __init__(self, app: Host, session: Session) -> None:
        super().__init__(app, _("This run is not saved"))
        self._session = session
        self._run_scene = app.scenes[-1]
        self._tries = 1

    def back_keys(self) -> KeyHelp:
        return [("Esc", _("back to the run"))]

    def items(self) -> list[Item]:
        return [
            Item(_("Try again"), _("First free some disk space, or make the folder writable"), self._try_again),
            Item(_("Save it somewhere else"), _("Choose a file, which mota resume can continue"), self._ask_where),
            Item(_("Quit, and print it"), _("The run is left on your terminal as text, to copy"), self._print),
            Item(_("Back to the run"), _("Saving is tried again at every move"), self.app.pop),
            Item(_("Leave, and lose it"), _("Whatever was saved before stays"), self._discard),
        ]

    def draw(self, frame: Frame) -> None:
        if problem := self._session.save_problem:
            y = frame.paragraph(4, self.left, self.room, problem.text(_), "bad")
            if self._tries > 1:
                frame.put(y, self.left, _("Tried {count} times").format(count=self._tries), "dim")
        super().draw(frame)

    def _try_again(self) -> None:
        self._tries += 1
        self._session.catch_up()
        if not self._session.save_problem:
            self._leave()

    def _ask_where(self) -> Scene:
        question = _("Type the path of a new file, or of a folder. With none, it goes into the current folder.")
        return Prompt(self.app, _("Save it somewhere else"), question, self._keep_at, takes_path=True)

    def _keep_at(self, text: str) -> Scene:
        path = typed_path(text).absolute()
        if os.path.isdir(path):
            path /= copy_name(".run")
        write_new(path, format_run(self._session.run) + "\n")
        self._session.stop_saving()
        self._leave()
        words = _("The run is saved. To continue it: mota resume {file}").format(file=printable(str(path)))
        self.app.parting_words.append(words)
        return Notice(self.app, _("Saved"), words)

    def _print(self) -> None:
        _print_on_leaving(self.app, self._session)
        self._session.stop_saving()
        self.app.quit()

    def _discard(self) -> None:
        self.app.parting_words.append(_("The run was not saved."))
        self.app.lost_work = True
        self._session.stop_saving()
        self._leave()

    def _leave(self) -> None:
        self.app.remove(self._run_scene, self)
