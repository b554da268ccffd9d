"""Draws the scenes that have peers as bars, in SVG.

Usage: make -s bench | python3 tools/bench/chart.py >docs/images/speed.svg
Given the output of several runs, it takes each renderer's best.
"""
import sys
from typing import Iterable, Iterator

SCENES = ("parallax", "lit", "sprites", "swarm")
TITLES = ("640x480, XRGB8888, 16-pixel tiles", "320x240, RGB565, 8-pixel tiles")
COLUMN, LABELS, LONGEST, ROW = 420, 160, 190, 17

Run = dict[str, dict[str, float]]  # Microseconds, by scene and renderer.


def read_runs(lines: Iterable[str]) -> list[Run]:
    """A renderer that comes again in a scene belongs to the next run."""
    runs: list[Run] = [{}]
    for fields in (line.split("\t") for line in lines):
        if fields[0] not in SCENES:
            continue
        if fields[1] in runs[-1].get(fields[0], {}):
            runs.append({})
        runs[-1].setdefault(fields[0], {})[fields[1]] = float(fields[2])
    return runs


def best_of(runs: list[Run]) -> Run:
    return {scene: {name: min(run[scene][name] for run in runs) for name in times}
            for scene, times in runs[0].items()}


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}"{attributes}>{words}</text>'


def column(left: int, title: str, run: Run) -> Iterator[str]:
    yield text(left + 10, 44, title, ' font-weight="bold"')
    y = 52
    for scene in SCENES:
        y += ROW // 2
        yield text(left + 10, y + 11, scene, ' font-weight="bold"')
        least = min(run[scene].values())
        for name, time in sorted(run[scene].items(), key=lambda item: item[1]):
            length = LONGEST * least / time
            color = "#d9622b" if name == "kawara" else "#8a93a6"
            yield text(left + LABELS - 6, y + 11, name, ' text-anchor="end"')
            yield f'<rect x="{left + LABELS}" y="{y}" width="{length:.1f}" height="13" fill="{color}"/>'
            yield text(left + LABELS + length + 5, y + 11, f"{1e6 / time:,.0f}")
            y += ROW


def main() -> None:
    runs = read_runs(sys.stdin)
    if len(runs) % len(TITLES):
        sys.exit("chart.py: the input is not the whole output of make bench")
    height = 60 + sum(ROW // 2 + ROW * len(times) for times in runs[0].values())
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="{2 * COLUMN}" height="{height}" '
          'font-family="sans-serif" font-size="11" fill="#222">')
    print('<rect width="100%" height="100%" fill="#fff"/>')
    print(text(10, 20, "Frames a second on one core. Each scene has its own scale.", ' font-size="13"'))
    for index, title in enumerate(TITLES):
        print("\n".join(column(index * COLUMN, title, best_of(runs[index::len(TITLES)]))))
    print("</svg>")


if __name__ == "__main__":
    main()
