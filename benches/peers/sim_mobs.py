"""The mobs' fight, simulated in vectorised numpy. Arguments: figures a side, and fights."""

import sys

import numpy as np
from numpy.random import default_rng

from . import report, wins
from .mobs import FIERCE, HEALTH, HIT


def simulate(figures: int, fights: int) -> float:
    rng = default_rng(1)
    attackers, defenders = np.full((2, fights), figures * HEALTH)
    heroes_attack, won = True, 0
    while attackers.size:
        defenders -= rng.binomial(FIERCE * ((attackers + HEALTH - 1) // HEALTH), HIT)
        going = defenders > 0
        if heroes_attack:
            won += going.size - int(np.count_nonzero(going))
        attackers, defenders = defenders[going], attackers[going]
        heroes_attack = not heroes_attack
    return won / fights


report(lambda: simulate(*map(int, sys.argv[1:])), wins)
