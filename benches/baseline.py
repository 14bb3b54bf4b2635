"""Prints the yardstick for Galloper's speed: orders in a CPU second of the `diplomacy` adjudicator.

A run plays up to 100 phases on the standard map, and is timed while it picks legal orders at random, submits them
and has them judged. The figure is the median of five runs, after one to warm up.
"""

from random import Random
from statistics import median
from time import process_time

import diplomacy


def play_a_phase(game: diplomacy.Game, dice: Random) -> int:
    """Returns how many orders were given."""
    options, given = game.get_all_possible_orders(), 0
    for power in sorted(game.powers):
        lists = (options[where] for where in sorted(game.get_orderable_locations(power)))
        picks = [dice.choice(sorted(each)) for each in lists if each]
        game.set_orders(power, picks)
        given += len(picks)
    game.process()
    return given


def rate(seed: int) -> float:
    game, dice = diplomacy.Game(), Random(seed)
    began = process_time()
    given = sum(play_a_phase(game, dice) for _ in range(100) if not game.is_game_done)
    return given / (process_time() - began)


print(median([rate(seed) for seed in range(6)][1:]))
