"""Someone at the table, whose requests are recorded so that another binary can be given them."""

import json
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Self

from .difference import Json
from .server import Reply, Request, Server, Varies

RECEIPTS = count()


@dataclass(frozen=True)
class Exchange:
    request: Request
    reply: Reply


@dataclass(frozen=True)
class Client:
    server: Server
    who: str
    secret: str
    log: list[Exchange] = field(default_factory=list)

    def seated(self, who: str, secret: str) -> Self:
        return replace(self, who=who, secret=secret)

    def ask(
        self,
        method: str,
        path: str,
        body: Json = None,
        *,
        varies: Varies = Varies.NEVER,
        headers: dict[str, str] | None = None,
    ) -> Reply:
        """Any reply will do. A body of bytes is sent as a file, and any other as JSON."""
        headers = dict(headers or {})
        if body is not None and not isinstance(body, bytes):
            body, headers["Content-Type"] = json.dumps(body).encode(), "application/json"
        request = Request(method, path, self.secret, body, headers, self.who, varies)
        self.log.append(Exchange(request, self.server.send(request)))
        return self.log[-1].reply

    def must(self, method: str, path: str, body: Json = None) -> Json:
        """For a request that the scenario would be hollow without."""
        reply = self.ask(method, path, body)
        if reply.status != 200:
            raise SystemExit(f"the old binary refused {method} {path} {body}: {reply.text}")
        return reply.json

    def get(self, path: str) -> Json:
        return self.must("GET", path)

    def post(self, path: str, body: Json = None) -> Json:
        return self.must("POST", path, body)

    def patch(self, path: str, body: Json) -> Json:
        return self.must("PATCH", path, body)

    def delete(self, path: str) -> Json:
        return self.must("DELETE", path)


class Campaign:
    """A campaign as its GM and its first two players reach it."""

    def __init__(self, gm: Client, number: int) -> None:
        self.gm, self.path, self.page = gm, f"/api/campaigns/{number}", f"/campaigns/{number}"
        self.game: str = gm.get(self.path)["campaign"]["game"]
        links = gm.get(f"{self.path}/links")
        self.invitation: str = links["invitation"]["secret"]
        self.players = {player["name"]: player for player in links["players"]}
        self.ann, self.bo = self.player("Ann"), self.player("Bo")

    def player(self, name: str) -> Client:
        if name not in self.players:
            joining = {"invitation": self.invitation, "name": name}
            self.players[name] = self.gm.seated("a stranger", "").post("/api/join", joining)
        return self.gm.seated(name, self.players[name]["secret"])

    def ids(self) -> dict[str, int]:
        """Its documents by name. One in the bin gives way to one that is not."""
        documents = self.gm.get(f"{self.path}/documents")["documents"]
        return {it["name"]: it["id"] for it in sorted(documents, key=lambda it: not it["deleted"])}

    def add(self, kind: str, body: Json) -> int:
        return int(self.gm.post(f"{self.path}/documents", {"kind": kind, "body": body})["id"])

    def document(self, number: int) -> str:
        return f"{self.path}/documents/{number}"


class Fight:
    def __init__(self, campaign: Campaign, number: int) -> None:
        self.campaign, self.gm = campaign, campaign.gm
        self.path = f"{campaign.path}/fights/{number}"
        self.version: int = self.state()["version"]

    @classmethod
    def start(cls, campaign: Campaign, encounter: int, **more: int) -> Self:
        start = {"encounter": encounter, "seed": 7} | more
        return cls(campaign, campaign.gm.post(f"{campaign.path}/fights", start)["id"])

    def state(self) -> Json:
        return self.gm.get(f"{self.path}?lines=20")

    def attempt(self, who: Client, do: str, **details: Json) -> Reply:
        command = {"do": do} | details
        sent = {"id": str(next(RECEIPTS)), "version": self.version, "command": command}
        reply = who.ask("POST", f"{self.path}/commands", sent)
        if reply.status == 200:
            self.version = reply.json["version"]
        return reply

    def do(self, do: str, **details: Json) -> None:
        reply = self.attempt(self.gm, do, **details)
        if reply.status != 200:
            raise SystemExit(f"the old binary refused {do} {details}: {reply.text}")
