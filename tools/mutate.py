"""Breaks core/ in small random ways, one at a time, and says which of them the tests notice.

Usage: mutate.py DIR FOLDER... [--count N] [--seed N] [--again FILE]

It works on a copy of the tree in DIR, and writes the mutations that no test noticed to
DIR/survivors.json. --again tries those once more, after tests were added for them.
"""

import argparse
import json
import os
import random
import re
import resource
import signal
import subprocess
from pathlib import Path
from typing import Iterator, NamedTuple

SWAPS = {" < ": " <= ", " <= ": " < ", " > ": " >= ", " >= ": " > ", " == ": " != ",
         " != ": " == ", " && ": " || ", " || ": " && ", " + ": " - ", " - ": " + ",
         " += ": " -= ", " -= ": " += ", " << ": " >> ", " >> ": " << ", " & ": " | ",
         " | ": " & ", "true": "false", "false": "true", "kwr_min(": "kwr_max(",
         "kwr_max(": "kwr_min(", "(!": "("}
SWAPPED = re.compile("|".join(rf"\b{old}\b" if old.isalpha() else re.escape(old) for old in SWAPS))
STATEMENT = re.compile(r" {4,}((?!return|break|continue)\w[\w.>\[\]-]*(\(| [|&+-]?= ).*;)")
NOT_CODE = re.compile(r"""/\*.*?\*/|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|^#[^\n]*""", re.S | re.M)
NOT_BUILT_HERE = {"core/raster/neon.c"}


class Mutation(NamedTuple):
    path: str
    number: int  # Of the line, from 1.
    line: str
    mutated: str


def mutations_of(path: str) -> Iterator[Mutation]:
    text = Path(path).read_text()
    code = NOT_CODE.sub(lambda found: re.sub(".", "@", found[0]), text)
    for number, (line, bare) in enumerate(zip(text.split("\n"), code.split("\n")), 1):
        for found in SWAPPED.finditer(bare):
            yield Mutation(path, number, line,
                           line[:found.start()] + SWAPS[found[0]] + line[found.end():])
        if (found := STATEMENT.fullmatch(bare)) and bare.count("(") == bare.count(")"):
            yield Mutation(path, number, line, line[:found.start(1)] + ";")


def shuffled_mutations(seed: int) -> list[Mutation]:
    paths = sorted({str(path) for path in Path("core").rglob("*.c")} - NOT_BUILT_HERE)
    mutations = [mutation for path in paths for mutation in mutations_of(path)]
    random.Random(seed).shuffle(mutations)
    return mutations


def make(*targets: str) -> bool:
    command = ["make", "-s", "BUILD=build", "STRICT=", "CFLAGS=-O1 -w", *targets]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def program_of(folder: str) -> str:
    return "build/tests/" + folder.replace("/", "-")


def failure_in(folder: str, cpu_seconds: int) -> str | None:
    """The first test that fails. The limit is on CPU time, which a busy machine does not stretch."""
    def set_limits() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))
        resource.setrlimit(resource.RLIMIT_DATA, (4 << 30, 4 << 30))

    if not make(program_of(folder)):
        return "its files cannot be made"
    with subprocess.Popen([program_of(folder), "--fail-fast", "--jobs=1", "--timeout=600"],
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True,
                          errors="replace", preexec_fn=set_limits, process_group=0) as tests:
        for line in tests.stderr or []:
            if line.startswith("[FAIL]"):
                os.killpg(tests.pid, signal.SIGKILL)
                return line.split()[1].rstrip(":")
        return "the program" if tests.wait() else None


def cost_of(folder: str) -> float:
    """The CPU seconds of a folder's tests, which must pass as they are."""
    make(program_of(folder))
    before = os.times()
    if failure := failure_in(folder, 600):
        raise SystemExit(f"tests/{folder} fails with no mutation: {failure}")
    return sum(os.times()[2:4]) - sum(before[2:4])


def killer_of(path: str, costs: dict[str, float]) -> str | None:
    """Tries the folders nearest to the file first, and among equals the cheapest."""
    def order(folder: str) -> tuple[int, float]:
        shared = os.path.commonpath([path, f"core/{folder}"])
        return -shared.count("/"), costs[folder]

    for folder in sorted(costs, key=order):
        if failure := failure_in(folder, 5 + int(3 * costs[folder])):
            return f"{folder}: {failure}"
    return None


def verdict_on(mutation: Mutation, costs: dict[str, float]) -> str | None:
    """None if it does not compile, or its line has gone."""
    path = Path(mutation.path)
    text = path.read_text() if path.exists() else ""
    lines = text.split("\n")
    places = [at for at, line in enumerate(lines) if line == mutation.line]
    if not places:
        return None

    lines[min(places, key=lambda at: abs(at + 1 - mutation.number))] = mutation.mutated
    path.write_text("\n".join(lines))
    try:
        if not make("build/libkawara.a"):
            return None
        killer = killer_of(mutation.path, costs)
        return f"caught by {killer}" if killer else "SURVIVED"
    finally:
        path.write_text(text)


def copy_tree(to: Path) -> None:
    """Leaves the files that are the same alone, so that a second run builds only what changed."""
    listed = subprocess.check_output(["git", "ls-files", "-co", "--exclude-standard"], text=True)
    sources = {Path(name) for name in listed.splitlines() if Path(name).is_file()}
    for copy in to.rglob("*.c"):
        if copy.relative_to(to) not in sources and copy.relative_to(to).parts[0] != "build":
            copy.unlink()
    for source in sources:
        copy = to / source
        if not copy.exists() or copy.read_bytes() != source.read_bytes():
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(source.read_bytes())
            copy.chmod(source.stat().st_mode)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dir", type=Path)
    parser.add_argument("folders", nargs="+")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--again", type=Path)
    options = parser.parse_args()
    if options.again:
        mutations = [Mutation(*fields) for fields in json.loads(options.again.read_text())]
    else:
        mutations = shuffled_mutations(options.seed)

    copy_tree(options.dir)
    os.chdir(options.dir)
    os.environ.pop("MAKEFLAGS", None)
    costs = {folder: cost_of(folder) for folder in options.folders}

    tried, survivors = 0, []
    for mutation in mutations:
        verdict = verdict_on(mutation, costs)
        if verdict or options.again:
            print(f"{mutation.path}:{mutation.number}: {verdict or 'no longer applies'}\n"
                  f"  - {mutation.line.strip()}\n  + {mutation.mutated.strip()}", flush=True)
        tried += verdict is not None
        if verdict == "SURVIVED":
            survivors.append(mutation)
        Path("survivors.json").write_text(json.dumps(survivors, indent=1))
        if tried == options.count:
            break
    print(f"{tried - len(survivors)} of {tried} mutations were caught")


main()
