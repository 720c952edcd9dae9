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
    # The least ratio of the peer's time to ours, if there is a target.
    target: float | None
    # The entry in tests/reference/answers.json that every answer must match.
    reference: str | None = None
    # How far apart floats may be. None is for jobs that answer different questions.
    tolerance: float | None = 1e-9
    clock: Literal["cpu", "wall"] = "cpu"


def odds(dice: str) -> Row:
    peers = (f"odds_icepool {dice}", f"odds_dyce {dice}")
    return Row(f"odds {dice}", f"fracas odds {dice}", peers, 10)


def solve(job: str, fight: str, peer: str, target: float | None, note: str = "") -> Row:
    return Row(f"{job} {fight}{note}", f"fracas {job} {fight}", (peer,), target, fight)


def sim(fight: str, peer: str, target: float) -> Row:
    job = f"fracas sim {fight} {FIGHTS}"
    return Row(f"sim {fight}", job, (f"{peer} {FIGHTS}",), target, fight, NOISE)


ROWS = [
    *map(odds, ["100d6", "50d10kh10", "200d10kh20", "1000d10>=7"]),
    solve("fractions", "acid-mobs-10", "mobs_icepool 10", 3),
    solve("solve", "acid-mobs-40", "mobs_python 40", 1, ", plain Python"),
    solve("solve", "acid-mobs-40", "mobs_numpy 40", None, ", numpy"),
    sim("acid-mobs-10", "sim_mobs 10", 3),
    sim("pwc-party", "sim_party", 2),
]
