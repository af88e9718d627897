"""A bot that heads for the nearest food and tries not to hit anything.

Run it with: snake-client bot -- python3 bot.py
"""

import json
import sys
from typing import Any

Cell = tuple[int, int]
STEPS: dict[str, Cell] = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def choose(frame: dict[str, Any]) -> str:
    width, height = frame["width"], frame["height"]
    me = next(snake for snake in frame["snakes"] if snake["id"] == frame["you"])
    # A tail is gone by the time that a head gets there.
    bodies = [cell for snake in frame["snakes"] for cell in snake["body"][:-1]]
    deadly = bodies + frame["walls"] + frame["traps"]

    def cost(direction: str) -> int:
        x, y = me["body"][0][0] + STEPS[direction][0], me["body"][0][1] + STEPS[direction][1]
        if frame["wrap"]:
            x, y = x % width, y % height
        if [x, y] in deadly or not (0 <= x < width and 0 <= y < height):
            return 1000
        return min((abs(food["x"] - x) + abs(food["y"] - y) for food in frame["food"]), default=0)

    return min(STEPS, key=cost)


for line in sys.stdin:
    print(choose(json.loads(line)), flush=True)
