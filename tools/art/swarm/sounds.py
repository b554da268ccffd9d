"""A slow air, and the wind."""

from pathlib import Path

from kit import band
from kit.sound import echo, envelope, looped, low_pass, mix, play, save_ogg, save_wav, tone

STEP = 0.3
MELODY = """
    . . . . . . | . . . . c5 d5 | e5 - - g5 - a5 | g5 - - e5 - - | d5 - - e5 d5 c5 | a4 - - - . . |
    c5 - d5 e5 - g5 | d5 - - - - . | a5 - - c6 - a5 | g5 - - e5 - g5 | a5 - g5 e5 - d5 | e5 - - - . . |
    d5 - e5 g5 - e5 | d5 - - a4 - b4 | c5 - - - - - | . . . . . ."""
HARMONY = "C F C e F a F G F C d a F G C G"
CHORDS = {"C": "c3 g3 e4", "F": "f2 c3 a3", "e": "e3 b3 g4", "a": "a2 e3 c4", "G": "g2 d3 b3", "d": "d3 a3 f4"}


def save(folder: Path) -> None:
    bars = [CHORDS[name].split() for name in HARMONY.split()]
    broken = " ".join(f"{low} {middle} {high} {low[:-1]}{int(low[-1]) + 2} {high} {middle}" for low, middle, high in bars)
    held = " ".join(f"{middle}+{high} - - - - -" for _, middle, high in bars)
    music = mix(play(MELODY, band.flute, STEP) * 0.5, play(broken, band.harp, STEP) * 0.4,
                play(held, band.strings, STEP) * 0.1)
    save_ogg(folder / "music.ogg", looped(echo(music, STEP * 1.5, 0.3), 96 * STEP), 0.4, 0)
    save_wav(folder / "wind.wav", low_pass(tone("noise", 24000, 1.5), 450), 0.4)
    save_wav(folder / "flap.wav", envelope(low_pass(tone("noise", 5000, 0.2), 700), 0.06, release=0.13), 0.25)
    save_wav(folder / "chime.wav", envelope(play("g5 c6", band.bell, 0.06)[:10000]), 0.3)
