"""What is measured. A new row needs only a line here, and its jobs."""

from dataclasses import dataclass
from typing import Literal

FIGHTS = 200_000
# Four standard errors of the difference between two estimates, at the worst.
NOISE = 4 * (0.5 / FIGHTS) ** 0.5


@dataclass(frozen=True)
class Row:
    """Fracas against the quickest of its peers.

    A job is a program and its arguments. The program is `fracas` (benches/jobs), which may be its
    own peer, or a module of benches/peers. A job that reports `work`, such as a count of turns, is
    timed for each unit of it.
    """

    name: str
    job: str
    peers: tuple[str, ...]
    # The entry in tests/reference/answers.json that every answer must match.
    reference: str | None = None
    # How far apart floats may be. None is for jobs that answer different questions.
    tolerance: float | None = 1e-9
    clock: Literal["cpu", "wall"] = "cpu"
    # The ratio is our time to the peer's, instead of the peer's to ours.
    is_cost: bool = False


def odds(dice: str) -> Row:
    peers = (f"odds_icepool {dice}", f"odds_dyce {dice}")
    return Row(f"odds {dice}", f"fracas odds {dice}", peers)


def solve(job: str, fight: str, peer: str, note: str = "") -> Row:
    return Row(f"{job} {fight}{note}", f"fracas {job} {fight}", (peer,), fight)


def sim(fight: str, peer: str) -> Row:
    job = f"fracas sim {fight} {FIGHTS}"
    return Row(f"sim {fight}", job, (f"{peer} {FIGHTS}",), fight, NOISE)


def cost(name: str, job: str, baseline: str) -> Row:
    """A harder simulation against an easier one."""
    jobs = f"fracas sim {job}", (f"fracas sim {baseline}",)
    return Row(f"sim {name}", *jobs, tolerance=None, is_cost=True)


def against_the_release(fight: str, fights: int) -> Row:
    """Its `smart` plays otherwise, so the answers differ."""
    job, peer = f"fracas sim {fight} {fights}", f"release {fight} {fights}"
    return Row(f"sim {fight}, against the release", job, (peer,), tolerance=None)


def mobs(figures: int) -> str:
    return f"Warriors.mob={figures} Gnolls.mob={figures}"


def hundredfold(figures: int) -> Row:
    job = f"acid-mobs-{figures} {FIGHTS}"
    name = f"acid-mobs-{figures}, a fight: {100 * figures:,} a side against {figures}"
    return cost(name, f"{job} {mobs(100 * figures)}", job)


def on_a_map(fight: str) -> Row:
    return cost(
        f"{fight}, a turn: map and smart against neither",
        f"{fight} 2000 per=turn",
        f"{fight} 100000 per=turn tactics=basic map=",
    )


def crowded(tactics: str) -> Row:
    settings = f"per=round tactics={tactics}"
    return cost(
        f"acid-mobs-on-a-map, {tactics}, a round: 200 a side against 20",
        f"acid-mobs-on-a-map 20 {settings} {mobs(200)}",
        f"acid-mobs-on-a-map 200 {settings} {mobs(20)}",
    )


ROWS = [
    *map(odds, ["100d6", "50d10kh10", "200d10kh20", "1000d10>=7"]),
    solve("fractions", "acid-mobs-10", "mobs_icepool 10"),
    solve("solve", "acid-mobs-40", "mobs_python 40", ", plain Python"),
    solve("solve", "acid-mobs-40", "mobs_numpy 40", ", numpy"),
    Row("solve pwc-party", "fracas solve pwc-party", (), "pwc-party"),
    sim("acid-mobs-10", "sim_mobs 10"),
    sim("pwc-party", "sim_party"),
    Row(
        "sim pwc-party: 2 threads against 1",
        "fracas sim pwc-party 500000 threads=2",
        ("fracas sim pwc-party 500000",),
        tolerance=0,
        clock="wall",
    ),
    against_the_release("acid-skirmish", 10_000),
    against_the_release("acid-battle", 1000),
    against_the_release("pwc-skirmish", 10_000),
    *map(hundredfold, [10, 40]),
    *map(on_a_map, ["pwc-4-against-6", "acid-4-against-6"]),
    *map(crowded, ["basic", "smart"]),
]
