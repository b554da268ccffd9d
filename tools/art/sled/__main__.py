"""Writes roms/sled/art and roms/sled/sounds."""

from PIL import Image

from kit import ROMS
from kit.lettering import logo
from kit.palette import INDEX, LETTERS, RGB
from kit.pixels import grid, recolor
from kit.sheets import Atlas, save_png

from . import figures, land, sounds

ART = ROMS / "sled/art"
LAMPS = "EF"  # These shine by themselves.

# For each hour: what the light multiplies the land by, and the letters that take another's colour.
LAND = {
    "day": ((1, 1, 1), {"6": "b4cdec", "5": "86a0d0", "4": "6478ae", "r": "d8ecf8", "o": "5c94cc",
                        "n": "3c70b0", "p": "7cb8e8", "q": "a4d8f4"}),
    "sunset": ((0.95, 0.7, 0.72), dict(zip("7ponstgv", "yJIHGHGE"))
               | {"r": "fbbcb0", "6": "e08cac", "5": "a8609e", "4": "744492", "q": "fca474"}),
    "night": ((0.42, 0.48, 0.75), dict(zip("nmv", "m1E"))
              | {"7": "8ca4d8", "r": "7890c8", "6": "5870b0", "5": "3c4c8c", "4": "2c3468",
                 "o": "1c306c", "p": "244484", "q": "2c6498"}),
}
SKY = {  # Of the gradient "mnopqr7" and the clouds "456".
    "day": "2a74c0 348cd0 45a8e0 64c0e8 86d8f0 aae6f4 cdf3f7 a4cdf0 cdeaf7 f4f7f0",
    "sunset": "G H I J D E F E K J",
    "night": "0 0 1 1 m m n 1 2 3",
}


def color(code: str) -> tuple[int, ...]:
    return RGB[INDEX[code]] if len(code) == 1 else tuple(bytes.fromhex(code))


def save_palette(name: str, light: tuple[float, ...], changes: dict[str, str]) -> None:
    """A row of swatches, whose colours the game fades between."""
    colors = [color(changes[letter]) if letter in changes else rgb if letter in LAMPS
              else tuple(round(channel * share) for channel, share in zip(rgb, light))
              for letter, rgb in zip(LETTERS, RGB)]
    image = Image.frombytes("P", (len(colors), 1), bytes(range(len(colors))))
    image.putpalette([channel for rgb in colors for channel in rgb])
    (ART / "hours").mkdir(parents=True, exist_ok=True)
    image.save(ART / f"hours/{name}.png", transparency=0)


def scenery() -> Atlas:
    atlas = Atlas()
    for name, pictures in {
        "mountain": [land.mountain(*shape) for shape in ((250, 112, 3), (190, 84, 8), (140, 62, 5))],
        "cloud": [land.cloud(*shape) for shape in ((110, 1), (72, 2), (44, 5))],
        "hill": [land.wooded_hill(*shape) for shape in ((170, 26, 1), (120, 17, 2), (70, 8, 3))],
        "lake": [land.lake(*shape) for shape in ((150, 1), (96, 2))],
        "trail": [land.trail(*shape) for shape in ((128, 1), (96, 12), (64, 23))],
        "grove": [land.hazy(land.grove(*shape)) for shape in ((62, [42, 34, 26], 1), (40, [36, 24], 2), (20, [26], 3))],
        "pine": [land.grove(*shape) for shape in ((84, [104, 58], 4), (48, [76], 5))],
        "thicket": [land.thicket(*shape) for shape in ((84, 1), (60, 2))],
        "drift": [land.drift(*shape) for shape in ((130, 26, "456", 1), (80, 19, "456", 2))],
    }.items():
        for number, picture in enumerate(pictures, 1):
            atlas.add(f"{name}{number}", picture)
    for name, picture in {"birch": land.birch(78, 2), "cabin": land.cabin(), "deer": figures.DEER,
                          "fence": figures.fence(), "lamp": figures.lamp_post()}.items():
        atlas.add(name, picture)
    return atlas


def things() -> Atlas:
    atlas = Atlas()
    atlas.animate("run", [figures.husky(frame / 6) for frame in range(6)], 60)
    atlas.animate("leap", [figures.husky(0.97)])
    atlas.animate("sit", [figures.inked(figures.SITTING, "1")])
    atlas.animate("ride", [figures.sled(frame, frame // 3) for frame in range(6)], 80)
    atlas.animate("throw", [figures.sled(frame, throwing=True) for frame in range(3)], 70)
    atlas.animate("rock", [figures.rock(18, 13)])
    atlas.animate("boulder", [figures.rock(26, 19)])
    atlas.animate("logs", [figures.logs()])
    atlas.animate("snowman", [figures.snowman()])
    atlas.animate("owl", [figures.owl(wing) for wing in (0, 1, 2, 1)], 110)
    atlas.animate("camp", [figures.camp(frame) for frame in range(4)], 130)
    atlas.animate("puff", figures.puffs(), 70)
    atlas.animate("star", [grid(star) for star in ("... .6. ...", "... .7. ...", ".4. 474 .4.", "... .7. ...")],
                  [900, 400, 250, 400])
    heart, snowball = figures.inked(figures.HEART, "1"), figures.inked(figures.ball(6), "2")
    for name, picture in {
        "heart": heart, "no_heart": recolor(heart, "BCDy", "2333"),
        "snowball": snowball, "no_snowball": recolor(snowball, "567", "233"),
        "flake": grid("7"), "big_flake": grid(".7. 777 .7."), "shadow": grid(".." + "2" * 20 + " " + "2" * 24 + " .." + "2" * 20),
        "sun": figures.sun(), "moon": figures.moon(), "glow": figures.glow(56),
        "logo": logo("SLED", 5, "BCDE", "A", cap="67"),
    }.items():
        atlas.add(name, picture)
    return atlas


for hour, (light, changes) in LAND.items():
    save_palette(f"land_{hour}", light, changes)
    save_palette(f"sky_{hour}", light, dict(zip("mnopqr7456", SKY[hour].split())))
    save_palette(f"things_{hour}", tuple((share + 0.6) / 1.6 for share in light), {})
save_png(ART / "sky.png", land.sky())
save_png(ART / "aurora.png", land.aurora())
scenery().save(ART / "scenery.json", 600)
things().save(ART / "things.json", 320)
sounds.save(ROMS / "sled/sounds")
