"""What the tests of the editor share."""

from pathlib import Path

SAVE, UNDO, REDO, PLAY, FIND, PEN = "\x13", "\x15", "\x12", "\x10", "\x0e", "\x04"
CLEAR = UNDO
SMALL = """# mine
health = 10
attack = 10
defence = 4
force = 12
monster 1 = Slime 14 7 3
########
#?1P?G@#
########
"""
FILE = Path("t.txt")


def words(editor):
    return " ".join(editor.prose.split())


def row_of(editor, label):
    return " ".join(next(row for row in editor.text.split("\n") if label in row).partition(label)[2].split())


def saved(editor):
    editor.press(SAVE).sees("Saved t.txt")
    return FILE.read_text()
