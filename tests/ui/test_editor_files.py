"""The editor and the disk. No ending, and no other program, loses a version."""

import os
import stat
import sys
from functools import partial
from pathlib import Path
from unittest import mock

import pytest

from mota.storage.folders import data_folder
from tests.support.editing import FILE, PLAY, REDO, SAVE, SMALL, UNDO, saved, words
from tests.support.fixtures import write
from tests.support.player import DOWN, END, ENTER, ESC

MINE = SMALL.replace("#?1", "#g1")


def backups():
    return sorted((data_folder() / "drafts").glob("*"))


def killed(editor):
    """As by kill -9: no scene is closed."""
    editor.app.scenes.clear()


@pytest.mark.parametrize("line_ends", [["\n"], ["\r\n"], ["\r"], ["\n", "\r\n", "\n", "\n"]])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_file_keeps_its_encoding_and_its_line_ends(edit, encoding, mark, line_ends):
    lines = SMALL.replace("mine", "我的").splitlines()
    text = mark + "".join(line + line_ends[at % len(line_ends)] for at, line in enumerate(lines))
    FILE.write_bytes(text.encode(encoding))
    edit(None).press("g" + SAVE)
    assert FILE.read_bytes() == text.replace("#?1", "#g1").encode(encoding)


def test_the_saved_file_is_the_same_file_and_needs_nothing_of_its_folder(edit, monkeypatch):
    editor = edit(SMALL + "# long\n").press("g\t" + END + "x")
    os.link(FILE, "link.txt")
    before = FILE.stat()
    for name in "chmod", "replace", "rename":
        monkeypatch.setattr(os, name, None)
    assert saved(editor) == Path("link.txt").read_text()
    assert (FILE.read_text(), os.path.samestat(before, FILE.stat())) == (MINE, True)


@pytest.mark.skipif(os.name == "nt", reason="modes")
@pytest.mark.parametrize(("mode", "of_a_copy"), [(0o600, 0o600), (0o640, 0o600), (0o644, 0o644)])
def test_no_copy_is_ever_more_readable_than_its_file(edit, monkeypatch, request, mode, of_a_copy):
    request.addfinalizer(partial(os.umask, os.umask(0o022)))
    write(FILE, SMALL).chmod(mode)
    modes = {}
    monkeypatch.setattr(os, "fsync", lambda file: modes.setdefault(os.stat(file).st_ino, os.stat(file).st_mode))
    editor = edit(None).press("g")
    assert stat.S_IMODE(modes[backups()[0].stat().st_ino]) == 0o600
    write(FILE, THEIRS)
    editor.sees("Two versions").press(ENTER).press(ENTER).choose("Save as").press("copy.txt" + ENTER)
    assert {stat.S_IMODE(Path(name).stat().st_mode) for name in ("t.1.txt", "copy.txt")} == {of_a_copy}


@pytest.mark.skipif(os.name == "nt", reason="links and modes")
def test_saving_keeps_a_link_and_the_permissions(edit):
    real = write("real.txt", SMALL)
    real.chmod(0o600)
    FILE.symlink_to(real)
    editor = edit(None).press("g" + SAVE)
    assert (FILE.is_symlink(), "#g1" in real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (True, True, 0o600)
    real.chmod(0o400)
    editor.press("b" + SAVE).sees("Cannot write t.txt", "not saved").press(ENTER).choose("Save as").press(
        "copy.txt" + ENTER
    )
    assert ("#g1" in real.read_text(), "#b1" in Path("copy.txt").read_text()) == (True, True)


def test_a_save_that_fails_half_way_leaves_the_old_file_and_the_editor(edit, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    editor = edit().press("g")
    monkeypatch.setattr("os.fsync", full)
    editor.press(ESC).press(ENTER).sees("No space left", "not saved")
    assert (FILE.read_text(), [path.name for path in Path().glob("*t.txt*")]) == (SMALL, ["t.txt"])


@pytest.mark.parametrize(("answer", "is_running", "row"), [(0, False, "#g1"), (1, True, "#?1"), (2, False, "#?1")])
def test_leaving_with_unsaved_changes_asks(edit, answer, is_running, row):
    editor = edit().press("g" + ESC).sees("not saved.").press(DOWN * answer + ENTER)
    assert (editor.is_running, row in FILE.read_text(), Path("t.1.txt").exists()) == (is_running, True, False)
    assert len(backups()) == is_running


@pytest.mark.parametrize("text", [SMALL, None], ids=["a file", "a file that was never saved"])
@pytest.mark.parametrize("ending", [killed, lambda editor: editor.app.quit()], ids=["kill -9", "a signal"])
def test_however_it_ends_the_draft_is_offered_next_time(edit, text, ending):
    editor = edit(text).press("" if text else ENTER).press("b" + "g" + "r" + UNDO + PLAY)
    wanted = editor.app.scenes[0].document.draft.text
    ending(editor)
    editor = edit(None).sees("Unsaved changes").press(ENTER).sees("not saved")
    assert len(backups()) == 1
    assert (saved(editor), backups(), sorted(os.listdir())) == (wanted, [], ["home", "t.txt"])


@pytest.mark.parametrize(("keys", "left"), [(ESC, 1), (DOWN + ENTER, 1), (DOWN * 2 + ENTER, 0)])
def test_a_draft_stays_until_it_is_thrown_away(edit, keys, left):
    killed(edit().press("g"))
    write(backups()[0].with_name(f".{backups()[0].name}.7.tmp"), "half")
    assert saved(edit(None).sees("Unsaved changes").press(keys).press("b")) == SMALL.replace("#?1", "#b1")
    assert len(backups()) == left


def test_undoing_every_change_leaves_no_draft(edit):
    edit().press("g" + UNDO)
    assert backups() == []


def test_a_draft_that_was_saved_after_all_is_not_offered(edit):
    killed(edit().press("g"))
    assert ("Unsaved changes" in edit(MINE).text, backups()) == (False, [])


def test_a_draft_is_for_its_own_file_by_whatever_path(edit, launch, monkeypatch):
    killed(edit().press("g"))
    assert "Unsaved changes" not in launch("edit", write("other/t.txt", SMALL)).text
    monkeypatch.chdir("other")
    launch("edit", "../t.txt").sees("Unsaved changes")


def test_a_draft_does_not_overwrite_what_was_written_since(edit):
    killed(edit().press("g"))
    editor = edit(THEIRS).sees("The file itself has changed").press(ENTER + SAVE).sees("Two versions").press(ENTER)
    assert (saved(editor), Path("t.1.txt").read_text()) == (MINE, THEIRS)


def test_two_editors_of_one_file_each_keep_their_draft(edit):
    first = edit().press("g")
    second = edit(None).sees("Unsaved changes").press(DOWN * 2 + ENTER).press("b")
    killed(first.after(1))
    killed(second)
    editor = edit(None).sees("Unsaved changes").press(DOWN * 2 + ENTER).sees("Unsaved changes").press(ENTER)
    assert saved(editor) in (MINE, SMALL.replace("#?1", "#b1"))
    assert backups() == []


def test_without_a_backup_it_says_so_and_a_signal_leaves_a_copy(edit, home):
    write(home / "drafts", "a file is in the way")
    editor = edit().press("g").sees("No backup of your changes")
    editor.app.quit()
    assert (FILE.read_text(), Path("t.1.txt").read_text()) == (SMALL, MINE)
    assert editor.app.parting_words == ["Your unsaved changes are in t.1.txt"]


THEIRS = SMALL.replace("h = 10", "h = 16")


def test_a_change_by_another_program_is_read_and_can_be_undone(edit):
    editor = edit()
    write(FILE, "")  # caught half written
    editor.after(0.5)
    write(FILE, THEIRS)
    editor.sees("read again", "100%")
    assert "not saved" not in editor.text
    editor.press(UNDO).sees("55.6%", "not saved").press(UNDO).sees("nothing to undo")


@pytest.mark.parametrize("is_noticed_on_saving", [False, True])
@pytest.mark.parametrize("keeps_mine", [False, True])
def test_when_both_have_changed_it_asks_and_both_versions_are_kept(edit, keeps_mine, is_noticed_on_saving):
    editor = edit().press("g")
    write(FILE, THEIRS)
    editor.press(SAVE * is_noticed_on_saving).sees("Two versions")
    assert FILE.read_text() == THEIRS
    editor.press(DOWN * (not keeps_mine) + ENTER).sees("is kept in t.1.txt")
    mine = SMALL.replace("#?1", "#g1")
    assert [saved(editor), Path("t.1.txt").read_text()] == ([mine, THEIRS] if keeps_mine else [THEIRS, mine])


def test_the_question_can_be_put_off_until_saving(edit):
    editor = edit().press("g")
    write(FILE, THEIRS)
    assert "Two versions" not in editor.sees("Two versions").press(ESC).after(3).text
    editor.press(ESC).press(ENTER).sees("Two versions")
    assert FILE.read_text() == THEIRS


def test_a_file_that_turns_unreadable_or_goes_away_loses_nothing(edit):
    editor = edit()
    FILE.write_bytes(b"health \xff\xfe\xfd")
    assert "you have changed" not in words(editor.sees("The file cannot be read"))
    assert "no longer UTF-8" in words(editor)
    editor.press(ENTER).press(SAVE).sees("The file cannot be read").press(DOWN + ENTER)
    assert (FILE.read_text(), Path("t.1.txt").read_bytes()) == (SMALL, b"health \xff\xfe\xfd")
    FILE.unlink()
    assert saved(editor.sees("gone from the disk", "not saved")) == SMALL


def test_a_file_that_cannot_be_edited_is_refused_before_the_screen_opens(mota):
    FILE.write_bytes(b"\xff\xfd")
    assert [mota("edit", path).returncode for path in (FILE, ".")] == [2, 2]


def test_an_error_keeps_the_letter_case_of_its_file(edit):
    editor = edit().press("g")
    FILE.unlink()
    FILE.mkdir()
    editor.press(SAVE).sees("t.txt: cannot be read")


def test_a_closing_that_a_signal_cuts_short_is_done_again(edit, home):
    write(home / "drafts", "a file is in the way")
    app = edit().press("g").app
    with mock.patch("os.fsync", sys.exit), pytest.raises(SystemExit):
        app.quit()
    app.quit()
    assert Path("t.1.txt").read_text() == MINE


def test_a_change_of_only_the_line_ends_can_be_undone_and_redone(edit):
    editor = edit()
    write(FILE, SMALL.replace("\n", "\r\n"))
    editor.sees("read again")
    editor.press(UNDO).sees("Undone: line 1", "not saved").press(REDO).sees("Redone: line 1")
