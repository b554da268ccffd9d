"""The music, in bars of six or eight quavers, and the effects."""

from pathlib import Path

from kit.band import bass, bell, flute, harp, piece, reed, strings
from kit.sound import RATE, Sound, delayed, envelope, low_pass, mix, play, save_ogg, save_wav, tone


def music() -> dict[str, Sound]:
    return {
        "title": piece(0.3, "Em C G D Em C Am B C G Am Em C D G G", """
            b4 - e5 g5 - f#5 | e5 - - - . g4 | b4 - d5 g5 - a5 | f#5 - - - . . |
            g5 - b5 a5 - g5 | e5 - g5 c5 - - | c5 - e5 a5 - g5 | f#5 - - d#5 - - |
            e5 - g5 c6 - b5 | b5 - g5 d5 - - | c5 e5 a5 c6 - a5 | b5 - - g5 - - |
            e5 - g5 a5 - g5 | f#5 - d5 a5 - f#5 | g5 - - - - - | . . . . . .""", bell,
            [("1 2 3 4 3 2", harp, 0.35), ("0 - - - - -", bass, 0.45), ("1+3 - - - - -", strings, 0.16)]),
        "village": piece(0.21, "G D Em C G D C D Em C G D C D G G", """
            d5 - g5 g5 a5 b5 | a5 - f#5 d5 - - | e5 - g5 b5 - g5 | g5 - e5 c5 - e5 |
            d5 - g5 g5 a5 b5 | d6 - a5 f#5 - a5 | g5 e5 c5 e5 - g5 | a5 - - - - . |
            b5 - b5 b5 a5 g5 | c6 - g5 e5 - - | b5 - g5 d5 g5 b5 | a5 - f#5 d5 - - |
            e5 g5 c6 c6 b5 g5 | a5 - d5 f#5 - a5 | g5 - - - - - | . . . . b4 c5""", flute,
            [("1 . 2+3 4 . 2+3", harp, 0.36), ("0 - . 1 - .", bass, 0.55)], "c2 . c4 c4 . c4"),
        "wood": piece(0.25, "Dm Dm C C Bb F Gm A Dm F C Gm Bb Gm A A", """
            d5 - - e5 f5 - a5 - | g5 f5 e5 - d5 - - - | e5 - - g5 c6 - g5 - | e5 - - - . . . . |
            f5 - - g5 bb5 - d6 - | c6 - a5 - f5 - - - | g5 - bb5 - a5 g5 d5 - | e5 - - - . . a4 . |
            a5 - - f5 d5 - f5 - | a5 - c6 - a5 - - - | g5 - - e5 c5 - e5 - | d5 - - - . . . . |
            d5 f5 bb5 - a5 - f5 - | g5 - d5 - bb4 - d5 - | c#5 - - - e5 - - - | a4 - - - . . . .""", flute,
            [("1 3 4 3 . 2 4 .", bell, 0.2), ("0 - - . . 0 . .", bass, 0.6), ("1+2 - - - - - - -", strings, 0.14)],
            "c2 . . c4 . . c4 ."),
        "roots": piece(0.3, "Am Am F E Am Dm Bb E F Dm E E", """
            e5 - - - . a4 c5 e5 | d#5 - e5 - - - . . | f5 - - - . a4 c5 f5 | e5 - - - g#4 - - - |
            a5 - - - . e5 c5 a4 | d5 - f5 - a5 - - - | bb5 - - - f5 - d5 - | e5 - - - . . . . |
            c6 - a5 - f5 - - - | a5 - f5 - d5 - - - | b4 - e5 - g#5 - b5 - | . . . . . . . .""", bell,
            [("1 . 3 . 2 . 3 .", harp, 0.3), ("0 - - - - - . 0", bass, 0.6), ("1+3 - - - - - - -", strings, 0.18)]),
        "moth": piece(0.15, "Dm Dm Bb A Dm Dm Gm A Gm Dm Bb A Gm Bb A A", """
            d5 . d5 f5 a5 - g#5 a5 | f5 - d5 - a4 - - - | bb4 . bb4 d5 f5 - e5 f5 | e5 - c#5 - a4 - - - |
            d5 . d5 f5 a5 - d6 - | c6 a5 f5 a5 d5 - - - | g5 - bb5 - a5 g5 f5 g5 | a5 - - - e5 - - - |
            bb5 - - g5 d5 - g5 - | a5 - - f5 d5 - f5 - | f5 g5 f5 d5 bb4 - d5 - | c#5 - e5 - a5 - - - |
            g5 a5 bb5 - g5 - d5 - | f5 g5 bb5 - d6 - bb5 - | a5 - g5 - f5 - e5 - | c#5 - - - . . a4 .""", reed,
            [("1 3 4 3 1 3 4 2", harp, 0.3), ("0 0 . 0 0 . 0 1", bass, 0.85)], "c2 c4 c3 c4 c2 c2 c3 c4"),
    }


def _hiss(pitches: tuple[int, ...], seconds: float, decay: float, attack: float = 0.003) -> Sound:
    return envelope(low_pass(tone("noise", pitches, seconds), 4000), attack, decay)


def _blip(shape: str, pitches: tuple[int, ...], seconds: float) -> Sound:
    return envelope(low_pass(tone(shape, pitches, seconds), 3000), decay=seconds / 2)


def _chime(score: str, step: float, seconds: float) -> Sound:
    sound = play(score, bell, step)
    return envelope(sound[:round(seconds * RATE)], release=seconds / 3)


def effects() -> dict[str, tuple[Sound, float]]:
    """Each with its loudness."""
    return {
        "swing": (_hiss((2500, 11000, 4000), 0.14, 0.05, 0.03), 0.25),
        "hit": (mix(_hiss((5000, 600), 0.1, 0.03), _blip("square", (340, 110), 0.11)), 0.35),
        "cut": (mix(_hiss((9000, 2500), 0.16, 0.04), delayed(_hiss((5000, 1500), 0.1, 0.03), 0.05)), 0.28),
        "puff": (mix(_hiss((1200, 5000, 600), 0.26, 0.09), _blip("triangle", (200, 700), 0.14)), 0.33),
        "hurt": (_blip("saw", (520, 260, 330, 90), 0.3), 0.4),
        "spit": (_blip("sine", (180, 620, 300), 0.12), 0.25),
        "acorn": (_chime("g5 d6", 0.05, 0.3), 0.25),
        "found": (_chime("g4 b4 d5 g5 - f#5+a5 g5+b5", 0.09, 1.1), 0.4),
        "kindle": (mix(_hiss((400, 4000, 1200), 0.45, 0.15, 0.07), 0.5 * _chime(". d5 a5", 0.08, 0.6)), 0.38),
        "grind": (envelope(low_pass(tone("noise", (500, 380), 0.3), 500), 0.03, release=0.08), 0.4),
        "rumble": (envelope(low_pass(tone("noise", (260, 100), 1.1), 240), 0.08, 0.5, 0.3), 0.65),
        "screech": (envelope(tone("saw", (700, 1500, 1300, 500), 0.6, vibrato=0.08), 0.04, 0.25, 0.1), 0.3),
        "move": (_blip("triangle", (660, 700), 0.04), 0.2),
        "choose": (_blip("triangle", (660, 660, 990, 990), 0.1), 0.25),
    }


def save(folder: Path) -> None:
    for name, sound in music().items():
        save_ogg(folder / "music" / f"{name}.ogg", sound, 0.4, quality=0)
    for name, (sound, loudness) in effects().items():
        save_wav(folder / "sounds" / f"{name}.wav", sound, loudness)
