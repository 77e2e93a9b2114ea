"""What a win has added to the player's heroes, collection and trials."""

from collections.abc import Sequence

from mota.generator.quests.heroes import HEROES
from mota.language import _
from mota.play.collection import PAIRS, collection, hero_unlocked_by
from mota.play.summaries import Summary
from mota.play.trials import best_finishes
from mota.play.words import hero_in_theme


def rewards_of(save_name: str, saves: Sequence[Summary]) -> list[str]:
    told = []
    won = collection(saves)
    other_saves = [save for save in saves if save.name != save_name]
    others = collection(other_saves)
    for pair in (pair for pair in won if won[pair] != others.get(pair)):
        text = _("New in your collection: {who}. That makes {count} of {all}.")
        told.append(text.format(who=hero_in_theme(*pair), count=len(won), all=PAIRS))
    if hero := hero_unlocked_by(saves, save_name):
        told.insert(0, _("New hero: the {hero}. Press N to begin.").format(hero=_(HEROES[hero].title)))
    earlier_finishes = best_finishes(other_saves)
    for trial, health in best_finishes(saves).items():
        if 0 < (earlier := earlier_finishes.get(trial, 0)) < health:
            told.append(_("A new best of yours. The last was {health:,}.").format(health=earlier))
    return told
