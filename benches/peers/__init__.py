"""What a designer would write without Fracas.

`python -m benches.peers.NAME ARGUMENTS` runs one job, and prints what the Fracas side prints.
"""

import json
import time
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TypeVar

Answer = Mapping[str, float | str]
T = TypeVar("T")


def report(work: Callable[[], T], answer: Callable[[T], Answer]) -> None:
    """Times `work` alone, after the imports and before its result is turned into text."""
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    print(json.dumps({"cpu": cpu, "wall": wall, "answer": answer(result)}))


def exact(chance: Fraction) -> str:
    return f"{chance.numerator}/{chance.denominator}"


def distribution(ways: Mapping[int, int]) -> Answer:
    total = sum(ways.values())
    return {str(int(value)): exact(Fraction(count, total)) for value, count in ways.items()}


def wins(heroes: float | Fraction) -> Answer:
    return {"heroes": exact(heroes) if isinstance(heroes, Fraction) else heroes}
