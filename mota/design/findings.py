"""What an author may not have meant: things that nobody can reach, and things that are of no use."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from mota.coach.playthrough import winning_steps
from mota.design.reach import Reach, free_gates
from mota.engine.position import Cell, symbols_in
from mota.engine.tiles import Key, Monster, Shop, Tile
from mota.engine.tower import Tower
from mota.language import _
from mota.play.words import colour_name, joined, place, tile_name
from mota.problems import N_
from mota.solver.floor import Floor, Node, Nodes, members

MOST_NAMED = 2  # in a long list
STALE_ROUTE = N_("The route in the file does not win, so it is ignored.")


class Finding(NamedTuple):
    text: str
    level: int = 0  # the first level that has its map, or 0 if it is on no map
    cells: tuple[Cell, ...] = ()  # the text names the first
    symbol: str = ""  # of a tile that is defined, but is on no map. Or else the key of a setting

    @property
    def sentence(self) -> str:
        return _("Floor {level}: {text}").format(level=self.level, text=self.text) if self.level else self.text


class Usage(NamedTuple):
    """What best play ever uses, or else the best route that is known."""

    entered: Sequence[Nodes]  # by level
    who: str
    tiles: Collection[Tile] = ()  # that it pays at, for the sake of the shops


def thing_at(floor: Floor, cell: Cell) -> str:
    return _("the {name} at {place}").format(name=tile_name(floor.origin.at(cell)), place=place(cell))


def things_in(floor: Floor, nodes: Nodes) -> tuple[Cell, ...]:
    """The cells of their loot, and then those of their gates."""
    return *floor.loot_cells_in(nodes), *(floor.entry[gate] for gate in members(nodes & floor.gates))


def _named(floor: Floor, cells: Sequence[Cell]) -> str:
    named = [thing_at(floor, cell) for cell in cells[: MOST_NAMED + 1]]
    if len(cells) > MOST_NAMED + 1:
        named[MOST_NAMED:] = [_("{count} more things").format(count=len(cells) - MOST_NAMED)]
    return joined(named)


def why_it_stops(reach: Reach, gate: Node) -> str:
    """The gate must be one that the hero cannot pass."""
    tile = reach.floor.tile_of(gate)
    toll = reach.least_toll(gate)
    if toll is not None:
        text = _("{thing} costs at least {toll:,} health, and the hero never has more than {health:,} there")
    elif isinstance(tile, Monster):
        text = _(
            "the hero cannot hurt {thing}: its defence is {defence:,}, and the hero's attack is at most {attack:,}"
        )
    elif tile.colour is not None and reach.keys_below[tile.colour]:
        text = _(
            "{thing} cannot be forced, and no {colour} key can be reached on this floor. "
            "Keys stay behind when the hero climbs"
        )
    else:
        text = _("{thing} cannot be forced, and no {colour} key can be reached")
    return text.format(
        thing=thing_at(reach.floor, reach.floor.entry[gate]),
        toll=toll,
        health=reach.hero.health,
        attack=reach.hero.attack,
        defence=tile.stats.defence if isinstance(tile, Monster) else 0,
        colour=colour_name(tile.colour),
    )


def findings_in(tower: Tower, reaches: Sequence[Reach], usage: Usage | None = None) -> list[Finding]:
    """`reaches` go by level."""
    maps = len(tower.maps)
    ever_entered: defaultdict[int, Nodes] = defaultdict(int)
    for index, nodes in enumerate(usage.entered if usage else ()):
        ever_entered[index % maps] |= nodes
    is_stale = tower.route and not winning_steps(tower, tower.route)
    findings = [Finding(_(STALE_ROUTE), symbol="route")] if is_stale else []
    free = free_gates(tower, [reach.floor for reach in reaches]) if tower.legend.goes_down else {}
    for index in range(min(maps, len(reaches))):
        reach = reaches[index::maps][-1]  # the hero is strongest the last time that a map comes
        found = [*_out_of_reach(reach), *_of_no_use(reach, tower), *_free(reach, free.get(index + 1, 0))]
        if usage:
            found += [*_never_taken(reach, ever_entered[index], usage.who), *_never_bought_from(reach, usage)]
        findings += [finding._replace(level=index + 1) for finding in found]
    return [*findings, *_left_over(tower)]


def _out_of_reach(reach: Reach) -> Iterator[Finding]:
    floor = reach.floor
    connected = floor.spread(floor.start, through=floor.everything)
    for part in floor.parts(floor.everything & ~connected):
        if cells := things_in(floor, part):
            yield Finding(_("walls shut in {things}.").format(things=_named(floor, cells)), cells=cells)
    shut_shops = [cell for cell in floor.origin.cells(Shop) if not floor.beside([cell]) & reach.nodes]
    for part in floor.parts(connected & ~reach.nodes):
        gate = next(members(part & floor.around(reach.nodes)))
        shops = (cell for cell in shut_shops if floor.beside([cell]) & part)
        behind = *shops, *(cell for cell in things_in(floor, part) if cell != floor.entry[gate])
        text = _("{reason}. So nobody can reach {things}.") if behind else _("{reason}.")
        text = text.format(reason=why_it_stops(reach, gate), things=behind and _named(floor, behind))
        yield Finding(text, cells=(floor.entry[gate], *behind))


def _of_no_use(reach: Reach, tower: Tower) -> Iterator[Finding]:
    floor = reach.floor
    origin = floor.origin
    for part in floor.parts(reach.nodes & ~floor.useful):
        if (cells := things_in(floor, part)) and not floor.around(part) & ~reach.nodes:
            yield Finding(_("nothing lies behind {things}.").format(things=_named(floor, cells)), cells=cells)
    is_one_puzzle = len(tower.joined_levels(1)) > 1
    drawn = symbols_in(tower.maps if is_one_puzzle else [origin.rows])
    doors = {door.colour for door in tower.legend.doors if door.symbol in drawn}
    text = _("{thing} opens no door.") if is_one_puzzle else _("{thing} opens no door on this floor.")
    for cell in floor.loot_cells_in(reach.nodes):
        key = origin.at(cell)
        if isinstance(key, Key) and not (doors if key.colour is None else key.colour in doors):
            yield Finding(text.format(thing=thing_at(floor, cell)), cells=(cell,))


def _free(reach: Reach, gates: Nodes) -> Iterator[Finding]:
    """One for each kind of gate."""
    floor = reach.floor
    alike: defaultdict[Tile, list[Cell]] = defaultdict(list)
    for gate in members(gates & reach.nodes):
        alike[floor.tile_of(gate)].append(floor.entry[gate])
    for cells in alike.values():
        text = _("by the time that anyone gets there, it costs nothing to pass {things}.")
        yield Finding(text.format(things=_named(floor, cells)), cells=tuple(cells))


def _never_bought_from(reach: Reach, usage: Usage) -> Iterator[Finding]:
    floor = reach.floor
    for cell in floor.origin.cells(Shop):
        if floor.origin.at(cell) not in usage.tiles:
            text = _("{who} never buys from {thing}.")
            yield Finding(text.format(who=usage.who, thing=thing_at(floor, cell)), cells=(cell,))


def _never_taken(reach: Reach, entered: Nodes, who: str) -> Iterator[Finding]:
    """A way that best play never goes is one finding, however many gates and rooms it has."""
    floor = reach.floor
    for part in floor.parts(reach.nodes & floor.useful & ~entered):
        if cells := things_in(floor, part & (floor.stocked | floor.relics)):
            text = _("{who} never takes {things}.")
        elif cells := things_in(floor, part):
            text = _("{who} never passes {things}.")
        else:
            continue
        yield Finding(text.format(who=who, things=_named(floor, cells)), cells=cells)


def _left_over(tower: Tower) -> Iterator[Finding]:
    legend = tower.legend
    drawn = symbols_in(tower.maps)
    for tile in legend.own_tiles:
        if tile.symbol not in drawn:
            yield Finding(_("The {name} is on no map.").format(name=tile_name(tile)), symbol=tile.symbol)
    if legend.force is None and (tower.hero.pry or any(tile.gain.pry for tile in legend.own_tiles)):
        yield Finding(_("Pry does nothing, because the quest has no 'force'."))
    if len(tower.maps) > tower.floors:
        text = _("Only the first {floors:,} of the {maps:,} maps are played, because of the setting 'floors'.")
        yield Finding(text.format(floors=tower.floors, maps=len(tower.maps)))
