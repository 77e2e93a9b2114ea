"""The lines of a tower file that are neither settings nor maps. They are ignored, unless that could change the game."""

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from string import digits

from mota.engine.legend import SIGNS, WALL
from mota.engine.numbers import NUMBERS, POWERS
from mota.formats.drawn_maps import TILES
from mota.formats.tower_lines import FreeLine
from mota.problems import N_, Problem, excerpt

# The settings that change the game. A name does not, so a line that misses it is just a title.
_FORMS = {"floors": "floors = 20", "weights": "weights = 1 2 3"}
_QUEST_FORMS = {number.word: f"{number.word} = {number.example}" for number in NUMBERS} | {"force": "force = 12"}
_CASTLE_FORMS = {"gold": "gold = 10", "rise": "rise = 2", "route": "route = DDWSSA"}
_OTHER_WORDS = {"floors": "levels 层数 楼层", "weights": "权重 概率", "force": "forcing 破门 撞门"}
_OTHER_WORDS |= {number.word: number.other_words for number in NUMBERS}
_POWERS = {number.word for number in POWERS}
_LIKENESS = 0.8

_COMMENT = re.compile(r"#(?!#)|;|//")
_COMMENT_SIGNS = "#", ";", "//"
_CASTLE_SETTING = re.compile(r"(gold|rise|route)\W+(\d+|[wasdbt]{6,})", re.IGNORECASE | re.ASCII)
_DEFINITION = re.compile(r"(monster|item|relic|shop) \S\W.*\d", re.IGNORECASE)
_LINE_OF_A_FRAME = re.compile(
    r"Level: \d+|Answer to the \w+ task: .*|Powers: ward \d+, .*|You (keep \d+ red keys|have \d+ health), .*"
)
_WORD = re.compile(r"[^\W\d_]+")
_WORD_THEN_NUMBERS = re.compile(r"([^\W\d_]+)([^\w,.]|_)*?[\d][\W\d_]*$")
_THREE_NUMBERS = re.compile(r"[:=]\W*[\d.]+%?([ ,]+[\d.]+%?){2}\W*$")
_LABEL_AND_NUMBER = re.compile(r"\D*[:=]\W*\d+\W*")
_HEADING = re.compile(r"\W*(floor\W*?[ #]|楼层\s*)\d+\W*", re.IGNORECASE)

_INSIDE = f"[{re.escape(TILES)}.p]*"
_HAS_START_OR_STAIRS = f"{_INSIDE}[P@]{_INSIDE}"
_ROW_AMID_TEXT = re.compile(f"{WALL}{_HAS_START_OR_STAIRS}{WALL}")
_ROW_OF_OTHER_WALLS = re.compile(f"([^\\sa-z'\"`{re.escape(TILES)}])+{_HAS_START_OR_STAIRS}\\1+(?!.*\\1)")
_ROW_WITHOUT_WALLS = re.compile(f"(?=.*P)(?=.*@){_INSIDE}$")


def check_text(lines: Sequence[FreeLine], settings_given: Collection[str], first_line: int) -> None:
    """`first_line` is the number of the file's first line that is not blank."""
    _check_any_text(lines, settings_given)
    if "stairs" in settings_given:
        _check_castle_text(lines, first_line)
    if "health" in settings_given:
        _check_quest_text(lines, settings_given)


def _check_castle_text(lines: Sequence[FreeLine], first_line: int) -> None:
    """Only comments and a title may stand in a castle's file."""
    for line in lines:
        if like := _CASTLE_SETTING.fullmatch(line.text):
            raise _like_a_setting(line, like[1].lower())
        is_a_title = line.number == first_line and not _DEFINITION.match(line.text)
        if not (is_a_title or line.text.startswith(_COMMENT_SIGNS)):
            raise _not_a_setting(line, "health")


def _check_any_text(lines: Sequence[FreeLine], settings_given: Collection[str]) -> None:
    """Refuses a line, in any tower, that looks like a row of a map or like a setting that the file leaves out."""
    suspects: dict[str, list[FreeLine]] = {setting: [] for setting in _FORMS | _QUEST_FORMS}
    for line in lines:
        _refuse_if_a_row(line, line.text)
        if setting := _setting_resembled(_without_comment(line.text)):
            suspects[setting].append(line)
    # One "Floor: 2" may be a setting. Several are the headings of the maps.
    wanted = ["weights"] if len(suspects["floors"]) > 1 else [*_FORMS]
    # One of these alone may well be a title.
    if suspects["health"] and suspects["attack"]:
        wanted.append("health")
    for setting in wanted:
        if suspects[setting] and setting not in settings_given:
            raise _like_a_setting(suspects[setting][0], setting)


def _check_quest_text(lines: Sequence[FreeLine], settings_given: Collection[str]) -> None:
    """A line with a digit is refused if it stands among the settings, or could be one that is left out."""
    left_out = [setting for setting in _QUEST_FORMS if setting not in settings_given]
    basics_left_out = [setting for setting in left_out if setting not in _POWERS]
    defined = "".join(setting[-1] for setting in settings_given if " " in setting)
    as_floor = str.maketrans(dict.fromkeys(digits + SIGNS + defined, " "))
    for line in lines:
        _refuse_if_a_row(line, line.text.translate(as_floor))
        if _LINE_OF_A_FRAME.fullmatch(line.text):
            continue
        text = _without_comment(line.text)
        numbers = re.findall(r"\d+", text)
        may_hold_a_value = numbers or (line.follows_a_setting and set(":=") & set(text))
        words = _WORD.findall(text)
        # A power's name is an everyday word, so in a longer line it says nothing.
        sought = left_out if len(words) <= 2 else basics_left_out
        named = [setting for setting in map(_setting_spelt, words) if setting in sought]
        if may_hold_a_value and named:
            raise _like_a_setting(line, named[0])
        is_heading = numbers and int(numbers[0]) == line.map_below
        is_suspect = line.follows_a_setting or (basics_left_out and _LABEL_AND_NUMBER.fullmatch(text))
        if numbers and is_suspect and not is_heading:
            raise _not_a_setting(line, basics_left_out[0] if basics_left_out else "health")


def _not_a_setting(line: FreeLine, example: str) -> Problem:
    template = N_("'{text}' is not a setting, such as '{form}'; if it is a comment, begin the line with #")
    return Problem(template, line.number, text=excerpt(line.text), form=_QUEST_FORMS[example])


def _without_comment(text: str) -> str:
    return "" if _COMMENT.match(text) else text.partition(" # ")[0]


def _like_a_setting(line: FreeLine, setting: str) -> Problem:
    template = N_("'{text}' looks like a setting; write it as '{form}', or begin the line with # to ignore it")
    form = (_FORMS | _QUEST_FORMS | _CASTLE_FORMS)[setting]
    return Problem(template, line.number, text=excerpt(line.text), form=form)


def _refuse_if_a_row(line: FreeLine, text: str) -> None:
    """Every map has a P and an @, so one that was not read leaves such a line behind."""
    if "P" not in text and "@" not in text:
        return
    if _ROW_AMID_TEXT.search(text) or _ROW_OF_OTHER_WALLS.match(text) or _ROW_WITHOUT_WALLS.match(text):
        template = N_("'{text}' looks like a row of a map; a map has walls of #, and nothing beside it")
        raise Problem(template, line.number, text=excerpt(line.text))


def _setting_resembled(text: str) -> str | None:
    if not any(map(str.isdecimal, text)):
        return None
    if (found := _WORD_THEN_NUMBERS.search(text)) and (setting := _setting_spelt(found[1])):
        is_heading = _HEADING.fullmatch(text) and not set(":=") & set(text)
        return None if is_heading else setting
    names_weights = any(_setting_spelt(word) == "weights" for word in re.findall(r"[a-z]+", text.lower()))
    has_three_numbers = len(re.findall(r"\d+", text)) >= 3
    return "weights" if _THREE_NUMBERS.search(text) or (names_weights and has_three_numbers) else None


def _setting_spelt(word: str) -> str:
    """Empty if the word is not one for a setting."""
    word = word.lower()
    candidates = [each for each in _OTHER_WORDS if each[0] == word[0] and each not in _POWERS]
    alike = get_close_matches(word, candidates, 1, _LIKENESS)
    translated = [setting for setting, words in _OTHER_WORDS.items() if word in (setting, *words.split())]
    return next(iter(alike + translated), "")
