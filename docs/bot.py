"""A first bot, for towers of keys. It takes the nearest key or the stairs, or else opens a door, or else restarts."""

import sys


def choose(rows, doors):
    queue = [(y, row.index("P"), "") for y, row in enumerate(rows) if "P" in row]
    seen, to_door = set(), ""
    for y, x, route in queue:
        if rows[y][x] in "rgb?@":
            return route
        if rows[y][x] in doors:
            to_door = to_door or route
        elif rows[y][x] in "P " and (y, x) not in seen:
            seen.add((y, x))
            queue += [
                (y - 1, x, route + "W"),
                (y, x - 1, route + "A"),
                (y + 1, x, route + "S"),
                (y, x + 1, route + "D"),
            ]
    return to_door or "R"


rows = []
for line in sys.stdin:
    if line.startswith("#"):
        rows.append(line)
    elif line.startswith("You keep"):  # You keep 1 red keys, 0 blue keys, 0 green keys
        doors = [door for door, count in zip("RBG", line.split()[2::3], strict=True) if count != "0"]
        print(choose(rows, doors)[0], flush=True)
        rows = []
