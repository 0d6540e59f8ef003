"""Read the command line and hand over."""

from __future__ import annotations

import argparse
import io
import sys
from pathlib import Path

from linsep.cli import lessons


def main() -> None:
    parser = argparse.ArgumentParser(prog="linsep", description="The linsep course.")
    commands = parser.add_subparsers(dest="command", required=True)
    copy = commands.add_parser("copy", help="put the lessons in DIR, overwriting nothing")
    copy.add_argument("folder", metavar="DIR", type=Path)
    lab = commands.add_parser(
        "lab",
        help="copy the lessons to DIR (default: lessons) and open them in JupyterLab",
        epilog="Other options, such as --no-browser or --port=8890, go to JupyterLab.",
    )
    lab.add_argument("folder", metavar="DIR", type=Path, nargs="?", default=Path("lessons"))
    check = commands.add_parser(
        "check", help="run each lesson, or those in DIR, and move each control"
    )
    check.add_argument("folder", metavar="DIR", type=Path, nargs="?", default=lessons.SHIPPED)
    site = commands.add_parser("site", help="build the web edition in DIR")
    site.add_argument("folder", metavar="DIR", type=Path)
    given, others = parser.parse_known_args()
    if others and given.command != "lab":
        parser.error(f"unrecognised arguments: {' '.join(others)}")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)  # α on a Windows console
    try:
        run(given.command, given.folder.expanduser(), others)
    except (OSError, lessons.Refused) as error:
        sys.exit(f"linsep {given.command}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def run(command: str, folder: Path, jupyter_options: list[str]) -> None:
    # Each command imports only what it needs, since Jupyter's machinery is slow to load.
    if command in ("copy", "lab"):
        lessons.copy(folder)
    if command == "lab":
        from jupyterlab.labapp import LabApp

        first = folder.resolve() / lessons.find(lessons.SHIPPED)[0].name
        # default_url makes the address that Jupyter prints open lesson 00 as well.
        start = f"--LabApp.default_url=/lab/tree/{first.name}"
        LabApp.launch_instance([f"--ServerApp.root_dir={first.parent}", start, *jupyter_options])
    elif command == "check":
        from linsep.cli.check import check

        check(folder)
    elif command == "site":
        from linsep.cli.site import build

        build(folder)
