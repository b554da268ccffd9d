from kit import ROMS
from kit.pixels import blank, framed, grid, outline
from kit.sheets import Atlas, save_png, sheet

from . import backdrops, creatures, maps, props, sounds, village
from .levels import LEVELS

FOLDER = ROMS / "caves"
ART = FOLDER / "art"

atlas = Atlas()
creatures.add_hero(atlas)
creatures.add_creatures(atlas)
props.add_props(atlas)
props.add_effects(atlas)
atlas.save(ART / "sprites.json")

for name in ("hollow", "halls", "deep"):
    for distance, picture in zip(("far", "near"), getattr(backdrops, name)()):
        save_png(ART / f"{name}_{distance}.png", picture)
for name in ("logo", "sky", "foreground", "lit_windows"):
    save_png(ART / f"{name}.png", getattr(village, name)())
save_png(ART / "water_surface.png", sheet([props.water_surface(n / 8) for n in range(8)], 1))
save_png(ART / "lava_surface.png", sheet([props.lava_surface(n / 8) for n in range(8)], 1))
save_png(ART / "lava.png", props.lava(256))
save_png(ART / "light.png", blank(8, 8, "7"))
save_png(ART / "panel.png", outline(framed(grid(props.PANEL), 12, 12, dy=-1), "0"))

maps.save_tiled(FOLDER / "levels", LEVELS[0])
maps.save_tiled(FOLDER / "levels", LEVELS[1])
maps.save_weltmeister(FOLDER / "levels", LEVELS[2])
sounds.save(FOLDER)
