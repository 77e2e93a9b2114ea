"""Typing a line of the file. A line with a fault is accepted, and then shown as the tower's error."""

from collections.abc import Callable
from contextlib import suppress

from mota.design.draft import Draft
from mota.engine.fights import Trait
from mota.engine.numbers import NUMBERS, POWERS
from mota.formats.definitions import KINDS
from mota.formats.tower_lines import Line
from mota.formats.towers import setting_on
from mota.language import _
from mota.problems import N_, Problem
from mota.ui.editor.desk import Desk
from mota.ui.kit.prompt import Prompt
from mota.ui.kit.scene import Host

_HERO_TO_BEGIN_WITH = "health = 30", "attack = 10"
_GUIDES = {
    "monster": N_("A monster has a name, health, attack and defence, and then any traits: {traits}."),
    "item": N_(
        "An item has a name, and the health, attack and defence that it adds. "
        "Or a name, a colon, and amounts of: {numbers}."
    ),
    "relic": N_("A relic has a name, a colon, and amounts of: {numbers}, price. The price is in health."),
    "force": N_("The health that a door takes without its key. Without this line, no door can be forced."),
    "floors": N_("How many floors are played. They go through the maps in turn."),
    "weights": N_("How often a random key is red, green and blue."),
    **dict.fromkeys(("name", "author", "description"), N_("The player sees this at the start.")),
    **{number.word: N_("What the hero starts with.") for number in NUMBERS},
}
_ANY_LINE = N_(
    "Type a setting such as 'force = 12', or a comment that begins with #. The settings are name, author, description, "
    "floors, weights, health, attack, defence, force, {powers}, monster, item and relic."
)


def _key_of(text: str) -> str:
    with suppress(Problem):
        return (setting_on(Line(0, text)) or [""])[0]
    return ""


def guide_to(text: str, otherwise: str = "") -> str:
    guide = _GUIDES.get(_key_of(text).partition(" ")[0], otherwise)
    return guide and _(guide).format(
        traits=", ".join(trait.value for trait in Trait),
        numbers=", ".join(number.word for number in NUMBERS),
        powers=", ".join(power.word for power in POWERS),
    )


def ask_to_change_a_line(app: Host, desk: Desk, index: int) -> None:
    old = desk.draft.lines[index]
    indent = old[: len(old) - len(old.lstrip())]

    def change(text: str) -> None:
        desk.change(desk.draft.with_line(index, old if text == old.strip() else text and indent + text))

    title = _("Line {number}").format(number=index + 1)
    app.go(Prompt(app, title, guide_to(old, _ANY_LINE), change, text=old.strip()))


def ask_for_a_line(app: Host, desk: Desk, suggestion: str, add: Callable[[Draft, str], None]) -> None:
    """`add` gets the new draft, and the character that the line defines, if any."""
    guide = guide_to(suggestion, _ANY_LINE)
    is_a_quest = desk.draft.sketch.is_quest
    if suggestion and not is_a_quest:
        guide += " " + _("This turns the tower into a quest.")

    def take(text: str) -> None:
        key = _key_of(text)
        symbol = key.partition(" ")[2] if key.startswith(KINDS) else ""
        draft = desk.draft
        for line in (*(() if is_a_quest or not symbol else _HERO_TO_BEGIN_WITH), *filter(None, [text])):
            draft = draft.with_new_line(line)
        add(draft, symbol if len(symbol) == 1 and symbol in draft.sketch.legend.tiles else "")

    app.go(Prompt(app, _("A new line"), guide, take, text=suggestion))
