"""Runs each case with both binaries, and compares what they print and what they write."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from . import ROOT
from .cases import FILES, Case, all_cases
from .difference import between_texts

COPIED = ["tests/reference/*.toml", "tests/compatibility/*/*.*", "crates/*/tests/**/creatures.*"]


def compare(old: Path, new: Path, *, only: str, quick: bool) -> bool:
    cases = [
        case
        for case in all_cases(old)
        if re.search(only, "\n".join(case.lines)) and not (quick and case.slow)
    ]
    different = 0
    with tempfile.TemporaryDirectory() as temporary:
        inputs, folder = Path(temporary, "inputs"), Path(temporary, "work")
        write_inputs(inputs)
        for case in cases:
            before, after = (run(binary, case, inputs, folder) for binary in (old, new))
            different += before != after
            for key in before | after:
                if diff := between_texts(before.get(key, "(none)"), after.get(key, "(none)")):
                    print(f"DIFFERENT {key}", *diff, sep="\n    ", flush=True)
    lines = sum(len(case.lines) for case in cases)
    print(f"commands: {different} of {len(cases)} cases differ ({lines} commands)")
    return bool(cases) and not different


def write_inputs(folder: Path) -> None:
    folder.mkdir()
    for pattern in COPIED:
        # The oldest format comes last, so that it is the one kept: every release reads it.
        for path in sorted(ROOT.glob(pattern), reverse=True):
            shutil.copy(path, folder)
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")


def run(binary: Path, case: Case, inputs: Path, folder: Path) -> dict[str, str]:
    """All that a case's commands print, and each file that they write."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(inputs, folder)
    inherited = {key: value for key, value in os.environ.items() if "COLOR" not in key}
    seen = {}
    for number, line in enumerate(case.lines, start=1):
        done = subprocess.run(
            ["fracas", *shlex.split(line)],
            executable=binary,
            cwd=folder,
            env=inherited | case.environment,
            input=case.typed.encode(),
            capture_output=True,
            check=False,
        )
        title = f"`fracas {line}` (line {number} of its case)"
        seen[f"{title}: exit status"] = str(done.returncode)
        seen[f"{title}: stdout"] = text_of(done.stdout)
        seen[f"{title}: stderr"] = text_of(done.stderr)
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        name = path.relative_to(folder)
        if not (inputs / name).exists() or (inputs / name).read_bytes() != path.read_bytes():
            seen[f"`fracas {case.lines[0]}`: the file {name}"] = text_of(path.read_bytes())
    return seen


def text_of(output: bytes) -> str:
    return output.decode(errors="backslashreplace")
