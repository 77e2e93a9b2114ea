"""The editor's keys."""

from mota.language import _
from mota.problems import N_
from mota.ui.kit.frame import Frame
from mota.ui.kit.notices import Notice
from mota.ui.kit.scene import Host

LEFT = 3
INDENT = 17

_KEYS = (
    (N_("Arrows"), N_("Move the cursor. A click does too.")),
    ("# . P @", N_("Draw a wall, empty ground, the start or the stairs.")),
    ("r g b ? R G B", N_("Draw a key, a random key or a door.")),
    ("1 ! x ...", N_("Draw a monster, an item or a relic, or define a new one.")),
    ("/", N_("Pick a tile from a list.")),
    ("=", N_("Change the monster, item or relic under the cursor.")),
    ("Ctrl-D", N_("Put the pen down: the arrows then draw the last tile.")),
    (":", N_("Type or paste a whole row.")),
    ("_ | - \\", N_("Insert a row or a column. Remove a row or a column.")),
    ("< >", N_("The floor below, and the floor above.")),
    ('^ " ~', N_("Add an empty floor. Copy this floor. Remove it.")),
    ("Tab", N_("Switch between the map and the settings.")),
    ("%", N_("Set the starting health for the chance that you want.")),
    ("Ctrl-N", N_("Go to the next finding, or to the error.")),
    ("Ctrl-P", N_("Play the tower. Q comes back.")),
    ("Ctrl-U Ctrl-R", N_("Undo, and redo.")),
    ("Ctrl-S", N_("Save.")),
    ("Enter", N_("A menu of all this.")),
    ("Esc", N_("Leave. It asks first if there are unsaved changes.")),
)


class EditorHelp(Notice):
    def __init__(self, app: Host) -> None:
        super().__init__(app, _("How to edit"))

    def draw(self, frame: Frame) -> None:
        for y, (key, text) in enumerate(_KEYS, 2):
            frame.put(y, LEFT, _(key), "accent")
            frame.put(y, LEFT + INDENT, _(text))
        advice = _("A tile on the outer wall makes the map grow.")
        frame.paragraph(len(_KEYS) + 2, LEFT, frame.width - 2 * LEFT, advice, "bold")
