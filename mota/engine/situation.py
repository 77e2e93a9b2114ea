"""All that a player knows of a game. It holds no seed, so it is all that a solver may be shown."""

from typing import NamedTuple

from mota.engine.numbers import after_climbing
from mota.engine.position import Position, Rows
from mota.engine.routes import Choice
from mota.engine.tiles import NO_KEYS, Shop, Stairs, StairsDown
from mota.engine.tower import Tower


class Situation(NamedTuple):
    tower: Tower
    level: int  # where the hero stands
    position: Position  # that floor as it is now, with the hero and the keys
    floors_left: tuple[Rows, ...] = ()  # each floor as the hero last left it, from the first one up
    keys_to_draw: int = 0  # the random keys that a keyring has yet to give on this floor

    @property
    def is_won(self) -> bool:
        """In a castle the hero also stands on the stairs after coming down them."""
        return self.position.holds(self.position.player, Stairs) and self.tower.is_left_for_good(self.level)

    def floor(self, level: int) -> Position:
        """That floor as it is now. On any but this one, the hero is shown arriving with the numbers held now."""
        if level == self.level:
            return self.position
        entrance = self.tower.entrance(level, self.position.hero)
        rows = self.floors_left[level - 1] if level <= len(self.floors_left) else entrance.rows
        return entrance._replace(rows=rows, keys=self.tower.keys_carried(self.position.keys))

    def at(self, position: Position) -> "Situation":
        return self._replace(position=position)

    def after(self, choice: Choice) -> "Situation":
        """Once the hero has paid at that gate or shop, or taken those stairs."""
        position = self.position.lit(choice.by_bomb)
        match position.at(choice.cell):
            case Shop():
                return self.at(position.bought_at(choice.cell))
            case StairsDown():
                return self.downstairs()
            case Stairs() if self.tower.ends_attempt(self.level):
                return self.at(position._replace(player=choice.cell))
            case Stairs():
                return self.upstairs()
        return self.at(position.opened(choice.cell))

    def upstairs(self) -> "Situation":
        """The keyring's keys are not drawn yet."""
        above = self.on_floor(self.level + 1)
        hero = after_climbing(self.position.hero)
        return above._replace(position=above.position._replace(hero=hero), keys_to_draw=hero.keyring)

    def downstairs(self) -> "Situation":
        below = self.on_floor(self.level - 1)
        return below.at(below.position._replace(player=below.position.cells(Stairs)[0]))

    def on_floor(self, level: int) -> "Situation":
        """With the hero at the entrance of another floor."""
        unseen = (self.floor(each).rows for each in range(len(self.floors_left) + 1, self.level))
        left = *self.floors_left[: self.level - 1], *unseen, self.position.rows, *self.floors_left[self.level :]
        return Situation(self.tower, level, self.floor(level), left)

    def before_keyring(self) -> "Situation":
        """For a hero who has just arrived: as it was before the keyring's keys were drawn."""
        return self._replace(position=self.position._replace(keys=NO_KEYS), keys_to_draw=self.position.hero.keyring)


def at_the_entrance(tower: Tower, level: int = 1) -> Situation:
    """With the hero's starting numbers, and before any keys are drawn."""
    return Situation(tower, level, tower.entrance(level), keys_to_draw=tower.hero.keyring)
