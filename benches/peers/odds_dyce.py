"""Dice odds in dyce. Argument: the expression."""

import sys
from collections.abc import Callable

from dyce import H, P

from . import distribution, report

ROLLS: dict[str, Callable[[], H[int]]] = {
    "100d6": lambda: 100 @ H(6),
    "50d10kh10": lambda: (50 @ P(10)).at(slice(-10, None)),
    "200d10kh20": lambda: (200 @ P(10)).at(slice(-20, None)),
    "1000d10>=7": lambda: 1000 @ H({0: 3, 1: 2}),
}

report(ROLLS[sys.argv[1]], distribution)
