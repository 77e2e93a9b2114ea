"""All that a player knows of a game. It holds no seed, so it is all that a solver may be shown."""

from typing import NamedTuple

from mota.engine.position import Position, Rows
from mota.engine.routes import Choice
from mota.engine.tiles import NO_KEYS, Stairs
from mota.engine.tower import Tower


class Situation(NamedTuple):
    tower: Tower
    level: int  # where the hero stands
    position: Position  # that floor as it is now, with the hero and the keys
    floors_left: tuple[Rows, ...] = ()  # each floor as the hero last left it, from the first one up
    keys_to_draw: int = 0  # the random keys that a keyring has yet to give on this floor

    @property
    def is_won(self) -> bool:
        """Only on the stairs that end an attempt does the hero stay."""
        return self.position.holds(self.position.player, Stairs)

    def floor(self, level: int) -> Position:
        """That floor as it is now. On any but this one, the hero is shown arriving with the numbers held now."""
        if level == self.level:
            return self.position
        entrance = self.tower.entrance(level, self.position.hero)
        return entrance._replace(rows=self.floors_left[level - 1]) if level <= len(self.floors_left) else entrance

    def at(self, position: Position) -> "Situation":
        return self._replace(position=position)

    def after(self, choice: Choice) -> "Situation":
        """Once the hero has paid for that gate, or taken those stairs."""
        position = self.position.lit(choice.by_bomb)
        if not position.holds(choice.cell, Stairs):
            return self.at(position.opened(choice.cell))
        if self.tower.ends_attempt(self.level):
            return self.at(position._replace(player=choice.cell))
        return self.upstairs()

    def upstairs(self) -> "Situation":
        unseen = (self.floor(level).rows for level in range(len(self.floors_left) + 1, self.level))
        left = *self.floors_left[: self.level - 1], *unseen, self.position.rows, *self.floors_left[self.level :]
        entrance = self.tower.above(self.level, self.position)
        return Situation(self.tower, self.level + 1, entrance, left, entrance.hero.keyring)

    def before_keyring(self) -> "Situation":
        """For a hero who has just arrived: as it was before the keyring's keys were drawn."""
        return self._replace(position=self.position._replace(keys=NO_KEYS), keys_to_draw=self.position.hero.keyring)


def at_the_entrance(tower: Tower, level: int = 1) -> Situation:
    """With the hero's starting numbers, and before any keys are drawn."""
    return Situation(tower, level, tower.entrance(level), keys_to_draw=tower.hero.keyring)
