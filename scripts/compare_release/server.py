"""A running `fracas serve` on this computer, and requests to it."""

import http.client
import json
import re
import signal
import subprocess
import time
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from .difference import Json

HEADERS = ("content-type", "content-disposition", "location", "set-cookie", "cache-control")


class Varies(Enum):
    """Why two replies to one request may rightly differ."""

    NEVER = auto()
    BY_CHANCE = auto()
    BY_TIME = auto()


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    secret: str = ""
    body: bytes | None = None
    headers: dict[str, str] = field(default_factory=dict)
    who: str = ""
    varies: Varies = Varies.NEVER

    @property
    def route(self) -> str:
        """Without its query, ids and secrets."""
        path = re.sub(r"/[0-9a-f]+(?=/|$)", "/ID", self.path.partition("?")[0])
        return f"{self.method} {path}"


@dataclass
class Reply:
    status: int
    headers: dict[str, str]
    text: str

    @property
    def json(self) -> Json:
        return json.loads(self.text)


class Server:
    def __init__(self, binary: Path, data: Path, port: int = 0) -> None:
        self.binary, self.data, self.port = binary, data, port
        self.streams: list[tuple[http.client.HTTPResponse, Reply]] = []

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        self.process = subprocess.Popen(
            [self.binary, "serve", "--no-open", "--data", self.data, "--port", str(self.port)],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        assert self.process.stdout is not None
        link = urlsplit(self.process.stdout.readline().strip())
        if link.port is None:
            self.process.kill()
            raise SystemExit(f"{self.binary} would not serve the data folder")
        self.port, self.gm_secret = link.port, link.path.rpartition("/")[2]

    def stop(self) -> None:
        self.process.send_signal(signal.SIGINT)
        try:
            self.process.communicate(timeout=20)
        finally:
            self.process.kill()
        for response, reply in self.streams:
            reply.text = events(response.read().decode())
        self.streams.clear()

    def send(self, request: Request) -> Reply:
        """A reply of notices gets its text when the server stops."""
        headers = dict(request.headers)
        if request.secret:
            headers["Authorization"] = f"Bearer {request.secret}"
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=600)
        connection.request(request.method, request.path, request.body, headers)
        response = connection.getresponse()
        kept = {name: value for name in HEADERS if (value := response.getheader(name))}
        reply = Reply(response.status, kept, "")
        is_stream = kept.get("content-type") == "text/event-stream"
        if is_stream and request.method == "GET":
            self.streams.append((response, reply))
            return reply
        text = response.read().decode(errors="backslashreplace")
        reply.text = events(text) if is_stream else text
        connection.close()
        if reply.status == http.HTTPStatus.TOO_MANY_REQUESTS:
            time.sleep(0.2)
            return self.send(request)
        return reply


def events(stream: str) -> str:
    """A stream's events as a JSON list, less the reports of progress, which come by the clock."""
    lines = [line for line in stream.split("\n") if line.startswith("data:")]
    sent = [json.loads(line.removeprefix("data:")) for line in lines]
    return json.dumps([event for event in sent if "progress" not in event])
