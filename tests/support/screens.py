"""Every screen of the game, and the way to reach it."""

import os
from pathlib import Path
from typing import NamedTuple

from mota.formats.runs import Run
from mota.formats.towers import parse_tower
from tests.support.castles import SMITHY
from tests.support.fixtures import FORK, VECTORS, quest_text, rich_text, with_luck, write
from tests.support.player import END, ENTER, RIGHT, UP


class Way(NamedTuple):
    sign: str  # shows once the screen has come to rest
    command: str = ""
    choices: tuple[str, ...] = ()  # from menus
    keys: str = ""
    then: str = ""  # once those have had their effect

    def follow(self, game):
        return game.choose(*self.choices).press(self.keys).press(self.then)


FORK_GAME = "play --seed 1 --tower fork.txt"

QUEST_GAME = "play --seed 1 --tower quest.txt"

RICH_GAME = "play --seed 1 --tower rich.txt"

SCREENS = {
    "title": Way("Daily quest"),
    "more": Way("One seed gives", choices=("More",)),
    "seed": Way("Type a seed", choices=("More", "Classic tower with a seed")),
    "difficulty": Way("Best play clears", choices=("More", "Random key tower")),
    "file": Way("Type the path", choices=("More", "Open a tower file")),
    "saves": Way("in old.run", choices=("More", "Saved runs")),
    "record": Way("Towers won", choices=("More", "Your record")),
    "settings": Way("Colour-blind palette", choices=("More", "Settings")),
    "quests": Way("Simpler floors", choices=("Quest",)),
    "quest start": Way("Guardian: Hydra", "quest --seed 1 --hero monk --theme marsh"),
    "collection": Way("hardest difficulty", choices=("More", "Your record"), keys=ENTER),
    "lessons": Way("Forcing a door", choices=("Lessons",)),
    "lesson": Way("Lesson 1 of", choices=("Lessons", "Keys and doors")),
    "help": Way("Walk over one", keys="?"),
    "quest help": Way("one life", QUEST_GAME, keys="?"),
    "notice": Way("Dots mark its route", "demo --seed 1 --tower fork.txt", keys="?"),
    "play": Way(" 2 / 100,000", FORK_GAME, keys="dd"),
    "quest": Way("Chance to win", QUEST_GAME, keys="d"),
    "labels": Way("Press a label", QUEST_GAME, keys="g"),
    "corridor": Way("only the first", "play --seed 1 --tower corridor.txt", keys="g1"),
    "book": Way("Next cheaper", QUEST_GAME, keys="x"),
    "floors above": Way("The costs are for", QUEST_GAME, keys=">"),
    "relics": Way("You can take one", RICH_GAME, keys="e"),
    "bomb": Way("Enter throws the bomb", RICH_GAME, keys="b\t"),
    "banners": Way("Each banner that falls", RICH_GAME, keys="x"),
    "relics help": Way("plain sums", RICH_GAME, keys="e?"),
    "powers help": Way("They add up", RICH_GAME, keys="?" + RIGHT),
    "dialog": Way("Keep climbing", QUEST_GAME, keys="r"),
    "defeat": Way("It was lost", "resume lost.run"),
    "mistake": Way("Cost in odds", "replay order.run", keys="v"),
    "two lines": Way("Your choice, then best play", "replay won.run", keys="v", then="c"),
    "quest victory": Way("health short of", "resume won.run"),
    "actions": Way("Restart", FORK_GAME, keys=ENTER),
    "demo": Way("Paused", "demo --seed 1 --tower fork.txt", keys=" "),
    "victory": Way("VICTORY", FORK_GAME, keys="d" * 7),
    "out of moves": Way("OUT OF MOVES", "resume spent.run"),
    "replay": Way("Paused", "replay fork.run"),
    "review": Way("change the odds", FORK_GAME, keys="ddasv", then="\t"),
    "castles": Way("A troll has moved", choices=("Castles",)),
    "story": Way("The yard.", "castle mill", keys=ENTER),
    "trials": Way("Blow by blow", choices=("Castles", "Trials")),
    "foreword": Way("Enter begins", "play signed.txt"),
    "best finish": Way("Silver medal", "resume short.run"),
    "castle": Way("Can still win", "play castle.txt"),
    "shop": Way("Buy 12 health", "play castle.txt", keys="s\t\t"),
    "castle help": Way("can pay to come back", "play castle.txt", keys="?"),
    "all floors": Way("To be had", "play castle.txt", keys="sm"),
    "all floors help": Way("has become cheap", "play castle.txt", keys="m?"),
    "floors below": Way("Enter walks to floor 1", "play castle.txt", keys="s<"),
    "castle book": Way("+1 def", "play castle.txt", keys="x"),
    "shops": Way("What one purchase", "play castle.txt", keys="$"),
    "choices so far": Way("You are here", "play castle.txt", keys="dn"),
    "castle ending": Way("any win", "resume castle.run"),
    "castle review": Way("The best route", "replay castle.run", keys="v"),
    "castle mistake": Way("Cost to your final health", "replay castle.run", keys="v", then=ENTER),
    "castle in the editor": Way("Findings", "edit castle.txt"),
    "new tower": Way("Start a castle", "edit new.txt"),
    "best route": Way("The route ends with", "edit castle.txt", keys="&"),
    "spare health": Way("to spare,", "edit castle.txt", keys="%"),
    "new shop": Way("cost in", "edit castle.txt", keys="d"),
    "editor": Way("Findings", "edit rich.txt"),
    "editor settings": Way("Settings and comments", "edit rich.txt", keys="\t"),
    "editor tiles": Way("A new monster", "edit rich.txt", keys="/"),
    "editor help": Way("Undo, and redo", "edit rich.txt", keys=ENTER + UP + ENTER),
    "gravity game": Way("Your board", "bonus gravity --seed 1"),
    "egg game": Way("Health", "bonus eggs --seed 1"),
    "gravity watch": Way("The end", "gravity gravity.in --watch", keys=END),
    "egg watch": Way("The end", "eggs eggs.in --watch", keys=END),
}


def lay_out_files():
    """What the commands above read."""
    fork = parse_tower(write("fork.txt", "floors = 1\n" + FORK).read_text())
    quest = write("quest.txt", quest_text(("!2P?R1)@", "3#G#####", "[4 #####"), "P1R@")).read_text()
    write("rich.txt", rich_text(("xyzP1R@", "C#k#K+S"), "mP1@", bombs=2, ward=1, pry=2, haste=1, rest=3, keyring=1))
    write("lost.run", Run(parse_tower(quest), 1, "DR"))
    write("corridor.txt", with_luck(quest_text("P11R!@")))
    write("order.run", Run(parse_tower(quest_text("[1P2@", "P?R2@", health=24)), 1, "DR"))
    write("won.run", Run(parse_tower(with_luck(quest_text("[1P@", "P222@"))), 1, "DDDDD"))
    write("signed.txt", "author = Ann\ndescription = 两层。\n" + quest)
    write("short.run", Run(parse_tower(quest_text("!1P@")), 1, "D"))
    castle = parse_tower(write("castle.txt", "gold = 6\n" + SMITHY).read_text())
    write("castle.run", Run(castle, 1, "SSDDAAATSDDDDDD"))
    write("fork.run", Run(fork, 1, "DDAS"))
    write("spent.run", Run(fork, 1, "A" * 100_000))
    write(Path(os.environ["MOTA_HOME"]) / "runs" / "old.run", Run(fork, 1, "D"))
    write("gravity.in", (VECTORS / "gravity-small.in").read_text())
    write("eggs.in", "1\n9 30 2 2\n9 2 1 0 0\n9 1 3 0 8\n9 1 2 29 4\n5 1 1 20 0\n")
