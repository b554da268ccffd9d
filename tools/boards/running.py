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

SECTION = re.compile(r"^\.(\S+)\s+0x\w+\s+0x(\w+)", re.MULTILINE)
ENGINE_PIECE = re.compile(r"^ \.(?:text|rodata)\S*\s+0x\w+\s+0x(\w+) \S*/core/(\S+)\.o", re.MULTILINE)
HEAP_OR_FLOAT = re.compile(r" (_?malloc(_r)?|_sbrk|__aeabi_[fd]\w+)$", re.MULTILINE)
PRINTED = re.compile(r"^(\w+) (\d+)$", re.MULTILINE)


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
    """A Run's first three, from the linker's map. All but the engine's code counts as "other"."""
    text = link_map.read_text().partition("Linker script and memory map")[2]
    sections = Counter({name: int(size, 16) for name, size in SECTION.findall(text)})
    code: Counter[str] = Counter()
    for size, path in ENGINE_PIECE.findall(text):
        code[path] += int(size, 16)

    in_flash = sum(sections[name] for name in ("text", "rodata", "ARM.exidx", "data"))
    code["other"] = in_flash - code.total()
    return code, sections["assets"], sum(sections[name] for name in ("stack", "data", "bss"))


def play(command: list[str], folder: Path, buttons: bytes) -> dict[str, int]:
    """Gives the numbers that it printed."""
    folder.mkdir()
    (folder / "buttons").write_bytes(buttons)
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          stdin=subprocess.DEVNULL, text=True, timeout=300, check=False)
    if done.returncode:
        raise Fault(f"{command[-1]} failed: {done.stdout}")
    if (folder / "screen").stat().st_size != len(buttons) * FRAME_BYTES:
        raise Fault(f"{command[-1]} did not draw {len(buttons)} frames: {done.stdout}")
    return {name: int(number) for name, number in PRINTED.findall(done.stdout)}


def run(program: Path, buttons: bytes) -> Run:
    """`program` is the desktop's, and the firmware is beside it. Both must give the same bytes."""
    firmware = program.with_suffix(".elf")
    if found := HEAP_OR_FLOAT.search(subprocess.check_output(["arm-none-eabi-nm", firmware], text=True)):
        raise Fault(f"{firmware.name} uses a heap or floating point: {found[1]}")

    with tempfile.TemporaryDirectory() as folder:
        board, desktop = Path(folder, "board"), Path(folder, "desktop")
        printed = play([*QEMU, *COUNTING, "-kernel", str(firmware)], board, buttons)
        play([str(program)], desktop, buttons)
        for name in "screen", "sound":
            if not filecmp.cmp(board / name, desktop / name, shallow=False):
                kept = shutil.copytree(folder, program.with_suffix(".differs"), dirs_exist_ok=True)
                raise Fault(f"{program.name}: the {name} differs from the desktop's: see {kept}")

        with (board / "screen").open("rb") as screen:
            screen.seek(min(PICTURED, len(buttons) - 1) * FRAME_BYTES)
            picture = screen.read(FRAME_BYTES)
        instructions = printed["ticks"] * INSTRUCTIONS_A_TICK / len(buttons)
        return Run(*sizes_of(program.with_suffix(".map")), printed, instructions, picture,
                   (board / "sound").read_bytes())
