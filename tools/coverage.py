"""Prints the line coverage of core/ by folder, and fails unless all of it is above 90%.

Usage: coverage.py BUILD. The lines that never ran are listed in BUILD/missed.txt.
"""
import collections
import json
import os
import pathlib
import subprocess
import sys

WANTED = 0.9


def lines_run(build: pathlib.Path) -> dict[tuple[str, int], bool]:
    """A header's line counts as run if it ran in any file that includes it."""
    notes = sorted(build.glob("obj/core/**/*.gcno"))
    reports = subprocess.run(["gcov", "--json-format", "--stdout", *notes], check=True, text=True,
                             stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout
    ran: dict[tuple[str, int], bool] = collections.defaultdict(bool)
    for report in reports.splitlines():
        for source in json.loads(report)["files"]:
            path = os.path.normpath(source["file"])
            for line in source["lines"] if path.startswith("core/") else ():
                ran[path, line["line_number"]] |= line["count"] > 0
    return ran


def main() -> int:
    build = pathlib.Path(sys.argv[1])
    ran = lines_run(build)
    folders = collections.defaultdict(list)
    for (path, _), was_run in sorted(ran.items()):
        folders["/".join(path.split("/")[:2])].append(was_run)
    for folder, lines in [*folders.items(), ("core", list(ran.values()))]:
        print(f"{folder:14} {sum(lines) / len(lines):6.1%} of {len(lines)} lines")
    (build / "missed.txt").write_text("".join(
        f"{path}:{line}\n" for (path, line), was_run in sorted(ran.items()) if not was_run))
    return 0 if sum(ran.values()) / len(ran) > WANTED else 1


if __name__ == "__main__":
    sys.exit(main())
