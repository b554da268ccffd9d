"""Checks the manual against the product. Usage: check.py BUILD CC LIBRARY...

A Lua example is played, as a ROM of its own. A C example is compiled, and run if it has a main. Of a
shell example, the `kawara` commands are run. Links must lead somewhere, and C names must exist.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from files import write_files

REPO = Path(__file__).resolve().parents[2]
PAGES = [REPO / "README.md", *sorted(REPO.glob("docs/*.md"))]
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
TUTORIAL = "first-game.md"  # Its examples add up to one main.lua, in a folder from `kawara new`.
REPLAY = "0 right\n10 right b\n20 a\n40 end\n"

BUILD, CC, LIBRARIES = Path(sys.argv[1]).resolve(), shlex.split(sys.argv[2]), sys.argv[3:]
KAWARA = str(BUILD / "kawara")


class Fault(Exception):
    pass


@dataclass
class Example:
    page: Path
    line: int
    language: str
    text: str


def examples_of(page: Path) -> list[Example]:
    text = page.read_text()
    return [Example(page, text.count("\n", 0, found.start()) + 2, found[1], found[2])
            for found in FENCE.finditer(text)]


def run(*command: str) -> None:
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    if done.returncode:
        raise Fault(f"{shlex.join(command)}\n{done.stdout}{done.stderr}")


def check_lua(example: Example) -> bool:
    if example.page.name == TUTORIAL:
        rom, text = "tutorial", "".join(other.text for other in examples_of(example.page)
                                        if other.language == "lua" and other.line <= example.line)
    else:
        rom, text = ".", 'require("context")' + "\n" * (example.line - 1) + example.text
    Path(rom, "main.lua").write_text(text)
    run(KAWARA, "render", rom, "--input", "bug.replay", "-o", "out.png")
    return True


def check_c(example: Example) -> bool:
    text = f'#line {example.line} "{example.page}"\n{example.text}'
    if not re.search(r"^\w.*\) \{$", text, re.MULTILINE):
        text = f"void example(kwr_engine *engine, kwr_scene scene) {{\n{text}}}\n"
    if "#include" not in text:
        text = "#include <kawara/kawara.h>\n#include <stdio.h>\n" + text
    Path("example.c").write_text(text)
    compiler = [*CC, "-std=c11", "-Wall", "-Wextra", "-Wno-unused-parameter", "-Werror",
                f"-I{REPO}/core/include", "example.c"]
    if "int main(" in text:
        run(*compiler, str(BUILD / "libkawara.a"), *LIBRARIES, "-o", "example")
        run("./example")
    else:
        run(*compiler, "-fsyntax-only")
    return True


def check_shell(example: Example) -> bool:
    """The other commands are those of `make`, and of the checks in tests/outside and tests/devices."""
    commands = [shlex.split(line, comments=True) for line in example.text.splitlines()
                if re.match(r"(build/)?kawara ", line) and "--target" not in line]
    if commands:
        shutil.rmtree("mygame", ignore_errors=True)
        if commands[0][1] != "new":
            shutil.copytree("tutorial", "mygame")
    for _, *words in commands:
        plays = words[0] not in ("new", "check", "profile", "pack", "render", "info", "export-c")
        run(KAWARA, *words, *(["--frames", "2", "--mute"] if plays else []))
    shutil.rmtree("mygame", ignore_errors=True)
    Path("bug.replay").write_text(REPLAY)
    return bool(commands)


def check_json(example: Example) -> bool:
    fields = json.loads(example.text)
    if "id" in fields or "rules" in fields:
        shutil.copytree("tutorial", "json", dirs_exist_ok=True)
        Path("json", "game.json" if "id" in fields else "rules.json").write_text(example.text)
        Path("json/main.lua").write_text("" if "id" in fields else (
            'kawara.scene{ map = "level.tmx" }:layer("ground"):terrain{ rules = "rules.json" }'))
        run(KAWARA, "render", "json", "-o", "out.png")
        shutil.rmtree("json")
    return True


CHECKS = {"lua": check_lua, "c": check_c, "sh": check_shell, "json": check_json}


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> list[str]:
    prose = re.sub(r"`[^`]*`", "", FENCE.sub("", page.read_text()))
    faults = []
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        if not target.exists() or anchor and anchor not in anchors_of(target):
            faults.append(f"{page.name}: the link to {path}#{anchor} leads nowhere")
    return faults


def unknown_names() -> list[str]:
    name = re.compile(r"\b(?:kwr|KWR)_\w*[^\W_]\b")
    sources = [path for folder in ("core", "platform") for path in REPO.glob(f"{folder}/**/*.[ch]")]
    known = {word for path in sources for word in name.findall(path.read_text())}
    return [f"{page.name}: there is no {word}" for page in PAGES
            for word in sorted(set(name.findall(page.read_text())) - known)]


def unlisted_headers() -> list[str]:
    table = (REPO / "docs/c.md").read_text()
    return [f"c.md: {header.name} is not listed" for header in REPO.glob("core/include/kawara/*.h")
            if f"`{header.name}`" not in table]


def set_up(folder: Path) -> None:
    os.chdir(folder)
    os.environ.update(XDG_DATA_HOME=str(folder), SDL_VIDEODRIVER="dummy")
    run(KAWARA, "new", "tutorial")
    write_files(folder, min(REPO.glob("roms/**/*.ogg"), key=lambda path: path.stat().st_size))
    shutil.copy(REPO / "tests/manual/context.lua", folder)
    Path("bug.replay").write_text(REPLAY)


def main() -> int:
    faults = [fault for page in PAGES for fault in broken_links(page)]
    faults += unknown_names() + unlisted_headers()
    checked = Counter()
    with tempfile.TemporaryDirectory() as folder:
        set_up(Path(folder))
        for example in (example for page in PAGES for example in examples_of(page)):
            try:
                if example.language in CHECKS:
                    checked[example.language] += CHECKS[example.language](example)
            except (Fault, json.JSONDecodeError) as fault:
                faults.append(f"{example.page.name}:{example.line}: {fault}")
    faults += [f"no {language} example passed" for language in CHECKS if not checked[language]]
    print("\n".join(faults) or f"ok: the manual's links, names and examples: {dict(checked)}")
    return bool(faults)


sys.exit(main())
