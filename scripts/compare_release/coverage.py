"""The routes that the server's source declares, so that none can be left out of the comparison."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from . import ROOT
from .server import Request

# A page's path is the first argument of `.page`, or starts a row of the table of screens.
PAGE = re.compile(r'\.page\(\s*"(/[^"]*)"|\("(/[^"]*)", "[^"]+", Tab::')
METHODS = {"get", "post", "put", "patch", "delete"}
# The first release does not have these, so the scenario leaves them out.
ADDED_SINCE = {
    ("DELETE", "/api/campaigns/{campaign}/handouts/{handout}"),
    ("DELETE", "/api/campaigns/{campaign}/messages/{message}"),
    ("DELETE", "/api/campaigns/{campaign}/portraits/{subject}"),
    ("DELETE", "/api/invitations/{invitation}/seat-requests/{ticket}"),
    ("GET", "/api/campaigns/{campaign}/archive"),
    ("GET", "/api/campaigns/{campaign}/backups"),
    ("GET", "/api/campaigns/{campaign}/backups/{backup}"),
    ("GET", "/api/campaigns/{campaign}/bin"),
    ("GET", "/api/campaigns/{campaign}/documents/{id}/uses"),
    ("GET", "/api/campaigns/{campaign}/documents/{id}/workshop"),
    ("GET", "/api/campaigns/{campaign}/encounters/{id}/fingerprint"),
    ("GET", "/api/campaigns/{campaign}/fights/{fight}/absentees"),
    ("GET", "/api/campaigns/{campaign}/fights/{fight}/aftermath"),
    ("GET", "/api/campaigns/{campaign}/fights/{fight}/cast"),
    ("GET", "/api/campaigns/{campaign}/fights/{fight}/distance"),
    ("GET", "/api/campaigns/{campaign}/fights/{fight}/tiles/{column}/{row}"),
    ("GET", "/api/campaigns/{campaign}/handouts"),
    ("GET", "/api/campaigns/{campaign}/land"),
    ("GET", "/api/campaigns/{campaign}/land/journal"),
    ("GET", "/api/campaigns/{campaign}/messages"),
    ("GET", "/api/campaigns/{campaign}/namesake"),
    ("GET", "/api/campaigns/{campaign}/notes"),
    ("GET", "/api/campaigns/{campaign}/portraits"),
    ("GET", "/api/campaigns/{campaign}/seat-requests"),
    ("GET", "/api/campaigns/{campaign}/studies"),
    ("GET", "/api/invitations/{invitation}/seat-requests/{ticket}"),
    ("GET", "/book"),
    ("GET", "/land"),
    ("GET", "/screen"),
    ("PATCH", "/api/campaigns/{campaign}/handouts/{handout}"),
    ("POST", "/api/archives"),
    ("POST", "/api/campaigns/{campaign}/backups"),
    ("POST", "/api/campaigns/{campaign}/backups/{backup}/restore"),
    ("POST", "/api/campaigns/{campaign}/documents/{id}/drop"),
    ("POST", "/api/campaigns/{campaign}/documents/{id}/give"),
    ("POST", "/api/campaigns/{campaign}/encounters/{id}/split"),
    ("POST", "/api/campaigns/{campaign}/fights/{fight}/pings"),
    ("POST", "/api/campaigns/{campaign}/gear/worth"),
    ("POST", "/api/campaigns/{campaign}/handouts"),
    ("POST", "/api/campaigns/{campaign}/handouts/{handout}/restore"),
    ("POST", "/api/campaigns/{campaign}/handouts/{handout}/show"),
    ("POST", "/api/campaigns/{campaign}/land/actions"),
    ("POST", "/api/campaigns/{campaign}/land/edits"),
    ("POST", "/api/campaigns/{campaign}/land/fight"),
    ("POST", "/api/campaigns/{campaign}/land/forecast"),
    ("POST", "/api/campaigns/{campaign}/land/store"),
    ("POST", "/api/campaigns/{campaign}/land/undo"),
    ("POST", "/api/campaigns/{campaign}/maps"),
    ("POST", "/api/campaigns/{campaign}/messages"),
    ("POST", "/api/campaigns/{campaign}/notes"),
    ("POST", "/api/campaigns/{campaign}/portraits/{subject}"),
    ("POST", "/api/campaigns/{campaign}/screen"),
    ("POST", "/api/campaigns/{campaign}/seat-requests/{request}"),
    ("POST", "/api/invitations/{invitation}/seat-requests"),
}


@dataclass(frozen=True)
class Route:
    method: str
    path: str

    def serves(self, request: Request) -> bool:
        pattern = re.sub(r"{\w+}", "[^/]+", re.sub(r"{\*\w+}", ".+", self.path.rstrip("/")))
        # A page's path may be one from its campaign's.
        within = "" if self.path.startswith("/api/") else r"(/campaigns/\d+)?"
        asked = request.path.partition("?")[0].rstrip("/")
        return request.method == self.method and bool(re.fullmatch(within + pattern, asked))


def declared() -> Iterator[Route]:
    """The OpenAPI file is generated from the router, and a test holds it current."""
    for path, item in json.loads((ROOT / "docs/openapi.json").read_bytes())["paths"].items():
        yield from (Route(method.upper(), path) for method in item if method in METHODS)
    for file in ROOT.glob("crates/table/src/**/*.rs"):
        for argument, row in PAGE.findall(file.read_text(encoding="utf-8")):
            yield Route("GET", argument or row)


def gaps(routes: list[Route], granted: list[Request]) -> Iterator[str]:
    """Each route must grant some request, and each request that is granted must have a route."""
    for route in routes:
        is_new = (route.method, route.path) in ADDED_SINCE
        if not is_new and not any(map(route.serves, granted)):
            yield f"NOT COVERED {route.method} {route.path}"
    strays = (it for it in granted if not any(route.serves(it) for route in routes))
    yield from sorted({f"NOT DECLARED {request.route}" for request in strays})
