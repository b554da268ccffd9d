"""The C interface, as clang reads it from the public headers."""

import json
import re
import subprocess
from pathlib import Path
from typing import Any, Iterator

Node = dict[str, Any]
Fact = tuple[str, str]

# Layouts are given for both, whatever this machine is: a 64-bit and a 32-bit one.
TARGETS = ["x86_64-linux-gnu", "armv7-linux-gnueabihf"]
# Installed for the C that export-c writes, which is for one version only.
UNPROMISED = {"exported.h", "layout.h"}
LAYOUT = re.compile(r"Type: struct (\w+)\s+Layout: \S+\s+Size:(\d+).*?Offsets: \[(.*?)\]", re.DOTALL)


def clang(*flags: str, target: str = TARGETS[0]) -> str:
    source = "".join(f'#include "{path}"\n' for path in sorted(Path().glob("core/include/*/*.h"))
                     if path.name not in UNPROMISED)
    return subprocess.run(["clang", f"--target={target}", "-ffreestanding", *flags, "-xc", "-"],
                          input=source, stdout=subprocess.PIPE, text=True, check=True).stdout


def layouts_on(target: str) -> dict[str, list[int]]:
    """For each struct, the offsets of its fields and then its size, in bytes."""
    dump = clang("-fsyntax-only", "-Xclang", "-fdump-record-layouts-simple", "-Xclang",
                 "-fdump-record-layouts-complete", target=target)
    return {name: [int(bits) // 8 for bits in [*offsets.split(","), size]]
            for name, size, offsets in LAYOUT.findall(dump)}


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def struct_facts(node: Node, layouts: list[dict[str, list[int]]]) -> Iterator[Fact]:
    name = node["name"]
    places = ["/".join(map(str, place)) for place in zip(*(layout[name] for layout in layouts))]
    yield f"struct {name}", places[-1]
    for field, place in zip(children(node, "FieldDecl"), places):
        yield f"field {name}.{field['name']}", f"{field['type']['qualType']} at {place}"


def enum_facts(node: Node) -> Iterator[Fact]:
    value = -1
    for constant in children(node, "EnumConstantDecl"):
        given = constant
        while given and "value" not in given:
            given = given.get("inner", [None])[0]
        value = int(given["value"]) if given else value + 1
        yield f"enum {constant['name']}", str(value)


def macro_facts() -> Iterator[Fact]:
    for name, parameters, text in re.findall(r"^#define (KWR_\w+)(\S*) ?(.*)", clang("-E", "-dM"),
                                             re.MULTILINE):
        if text.startswith("{"):
            for field, default in re.findall(r"\.(\w+) = (.*?)(?=, \.| }$)", text):
                yield f"default {name}.{field}", default.strip()
        elif not name.startswith("KWR_VERSION_"):
            yield f"macro {name}{parameters}", text


def header_facts() -> Iterator[Fact]:
    layouts = [layouts_on(target) for target in TARGETS]
    for node in json.loads(clang("-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]:
        if not node.get("name", "").startswith("kwr_"):
            continue
        if node["kind"] == "FunctionDecl":
            yield f"function {node['name']}", node["type"]["qualType"]
        elif node["kind"] == "EnumDecl":
            yield from enum_facts(node)
        elif node.get("completeDefinition"):
            yield from struct_facts(node, layouts)
        elif node["kind"] == "TypedefDecl" and not node["type"]["qualType"].endswith(node["name"]):
            yield f"type {node['name']}", node["type"]["qualType"]
    yield from macro_facts()
