"""Instruments for `sound.play`, and a way to arrange a tune for them."""

import numpy as np

from .sound import Instrument, Sound, echo, envelope, looped, low_pass, mix, play, times, tone

# Each is a bass note, and four notes above it.
CHORDS = {
    "Am": "a2 a3 c4 e4 a4", "F": "f2 f3 a3 c4 f4", "C": "c3 g3 c4 e4 g4", "G": "g2 g3 b3 d4 g4",
    "Dm": "d2 a3 d4 f4 a4", "E": "e2 g#3 b3 e4 g#4", "Em": "e2 g3 b3 e4 g4", "Bb": "bb2 f3 bb3 d4 f4",
    "Gm": "g2 g3 bb3 d4 g4", "A": "a2 a3 c#4 e4 a4", "B": "b2 f#3 b3 d#4 f#4", "D": "d3 a3 d4 f#4 a4",
}


def bell(pitch: float, seconds: float) -> Sound:
    t = times(seconds + 0.7)
    shimmer = 1.3 * np.sin(2 * np.pi * pitch * 4 * t) * 0.5 ** (t / 0.05)
    return envelope(np.sin(2 * np.pi * pitch * t + shimmer), decay=0.2, release=0.1)


def harp(pitch: float, seconds: float) -> Sound:
    return mix(envelope(tone("triangle", pitch, seconds + 0.4), decay=0.16, release=0.1),
               0.35 * envelope(tone("square", pitch, 0.2, duty=0.25), decay=0.035))


def flute(pitch: float, seconds: float) -> Sound:
    body = tone("triangle", pitch, seconds, vibrato=0.006) + 0.18 * tone("sine", pitch * 2, seconds, vibrato=0.006)
    return envelope(body, attack=0.025, decay=1.2, release=0.06)


def reed(pitch: float, seconds: float) -> Sound:
    return envelope(low_pass(tone("square", pitch, seconds, duty=0.25, vibrato=0.007), 2600),
                    attack=0.008, decay=0.7, release=0.04)


def strings(pitch: float, seconds: float) -> Sound:
    both = sum(tone("saw", pitch * detune, seconds + 0.3) for detune in (0.997, 1.003))
    return envelope(low_pass(both, 900), attack=0.35, release=0.4)


def bass(pitch: float, seconds: float) -> Sound:
    body = tone("triangle", pitch, seconds) + 0.3 * low_pass(tone("saw", pitch, seconds), 600)
    return envelope(body, attack=0.006, decay=0.5, release=0.04)


def drums(pitch: float, _seconds: float) -> Sound:
    """c2 is the kick, c3 the snare and c4 the hat."""
    if pitch < 100:
        return envelope(tone("sine", (150, 55, 42), 0.16), decay=0.06)
    if pitch < 200:
        return 0.5 * envelope(tone("noise", 6000, 0.14) + tone("sine", (230, 150), 0.14), decay=0.03)
    return 0.2 * envelope(np.diff(tone("noise", 24000, 0.05)), attack=0.001, decay=0.01)


def accompany(chords: str, pattern: str) -> str:
    """A bar of the pattern for each chord. Its digits pick the chord's notes."""
    return " | ".join(pattern.translate({ord(str(n)): note for n, note in enumerate(CHORDS[chord].split())})
                      for chord in chords.split())


def piece(step: float, chords: str, melody: str, lead: Instrument,
          parts: list[tuple[str, Instrument, float]], beat: str = ".") -> Sound:
    seconds = len(melody.replace("|", " ").split()) * step
    voices = [echo(play(melody, lead, step), step * 3, 0.28), 0.7 * play(f"{beat} " * len(chords.split()), drums, step)]
    voices += [volume * echo(play(accompany(chords, pattern), instrument, step), step * 1.5, 0.2, 2)
               for pattern, instrument, volume in parts]
    return looped(mix(*voices), seconds)
