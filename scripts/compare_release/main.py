"""The command line."""

import argparse
from pathlib import Path

from . import commands, routes

DESCRIPTION = """
Gives two fracas binaries the same commands, and the same requests to a data folder that the old one
wrote, and lists what differs. The exit status is 1 if anything does.
"""


def main() -> int:
    parser = argparse.ArgumentParser(prog="compare-release", description=DESCRIPTION)
    parser.add_argument("old", type=Path, help="a release's binary")
    parser.add_argument("new", type=Path, help="the binary to check")
    parser.add_argument("part", nargs="?", choices=["commands", "routes"], help="default: both")
    parser.add_argument("--quick", action="store_true", help="skip the long solves and studies")
    parser.add_argument(
        "--only", default="", metavar="REGEX", help="run only the commands that match this"
    )
    args = parser.parse_args()
    old, new = args.old.resolve(), args.new.resolve()
    for binary in (old, new):
        if not binary.is_file():
            parser.error(f"there is no binary at {binary}")

    same = True
    if args.part != "routes":
        same &= commands.compare(old, new, only=args.only, quick=args.quick)
    if args.part != "commands":
        same &= routes.compare(old, new, quick=args.quick)
    return 0 if same else 1
