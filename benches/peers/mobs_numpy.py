"""The mobs' chance, by a dynamic programme in numpy. Argument: figures a side."""

import sys

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from . import report, wins
from .mobs import HEALTH, damage_chances, dice


def solve(full: int) -> float:
    most = dice(full)
    chances = np.zeros((full + 1, most + 1))
    for health in range(1, full + 1, HEALTH):
        chances[health : health + HEALTH, : dice(health) + 1] = damage_chances(dice(health))
    miss, hits = chances[:, 0], chances[:, :0:-1].copy()

    # lose[a, most + b] is the chance of losing with Health a, when the other side has b and is
    # about to attack. The mobs are alike, so one table serves both.
    lose = np.zeros((full + 1, most + full + 1))
    after_a_hit = sliding_window_view(lose, most, axis=1)
    # States with the same total Health do not depend on each other's hits.
    for total in range(2, 2 * full + 1):
        ours = np.arange(max(1, total - full), min(full, total - 1) + 1)
        theirs = total - ours
        lost = np.einsum("ij,ij->i", hits[ours], after_a_hit[ours, theirs])
        we_miss = miss[ours]
        win = (1 - lost - we_miss * (1 - lost[::-1])) / (1 - we_miss * we_miss[::-1])
        lose[theirs, most + ours] = win
    return float(lose[full, most + full])


report(lambda: solve(int(sys.argv[1]) * HEALTH), wins)
