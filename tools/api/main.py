"""Holds Kawara to the interface that it has released. Usage: main.py check|pin BUILD FILE

The interface is a list of facts, one a line: C declarations and layouts, Lua names, the command's
options and the core's. `pin` writes them to FILE, and `check` allows only additions to that.
"""

import re
import subprocess
import sys
from pathlib import Path
from typing import Iterator

from headers import Fact, header_facts

Facts = dict[str, str]

DEFINED_BY_GAMES = {"kwr_game_kind_for"}
# These have no size, and may still grow: a program only ever gets pointers to the engine's own.
LENT = re.compile(r"kwr_(event|pointer|property|wang_(set|color)|"
                  r"map_(data|layer|object|text|tile|tileset))")


def output_of(*command: str) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def lua_facts(build: str) -> Iterator[Fact]:
    for path in sorted([*Path("core/script/definitions").glob("*.lua"),
                        *Path(build, "definitions").glob("*.lua")]):
        owner = ""
        for line in path.read_text().splitlines():
            if found := re.match(r"---@class ([\w.]+)", line):
                owner = found[1]
            elif found := re.match(r"---@field (\w+)", line):
                yield f"lua {owner}.{found[1]}", ""
            elif found := re.match(r"function (\S+)\((.*)\)", line):
                yield f"lua {found[1]}()", ""
                for place, parameter in enumerate(filter(None, found[2].split(", ")), 1):
                    yield f"lua {found[1]}() #{place}", parameter


def option_facts(build: str) -> Iterator[Fact]:
    words = re.findall(r"^  kawara ([a-z-]+)", output_of(f"{build}/kawara", "--help"), re.MULTILINE)
    for program, *word in [["kawara-console"], ["kawara"], *(["kawara", word] for word in words)]:
        text = output_of(f"{build}/{program}", *word, "--help")
        for option in re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text):
            yield " ".join(["option", program, *word, option]), ""
    for key in re.findall(r'"(kawara_\w+)"', Path("libretro/settings.c").read_text()):
        yield f"option libretro {key}", ""


def export_faults(build: str, facts: Facts) -> list[str]:
    exported = set(output_of("nm", "-D", "--defined-only", "-j", f"{build}/libkawara.so").split())
    declared = {key.split()[1] for key in facts if key.startswith("function ")} - DEFINED_BY_GAMES
    return ([f"{name} is exported, and in no header" for name in sorted(exported - declared)]
            + [f"{name} is declared, and not exported" for name in sorted(declared - exported)])


def bytes_in(fact: str) -> list[int]:
    return [int(number) for number in fact.split()[-1].split("/")]


def growth_fault(field: str, place: str, pinned: Facts) -> str | None:
    struct = field.split(".")[0]
    size = pinned.get(f"struct {struct}")
    if not size:
        return None
    if pinned.get(f"field {struct}.size") != "uint32_t at 0/0" and not LENT.fullmatch(struct):
        return f"{field} is new, in a struct that cannot grow"
    # In what was padding, it would get whatever an older program left there.
    if any(offset < end for offset, end in zip(bytes_in(place), bytes_in(size))):
        return f"{field} is new, and must lie past the {size} bytes that were released"
    return None


def faults_against(pinned: Facts, facts: Facts) -> Iterator[str]:
    for key, value in pinned.items():
        if key not in facts:
            yield f"{key} is gone"
        elif facts[key] != value and not key.startswith("struct "):
            yield f"{key} was `{value}`, and is now `{facts[key]}`"
    for key in facts.keys() - pinned.keys():
        if key.startswith("field ") and (fault := growth_fault(key.split()[1], facts[key], pinned)):
            yield fault


def main(action: str, build: str, path: str) -> int:
    facts = dict([*header_facts(), *lua_facts(build), *option_facts(build)])
    faults = export_faults(build, facts)
    if action == "pin":
        Path(path).write_text("".join(f"{key} = {value}\n" if value else f"{key}\n"
                                      for key, value in facts.items()))
    pinned = dict(line.partition(" = ")[::2] for line in Path(path).read_text().splitlines())
    faults += faults_against(pinned, facts)
    print("\n".join(faults) or f"ok: all {len(pinned)} facts of the released interface hold, and "
                               f"{len(facts) - len(pinned)} are new")
    return bool(faults)


sys.exit(main(*sys.argv[1:]))
