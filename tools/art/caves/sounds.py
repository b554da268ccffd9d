"""The music, in bars of eight quavers (six in the village), and the effects."""

from pathlib import Path

from kit.band import bass, bell, flute, harp, piece, reed, strings
from kit.sound import Sound, delayed, envelope, low_pass, mix, play, save_ogg, save_wav, tone


def music() -> dict[str, Sound]:
    return {
        "village": piece(0.27, "C G Am Em F C Dm G C G Am Em F G C C", """
            e5 - g5 c6 - g5 | b5 - g5 d5 - - | c5 - e5 a5 - e5 | g5 - e5 b4 - - |
            a4 c5 f5 a5 - g5 | g5 - e5 c5 - e5 | f5 - e5 d5 - c5 | d5 - - - - . |
            e5 - g5 c6 - d6 | b5 - g5 d5 - g5 | a5 - c6 e6 - c6 | b5 - g5 e5 - - |
            f5 a5 c6 a5 - f5 | g5 - d5 b4 - d5 | c5 - - - - - | . . . . . .""", bell,
            [("1 3 2 4 2 3", harp, 0.4), ("0 - - - - -", bass, 0.5), ("2+3 - - - - -", strings, 0.15)]),
        "hollow": piece(0.23, "Am Am F G Am Am Dm E F G C Am F G E E", """
            a4 - c5 e5 - d5 c5 - | e5 - - - . . g5 e5 | f5 - e5 c5 - a4 c5 - | d5 - - - . . b4 g4 |
            a4 - c5 e5 - g5 a5 - | e5 - - - . . d5 e5 | f5 - d5 a4 - d5 f5 - | e5 - - - . . . . |
            a5 - - g5 f5 - c5 - | g5 - - f5 d5 - b4 - | c5 e5 g5 c6 - b5 g5 - | a5 - - - e5 - . . |
            f5 - a5 f5 - e5 c5 - | d5 - g5 d5 - c5 a4 - | b4 - - - g#4 - b4 - | e5 - - - . . . .""", flute,
            [("1 3 2 4 1 3 2 3", harp, 0.42), ("0 - . 0 . . 1 .", bass, 0.7)], "c2 . c4 . c3 . c4 c4"),
        "halls": piece(0.3, "Dm Dm Bb Bb Gm Gm A A Dm F Gm A", """
            a5 - - - f5 - e5 - | d5 - - - . . a4 . | d5 - f5 - a5 - - - | f5 - - - . . . . |
            g5 - - - bb5 - a5 - | g5 - d5 - - - . . | e5 - - - g5 - f5 - | e5 - - - c#5 - . . |
            d6 - - - a5 - f5 - | c6 - - - a5 - f5 - | bb5 - a5 - g5 - d5 - | e5 - - - . . . .""", bell,
            [("1 2 3 4 3 2 3 2", harp, 0.3), ("0 - - - - - 0 -", bass, 0.55), ("1+2+3 - - - - - - -", strings, 0.16)]),
        "deep": piece(0.19, "Em Em C D Em Em C B Am Em Am B C D B B", """
            e4 - . e4 g4 - b4 - | bb4 - a4 g4 a4 - - - | g4 - . g4 c5 - e5 - | d5 - c5 b4 a4 - f#4 - |
            e4 - . e4 g4 - b4 - | e5 - d5 b4 d5 - - - | c5 - b4 g4 e4 - g4 - | f#4 - - - b4 - - - |
            c5 - - e5 a5 - e5 - | g5 - f#5 e5 b4 - - - | c5 - - e5 a5 - g5 - | f#5 - d#5 b4 f#5 - - - |
            g5 - e5 c5 g5 - a5 - | f#5 - d5 a4 f#5 - e5 - | d#5 - - - f#5 - - - | b4 - - - . . . .""", reed,
            [(". 2 3 . 2 3 . 4", harp, 0.35), ("0 0 . 0 0 . 0 0", bass, 0.9)], "c2 c4 c3 c2 c2 c4 c3 c4"),
    }


def rush(pitches: tuple[int, ...], seconds: float, decay: float, attack: float = 0.003) -> Sound:
    return envelope(low_pass(tone("noise", pitches, seconds), 3000), attack, decay)


def effects() -> dict[str, tuple[Sound, float]]:
    """Each with its loudness."""
    return {
        "jump": (envelope(low_pass(tone("square", (260, 560), 0.13, duty=0.3), 2500), decay=0.06), 0.22),
        "land": (mix(rush((900, 300), 0.07, 0.02), envelope(tone("sine", (130, 60), 0.07))), 0.2),
        "gem": (envelope(play("b5 e6", bell, 0.05)[:9000], release=0.2), 0.28),
        "stomp": (mix(rush((4000, 500), 0.12, 0.04), envelope(tone("triangle", (420, 110, 520), 0.16))), 0.4),
        "hurt": (envelope(tone("saw", (620, 300, 420, 110), 0.32) + 0.4 * tone("noise", 3000, 0.32), decay=0.14), 0.4),
        "spring": (envelope(tone("triangle", (140, 420, 300, 620, 520, 800), 0.3), decay=0.14), 0.4),
        "splash": (mix(rush((7000, 1500), 0.35, 0.09, 0.02), delayed(envelope(tone("sine", (300, 900), 0.07)), 0.05) * 0.4), 0.3),
        "swim": (envelope(tone("sine", (220, 330, 640), 0.11), attack=0.02), 0.18),
        "kindle": (mix(rush((500, 5000, 1500), 0.5, 0.16, 0.08), 0.5 * play(". a4 e5 a5", bell, 0.07)), 0.38),
        "door": (play("c5 e5 g5 c6+e5", harp, 0.09), 0.4),
        "rumble": (envelope(low_pass(tone("noise", (220, 110), 1.4), 260), 0.1, 0.6, 0.4), 0.7),
    }


def save(folder: Path) -> None:
    for name, sound in music().items():
        save_ogg(folder / "music" / f"{name}.ogg", sound, 0.42, quality=0)
    for name, (sound, loudness) in effects().items():
        save_wav(folder / "sounds" / f"{name}.wav", sound, loudness)
