"""Synthesises effects and music. A sound is an array of samples from -1 to 1."""

import subprocess
import wave
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

RATE = 24000  # Half of the mixer's.
Sound = np.ndarray
Instrument = Callable[[float, float], Sound]  # Of hertz and seconds. It may ring on for longer.


def times(seconds: float) -> np.ndarray:
    return np.arange(round(seconds * RATE)) / RATE


def hertz(note: str) -> float:
    """Of a name such as "a4", "f#3" or "bb2"."""
    semitone = "c.d.ef.g.a.b".index(note[0]) + {"#": 1, "b": -1}.get(note[1], 0)
    return 440 * 2 ** ((semitone - 9) / 12 + int(note[-1]) - 4)


def tone(shape: str, pitch: float | Sequence[float], seconds: float, duty: float = 0.5,
         vibrato: float = 0) -> Sound:
    """A "sine", "triangle", "square", "saw" or "noise". It glides through a list of pitches."""
    t, pitches = times(seconds), np.log(np.atleast_1d(pitch).astype(float))
    frequency = np.exp(np.interp(t, np.linspace(0, seconds, len(pitches)), pitches))
    frequency *= 1 + vibrato * np.sin(2 * np.pi * 5.5 * t) * np.minimum(t * 3, 1)
    phase = np.cumsum(frequency) / RATE
    if shape == "noise":
        return np.random.RandomState(1).uniform(-1, 1, int(phase[-1]) + 1)[phase.astype(int)]
    weights = {
        "sine": lambda n: n == 1,
        "triangle": lambda n: n % 2 * 0.81 / n**2,
        "square": lambda n: 1.1 * np.sin(np.pi * n * duty) / n,
        "saw": lambda n: 0.55 / n,
    }[shape]
    # Summed from the harmonics that the rate can hold, so that high notes stay clean.
    count = 1 if shape == "sine" else max(1, min(24, int(RATE / 2 / frequency.max())))
    curve = np.sin if shape in ("sine", "saw") else np.cos
    return sum(weights(n) * curve(2 * np.pi * n * phase) for n in range(1, count + 1))


def envelope(sound: Sound, attack: float = 0.003, decay: float | None = None,
             release: float = 0.02) -> Sound:
    """It rises, halves every `decay` seconds, and fades at its end."""
    t = np.arange(len(sound)) / RATE
    gain = np.minimum(t / attack, 1) * np.minimum(t[::-1] / release, 1)
    return sound * gain * (0.5 ** (t / decay) if decay else 1)


def low_pass(sound: Sound, cutoff: float) -> Sound:
    frequencies = np.fft.rfftfreq(len(sound), 1 / RATE)
    return np.fft.irfft(np.fft.rfft(sound) / np.hypot(1, (frequencies / cutoff) ** 2), len(sound))


def mix(*sounds: Sound) -> Sound:
    length = max(map(len, sounds))
    return sum(np.pad(sound, (0, length - len(sound))) for sound in sounds)


def delayed(sound: Sound, seconds: float) -> Sound:
    return np.pad(sound, (round(seconds * RATE), 0))


def echo(sound: Sound, seconds: float, feedback: float, count: int = 4) -> Sound:
    return mix(*(delayed(sound, n * seconds) * feedback**n for n in range(count + 1)))


def play(score: str, instrument: Instrument, step: float) -> Sound:
    """Each word lasts `step` seconds: a note, a chord such as "c4+e4", "-" to hold or "." to rest.
    "|" only marks the bars."""
    words = score.replace("|", " ").split()
    result = np.zeros(round(len(words) * step * RATE))
    for place, word in enumerate(words):
        if word in "-.":
            continue
        length = 1
        while words[place + length:place + length + 1] == ["-"]:
            length += 1
        for note in word.split("+"):
            result = mix(result, delayed(instrument(hertz(note), length * step), place * step))
    return result


def looped(sound: Sound, seconds: float) -> Sound:
    """Folds what rings on past the end back onto the start, so that it loops with no seam."""
    length = round(seconds * RATE)
    return np.pad(sound, (0, -len(sound) % length)).reshape(-1, length).sum(0)


def _samples(sound: Sound, peak: float) -> bytes:
    return np.round(sound / abs(sound).max() * peak * 32767).astype("<i2").tobytes()


def save_wav(path: Path, sound: Sound, peak: float = 0.5) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(_samples(sound, peak))


def save_ogg(path: Path, sound: Sound, peak: float = 0.5, quality: int = 1) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["oggenc", "--quiet", "--raw", "--raw-chan=1", f"--raw-rate={RATE}",
                    f"--quality={quality}", "--serial=1", "-o", str(path), "-"],
                   input=_samples(sound, peak), check=True)
