"""The first line of a run: its seed and its whole tower, as JSON."""

import json

from mota.engine.legend import OWN_SYMBOLS, Legend
from mota.engine.numbers import COLUMNS, LEAST_HEALTH
from mota.engine.quest import (
    check_gain,
    checked_item,
    checked_legend,
    checked_monster,
    checked_number,
    checked_relic,
    checked_shop,
    checked_stats,
)
from mota.engine.rules import parse_seed
from mota.engine.tiles import Item, Monster, OwnTile, Relic, Shop
from mota.engine.tower import (
    CREDITS,
    MAX_FLOORS,
    MapRow,
    Quest,
    Tower,
    checked_credit,
    checked_floors,
    checked_map,
    checked_name,
    checked_weights,
)
from mota.formats.definitions import format_of
from mota.formats.towers import checked_route
from mota.problems import N_, Problem

NEWEST_FORMAT = 4


def format_header(tower: Tower, seed: int) -> str:
    fields = {key: getattr(tower, key) for key in ("name", "floors", "weights", "maps")}
    fields |= {key: text for key in (*CREDITS, "route") if (text := getattr(tower, key))}
    if format_of(tower) > 1:
        fields |= _quest_fields(tower)
    return json.dumps({"format": format_of(tower), "seed": seed, "tower": fields})


def _quest_fields(tower: Tower) -> dict[str, object]:
    legend = tower.legend
    monsters = {monster.symbol: _monster(monster) for monster in legend.monsters}
    items = {item.symbol: _giver(item) for item in legend.items}
    relics = {relic.symbol: _giver(relic) | {"price": relic.price} for relic in legend.relics}
    shops = {shop.symbol: _giver(shop) | {"cost": shop.cost} for shop in legend.shops}
    fields = {**tower.hero.by_word(tower.numbers), "force": legend.force, "monsters": monsters, "items": items}
    if_any = {"relics": relics, "shops": shops, "rise": legend.rise}
    return {**fields, **{key: value for key, value in if_any.items() if value}}


def _monster(monster: Monster) -> dict[str, object]:
    numbers = monster.stats.by_word(COLUMNS) | monster.gain.by_word(monster.gain.given)
    return {"name": monster.name, **numbers, "traits": sorted(monster.trait_words)}


def _giver(tile: Item | Relic | Shop) -> dict[str, object]:
    return {"name": tile.name, **tile.gain.by_word(COLUMNS + tile.gain.given)}


def parse_header(text: str, line: int) -> tuple[Tower, int]:
    try:
        header = json.loads(text)
    except (ValueError, RecursionError):
        raise Problem(N_("the header is damaged: it is not valid JSON"), line) from None
    match header:
        case {"format": int(version)} if version > NEWEST_FORMAT:
            raise Problem(N_("format {version} is from a newer mota; upgrade to open it"), line, version=version)
        case {"format": 1, "seed": int(seed), "tower": dict(fields)}:
            return _filled(Tower((), 0), fields, line), parse_seed(str(seed), line)
        case {"format": 2 | 3 | 4 as version, "seed": int(seed), "tower": dict(fields)}:
            hero = checked_stats(fields, line, LEAST_HEALTH)
            legend = _legend(fields, line, goes_down=version == 4)
            check_gain(hero, line, legend.goes_down)
            has_bombs = "bombs" in fields or any(tile.gain.bombs for tile in legend.tiles.values())
            quest = Quest((), 0, hero=hero, legend=legend, has_bombs=has_bombs)
            return _filled(quest, fields, line), parse_seed(str(seed), line)
    raise Problem(N_("the header is damaged: it needs format, seed and tower"), line)


def _filled(tower: Tower, fields: dict[str, object], line: int) -> Tower:
    maps = fields.get("maps")
    if not isinstance(maps, list) or not 1 <= len(maps) <= MAX_FLOORS or not all(map(_is_rows, maps)):
        raise Problem(N_("the header is damaged: its tower needs 1 to {limit:,} maps"), line, limit=MAX_FLOORS)
    try:
        drawn = ([MapRow(row, line) for row in rows] for rows in maps)
        checked = tuple(checked_map(rows, tower.legend, level) for level, rows in enumerate(drawn, 1))
    except Problem as problem:
        problem.column = 0  # it counts within a map, not within the header
        raise
    floors = checked_floors(fields.get("floors"), line)
    weights = checked_weights(fields.get("weights"), line)
    name = checked_name(fields.get("name", ""), line)
    author, description = (checked_credit(key, fields.get(key, ""), line) for key in CREDITS)
    if tower.legend.goes_down and floors != len(maps):
        raise Problem(N_("the header is damaged: a castle has one floor for each map"), line)
    tower = tower._replace(
        maps=checked, floors=floors, weights=weights, name=name, author=author, description=description
    )
    return tower.with_route(checked_route("", str(route), line), line) if (route := fields.get("route")) else tower


def _legend(fields: dict[str, object], line: int, goes_down: bool) -> Legend:
    tiles: list[OwnTile] = []
    for symbol, monster in _definitions(fields, "monsters", line):
        traits = monster.get("traits", [])
        traits = traits if isinstance(traits, list) else [traits]
        tiles.append(checked_monster(symbol, monster.get("name"), monster, traits, line))
    for table, check in (("items", checked_item), ("relics", checked_relic)):
        for symbol, giver in _definitions(fields, table, line):
            tiles.append(check(symbol, giver.get("name"), giver, line))
    rise = checked_number("rise", fields.get("rise", 0), line)
    for symbol, shop in _definitions(fields, "shops", line) if goes_down else ():
        tiles.append(checked_shop(symbol, shop.get("name"), shop, line, rise))
    force = None if fields.get("force") is None else checked_number("force", fields["force"], line)
    return checked_legend([(tile, line) for tile in tiles], force, goes_down)


def _definitions(fields: dict[str, object], key: str, line: int) -> list[tuple[str, dict[str, object]]]:
    table = fields.get(key, {})
    if isinstance(table, dict) and set(table) <= set(OWN_SYMBOLS) and set(map(type, table.values())) <= {dict}:
        return list(table.items())
    raise Problem(N_("the header is damaged: its monsters or items cannot be read"), line)


def _is_rows(rows: object) -> bool:
    return isinstance(rows, list) and bool(rows) and all(isinstance(row, str) for row in rows)
