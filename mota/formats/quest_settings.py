"""The settings that make a tower a quest: its hero, and the tiles that it defines."""

from collections.abc import Mapping

from mota.engine.fights import Trait
from mota.engine.numbers import COLUMNS, LEAST_HEALTH, NUMBERS, Stats
from mota.engine.quest import checked_legend, checked_number
from mota.engine.tower import Quest, Tower
from mota.formats.definitions import definition_line, read_definition
from mota.formats.tower_lines import Line, whole_number
from mota.problems import N_, Problem

HERO_SETTINGS = (*(number.word for number in NUMBERS), "force")

_TRAITS_OF_FORMAT_2 = {Trait.SWIFT, Trait.MAGIC, Trait.DOUBLE}


def format_of(tower: Tower) -> int:
    """The oldest format that can hold it, so that older releases can open its runs wherever possible."""
    if not tower.numbers:
        return 1
    legend = tower.legend
    has_new_traits = any(monster.traits - _TRAITS_OF_FORMAT_2 for monster in legend.monsters)
    # Format 2 has digits for monsters and signs for items.
    has_new_symbols = not all(monster.symbol.isdigit() for monster in legend.monsters) or any(
        item.symbol.isalnum() for item in legend.items
    )
    return 3 if tower.numbers != COLUMNS or legend.relics or has_new_traits or has_new_symbols else 2


def quest_of(settings: Mapping[str, Line], floors: int) -> Quest:
    """As yet without its maps. `settings` holds only those of a quest."""
    if "health" not in settings:
        key, line = next(iter(settings.items()))
        raise Problem(N_("'{key}' is for a quest, which needs a line such as 'health = 30'"), line.number, key=key)
    if "attack" not in settings:
        raise Problem(N_("a quest needs a line such as 'attack = 10'"), settings["health"].number)
    numbers = {
        key: checked_number(key, whole_number(line.text), line.number, LEAST_HEALTH if key == "health" else 0)
        for key, line in settings.items()
        if key in HERO_SETTINGS
    }
    defined = {line.number: read_definition(key, line) for key, line in settings.items() if key not in HERO_SETTINGS}
    legend = checked_legend([(each.tile, line) for line, each in defined.items()], numbers.pop("force", None))
    has_bombs = "bombs" in numbers or any("bombs" in each.words for each in defined.values())
    return Quest((), floors, hero=Stats(**numbers), legend=legend, has_bombs=has_bombs)


def quest_lines(tower: Tower) -> list[str]:
    """Empty for a tower of keys."""
    legend = tower.legend
    lines = [f"{word} = {amount}" for word, amount in tower.hero.by_word(tower.numbers).items()]
    if legend.force is not None:
        lines.append(f"force = {legend.force}")
    return lines + [definition_line(tile) for tile in legend.own_tiles]
