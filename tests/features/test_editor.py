"""The editor on a real terminal, where the Ctrl keys could be taken by the terminal itself."""

from pathlib import Path

from mota.design.draft_file import STARTER


def test_ctrl_keys_arrive_and_ctrl_c_loses_nothing(launch):
    editor = launch("edit", "new.txt").sees("77.8%")
    editor.press("#\x15").sees("Undone").press("\x12").sees("Redone").press("\x04").sees("lift the pen")
    editor.press("\x04\x06\x15\x10").sees("Trying out").press("q").sees("Editor").press("\x13").sees("Saved new.txt")
    assert Path("new.txt").read_text() == STARTER.read_text()
    assert editor.press("\x1b[Hb").sees("not saved").press("\x03").exit_status() == 130
    assert "#b" in Path("new.1.txt").read_text()
