"""Saving, leaving, and what to do when another program changes the file. No way through here loses a version."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from mota.design.draft import Draft
from mota.design.draft_file import CASTLE_STARTER, Backup, DraftFile, LeftDraft
from mota.language import _
from mota.problems import N_, Problem, printable
from mota.ui.editor.document import Document
from mota.ui.kit.dialogs import Answer, Dialog
from mota.ui.kit.frame import Piece
from mota.ui.kit.prompt import Prompt, typed_path
from mota.ui.kit.scene import Host

LOOK_EVERY = 0.5  # seconds


class Filing:
    def __init__(self, app: Host, document: Document, file: DraftFile) -> None:
        self._app = app
        self._document = document
        self.file = file
        self._last_look = file.known
        self._asked_about: list[bytes] = []  # a question that was put off comes again only on saving
        self._next_look = 0.0
        self._is_given_up = False
        self._backup = Backup(file)
        self._left_drafts = self._backup.left_behind()  # that are still to be offered
        self._is_to_choose_a_start = not file.known
        document.after_a_change = self._back_up

    @property
    def has_unsaved_changes(self) -> bool:
        return self._document.draft != self.file.stored

    @property
    def name(self) -> str:
        return printable(self.file.path.name)

    @property
    def trouble(self) -> Piece | None:
        if problem := self._backup.problem:
            return _("No backup of your changes, so save often: {reason}").format(**problem.fields), "bad"
        return None

    def _back_up(self) -> None:
        self._backup.keep(self._document.draft if self.has_unsaved_changes and not self._is_given_up else None)

    def _offer(self, left: LeftDraft) -> None:
        text = _("Changes that you made to {file} were never saved. The last one was made at {time}.")
        told = [text.format(file=self.name, time=time.strftime("%Y-%m-%d %H:%M", time.localtime(left.written)))]
        if not left.is_of_this_version:
            told.append(_("The file itself has changed since then."))
        if self._left_drafts:
            told.append(_("Older sets of unsaved changes: {count}.").format(count=len(self._left_drafts)))
        answers = [
            Answer(_("Go on with those changes"), partial(self._document.attempt, self._take_up, left)),
            Answer(_("Ask me again next time")),
            Answer(_("Throw them away"), partial(self._backup.discard, left.path)),
        ]
        self._document.say("")  # the greeting speaks of keys that now answer the question
        self._app.go(Dialog(self._app, _("Unsaved changes"), told, answers))

    def _take_up(self, left: LeftDraft) -> None:
        self._left_drafts = []  # any others wait for the next time
        self._is_to_choose_a_start = False
        if not left.is_of_this_version:
            self.file.known = self.file.stored = None  # so that the author is asked which of the two is to stay
        self._document.change_and_show(left.draft)
        self._document.say(_("Your changes are back. Ctrl-S saves them, and Ctrl-U undoes them."), "good")
        if not self._backup.problem:
            self._backup.discard(left.path)

    def _ask_how_to_start(self) -> None:
        def start_a_castle() -> None:
            self.file.stored = self.file.read(CASTLE_STARTER.read_bytes())
            self._document.begin_with(self.file.stored)

        self._is_to_choose_a_start = False
        told = [
            _("A quest has random keys and one life, and its stairs lead only up."),
            _("A castle has no luck. It has stairs both ways, gold and shops, and is played for the final health."),
        ]
        answers = [Answer(_("Start a quest")), Answer(_("Start a castle"), start_a_castle)]
        self._app.go(Dialog(self._app, _("A new tower"), told, answers))

    def watch(self, now: float) -> float:
        """Returns the seconds until it looks again. A change counts once two looks agree, so not half written."""
        if self._left_drafts:
            self._offer(self._left_drafts.pop(0))
        elif self._is_to_choose_a_start:
            self._ask_how_to_start()
        elif now >= self._next_look:
            self._next_look = now + LOOK_EVERY
            with suppress(Problem):
                theirs = self.file.on_disk()
                if theirs == self._last_look != self.file.known and theirs not in self._asked_about:
                    self._follow(theirs)
                self._last_look = theirs
            self._back_up()
        return self._next_look - now

    def _follow(self, theirs: bytes | None, then: Callable[[], None] = lambda: None) -> None:
        """`then` is what the author wanted to do, and is done if their own version stays."""
        file = self.file
        if theirs is None:
            file.known = file.stored = None
            self._document.say(_("{file} is gone from the disk. Ctrl-S writes it again.").format(file=self.name), "bad")
            then()
            return
        try:
            draft = file.read(theirs)
        except Problem as problem:
            self._ask_about_unreadable(theirs, problem, then)
            return
        if draft in (self._document.draft, file.stored):
            file.known, file.stored = theirs, draft
            then()
        elif self.has_unsaved_changes:
            self._ask_whose(theirs, then)
        else:
            self._load(theirs, draft)
            told = _("Another program changed {file}, so it was read again.")
            self._document.say(told.format(file=self.name), "accent")

    def _load(self, theirs: bytes, draft: Draft) -> None:
        self.file.known, self.file.stored = theirs, draft
        self._document.change(draft)

    def _ask_whose(self, theirs: bytes, then: Callable[[], None]) -> None:
        self._asked_about = [theirs]
        text = _(
            "{file} has changed on the disk, and you have changed it here. "
            "Whichever version you choose, the other is kept in a file of its own."
        )
        answers = [
            Answer(_("Keep my version"), partial(self._document.attempt, self._keep_mine, theirs, then)),
            Answer(_("Load the other version"), partial(self._document.attempt, self._take_theirs, theirs)),
        ]
        self._app.go(Dialog(self._app, _("Two versions"), [text.format(file=self.name)], answers))

    def _ask_about_unreadable(self, theirs: bytes, problem: Problem, then: Callable[[], None]) -> None:
        self._asked_about = [theirs]
        text = _("Another program has changed {file}, and the editor can no longer read it. {reason}")
        if isinstance(problem.__cause__, UnicodeDecodeError):
            text = _("Another program has saved {file}, and it is no longer UTF-8. Save it there again, as UTF-8.")
        told = [
            text.format(file=self.name, reason=problem.text(_)),
            _("Or go on with the version that you see here. The other is then kept in a file of its own."),
        ]
        answers = [
            Answer(_("Wait for the other program")),
            Answer(_("Keep my version"), partial(self._document.attempt, self._keep_mine, theirs, then)),
        ]
        self._app.go(Dialog(self._app, _("The file cannot be read"), told, answers))

    def _keep_mine(self, theirs: bytes, then: Callable[[], None]) -> None:
        spare = self._kept_aside(theirs)
        self.file.known, self.file.stored = theirs, None
        told = _("The other version is kept in {file}").format(file=spare)
        self._app.parting_words.append(told)  # `then` may leave the editor
        then()
        self._document.say(told, "accent")

    def _take_theirs(self, theirs: bytes) -> None:
        spare = self._kept_aside(self.file.encoded(self._document.draft))
        self._load(theirs, self.file.read(theirs))
        self._document.say(_("Your version is kept in {file}").format(file=spare), "accent")

    def _kept_aside(self, data: bytes) -> str:
        if not (spare := self.file.keep_aside(data)):
            raise Problem(N_("no copy could be written anywhere, so nothing was changed"))
        return printable(spare.name if spare.parent == self.file.path.parent else str(spare))

    def save(self, then: Callable[[], None] = lambda: None) -> None:
        if (theirs := self.file.on_disk()) != self.file.known:
            self._follow(theirs, partial(self.save, then))
            return
        self.file.save(self._document.draft)
        self._note_saved()
        then()

    def _note_saved(self) -> None:
        self._back_up()
        self._document.say(_("Saved {file}").format(file=self.name), "good")

    def save_as(self) -> None:
        def save(text: str) -> None:
            self.file.save_as(typed_path(text), self._document.draft)
            self._note_saved()

        question = _("Type the path of a new file. You then go on editing that one.")
        self._app.go(Prompt(self._app, _("Save as"), question, save, takes_path=True))

    def leave(self, close: Callable[[], None]) -> None:
        def give_up() -> None:
            self._is_given_up = True
            close()

        if not self.has_unsaved_changes:
            close()
            return
        answers = [
            Answer(_("Save, and leave"), partial(self._document.attempt, self.save, close)),
            Answer(_("Go on editing")),
            Answer(_("Leave without saving"), give_up),
        ]
        text = _("Your changes to {file} are not saved.").format(file=self.name)
        self._app.go(Dialog(self._app, _("Leave the editor?"), [text], answers))

    def close(self) -> None:
        """After a signal there is nobody to ask. Unsaved changes stay in their backup, or wherever else they can."""
        self._back_up()
        if not self.has_unsaved_changes or self._is_given_up:
            return
        if not self._backup.problem:
            told = _("Your changes are not saved yet. The editor will offer them when you next open {file}.")
            self._app.parting_words.append(told.format(file=self.name))
        elif spare := self.file.keep_aside(self.file.encoded(self._document.draft)):
            self._app.parting_words.append(_("Your unsaved changes are in {file}").format(file=spare))
        else:
            told = _("Your changes could not be saved. Here they are:")
            self._app.parting_words += [told, *self._document.draft.lines]
            self._app.lost_work = True
