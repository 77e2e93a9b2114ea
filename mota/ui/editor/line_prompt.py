"""Typing a line of the file. One that is wrong in itself is refused, so that it can be mended at once."""

from collections.abc import Callable
from contextlib import suppress

from mota.design.draft import Draft
from mota.engine.fights import Trait
from mota.engine.numbers import ALL_NUMBERS, POWERS, Number, Stats
from mota.formats.definitions import KINDS, read_definition
from mota.formats.tower_lines import Line, is_separator
from mota.formats.towers import setting_on
from mota.language import _
from mota.play.words import what_it_does
from mota.problems import N_, Problem
from mota.ui.editor.document import Document
from mota.ui.kit.prompt import Prompt
from mota.ui.kit.scene import Host

_HERO_TO_BEGIN_WITH = "health = 30", "attack = 10"
_GUIDES = {
    "monster": N_("A monster has a name, health, attack and defence, and then any traits."),
    "item": N_(
        "An item has a name, and the health, attack and defence that it adds. "
        "Or it has a name, a colon and what it gives, as in 'Gem: ward 2'."
    ),
    "relic": N_(
        "A relic has a name, a colon, what it gives, and any price in health. The hero can take only one on a floor."
    ),
    "shop": N_(
        "A shop has a name, a colon, what it sells, and its cost in gold. "
        "It can sell health, attack, defence or a power."
    ),
    "stairs": N_("'stairs = both' makes this a castle, whose stairs lead down as well as up."),
    "rise": N_("What each purchase adds to the price at every shop."),
    "route": N_("The best moves that you know. The solver starts from them, and the player never sees them."),
    "force": N_("The health that it costs to force a door. Without this line, no door can be forced."),
    "floors": N_("How many floors are played. They go through the maps in turn."),
    "weights": N_("How often a random key is red, green and blue."),
    **dict.fromkeys(("name", "author", "description"), N_("The player sees this at the start.")),
    **{number.word: N_("What the hero starts with.") for number in ALL_NUMBERS},
}
_ANY_LINE = N_(
    "Type a setting such as 'force = 12', or a comment that begins with #. The settings are name, author, description, "
    "floors, weights, health, attack, defence, force, {powers}, monster, item and relic."
)
_CASTLE_LINES = N_("A castle has 'stairs = both', and can then have gold, rise and shop too.")
_NOT_IN_A_CASTLE = "rest", "keyring"


def _kind_of(text: str) -> str:
    """The first word of its key, or nothing if the line is no setting."""
    with suppress(Problem):
        if setting := setting_on(Line(0, text)):
            return setting[0].partition(" ")[0]
    return ""


def about_a_line(text: str) -> str:
    kind = _kind_of(text)
    if kind not in _GUIDES:
        return _("This line separates two maps.") if is_separator(text) else _("This line is not a setting.")
    powers = [_power_text(power) for power in POWERS if power.word == kind]
    return " ".join([_(_GUIDES[kind]), *powers])


def _power_text(power: Number) -> str:
    return _("{name}: {meaning}").format(name=f"{power.word} 1", meaning=what_it_does(Stats(**{power.word: 1})))


def _guide_to(text: str, draft: Draft) -> str:
    """What the line is for, and the meaning of every word that such a line can have."""
    kind = _kind_of(text)
    legend = draft.sketch.legend
    powers = [power for power in POWERS if not (legend.goes_down and power.word in _NOT_IN_A_CASTLE)]
    if kind not in _GUIDES:
        return _(_ANY_LINE).format(powers=", ".join(power.word for power in powers)) + "\n" + _(_CASTLE_LINES)
    words = list(map(_power_text, powers)) if kind in KINDS else []
    if kind == "monster":
        words = [_("{name}: {meaning}").format(name=trait.value, meaning=_(trait.meaning)) for trait in Trait]
    if legend.goes_down and kind in KINDS and kind != "shop":
        words.append(_("gold 5: it gives the hero 5 gold"))
    return "\n".join([about_a_line(text), *words])


def _checked(text: str) -> str:
    """Returns the character that the line defines, if any. Whether that suits the tower is checked later."""
    key, value = setting_on(Line(0, text)) or ("", "")
    return read_definition(key, Line(0, value), rise=0).tile.symbol if key.startswith(KINDS) else ""


def ask_to_change_a_line(app: Host, document: Document, index: int) -> None:
    old = document.draft.lines[index]
    indent = old[: len(old) - len(old.lstrip())]

    def change(text: str) -> None:
        _checked(text)
        document.change(document.draft.with_line(index, old if text == old.strip() else text and indent + text))

    title = _("Line {number}").format(number=index + 1)
    app.go(Prompt(app, title, _guide_to(old, document.draft), change, text=old.strip()))


def ask_for_a_line(app: Host, document: Document, suggestion: str, add: Callable[[Draft, str], None]) -> None:
    """`add` gets the new draft, and the character that the line defines, if any."""
    guide = _guide_to(suggestion, document.draft)
    lines_for_a_hero = () if document.draft.sketch.numbers else _HERO_TO_BEGIN_WITH
    if suggestion and lines_for_a_hero:
        guide += "\n" + _("This turns the tower into a quest.")

    def take(text: str) -> None:
        symbol = _checked(text)
        draft = document.draft
        for line in lines_for_a_hero if symbol else ():
            draft = draft.with_new_line(line)
        draft = draft.with_new_line(text) if text else draft
        add(draft.with_ways_in() if _kind_of(text) == "stairs" else draft, symbol)

    app.go(Prompt(app, _("A new line"), guide, take, text=suggestion))
