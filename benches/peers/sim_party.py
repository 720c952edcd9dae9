"""pwc-party, simulated in vectorised numpy. Argument: fights.

Everyone attacks the first standing enemy, so only that fighter's hearts and virtues are tracked.
"""

import sys

import numpy as np
from numpy.random import Generator, default_rng
from numpy.typing import NDArray

from . import report, wins

MOMENTUM_CAP = 3
# Each fighter's hearts, and virtues from the largest down.
HEROES = [(3, (8, 6, 6))] * 4
FOES = [(2, (6, 4, 4))] * 5 + [(4, (8, 6, 4))]


class Side:
    """One side in every fight that is still going."""

    def __init__(self, fighters: list[tuple[int, tuple[int, int, int]]], fights: int) -> None:
        self.size = len(fighters)
        # The chance of 4 or more for each count of exhausted virtues. A spare row follows the last.
        sides = np.array([(*virtues, 4) for _, virtues in fighters] + [(4, 4, 4, 4)])
        self.chance = ((sides - 3) / sides).astype(np.float32)
        self.full = np.array([hearts for hearts, _ in fighters] + [0], np.int8)
        self.has_acted = False
        self.state = np.zeros((3 + self.size, fights), np.int8)
        self.state[1] = self.full[0]

    def attack(self, enemy: "Side", rng: Generator) -> None:
        front, _, exhausted = self.state[:3]
        momentum = self.state[3:]
        target, hearts, spent = enemy.state[:3]
        for fighter in range(int(front.min()), self.size):
            acts = (front <= fighter) & (target < enemy.size)
            rolls = rng.random((MOMENTUM_CAP + 1, front.size), np.float32)
            dice = np.arange(MOMENTUM_CAP, dtype=np.int8)[:, None] <= momentum[fighter]
            hits = ((rolls[1:] < self.chance[fighter, 0]) & dice).sum(axis=0, dtype=np.int8)
            blocked = rolls[0] < enemy.chance.take(target * 4 + spent)
            damage = (hits - blocked).clip(0) * acts
            hearts -= damage
            spent += acts & (spent < 3)
            momentum[fighter] = (momentum[fighter] + 1).clip(0, MOMENTUM_CAP) * (damage == 0)

            fell = np.flatnonzero(acts & (hearts <= 0))
            target[fell] += 1
            hearts[fell] = enemy.full[target[fell]]
            spent[fell] = enemy.has_acted
            momentum[:, fell] = 0
        exhausted[:] = 1
        self.has_acted = True

    def is_standing(self) -> NDArray[np.bool_]:
        return np.asarray(self.state[0] < self.size)


def simulate(fights: int) -> float:
    rng = default_rng(1)
    heroes, foes = Side(HEROES, fights), Side(FOES, fights)
    won = 0
    while heroes.state.size:
        heroes.attack(foes, rng)
        foes.attack(heroes, rng)
        won += int(np.count_nonzero(~foes.is_standing()))
        going = heroes.is_standing() & foes.is_standing()
        for side in heroes, foes:
            side.state = side.state.compress(going, axis=1)
    return won / fights


report(lambda: simulate(int(sys.argv[1])), wins)
