"""A polka for the farm, the noises of building, and the animals' calls."""

from pathlib import Path

import numpy as np

from kit.band import bass, bell, harp, piece, reed
from kit.sound import Sound, delayed, envelope, low_pass, mix, play, save_ogg, save_wav, times, tone


def call(pitches: tuple[int, ...], seconds: float, quaver: float, cutoff: int) -> Sound:
    shake = 1 + 0.5 * np.sin(2 * np.pi * quaver * times(seconds))
    return envelope(low_pass(tone("saw", pitches, seconds), cutoff) * shake, 0.04, None, seconds / 3)


def save(folder: Path) -> None:
    save_ogg(folder / "music.ogg", piece(0.21, "G G C G G Em D D G G C Am G D G G", """
        d5 . b4 d5 g5 - d5 . | b4 c5 d5 b4 g4 - . . | e5 . c5 e5 g5 - e5 . | d5 - b4 - d5 - . . |
        d5 . b4 d5 g5 - a5 . | b5 - g5 e5 g5 - . . | a5 g5 f#5 e5 d5 . f#5 . | a5 - - - . . . . |
        b5 . g5 . d5 . g5 . | b5 a5 g5 a5 b5 - . . | c6 . g5 . e5 . g5 . | a5 g5 e5 c5 e5 - . . |
        d5 g5 b5 g5 d5 - b4 . | a4 d5 f#5 a5 f#5 - d5 . | g5 - d5 b4 g4 - - - | . . . . . . . .""", reed,
        [(". . 2+3 . . . 2+4 .", harp, 0.45), ("0 - . . 1 - . .", bass, 0.8)]), 0.3, quality=0)
    knock = mix(envelope(tone("triangle", (420, 260), 0.08), decay=0.02),
                0.4 * envelope(tone("noise", 5000, 0.03), decay=0.008))
    dig = envelope(low_pass(tone("noise", (3000, 900), 0.11), 2200), 0.01, 0.035)
    for name, sound in {
        "fence": knock, "path": dig, "spade": dig[::-1],
        "wheat": envelope(tone("noise", (7000, 11000), 0.12), 0.03, 0.03),
        "water": envelope(tone("sine", (260, 380, 900), 0.1), 0.01),
        "wall": mix(envelope(tone("sine", (150, 60), 0.14), decay=0.05), 0.5 * dig),
        "sheep": call((330, 370, 350, 320), 0.5, 13, 2200),
        "cow": call((105, 135, 140, 128, 98), 0.8, 0, 620),
        "pig": mix(call((150, 230, 130), 0.13, 45, 1300), delayed(call((140, 250, 120), 0.16, 45, 1300), 0.17)),
        "hen": mix(*(delayed(call((520, high, 480), 0.07, 0, 2600), n * 0.11) for n, high in enumerate((700, 680, 980)))),
        "penned": play("g5 b5 d6", bell, 0.07), "all_penned": play("g4 b4 d5 g5 - d5 g5+b5 - - -", reed, 0.1),
    }.items():
        save_wav(folder / f"{name}.wav", sound, 0.3)
