"""The mobs' chance, by memoised recursion on icepool's fractions. Argument: figures a side."""

import sys
from fractions import Fraction
from functools import cache

from icepool import d

from . import report, wins
from .mobs import HEALTH, dice


@cache
def damage(pool: int) -> list[Fraction]:
    hit = ((d(10) >= 7) & (d(10) <= 7)).simplify()
    return list((pool @ hit).probabilities())


@cache
def win(ours: int, theirs: int) -> Fraction:
    """The chance that the side about to attack wins."""
    if ours <= 0:
        return Fraction(0)
    # If both sides miss, the fight is back where it was.
    we_miss, they_miss = damage(dice(ours))[0], damage(dice(theirs))[0]
    after_a_miss = 1 - they_miss - win_with_a_hit(theirs, ours)
    return (win_with_a_hit(ours, theirs) + we_miss * after_a_miss) / (1 - we_miss * they_miss)


@cache
def win_with_a_hit(ours: int, theirs: int) -> Fraction:
    hits = enumerate(damage(dice(ours))[1:], start=1)
    return sum((chance * (1 - win(theirs - dealt, ours)) for dealt, chance in hits), Fraction(0))


full = int(sys.argv[1]) * HEALTH
report(lambda: win(full, full), wins)
