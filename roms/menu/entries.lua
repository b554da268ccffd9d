---@class Entry
---@field name string Of its pictures, and of the ROM unless it has a `path`.
---@field path? string
---@field title string
---@field about string
---@field shows string

---@type Entry[]
return {
  { name = "caves", title = "Caves",
    about = "Carry a lantern down through three caves, and bring back the ember.",
    shows = "Slopes, torchlight, water, saved progress" },
  { name = "grove", title = "Grove",
    about = "Take a sword into the night wood, alone or with a friend.",
    shows = "LDtk, Aseprite, lights, dialogue, save slots" },
  { name = "keep", title = "The Keep",
    about = "Lead three friends through a vale, and light its beacons.",
    shows = "A*, navigation meshes, isometric maps" },
  { name = "sled", title = "Sled",
    about = "Drive a dog sled from camp to camp, through the day and the night.",
    shows = "Endless parallax, palette fades" },
  { name = "fences", title = "Fences",
    about = "Paint paths, ponds, walls and fences, and pen the animals.",
    shows = "Auto-tiling, paths around what you build" },
  { name = "swarm", title = "Swarm",
    about = "Fly a crane over an island of 100,000 moving sprites.",
    shows = "Sprite layers, zoom, filters" },
  { name = "platform-maker", title = "Platform Maker",
    about = "Draw platforms and slopes while you run and jump on them.",
    shows = "Impact's physics on a map that changes" },
  { name = "drawing", title = "Drawing",
    about = "Paint with tiles on three layers that scroll at their own speeds.",
    shows = "Parallax, tint, alpha, animated tiles" },
  { name = "map", path = "keep/vale.tmx", title = "Map viewer",
    about = "Scroll and zoom a layered Tiled map, as kawara shows any map of yours.",
    shows = "Arrows or a drag scroll; A, Y or the wheel zoom" },
}
