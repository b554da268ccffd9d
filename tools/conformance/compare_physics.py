#!/usr/bin/env python3
"""Compares `conformance physics` with the traces that Impact recorded.

usage: compare_physics.py CONFORMANCE TRACES.json
"""

import json
import subprocess
import sys

POSITION_TOLERANCE = 0.05
VELOCITY_TOLERANCE = 0.1


def compare(wanted: dict, got: dict) -> tuple[float, float, str]:
    """Gives the worst errors of position and velocity, and the first fault, if any."""
    position = velocity = 0.0
    if [len(tick) for tick in got["trace"]] != [len(tick) for tick in wanted["trace"]]:
        return position, velocity, "the traces differ in length"
    for tick, bodies in enumerate(zip(wanted["trace"], got["trace"])):
        for index, (theirs, ours) in enumerate(zip(*bodies)):
            errors = [abs(a - b) for a, b in zip(theirs, ours)]
            position, velocity = max(position, *errors[:2]), max(velocity, *errors[2:4])
            if position > POSITION_TOLERANCE or velocity > VELOCITY_TOLERANCE or errors[4]:
                return position, velocity, f"tick {tick}, body {index}: {ours} is not {theirs}"
    return position, velocity, "" if got["events"] == wanted["events"] else "the events differ"


def main(program: str, path: str) -> int:
    with open(path, encoding="utf-8") as file:
        wanted = json.load(file)["scenarios"]
    got = json.loads(subprocess.check_output([program, "physics", path]))["scenarios"]
    if not wanted or [each["name"] for each in got] != [each["name"] for each in wanted]:
        sys.exit("physics: the scenarios are not those of the file")
    results = [compare(theirs, ours) for theirs, ours in zip(wanted, got)]
    faults = [f"{each['name']}: {result[2]}" for each, result in zip(wanted, results) if result[2]]
    print(
        *faults,
        f"physics: {len(wanted) - len(faults)} of {len(wanted)} scenarios match; worst errors "
        f"{max(result[0] for result in results):.4f} px, "
        f"{max(result[1] for result in results):.4f} px/s",
        sep="\n",
    )
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
