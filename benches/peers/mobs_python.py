"""The mobs' chance, by a dynamic programme in plain Python. Argument: figures a side."""

import sys
from operator import mul

from . import report, wins
from .mobs import HEALTH, damage_chances, dice


def solve(full: int) -> float:
    pools = {pool: damage_chances(pool) for pool in map(dice, range(1, full + 1, HEALTH))}
    attacks = [(pools[dice(health)][0], pools[dice(health)][1:]) for health in range(1, full + 1)]
    # The chance that a side loses after attacking, for each Health of its own and then, in the
    # order solved, each Health that it leaves the other side with.
    heroes_lose: list[list[float]] = [[] for _ in attacks]
    foes_lose: list[list[float]] = [[] for _ in attacks]
    for (heroes_miss, heroes_hit), heroes_row in zip(attacks, heroes_lose, strict=True):
        for (foes_miss, foes_hit), foes_row in zip(attacks, foes_lose, strict=True):
            lost = sum(map(mul, heroes_hit, reversed(heroes_row)))
            won = sum(map(mul, foes_hit, reversed(foes_row)))
            # If both sides miss, the fight is back where it was.
            heroes_win = (1 - lost - heroes_miss * (1 - won)) / (1 - heroes_miss * foes_miss)
            foes_row.append(heroes_win)
            heroes_row.append(1 - won - foes_miss * heroes_win)
    return heroes_win


report(lambda: solve(int(sys.argv[1]) * HEALTH), wins)
