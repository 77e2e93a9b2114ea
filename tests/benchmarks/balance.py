"""Whether generated quests hold real choices. Best play goes through many towers, and this counts what it does."""

from bisect import bisect_left
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from statistics import mean, median
from typing import NamedTuple

from mota.coach.autopilot import Autopilot
from mota.coach.solvers import solver_for
from mota.engine.routes import ahead
from mota.engine.rules import start, step
from mota.engine.situation import Situation
from mota.engine.tiles import Door, Item, Outcome, Relic
from mota.generator.quests.heroes import HEROES
from mota.generator.quests.plans import KINDS
from mota.generator.quests.recipes import recipe_for
from mota.generator.quests.themes import THEMES
from mota.generator.quests.towers import build_quest
from mota.generator.quests.treasures import RELICS, SHIELD, SWORD
from mota.play.outlays import outlay_for, relics_on, yield_of
from tests.benchmarks.measure import row
from tests.benchmarks.rule_of_thumb import wins

TOWERS = {"easy": 30, "normal": 120, "hard": 30}  # 30 towers have each hero in each theme once
GAMES, GAMES_BY_THUMB = 4, 20
LOW_FLOORS = range(1, 6)


class Game(NamedTuple):
    offers: list  # of the floors that it left: the level, the cell, the relic or gear, and whether it was taken
    shrines: list  # for each of its relics: the health needed with it, and its worth by the screen's figures
    bombed: list
    outcomes: Counter
    climbs_with_a_bomb: int
    banners_left: int | None  # on winning


class Trial(NamedTuple):
    recipe: object
    tower: object
    chance: float
    kinds: list
    by_thumb: float
    games: list


def _trials(difficulty, games):
    heroes, themes = [*HEROES], [*THEMES]
    recipes = [
        recipe_for(seed, difficulty, heroes[seed % len(heroes)], themes[seed % len(themes)])
        for seed in range(TOWERS[difficulty])
    ]
    with ProcessPoolExecutor() as pool:
        return list(pool.map(_trial, recipes, [games] * len(recipes)))


def _trial(recipe, games):
    quest = build_quest(recipe)
    solver = solver_for(quest.tower, quest.odds)
    by_thumb = mean(wins(quest.tower, seed) for seed in range(GAMES_BY_THUMB))
    return Trial(
        recipe, quest.tower, quest.chance, quest.kinds, by_thumb, [_game(solver, seed) for seed in range(games)]
    )


def _game(solver, seed):
    tower, pilot = solver.tower, Autopilot(solver)
    state, taken, game = start(tower, seed), set(), Game([], [], [], Counter(), 0, None)
    while not state.finished:
        move = pilot.next_move(state.situation)
        before, level, position, cell = state, state.level, state.position, ahead(state.position.player, move)
        state, event = step(state, move)
        game.outcomes[event.outcome] += 1
        if event.outcome is Outcome.TOOK_RELIC:
            game.shrines.append([(_need(solver, before, each), _guess(before, each)) for each in relics_on(position)])
        if event.outcome in (Outcome.TOOK_RELIC, Outcome.FOUND_ITEM):
            taken.add((level, cell))
        elif event.outcome is Outcome.BOMBED:
            game.bombed.append(position.at(cell))
        elif event.outcome is Outcome.CLIMBED:
            entrance = tower.entrance(level)
            game.offers.extend(
                (level, at, entrance.at(at), (level, at) in taken) for at in entrance.cells((Relic, Item))
            )
            game = game._replace(climbs_with_a_bomb=game.climbs_with_a_bomb + bool(position.hero.bombs))
        elif event.outcome is Outcome.WON:
            game = game._replace(banners_left=position.banners)
    return game


def _need(solver, state, relic):
    """The health that gives a 90% chance on the next floor. The relic's price is counted, and its gates are not."""

    def is_enough(health):
        hero = state.position.hero.plus(relic.gain)._replace(health=health)
        return (
            solver.chance(
                Situation(state.tower, state.level + 1, state.tower.entrance(state.level + 1, hero)).before_keyring()
            )
            >= 0.9
        )

    return bisect_left(range(400), True, key=is_enough) + relic.price - relic.gain.health - relic.gain.rest


def _guess(state, relic):
    """A player's sum of the screen's figures, with 3 for a key and 20 for a bomb. It leaves the gates out too."""
    given = yield_of(relic.gain, state.situation)
    saved = outlay_for(relic, state.situation).saved
    return saved + given.health + 3 * given.keyring + 20 * given.bombs - relic.price


def _target(is_met):
    return "" if is_met else ", **which misses the target**"


def _bands(difficulty, trials):
    chances = [trial.chance for trial in trials]
    by_thumb = mean(trial.by_thumb for trial in trials)
    summary = f"best play {min(chances):.2%} to {max(chances):.2%}, rule of thumb {by_thumb:.0%}"
    row(f"{len(trials)} {difficulty} quests", summary)


def _relics(trials, games):
    picks = defaultdict(list)
    for _, _, tile, is_taken in (offer for game in games for offer in game.offers):
        picks[tile.name].append(is_taken)
    rates = sorted((mean(picks[relic.name]), relic.name) for relic in RELICS)
    listed = ", ".join(f"{name} {rate:.0%}" for rate, name in rates)
    row("Best play picks a relic that is on offer", listed + _target(rates[0][0] >= 0.12 and rates[-1][0] <= 0.65))
    shrines = [sorted(shrine) for game in games for shrine in game.shrines]
    leads = [second[0] - best[0] for best, second, _ in shrines]
    near_ties = mean(lead <= 3 for lead in leads)
    row(
        "A shrine's best relic saves more than the next",
        f"median {median(leads):.0f} health; 3 or less in {near_ties:.0%}",
    )
    by_sums = [max(shrine, key=lambda relic: relic[1])[0] - shrine[0][0] for shrine in shrines]
    at_random = mean(need - shrine[0][0] for shrine in shrines for need, _ in shrine)
    right = mean(not lost for lost in by_sums)
    summary = f"the best in {right:.0%}; {mean(by_sums):.0f} health lost on average, against {at_random:.0f} at random"
    row("Picking a relic by the screen's figures", summary)
    row("Relics that it takes with some keys and leaves with others", f"{_swayed(trials, RELICS):.0%}")


def _swayed(trials, tiles):
    """Of those that it takes at all."""
    outcomes = defaultdict(set)
    for trial in trials:
        for level, cell, tile, is_taken in (offer for game in trial.games for offer in game.offers):
            if tile in tiles:
                outcomes[trial.recipe, level, cell].add(is_taken)
    return mean(len(each) == 2 for each in outcomes.values() if True in each)


def _gear(trials, games):
    gear = SWORD, SHIELD
    offers = (offer for game in games for offer in game.offers)
    left = mean(not is_taken for level, _, tile, is_taken in offers if tile in gear and level in LOW_FLOORS)
    row("Swords and shields that it leaves on floors 1 to 5", f"{left:.0%}" + _target(left >= 1 / 5))
    row("Swords and shields that it takes with some keys and leaves with others", f"{_swayed(trials, gear):.0%}")


def _bombs_and_banners(trials, games):
    finders = [game for trial in trials if not trial.tower.hero.bombs for game in trial.games]
    carried, far = (mean(game.climbs_with_a_bomb >= climbs for game in finders) for climbs in (1, 3))
    summary = f"{carried:.0%}, and up three staircases in {far:.0%}" + _target(carried >= 1 / 2)
    row("Games in which a hero who starts without bombs carries one upstairs", summary)
    doors = mean(isinstance(gate, Door) for game in games for gate in game.bombed)
    row("What it bombs", f"doors {doors:.0%}, monsters {1 - doors:.0%}" + _target(0 < doors < 1))
    left = Counter(game.banners_left for game in games if game.banners_left is not None)
    listed = ", ".join(f"{count} in {times / left.total():.0%}" for count, times in sorted(left.items()))
    row("Banners that it leaves standing beside the guardian", listed)


def _variety(trials):
    casts = [{monster.name for monster in trial.tower.legend.monsters} for trial in trials]
    common = median(len(one & other) / min(len(one), len(other)) for one, other in combinations(casts, 2))
    row("Monsters that two towers have in common", f"median {common:.0%}" + _target(common <= 1 / 2))
    kinds = min(len({*trial.kinds} & {*KINDS}) for trial in trials)
    row("Kinds of floor in a tower, beside the shrines and the guardian's", f"at least {kinds}" + _target(kinds >= 4))


def balance():
    trials = _trials("normal", GAMES)
    games = [game for trial in trials for game in trial.games]
    _bands("normal", trials)
    for part in "hero", "theme":
        by_name = defaultdict(list)
        for trial in trials:
            by_name[getattr(trial.recipe, part)].append(trial.by_thumb)
        row(f"The rule of thumb, by {part}", ", ".join(f"{name} {mean(each):.0%}" for name, each in by_name.items()))
    _relics(trials, games)
    _gear(trials, games)
    _bombs_and_banners(trials, games)
    _variety(trials)
    outcomes = sum((game.outcomes for game in games), Counter())
    fights, forced = (
        outcomes[each] / (outcomes[Outcome.CLIMBED] + len(games)) for each in (Outcome.FOUGHT, Outcome.FORCED_DOOR)
    )
    row("Best play on one floor, on average", f"{fights:.1f} fights and {forced:.1f} forced doors")


def other_difficulties():
    for difficulty in "easy", "hard":
        _bands(difficulty, _trials(difficulty, games=0))
