"""Builds the samples' site: a page for each, and a front page that also takes a visitor's files.

Usage, from the top of the repository: make_site.py BUILD, which `make site` runs.
"""

import base64
import json
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path

BUILD = Path(sys.argv[1])
SITE = BUILD / "site"
HERE = Path(__file__).parent

# The order of the front page, and the step of each recorded run that it shows. Others come after.
STILLS = {"grove": 600, "caves": 640, "keep": 320, "sled": 850, "fences": 190, "swarm": 100,
          "platform-maker": 165, "drawing": 48, "starter": 120, "starter-top-down": 120}
OTHER_STEP = 120
# It only starts the others, as the front page does.
LEFT_OUT = {"menu"}
# For those that have no game.json, or none with a description.
DESCRIPTIONS = {"starter": "The small platformer that kawara new gives you to start from.",
                "starter-top-down": "What kawara new --top-down gives you to start from.",
                "bricks": "Clear the wall with a bat and a ball. This one is written in C."}

HEAD = re.compile("<!--kawara:head-->.*<!--/kawara:head-->", re.DOTALL)
WAY_HOME = '<meta name="kawara-home" content="index.html">\n'


@dataclass
class Sample:
    name: str
    title: str
    description: str


def run(*words: object) -> None:
    subprocess.run([str(word) for word in words], check=True, stdout=subprocess.DEVNULL)


def head(title: str, description: str) -> str:
    icon = base64.b64encode((HERE / "icon.svg").read_bytes()).decode()
    return (f'<title>{escape(title)}</title>\n<meta name="description" content="{escape(description)}">\n'
            f'<link rel="icon" href="data:image/svg+xml;base64,{icon}">\n')


def write_page(name: str, page: str) -> None:
    (SITE / f"{name}.html").write_text(page, encoding="utf-8")


def add_lua_sample(folder: Path) -> Sample:
    name, page = folder.name, SITE / f"{folder.name}.html"
    run(BUILD / "kawara", "pack", folder, "--target", "web", "--dist", BUILD, "-o", page)
    write_page(name, page.read_text(encoding="utf-8").replace("<title>", WAY_HOME + "<title>", 1))

    replay = Path("tests/samples") / f"{name}.replay"
    run(BUILD / "kawara", "render", folder, "--frame", STILLS.get(name, OTHER_STEP),
        *(["--input", replay] if replay.exists() else []), "-o", SITE / f"{name}.png")
    manifest = json.loads((folder / "game.json").read_text(encoding="utf-8"))
    return Sample(name, manifest["title"], manifest.get("description", DESCRIPTIONS.get(name, "")))


def add_c_sample(folder: Path) -> Sample:
    sample = Sample(folder.name, folder.name.capitalize(), DESCRIPTIONS.get(folder.name, ""))
    page = (BUILD / "web" / f"{sample.name}.html").read_text(encoding="utf-8")
    write_page(sample.name, HEAD.sub(lambda _: WAY_HOME + head(sample.title, sample.description), page))
    run(BUILD / f"still-{sample.name}", OTHER_STEP, SITE / f"{sample.name}.png")
    return sample


def card(sample: Sample) -> str:
    return (f'<li><a href="{sample.name}.html"><img src="{sample.name}.png" alt="">'
            f"<h3>{escape(sample.title)}</h3><p>{escape(sample.description)}</p></a></li>\n")


def main() -> None:
    shutil.rmtree(SITE, ignore_errors=True)
    SITE.mkdir(parents=True)
    games = [file for file in Path("roms").glob("*/main.*") if file.parent.name not in LEFT_OUT]
    order = [*STILLS, *sorted(file.parent.name for file in games)]
    games.sort(key=lambda file: order.index(file.parent.name))
    samples = [(add_c_sample if file.suffix == ".c" else add_lua_sample)(file.parent) for file in games]

    front = (HERE / "front.html").read_text(encoding="utf-8")
    front = front.replace("@ICON@", (HERE / "icon.svg").read_text(encoding="utf-8"))
    front = front.replace("@CARDS@", "".join(map(card, samples)))
    page = (BUILD / "web/kawara-player.html").read_text(encoding="utf-8")
    page = HEAD.sub(lambda _: head("Kawara", "A tile engine for retro games: play its samples."), page)
    page = page.replace("</head>", f"<style>\n{(HERE / 'front.css').read_text()}</style>\n</head>", 1)

    # The samples show, and can be picked, while the engine for dropped files is still arriving.
    page = page.replace('<body data-view="loading">', '<body data-view="welcome">', 1)
    write_page("index", page.replace("<!--kawara:samples-->", front, 1))
    print(f"  SITE {SITE / 'index.html'}")


main()
