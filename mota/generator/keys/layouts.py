"""The kinds of floor."""

from collections.abc import Callable

from mota.dice import Dice
from mota.engine.legend import WALL
from mota.engine.position import Cell
from mota.generator.sketch import Sketch, area, centred, distance, spans, way_round

Box = tuple[range, range]


def corridors(dice: Dice) -> Sketch:
    """A spine with passages off it, each a string of doors and keys."""
    sketch = Sketch()
    if dice.chance(0.5):
        spine = dice.between(6, 10)
        sketch.paint(area(range(1, 12), [spine]))
        sketch.paint(area([10], range(1, spine)))
        sketch.add_start((10, 1), centred(area(range(9, 12), range(1, 4))), 2)
        passages = [area([row], range(spine - 1, 0, -1)) for row in (1, 3, 5, 7)]
        passages += [area([row], range(spine + 1, 16)) for row in (3, 5, 7, 9, 11)]
        sketch.add_exit(area([1], range(spine + 1, 16))[: dice.between(6, 8)])
    else:
        sketch.paint(area([6], range(1, 16)))
        sketch.add_start((6, 1), centred(area(range(5, 8), range(1, 4))), 2)
        passages = [area(rows, [col]) for col in (5, 7, 9, 11) for rows in (range(5, 0, -1), range(7, 12))]
        passages += [area(range(7, 12), [col]) for col in (13, 15)]
        sketch.add_exit(area(range(5, 0, -1), [15]) + area([1], (14, 13)))
    for passage in dice.shuffled(passages)[:7]:
        for _ in range(2 if len(sketch.sites) < 5 else 1):
            doors, room = dice.pick([(1, 2), (1, 2), (1, 3), (2, 2), (2, 3), (2, 4)])
            if len(passage) < doors + 2:
                break
            sketch.add_site(passage[:doors], passage[doors : doors + room], dice.pick([-1, 0, 1, 1, 2]))
            passage = passage[doors + room :]
    return sketch


def rooms(dice: Dice) -> Sketch:
    """A suite of chambers, each entered from one other."""
    sketch = Sketch()
    heights, widths = dice.pick([((3, 3, 3), (3, 3, 3, 3)), ((3, 3, 3), (5, 3, 5)), ((5, 5), (3, 3, 3, 3))])
    boxes = {(y, x): (rows, cols) for y, rows in enumerate(spans(heights)) for x, cols in enumerate(spans(widths))}
    first = (len(heights) - 1, dice.between(0, len(widths) - 1))
    last = (0, dice.pick([0, len(widths) - 1]))
    sketch.add_start((11, _middle(boxes[first][1])), centred(area(*boxes[first])), dice.between(3, 4))
    joined = [first]
    while len(joined) < len(boxes):
        pairs = [(a, b) for a in joined for b in boxes if distance(a, b) == 1 and b not in joined]
        old, new = dice.pick([pair for pair in pairs if pair[1] != last] or pairs)
        joined.append(new)
        doorway, entry, flanks = _doorway(boxes[new], (old[0] - new[0], old[1] - new[1]))
        if new == last:
            sketch.add_exit([doorway, *way_round(*boxes[new], entry, dice.between(4, 6))])
        elif dice.chance(0.4):
            inside = [cell for cell in area(*boxes[new]) if cell not in (entry, *flanks)]
            sketch.add_site([doorway, entry], centred(inside), dice.pick([-1, -1, 1, 2]))
        else:
            sketch.add_site([doorway], centred(area(*boxes[new])), dice.pick([0, 0, 1]))
    return sketch


def loops(dice: Dice) -> Sketch:
    """A gallery round a keep, so that everything can be reached from two sides, the stairs too."""
    sketch = Sketch()
    gallery = way_round(range(1, 12), range(1, 16), (11, 8), 99)
    sketch.paint([*gallery, *area([11], range(1, 16))])
    sketch.add_start((11, 8), area([11], (6, 10, 5, 11, 4, 12)), dice.between(2, 3))
    low, high = dice.between(8, 10), dice.between(2, 4)
    for side, inward in ((1, 1), (15, -1)):
        sketch.add_site([(low, side)], area((6, 5, 7), [side]), dice.pick([0, 1]))
        sketch.add_site([(high, side)], area([1], range(side, side + 3 * inward, inward)), dice.pick([0, 1]))
        sketch.add_exit(area([6], range(side + inward, 8 + inward, inward)))
    for rows, doorway in (((3, 4), 2), ((9, 8), 10)):
        for cols in spans(dice.pick([(3, 3, 3), (5, 5), (2, 5, 2)]), first=3):
            gate = area((doorway, rows[0])[: dice.between(1, 2)], [_middle(cols)])
            sketch.add_site(gate, centred(area(rows[len(gate) - 1 :], cols)), dice.pick([-1, 0, 1, 2]))
    return sketch


def vaults(dice: Dice) -> Sketch:
    """A pillared hall between strongrooms with a steep price and, not always, a rich reward."""
    sketch = Sketch()
    sketch.add_start((6, dice.pick([1, 8])), centred(area(range(5, 8), range(1, 16))), dice.between(3, 4))
    pillars = area([6], dice.pick([(4, 12), (3, 5, 11, 13), (3, 4, 12, 13)]))
    sketch.paint(pillars, WALL)
    sketch.sites[0].shelf = [cell for cell in sketch.sites[0].shelf if cell not in pillars]
    widths = dice.pick([(3, 3, 3, 3), (5, 3, 5), (3, 7, 3), (3, 3, 3, 3)])
    bays = [(rows, cols) for rows in (range(4, 0, -1), range(8, 12)) for cols in spans(widths)]
    rows, cols = bays.pop(dice.between(0, len(widths) - 1))
    sketch.add_exit([(4, cols[0]), *way_round(range(1, 4), cols, (3, cols[0]), dice.between(6, 8))])
    for rows, cols in bays:
        doors = dice.pick([1, 2, 2, 2, 3] if len(cols) > 3 else [1, 2, 2, 2])
        profit = dice.pick([0, 1] if doors == 1 else [-1, 2, 3])
        sketch.add_site(area(rows[:doors], [_middle(cols)]), centred(area(rows[doors:], cols)), profit)
    return sketch


LAYOUTS: tuple[Callable[[Dice], Sketch], ...] = (corridors, rooms, loops, vaults)


def _middle(span: range) -> int:
    return span[len(span) // 2]


def _doorway(box: Box, side: tuple[int, int]) -> tuple[Cell, Cell, list[Cell]]:
    """The middle of one wall of a box, the cell just inside it, and the two beside that."""
    down, right = side
    row, col = (_middle(span) if not way else span[-1 if way > 0 else 0] for span, way in zip(box, side, strict=True))
    return (row + down, col + right), (row, col), [(row + right, col + down), (row - right, col - down)]
