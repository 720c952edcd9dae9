"""The routes that the server's source declares, so that none can be left out of the comparison."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from . import ROOT
from .client import Exchange


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    # Where the router that holds it may be nested.
    prefixes: tuple[str, ...]

    def serves(self, method: str, path: str) -> bool:
        wholes = ((prefix + self.path).rstrip("/") for prefix in self.prefixes)
        patterns = (re.sub(r"{\w+}", "[^/]+", re.sub(r"{\*\w+}", ".+", it)) for it in wholes)
        bare = path.partition("?")[0].rstrip("/")
        return method == self.method and any(re.fullmatch(it, bare) for it in patterns)


def declared() -> Iterator[Route]:
    sources = {path: path.read_text("utf-8") for path in ROOT.glob("crates/table/src/**/*.rs")}
    nests = {path: re.findall(r'\.nest\(\s*"([^"]+)"', text) for path, text in sources.items()}
    for file, text in sources.items():
        for found in re.finditer(
            r'\.route\(\s*"([^"]+)",(.*?)(?=\.route\(|;|\n})', text, re.DOTALL
        ):
            path, handlers = found.groups()
            is_nested = ".nest(" in text[found.end() :].partition("\n}")[0].partition(";")[2]
            prefixes = nests[file] if is_nested else ["", *nests.get(file.with_name("mod.rs"), [])]
            for method in re.findall(r"\b(get|post|put|patch|delete)\(", handlers) or ["get"]:
                yield Route(method.upper(), path, tuple(prefixes))


def uncovered(routes: list[Route], log: list[Exchange]) -> list[Route]:
    """A route is covered by a request that it granted."""
    granted = {(it.request.method, it.request.path) for it in log if it.reply.status < 400}
    return [route for route in routes if not any(route.serves(*it) for it in granted)]
