from kit import ROMS
from kit.sheets import save_png
from kit.sound import save_wav

from . import creatures, dungeon, outdoors, people, sounds, things, title
from .painter import Sheet

FOLDER, STARTER = ROMS / "grove", ROMS / "starter-top-down"
ART = FOLDER / "art"

documents = {
    "hero": people.hero("EDC"), "friend": people.hero("qpo"), "people": people.villagers(),
    "enemies": creatures.enemies(), "moth": creatures.moth(), "things": things.things(),
    "icons": things.icons(), "effects": things.effects(), "panels": things.panels(),
}
for name, document in documents.items():
    document.save(ART / f"{name}.aseprite")
pictures = {"sky": title.sky(), "hill": title.hill(), "logo_en": title.logo("GROVE"), "logo_ru": title.logo("РОЩА")}
for name, picture in pictures.items():
    save_png(ART / f"{name}.png", picture)

sheet = Sheet()
sheet.save(FOLDER / "world.ldtk", "art/tiles.png", [outdoors.village(sheet), outdoors.wood(sheet), *dungeon.rooms(sheet)])
sounds.save(FOLDER)

sheet = Sheet()
sheet.save(STARTER / "world.ldtk", "tiles.png", [outdoors.glade(sheet)])
documents["hero"].save(STARTER / "hero.aseprite")
things.for_starter().save(STARTER / "things.aseprite")
for name in ("swing", "puff", "acorn", "hurt"):
    save_wav(STARTER / f"{name}.wav", *sounds.effects()[name])
