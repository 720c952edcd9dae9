"""The fight in acid-mobs-10 and acid-mobs-40: two equal mobs, heroes first, with no morale.

Damage carries over, so a mob's state is its total Health.
"""

from math import comb

FIERCE = 2
HEALTH = 3
# A die succeeds on 7 or more, and stands unless the defender's die exceeds Defense 7.
HIT = 0.4 * 0.7


def dice(health: int) -> int:
    return FIERCE * -(-health // HEALTH)


def damage_chances(pool: int) -> list[float]:
    return [comb(pool, hits) * HIT**hits * (1 - HIT) ** (pool - hits) for hits in range(pool + 1)]
