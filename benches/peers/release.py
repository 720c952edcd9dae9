"""A fight of benches/fights, simulated by the first release. Arguments: fight, fights.

It is built from git when it is first needed. Its start-up is timed too.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from . import wins

COMMIT = "8f6e9f1"
FOLDER = Path("target") / f"release-{COMMIT}"
BINARY = FOLDER / "target/release/fracas"


def build() -> None:
    if not BINARY.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        archive = subprocess.run(["git", "archive", COMMIT], stdout=subprocess.PIPE, check=True)
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=FOLDER, check=True)
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=FOLDER, check=True)


def simulate(fight: str, fights: str) -> None:
    options = ["-n", fights, "--seed", "1", "--threads", "1", "--json"]
    wall = time.perf_counter()
    printed = subprocess.check_output(
        [str(BINARY), "sim", f"benches/fights/{fight}.toml", *options]
    )
    wall, spent = time.perf_counter() - wall, os.times()
    answer = wins(json.loads(printed)["heroes"])
    cpu = spent.children_user + spent.children_system
    print(json.dumps({"cpu": cpu, "wall": wall, "answer": answer}))


if __name__ == "__main__":
    simulate(*sys.argv[1:])
