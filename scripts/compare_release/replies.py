"""Compares two replies to one request, making allowance only for what is random."""

import re
from collections.abc import Iterator
from dataclasses import replace

from .difference import Added, Changed, Json, between_values
from .server import Reply, Request, Varies

SECRET = re.compile(r"\b[0-9a-f]{32}\b")
NO_SUCH_ROUTE = "There is nothing at this address."
CHANCES = ("heroes", "foes", "stalemate")


class Secrets:
    """Pairs each secret that the old binary made up with the one that the new binary did."""

    def __init__(self, stored: set[str]) -> None:
        self.new_for_old = {secret: secret for secret in stored}

    def learn(self, old: Reply, new: Reply) -> None:
        known = set(self.new_for_old.values())
        made = (it for it in dict.fromkeys(SECRET.findall(old.text)) if it not in self.new_for_old)
        remade = (it for it in dict.fromkeys(SECRET.findall(new.text)) if it not in known)
        self.new_for_old |= dict(zip(made, remade, strict=False))

    def translated(self, text: str) -> str:
        return SECRET.sub(lambda found: self.new_for_old.get(found[0], found[0]), text)

    def request(self, request: Request) -> Request:
        # Latin-1 gives any bytes back as they were.
        body = request.body and self.translated(request.body.decode("latin-1")).encode("latin-1")
        path, secret = self.translated(request.path), self.translated(request.secret)
        return replace(request, path=path, secret=secret, body=body)

    def reply(self, reply: Reply) -> Reply:
        headers = {name: self.translated(value) for name, value in reply.headers.items()}
        return Reply(reply.status, headers, self.translated(reply.text))


def between(request: Request, old: Reply, new: Reply) -> Iterator[Changed | Added]:
    if NO_SUCH_ROUTE in old.text and new.status < 400:
        yield Added("(the whole route)")
        return
    if old.status != new.status:
        yield Changed("status", f"{old.status} became {new.status}: {new.text[:200]}")
        return
    yield from between_values(old.headers, new.headers, "headers")
    kind = old.headers.get("content-type")
    if not request.path.startswith("/api/") or kind != new.headers.get("content-type"):
        # Pages and their scripts are the program's own, and no promise is made of their markup.
        return
    if kind not in ("application/json", "text/event-stream"):
        yield from between_values(old.text, new.text, "text")
    elif request.varies is Varies.NEVER or old.status != 200:
        yield from between_values(old.json, new.json)
    elif request.varies is Varies.BY_CHANCE:
        yield from between_values(kinds(old.json), kinds(new.json))
    else:
        yield from between_estimates(old.json, new.json)


def kinds(fields: Json) -> Json:
    return {key: type(value).__name__ for key, value in fields.items()}


def between_estimates(old: Json, new: Json, path: str = "") -> Iterator[Changed | Added]:
    """An estimate plays as many fights as it has time for, and is the same only if they are."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        yield from between_values(old, new, path)
    elif inner := next((key for key in ("forecast", "hints") if key in old and key in new), None):
        yield from between_values(old | {inner: None}, new | {inner: None})
        yield from between_estimates(old[inner], new[inner], f".{inner}")
    elif "options" in old and not (old["exact"] and new.get("exact")):
        yield from between_values(kinds(old), kinds(new), path)
        before, after = [
            [kinds(option) | {"square": None} for option in it.get("options", [])[:1]]
            for it in (old, new)
        ]
        yield from between_values(before, after, f"{path}.options")
    elif old.get("fights") != new.get("fights"):
        yield from between_values(kinds(old), kinds(new), path)
        for key in CHANCES:
            if abs(old[key] - new.get(key, 0)) > 3 * (old["margin"] + new.get("margin", 0)):
                yield Changed(f"{path}.{key}", f"{old[key]} became {new.get(key)}")
    else:
        yield from between_values(old, new, path)
