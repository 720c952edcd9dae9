"""How two texts or two JSON values differ."""

import difflib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

Json = Any

MAX_LINES = 14
MAX_LETTERS = 200
# These hold what a user wrote, where one more key is a change and not an addition to the API.
DATA = {"body", "rules", "staging"}


def between_texts(old: str, new: str) -> list[str]:
    """The start of a diff, which is empty if they are the same."""
    if old == new:
        return []
    diff = difflib.unified_diff(old.split("\n"), new.split("\n"), n=1, lineterm="")
    lines = list(islice(diff, 2, 2 + MAX_LINES))
    if all(len(line) <= MAX_LETTERS for line in lines):
        return lines
    first = next(at for at, (a, b) in enumerate(zip_longest(old, new)) if a != b)
    start = max(0, first - MAX_LETTERS // 2)
    return [f"{sign}{text[start:][:MAX_LETTERS]!r}" for sign, text in (("-", old), ("+", new))]


@dataclass(frozen=True)
class Changed:
    path: str
    how: str


@dataclass(frozen=True)
class Added:
    path: str


def between_values(
    old: Json, new: Json, path: str = "", *, is_data: bool = False
) -> Iterator[Changed | Added]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key in new:
                inside = is_data or (key in DATA and isinstance(value, dict))
                yield from between_values(value, new[key], f"{path}.{key}", is_data=inside)
            else:
                yield Changed(f"{path}.{key}", f"{brief(value)} is missing")
        for key in sorted(new.keys() - old.keys()):
            at = f"{path}.{key}"
            yield Changed(at, f"{brief(new[key])} is new") if is_data else Added(at)
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            yield Changed(path, f"{len(old)} items became {len(new)}")
        for index, pair in enumerate(zip(old, new, strict=False)):
            yield from between_values(*pair, f"{path}[{index}]", is_data=is_data)
    elif isinstance(old, str) and isinstance(new, str):
        if old != new:
            yield Changed(path, "\n    ".join(between_texts(old, new)))
    elif type(old) is not type(new) or old != new:
        yield Changed(path, f"{brief(old)} became {brief(new)}")


def brief(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False)[:MAX_LETTERS]
