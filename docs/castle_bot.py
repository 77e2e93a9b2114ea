"""A bot for castles. It keeps its own copy of the game, and always takes the coach's move."""

import sys
from itertools import takewhile

from mota.api import Coach, parse_tower, start, step

tower = parse_tower("".join(takewhile(lambda line: line != "Begin\n", sys.stdin)))
coach, state = Coach(tower), start(tower, 0)
while not state.finished:
    move = coach.best_move(state.situation)
    print(move, flush=True)
    state, _ = step(state, move)
