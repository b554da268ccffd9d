"""A march for the road, a pavane for the hall, and the effects."""

from pathlib import Path

from kit.band import bass, bell, flute, harp, piece, reed, strings
from kit.sound import envelope, low_pass, mix, play, save_ogg, save_wav, tone


def save(folder: Path) -> None:
    save_ogg(folder / "vale.ogg", piece(0.22, "Dm C Dm Am F C G G Dm C F G Bb C Dm Dm", """
        d5 - a4 d5 - e5 | g5 - e5 c5 - e5 | f5 e5 d5 a5 - f5 | e5 - - a4 - - |
        f5 - g5 a5 - c6 | g5 - e5 c5 d5 e5 | d5 - b4 g4 - b4 | d5 - - - - . |
        a5 - f5 d5 f5 a5 | g5 - e5 c6 - g5 | a5 g5 f5 c5 - f5 | g5 - b5 d6 - - |
        d6 - bb5 f5 - d5 | e5 - g5 e5 - c5 | d5 - - - - - | . . . . . a4""", flute,
        [("1 2 3 4 3 2", harp, 0.4), ("0 - - 1 - .", bass, 0.6)], "c2 . c4 c3 . c4"), 0.34, quality=0)
    save_ogg(folder / "hall.ogg", piece(0.33, "Gm Dm Bb F Gm Dm A Dm", """
        g5 - - a5 bb5 - g5 - | a5 - f5 - d5 - - . | f5 - - g5 f5 - d5 - | c5 - f5 - a5 - - . |
        bb5 - a5 g5 d6 - bb5 - | a5 - f5 e5 f5 - d5 - | e5 - c#5 - a4 - c#5 e5 | d5 - - - - - . .""", harp,
        [("1+2+3 - - - - - - -", strings, 0.14), ("0 - - - 1 - 2 -", harp, 0.5)]), 0.34, quality=0)
    creak = envelope(low_pass(tone("saw", (60, 95, 70, 130), 0.6), 1500), 0.05, None, 0.2)
    for name, sound, loudness in (
        ("select", play("a4 d5", harp, 0.04)[:6000], 0.25),
        ("order", play("d5 a5", reed, 0.045), 0.2),
        ("door", mix(creak, envelope(tone("sine", (110, 45), 0.25), decay=0.08)), 0.4),
        ("beacon", mix(envelope(low_pass(tone("noise", (400, 5000, 1200), 0.7), 2500), 0.1, 0.2),
                       0.5 * play(". d5 f#5 a5 d6", bell, 0.09)), 0.4),
        ("fanfare", play("d4+a4 . d4+a4 d4+a4 f#4+d5 - e4+a4 - a4+d5+f#5 - - - - -", reed, 0.11), 0.4),
    ):
        save_wav(folder / f"{name}.wav", sound, loudness)
