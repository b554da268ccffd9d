"""Runs a program of examples/bare-metal as Cortex-M0+ code under qemu, and on this machine."""

import filecmp
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

WIDTH, HEIGHT = 320, 240
FRAME_BYTES = 2 * WIDTH * HEIGHT
PICTURED = 135
# qemu's only ARMv6-M board, with room for all that cortex_m.ld allows. Like a real one it faults on an
# unaligned access, and on any instruction that an M0+ lacks.
QEMU = ["qemu-system-arm", "-M", "microbit", "-global", "nrf51-soc.flash-size=1048576",
        "-global", "nrf51-soc.sram-size=131072", "-nic", "none", "-display", "none",
        "-monitor", "none", "-serial", "none", "-semihosting"]
# With this an instruction takes a nanosecond, and the board's clock ticks at 16 MHz.
COUNTING, INSTRUCTIONS_A_TICK = ["-icount", "shift=0,sleep=off"], 62.5


class Fault(Exception):
    pass


@dataclass
class Run:
    code: Counter[str]  # Bytes of code and its constants, by object file. Assets are not in it.
    assets: int
    ram: int  # All that the linker set aside: the stack, the pool and the band among it.
    printed: dict[str, int]
    instructions: float  # A frame.
    picture: bytes  # Frame PICTURED, or else the last.
    sound: bytes


def sizes_of(link_map: Path) -> tuple[Counter[str], int, int]:
    """From the linker's map. Padding, and the merging of equal strings, count with "other"."""
    text = link_map.read_text().partition("Linker script and memory map")[2]
    totals = {name: int(size, 16) for name, size in
              re.findall(r"^\.(text|rodata|assets|ARM\.exidx|data|stack|bss)\s+0x\w+\s+0x(\w+)", text, re.MULTILINE)}
    code: Counter[str] = Counter()
    for size, path in re.findall(r"^ \.(?:text|rodata)\S*\s+0x\w+\s+0x(\w+) \S*/core/(\S+)\.o", text, re.MULTILINE):
        code[path] += int(size, 16)
    assets = totals.pop("assets", 0)
    ram = totals.pop("stack") + totals.pop("bss") + totals.get("data", 0)
    code["other"] = sum(totals.values()) - code.total()
    return code, assets, ram


def play(command: list[str], folder: Path, buttons: bytes) -> dict[str, int]:
    folder.mkdir()
    (folder / "buttons").write_bytes(buttons)
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          stdin=subprocess.DEVNULL, text=True, timeout=300, check=False)
    if done.returncode:
        raise Fault(f"{command[-1]} failed: {done.stdout}")
    if (folder / "screen").stat().st_size != len(buttons) * FRAME_BYTES:
        raise Fault(f"{command[-1]} did not draw {len(buttons)} frames: {done.stdout}")
    return {name: int(number) for name, number in re.findall(r"^(\w+) (\d+)$", done.stdout, re.MULTILINE)}


def run(program: Path, buttons: bytes) -> Run:
    """`program` is the desktop's, and the firmware is beside it. Both must give the same bytes."""
    firmware = program.with_suffix(".elf")
    symbols = subprocess.run(["arm-none-eabi-nm", firmware], stdout=subprocess.PIPE, text=True, check=True).stdout
    if found := re.search(r" (_?malloc(_r)?|_sbrk|__aeabi_[fd]\w+)$", symbols, re.MULTILINE):
        raise Fault(f"{firmware.name} uses a heap or floating point: {found[1]}")

    with tempfile.TemporaryDirectory() as folder:
        board, desktop = Path(folder, "board"), Path(folder, "desktop")
        printed = play([*QEMU, *COUNTING, "-kernel", str(firmware)], board, buttons)
        play([str(program)], desktop, buttons)
        for name in "screen", "sound":
            if not filecmp.cmp(board / name, desktop / name, shallow=False):
                shutil.copytree(folder, program.with_suffix(".differs"), dirs_exist_ok=True)
                raise Fault(f"{program.name}: the {name} differs from the desktop's: see {program}.differs")

        with (board / "screen").open("rb") as screen:
            screen.seek(min(PICTURED, len(buttons) - 1) * FRAME_BYTES)
            return Run(*sizes_of(program.with_suffix(".map")), printed,
                       printed["ticks"] * INSTRUCTIONS_A_TICK / len(buttons), screen.read(FRAME_BYTES), (board / "sound").read_bytes())
