"""A tune with sleigh bells, and the effects."""

from pathlib import Path

import numpy as np

from kit import band
from kit.sound import Sound, delayed, echo, envelope, looped, low_pass, mix, play, save_ogg, save_wav, tone

STEP = 0.2
MELODY = """
    d5 . f#5 a5 - f#5 a5 b5 | a5 - f#5 - d5 - . . | e5 . g5 b5 - g5 b5 c#6 | a5 - - - . . f#5 g5 |
    a5 . d6 a5 - f#5 d5 f#5 | g5 - b5 - g5 - e5 d5 | c#5 e5 a5 - g5 - e5 c#5 | d5 - - - . . . . |
    b4 - d5 f#5 - - e5 d5 | e5 - g5 b5 - - a5 g5 | f#5 - a5 - d6 - c#6 b5 | a5 - e5 - c#5 - . . |
    b4 - d5 f#5 - - a5 f#5 | g5 - b5 d6 - - c#6 b5 | a5 - f#5 a5 g5 - e5 c#5 | d5 - - - . . a4 c#5"""
HARMONY = "D D e A D G A D b e D A b G A D"
CHORDS = {"D": ("d3", "a2", "f#4+a4"), "e": ("e3", "b2", "g4+b4"), "A": ("a2", "e3", "e4+a4"),
          "G": ("g2", "d3", "g4+b4"), "b": ("b2", "f#2", "d4+f#4")}


def jingle(pitch: float, _seconds: float) -> Sound:
    ring = sum(tone("sine", hertz, 0.18) for hertz in (5100, 6350, 7420, 8900)) / 4
    return envelope(ring + 0.4 * np.diff(tone("noise", 24000, 0.18), prepend=0), decay=0.03) * pitch / 440


def music() -> Sound:
    bars = [CHORDS[name] for name in HARMONY.split()]
    low = " ".join(f"{root} . {fifth} . " * 2 for root, fifth, _ in bars)
    offbeats = " ".join(f". {chord} " * 4 for _, _, chord in bars)
    lead = play(MELODY, band.flute, STEP) * 0.5
    return looped(mix(echo(mix(lead, play(MELODY, band.bell, STEP) * 0.3), STEP * 1.5, 0.25),
                      play(low, band.bass, STEP) * 0.55, play(offbeats, band.harp, STEP) * 0.14,
                      play("a4 a3 " * 64, jingle, STEP) * 0.22), 128 * STEP)


def save(folder: Path) -> None:
    def crunch(seconds: float, cutoff: float) -> Sound:
        return envelope(low_pass(tone("noise", 9000, seconds), cutoff), decay=seconds / 4)

    bark = envelope(low_pass(tone("saw", (330, 620, 380), 0.11), 1800), attack=0.01, release=0.04)
    save_ogg(folder / "music.ogg", music(), 0.4, 0)
    for name, sound in {
        "jump": mix(bark, 0.3 * jingle(440, 0)),
        "land": crunch(0.12, 900),
        "throw": envelope(tone("noise", (2000, 9000), 0.14), attack=0.05, release=0.08),
        "burst": mix(crunch(0.3, 2400), envelope(tone("sine", (320, 90), 0.15), decay=0.05)),
        "crash": mix(crunch(0.35, 600) * 2, delayed(envelope(tone("triangle", (900, 1100, 500), 0.25)), 0.08) * 0.4),
        "restock": play("d5 f#5 a5 d6", band.bell, 0.06)[:14000],
    }.items():
        save_wav(folder / f"{name}.wav", envelope(sound), 0.2 if name in ("land", "throw") else 0.4)
