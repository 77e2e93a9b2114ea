"""The monster book of a whole castle, and what a purchase would do to the fights in it."""

from functools import lru_cache

from mota.engine.numbers import COLUMNS, Number
from mota.engine.rules import State
from mota.engine.situation import Situation
from mota.engine.tiles import Shop
from mota.language import _
from mota.play.book import Entry, fights_made_cheaper, shops_in, whole_book
from mota.play.words import gain_text, levels_text, tile_name
from mota.problems import N_
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Piece
from mota.ui.kit.scene import Host, title_path
from mota.ui.kit.text import packed, wrapped
from mota.ui.tower.book import MonsterBook, cost_figure

MOST_SHOPS_IN_A_TABLE = 4
MOST_FIGHTS_IN_THE_PANEL = 8
_SHORT_LABELS = {"health": N_("HP"), "attack": N_("Atk"), "defence": N_("Def")}


def short_label(number: Number) -> str:
    return _(_SHORT_LABELS.get(number.word, number.label))


class CastleBook(MonsterBook):
    def __init__(self, app: Host, state: State) -> None:
        super().__init__(app, state, whole_book(state.situation))
        self._title = title_path(_("Monster book"), _("All floors"))
        self._has_gold = any(entry.monster.gain.gold for entry in self._entries)

    def _heads(self) -> list[list[str]]:
        """They are short, to leave room for the names."""
        headings = [*map(short_label, COLUMNS), _("Cost"), _("Next cheaper"), _("+1 def")]
        name, *hero = super()._heads()[1]
        return [
            ["", *self._widened(headings, _("Floor"), _("Gold"))],
            [name, *self._widened(hero, str(self._state.level), str(self._state.position.hero.gold))],
        ]

    def _upgrades(self) -> list[str]:
        """The way to the top is only a small part of what a castle's hero fights."""
        return []

    def _figures(self, entry: Entry) -> list[str]:
        *figures, _cheaper, _saved = super()._figures(entry)
        figures.append(_("{cost} at atk {attack}").format(**entry.cheaper._asdict()) if entry.cheaper else "-")
        figures.append(f"-{entry.saved_by_defence or ''}")
        return self._widened(figures, levels_text(entry.levels), str(entry.monster.gain.gold))

    def _widened(self, figures: list[str], floor: str, gold: str) -> list[str]:
        health, attack, defence, *costs = figures
        return [floor, health, attack, defence, *([gold] if self._has_gold else []), *costs]


class ShopBook(MonsterBook):
    """The shops side by side, each with what every fight would cost after one purchase there."""

    closing_keys = "$", "enter"

    def __init__(self, app: Host, state: State) -> None:
        super().__init__(app, state, whole_book(state.situation))
        self._title = _("What one purchase would save")
        self._shops = shops_in(state.situation)
        helpful = [shop for shop in self._shops if fights_made_cheaper(shop.gain, state.situation)]
        nearest = sorted(helpful, key=lambda shop: min(abs(level - state.level) for level in self._shops[shop]))
        self._in_the_table = nearest[:MOST_SHOPS_IN_A_TABLE]

    def _heads(self) -> list[list[str]]:
        return [
            ["", _("Floor"), _("Cost"), *map(tile_name, self._in_the_table)],
            ["", "", _("now"), *(gain_text(shop.gain) for shop in self._in_the_table)],
        ]

    def _figures(self, entry: Entry) -> list[str]:
        hero = self._state.position.hero
        savings = (_saving(entry, entry.cost_for(hero.plus(shop.gain))) for shop in self._in_the_table)
        return [levels_text(entry.levels), cost_figure(entry.cost), *savings]

    def _notes(self, room: int) -> list[Piece]:
        hero = self._state.position.hero
        offer = _("{name}, floor {level}: {gain} for ${price:,}")
        offers = [
            offer.format(
                name=tile_name(shop),
                level=_where_to_find(levels),
                gain=gain_text(shop.gain),
                price=shop.price(hero.bought),
            )
            for shop, levels in self._shops.items()
        ]
        purse = _("You have {gold:,} gold.").format(gold=hero.gold)
        if rise := self._state.tower.legend.rise:
            purse += " " + _("Each purchase raises every price by {rise:,}.").format(rise=rise)
        lines = [wrapped(line, room)[0] for line in packed(offers, room, "    ")[:MOST_SHOPS_IN_A_TABLE]]
        return [*((line, "accent") for line in lines), (purse, "dim")]


def _where_to_find(levels: list[int]) -> str:
    """Two floors are both named, since "3-7" would send the player to those between."""
    return _(", ").join(map(str, levels)) if len(levels) == 2 else levels_text(levels)


def _saving(entry: Entry, cost: int | None) -> str:
    if cost is None or cost == entry.cost:
        return "-"
    if entry.cost is None:
        return _("then {cost}").format(cost=cost)
    return _("saves {amount}").format(amount=entry.cost - cost)


_made_cheaper = lru_cache(maxsize=4)(fights_made_cheaper)


def draw_shop(column: Column, shop: Shop, situation: Situation) -> None:
    if not column.section(rows=2):
        return
    price = shop.price(situation.position.hero.bought)
    can_pay = price <= situation.position.hero.gold
    column.row([(tile_name(shop), "accent")], (f"${price:,}", "bold" if can_pay else "bad"))
    column.line(gain_text(shop.gain), "good")
    fights = _made_cheaper(shop.gain, situation)
    if not fights:
        column.paragraph(_("No fight gets cheaper") if any(shop.gain.strength) else "", "dim")
        return
    rows = min(column.rows_left, MOST_FIGHTS_IN_THE_PANEL + 1)
    shown = fights if len(fights) <= rows else fights[: max(0, rows - 1)]
    for entry, cost in shown:
        before = "X" if entry.cost is None else f"{entry.cost:,}"
        column.row([(tile_name(entry.monster), "plain")], (f"{before} » {cost:,}", "plain"))
    if len(shown) < len(fights):
        column.line(_("{count} more: press $").format(count=len(fights) - len(shown)), "dim")
