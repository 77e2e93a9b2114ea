"""Keeps the Chinese catalogue in step with the source: python -m tests.tools.translations

Adds new messages to mota.po, drops unused ones, and compiles mota.mo.
"""

import io

from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from mota.formats.towers import load_tower
from mota.language import LOCALE_FOLDER
from mota.play.castles import stories
from mota.play.lessons import lessons
from mota.play.trials import trials
from tests.support.fixtures import KEEP

SOURCE = LOCALE_FOLDER / "zh_CN" / "LC_MESSAGES" / "mota.po"
COMPILED = SOURCE.with_suffix(".mo")
IN_OLDER_SAVES = ["Red slime"]  # monsters that the generator no longer makes


def messages():
    found = extract_from_dir(LOCALE_FOLDER.parent, keywords={"_": None, "N_": None})
    taught = [text for lesson in lessons() for text in (lesson.tower.name, lesson.idea)]
    taught += [text for trial in trials() for text in (trial.tower.name, trial.tower.description)]
    taught += [text for story in stories() for text in (story.tower.name, story.tower.description, *story.floor_ideas)]
    legends = [load_tower(KEEP).legend, *(each.tower.legend for each in (*lessons(), *trials(), *stories()))]
    names = [tile.name for legend in legends for tile in legend.own_tiles]
    return list(dict.fromkeys([*(message for _, _, message, _, _ in found), *taught, *names, *IN_OLDER_SAVES]))


def catalogue():
    return read_po(io.BytesIO(SOURCE.read_bytes()))


def main():
    chinese, wanted = catalogue(), messages()
    for unused in {message.id for message in chinese} - {"", *wanted}:
        chinese.delete(unused)
    for message in wanted:
        if not chinese.get(message) or not chinese[message].string:
            chinese.add(message, "")
            print(f"To translate: {message}")
    for message in chinese:
        message.flags.clear()
    with SOURCE.open("wb") as source, COMPILED.open("wb") as compiled:
        write_po(source, chinese, width=0, sort_output=True)
        write_mo(compiled, chinese)


if __name__ == "__main__":
    main()
