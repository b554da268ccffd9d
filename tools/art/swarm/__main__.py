"""Writes roms/swarm/art, map and sounds."""

from kit import ROMS
from kit.lettering import logo
from kit.pixels import grid, recolor
from kit.sheets import Atlas

from . import island, life, sounds

ROM = ROMS / "swarm"


def save_small() -> None:
    """Apart from the large, since an animated member is culled as the largest tile of its atlas."""
    atlas = Atlas()
    for name, plant in life.PLANTS.items():
        atlas.animate(name, [life.bent(grid(plant), pixels) for pixels, _ in life.GUST], [time for _, time in life.GUST])
    for name, ramp in life.CROWNS.items():
        atlas.animate(f"{name}_leaf", [recolor(leaf, "BCDE", ramp[1:]) for leaf in life.LEAF], 130)
    atlas.animate("ripple", life.ripples(), [160, 160, 240, 160, 160, 1320])
    atlas.animate("butterfly", [life.BUTTERFLY[frame] for frame in (0, 1, 2, 1)], 70)
    atlas.animate("bird", [life.mirrored(life.BIRD[frame]) for frame in (0, 1, 2, 1)], [260, 90, 90, 90])
    atlas.add("spark", grid("F"))
    atlas.add("ember", grid(".D. DFD .D."))
    atlas.add("firefly", grid(".k. kFk .k."))
    atlas.save(ROM / "art/small.json")


def save_large() -> None:
    atlas = Atlas()
    for name, ramp in life.CROWNS.items():
        for number, size in enumerate((24, 20, 16), 1):
            atlas.add(f"{name}{number}", life.clump(size, ramp, number))
    atlas.add("trunk", life.trunk("abcd"))
    atlas.add("white_trunk", life.trunk("3567"))
    atlas.animate("flame", [life.flame(frame) for frame in range(6)], 80)
    atlas.animate("glide", [life.crane(1)])
    atlas.animate("flap", [life.crane(beat) for beat in (1, 0.4, -0.5, -1, -0.4, 0.5)], 85)
    atlas.add("sails", life.sails())
    atlas.add("glow", life.glow(72, ".abc"))
    atlas.add("logo", logo("SWARM", 4, "CDEF", "A"))
    atlas.save(ROM / "art/large.json")


save_small()
save_large()
island.save(ROM / "map")
sounds.save(ROM / "sounds")
