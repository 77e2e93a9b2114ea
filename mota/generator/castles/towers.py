"""A whole castle. It is drawn at random, a quick search plays it, and its guardian is made to suit that route.

So a change to the search changes the castles that seeds give. A test of their fingerprints tells.
"""

from mota.coach.playthrough import Playthrough
from mota.coach.searching import QUICK, played_through, searched
from mota.dice import Dice
from mota.engine.legend import Legend
from mota.engine.position import symbols_in
from mota.engine.situation import at_the_entrance
from mota.engine.tiles import Gate, Monster
from mota.engine.tower import Quest, Tower
from mota.generator.castles.furnishing import furnished
from mota.generator.castles.plans import GUARDIAN, SIZES, CastlePlan, Size
from mota.generator.castles.recipes import CastleRecipe
from mota.generator.difficulty import title_of
from mota.generator.quests.themes import THEMES
from mota.progress import as_part
from mota.solver.steps import Finish

_ROUNDS = 2  # of making the guardian suit the route. The first one changes the best route, often by much
_EFFORT_OF_A_ROUND = QUICK / 2
_EFFORT_OF_A_PROOF = 1 / 4  # a castle that needs more is dropped, which is quicker than going on
_PERCENT_TO_SPARE = 20  # of all the health that the route has had. This sets the difficulty
_ROUND_HEALTH = 50


def build_castle(recipe: CastleRecipe) -> Tower:
    """Its `route` wins."""
    dice = Dice(*recipe)
    size = SIZES[recipe.size]
    while True:
        tower = _drawn(CastlePlan(size, THEMES[recipe.theme], dice), dice)
        if balanced := _balanced(tower, size):
            return balanced._replace(name=title_of(recipe.mode, recipe.source, recipe.size))


def _drawn(plan: CastlePlan, dice: Dice) -> Tower:
    while True:
        maps = furnished(plan, dice)
        symbols = symbols_in(maps)
        legend = Legend([tile for tile in plan.tiles if tile.symbol in symbols], goes_down=True)
        if sum(map(symbols.count, legend.symbols(Gate))) >= plan.size.least_gates:
            return Quest(maps, len(maps), hero=plan.size.hero, legend=legend)


def _balanced(tower: Tower, size: Size) -> Tower | None:
    """None if no win is found, or no proof where there must be one."""
    finish = Finish()
    for done in range(_ROUNDS):
        with as_part(done, done + 1, of=2 * _ROUNDS):
            finish = searched(at_the_entrance(tower), _EFFORT_OF_A_ROUND, [finish.steps])
        if not finish.health:
            return None
        tower = _suited_to(played_through(at_the_entrance(tower), finish.steps))
    with as_part(1, 2, of=2):
        finish = searched(at_the_entrance(tower), _EFFORT_OF_A_PROOF if size.must_be_proved else QUICK, [finish.steps])
    if size.must_be_proved and not finish.is_proved:
        return None
    return tower._replace(route=played_through(at_the_entrance(tower), finish.steps).letters)


def _suited_to(route: Playthrough) -> Tower:
    """The route's tower, changed so that the route ends with the right amount to spare.

    The guardian takes what is left over. If that would be a small fight, the hero starts with more.
    """
    tower = route.start.tower
    fight = next(each for each in route.taken if each.tile.symbol == GUARDIAN)
    guardian, floor = fight.tile, fight.way.floor
    assert isinstance(guardian, Monster)
    to_spare = (route.health + sum(each.effect.health_lost for each in route.taken)) * _PERCENT_TO_SPARE // 100
    left_over = route.health + fight.effect.health_lost - to_spare
    more_health = max(0, to_spare // 2 - left_over) // _ROUND_HEALTH * _ROUND_HEALTH

    def with_attack(attack: int) -> Monster:
        return Monster(GUARDIAN, guardian.name, guardian.stats._replace(attack=attack), guardian.traits)

    most_cost = left_over + more_health
    attack = max(each for each in range(1, most_cost) if (floor.toll(with_attack(each)) or 0) <= most_cost)
    tiles = [with_attack(attack) if tile is guardian else tile for tile in tower.legend.own_tiles]
    hero = tower.hero._replace(health=tower.hero.health + more_health)
    return tower._replace(legend=Legend(tiles, goes_down=True), hero=hero)
