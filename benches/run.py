"""Times Fracas beside its peers, checks that the answers agree, and prints the ratios.

Each run is a new process, so caches are cold. Each times its own work, so start-up is left out.
"""

import argparse
import json
import math
import os
import subprocess
import sys
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from .peers import Answer, release
from .rows import ROWS, Row

ROOT = Path(__file__).parent.parent
# A peer that is this many times slower than another in the first round is not run again.
HOPELESS = 5
TIMEOUT_SECONDS = 300
# How long to wait for a peer once another has answered.
PATIENCE_SECONDS = 10

# Settings that pin OpenBLAS to old kernels would slow numpy unfairly.
ENVIRONMENT = {name: value for name, value in os.environ.items() if "OPENBLAS" not in name}
ENVIRONMENT["OPENBLAS_NUM_THREADS"] = "1"


class RowError(Exception):
    """A job failed, or gave the wrong answer."""


@dataclass(frozen=True)
class Result:
    seconds: float
    answer: Answer
    megabytes: float | None = None


def build() -> str:
    """Builds the Fracas side with optimisations, and returns its path."""
    command = "cargo bench --bench jobs --no-run --no-default-features --locked"
    arguments = [*command.split(), "--message-format=json-render-diagnostics"]
    built = subprocess.run(arguments, cwd=ROOT, stdout=subprocess.PIPE, check=True)
    messages = map(json.loads, built.stdout.splitlines())
    return next(str(message["executable"]) for message in messages if message.get("executable"))


def run(job: str, row: Row, fracas: str | None, timeout: float) -> Result:
    program, *arguments = job.split()
    is_ours = fracas is not None and program == "fracas"
    command = [str(fracas)] if is_ours else [sys.executable, "-m", f"benches.peers.{program}"]
    done = subprocess.run(
        command + arguments,
        cwd=ROOT,
        env=ENVIRONMENT,
        capture_output=True,
        text=True,
        timeout=timeout,
    )
    if done.returncode:
        raise RowError(f"`{job}` failed: {done.stderr.strip()}")
    report = json.loads(done.stdout)
    seconds = report[row.clock] / report.get("work", 1)
    return Result(seconds, report["answer"], report.get("megabytes"))


def agree(left: Answer, right: Answer, tolerance: float) -> bool:
    """Two fractions must be the same text. A float may be off by the tolerance."""

    def same(one: float | str, other: float | str) -> bool:
        if isinstance(one, str) and isinstance(other, str):
            return one == other
        return abs(Fraction(one) - Fraction(other)) <= tolerance

    return left.keys() == right.keys() and all(same(left[key], right[key]) for key in left)


def measure(row: Row, runs: int, fracas: str | None) -> dict[str, Result]:
    """The quickest run of each job, taking turns."""
    answers: dict[str, Answer] = {}
    if row.reference:
        reference = json.loads((ROOT / "tests/reference/answers.json").read_text())
        answers["the reference"] = {"heroes": reference[f"{row.reference}.toml"]["heroes"]}
    jobs = [job for job in (*row.peers, row.job) if fracas or not job.startswith("fracas ")]
    best: dict[str, Result] = {}
    for _ in range(runs):
        for job in jobs:
            is_spare = job != row.job and bool(best) and job not in best
            try:
                result = run(job, row, fracas, PATIENCE_SECONDS if is_spare else TIMEOUT_SECONDS)
            except subprocess.TimeoutExpired:
                if not is_spare:
                    raise RowError(f"`{job}` took over {TIMEOUT_SECONDS} s") from None
                best[job] = Result(math.inf, {})
                continue
            for other, answer in answers.items():
                if row.tolerance is not None and not agree(result.answer, answer, row.tolerance):
                    raise RowError(f"`{job}` disagrees with {other}")
            answers[f"`{job}`"] = result.answer
            best[job] = min(result, best.get(job, result), key=lambda each: each.seconds)
        quickest = min((best[job].seconds for job in jobs if job != row.job), default=0)
        jobs = [job for job in jobs if job == row.job or best[job].seconds < HOPELESS * quickest]
    return best


def duration(seconds: float) -> str:
    if seconds == math.inf:
        return f"stopped at {PATIENCE_SECONDS} s"
    units = [(1, "s"), (1e-3, "ms"), (1e-6, "µs")]
    scale, unit = next((each for each in units if seconds >= each[0]), (1e-9, "ns"))
    return f"{seconds / scale:.3g} {unit}"


def cells(row: Row, best: dict[str, Result]) -> list[str]:
    peers = {job: result.seconds for job, result in best.items() if job != row.job}
    times = ", ".join(f"{job.split()[0]} {duration(seconds)}" for job, seconds in peers.items())
    ours = best.get(row.job)
    figure = ""
    if ours and peers and row.is_cost:
        figure = f"{ours.seconds / min(peers.values()):.3g} times the cost"
    elif ours and peers:
        figure = f"{min(peers.values()) / ours.seconds:.3g} times as fast"
    elif ours and ours.megabytes:
        figure = f"{ours.megabytes:.0f} MB"
    return [row.name, duration(ours.seconds) if ours else "", times, figure]


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("words", nargs="*", help="run only rows whose names have one of these")
    parser.add_argument("--runs", type=int, default=5, help="take the best of so many (5)")
    parser.add_argument("--peers", action="store_true", help="time and check only the peers")
    options = parser.parse_args()
    rows = [row for row in ROWS if any(word in row.name for word in options.words or [""])]
    if not rows:
        parser.error("the rows are: " + "; ".join(row.name for row in ROWS))

    fracas = None if options.peers else build()
    if any(peer.startswith("release ") for row in rows for peer in row.peers):
        release.build()
    print("| Work | Fracas | Peers | Measured |\n|---|---|---|---|")
    status = 0
    for row in rows:
        try:
            print("|", " | ".join(cells(row, measure(row, options.runs, fracas))), "|", flush=True)
        except RowError as error:
            print(f"{row.name}: {error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
