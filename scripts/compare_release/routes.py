"""The old binary writes a data folder. Then each binary serves a copy, to the same requests.

The old one goes first, and its requests are recorded. The new one is given them on the same port,
which is part of every link.
"""

import re
import shutil
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from . import coverage, reading, replies, travelling, writing
from .client import Campaign, Client, Exchange
from .content import BY_GAME
from .difference import Added
from .server import Reply, Server

SAMPLES = (1, 2)
MAX_SHOWN = 40


def compare(old: Path, new: Path, *, quick: bool) -> bool:
    with tempfile.TemporaryDirectory() as temporary:
        data, copy = Path(temporary, "old"), Path(temporary, "new")
        with Server(old, data) as server:
            stored = write_folder(server)
        shutil.copytree(data, copy)
        sittings = record(Server(old, data, server.port), quick=quick)
        secrets = replies.Secrets(stored)
        answers = replay(Server(new, copy, server.port), sittings, secrets)

    log = [exchange for sitting in sittings for exchange in sitting]
    different = report(log, answers, secrets)
    routes = list(coverage.declared())
    granted = [it.request for it, answer in zip(log, answers, strict=True) if answer.status < 400]
    gaps = list(coverage.gaps(routes, granted))
    for gap in gaps:
        print(gap)
    refusals = sum(exchange.reply.status >= 400 for exchange in log)
    print(
        f"routes: {different} of {len(log)} replies differ ({refusals} are refusals); "
        f"{len(gaps)} gaps in the coverage of {len(routes)} routes"
    )
    return not gaps and not different


def write_folder(server: Server) -> set[str]:
    """Gives the secrets that are stored in it."""
    gm = Client(server, "the GM", server.gm_secret)
    for number in SAMPLES:
        campaign = Campaign(gm, number)
        writing.first_evening(campaign)
        writing.leave_to_chance(campaign)
    for game in BY_GAME:
        empty = gm.post("/api/campaigns", {"game": game, "name": f"Empty {game}"})
    gm.delete(f"/api/campaigns/{empty['id']}")
    return {
        gm.secret,
        *(secret for it in gm.log for secret in replies.SECRET.findall(it.reply.text)),
    }


def record(server: Server, *, quick: bool) -> list[list[Exchange]]:
    """The server is restarted between two sittings, so that the second reads from the disk."""
    with server:
        first = Client(server, "the GM", server.gm_secret)
        for number in SAMPLES:
            campaign = Campaign(first, number)
            for who in (campaign.gm, campaign.ann):
                who.ask("GET", f"{campaign.path}/notices")
            reading.read_campaign(campaign)
            reading.ask_advice(campaign)
            reading.study(campaign, quick=quick)
            reading.open_pages(campaign)
            reading.be_refused(campaign)
            writing.copy_whole(campaign)
            writing.later_evening(campaign)
        numbers = list(SAMPLES)
        for game in BY_GAME:
            sample = {"game": game, "name": f"Another {game}", "sample": True}
            numbers.append(first.post("/api/campaigns", sample)["id"])
            writing.first_evening(Campaign(first, numbers[-1]))
    with server:
        second = Client(server, "the GM", server.gm_secret)
        for number in numbers:
            campaign = Campaign(second, number)
            reading.read_campaign(campaign)
            writing.revoke_links(campaign)
            writing.leave_to_chance(campaign)
        second.get("/api/campaigns")
        travelling.trek(second)
        second.delete("/api/bin")
        renewed = second.seated("the GM", second.post("/api/gm/link")["secret"])
        for who in (second, renewed):
            who.ask("GET", "/api/campaigns")
    return [first.log, second.log]


def replay(server: Server, sittings: list[list[Exchange]], secrets: replies.Secrets) -> list[Reply]:
    answers = []
    for sitting in sittings:
        with server:
            for exchange in sitting:
                answers.append(server.send(secrets.request(exchange.request)))
                secrets.learn(exchange.reply, answers[-1])
    return answers


def report(log: list[Exchange], answers: list[Reply], secrets: replies.Secrets) -> int:
    """Prints the first of each kind of difference, and counts the replies that have any."""
    added: defaultdict[str, set[str]] = defaultdict(set)
    kinds: Counter[tuple[str, str]] = Counter()
    different = set()
    for number, (exchange, answer) in enumerate(zip(log, answers, strict=True)):
        request, route = exchange.request, exchange.request.route
        for found in replies.between(request, secrets.reply(exchange.reply), answer):
            field = re.sub(r"\[\d+\]", "[]", found.path)
            if isinstance(found, Added):
                added[route].add(field)
                continue
            different.add(number)
            kinds[route, field] += 1
            is_new = kinds[route, field] == 1 or (field == ".error.message")
            if is_new and len(kinds) <= MAX_SHOWN:
                sent = (request.body or b"")[:200].decode(errors="replace")
                print(f"DIFFERENT #{number}, {request.who}: {request.method} {request.path} {sent}")
                print(f"    {found.path}: {found.how}")
    for route, fields in sorted(added.items()):
        print(f"added to {route}: {' '.join(sorted(fields))}")
    return len(different)
