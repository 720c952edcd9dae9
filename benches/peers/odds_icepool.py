"""Dice odds in icepool. Argument: the expression."""

import sys
from collections.abc import Callable
from typing import cast

from icepool import Die, d

from . import distribution, report

SUCCESS: Die[int] = Die({0: 3, 1: 2})
ROLLS: dict[str, Callable[[], Die[int]]] = {
    "100d6": lambda: 100 @ d(6),
    "50d10kh10": lambda: d(10).highest(50, 10),
    "200d10kh20": lambda: d(10).highest(200, 20),
    # A pool is much quicker here than `1000 @ die`, which also passes the recursion limit.
    "1000d10>=7": lambda: cast(Die[int], SUCCESS.pool(1000).keep_outcomes([1]).size()),
}

report(ROLLS[sys.argv[1]], distribution)
