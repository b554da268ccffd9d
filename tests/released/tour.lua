-- The game of a release's fixtures. It runs on the files of both starters, and holds every kind of
-- object that Lua can make, so that its state has every kind of record.
local pad, keyboard, pointer = kawara.pad(1), kawara.keyboard, kawara.pointer
local save = kawara.save
local scene, hero, field, fence, finder, mesh, sparks, palette, font, panel
local lamp, stains, lettering, door, numbers
local caption, route, entered, touched = "", {}, 0, 0

local Counter = {}
Counter.__index = Counter
function Counter:add() self.count = self.count + 1 end
local beats = setmetatable({ count = 0 }, Counter)

local function make_art()
  local pixels = {}
  for i = 0, 8 * 17 * 8 - 1 do pixels[i + 1] = (i // 8 + i // 136 + i % 3) % 4 end
  local image = kawara.image{ width = 8 * 17, height = 8, pixels = pixels,
    colors = { false, "#603020", "#c08040", "#f0e0a0" } }
  palette = kawara.palette(image)
  local tiles = kawara.tileset{ image = image, tile_width = 8, tile_height = 8,
    animations = { { name = "flicker", frames = { 0, 1, 2 }, duration = 0.05 } } }
  font = kawara.font{ tileset = tiles, characters = "0123456789" }
  panel = kawara.nine_slice(image, 2)
  return tiles, image
end

local function make_level()
  scene = kawara.scene{ map = "level.tmx", collision = "ground", gravity = 800, dynamic = "ground" }
  hero = scene:body{ object = scene.map:object("start"), width = 10, height = 14, max_vy = 320,
    friction_x = 700, grip = true, sprite = { atlas = "hero.json", layer = "actors" } }
  scene:body{ x = hero.x + 30, y = hero.y - 50, height = 60, sprite = { width = 6, height = 6 },
    on_touch = function() touched = touched + 1 end }
  scene.camera:follow(hero, { dead_zone = 8, speed = 0.2, bounds = scene.map })
  scene.camera:filter{ type = "vignette", amount = 0.4 }
  scene:add_camera{ viewport = { 240, 0, 80, 60 }, zoom = 0.25, background = "#024" }
end

local function make_field(tiles)
  field = scene:tile_layer{ tileset = tiles, columns = 20, rows = 6, x = 8, y = 40, z = 100 }
  fence = field:terrain{ rules = "fence" }
  field:terrain{ rules = "rules.json", first_tile = 16 }
  finder = scene:pathfinder{ layers = field }
  mesh = scene:mesh{ layers = field, radius = 1, obstacles = { { 140, 60, 10, 10 } } }
end

local function make_scenery(tiles, image)
  local water = scene:image_layer{ image = image, y = 210, z = 100, repeat_x = true }
  water.palette = palette
  water:set_lines{ first = 200, scroll_x = function(line) return line % 5 end }
  water:set_columns{ width = 8, scroll_y = { 0, 1, 2 } }
  scene:strip{ tileset = tiles, pieces = { 1, { tile = 2, weight = 2 }, { length = 5 } }, y = 100,
    z = 100, speed = 30 }
  local track = scene:track{ speed = 200, on_enter = function() entered = entered + 1 end }
  track:add{ kind = "post", distance = 340, length = 8, period = 50 }
  sparks = scene:sprite_layer{ tileset = tiles, z = 100 }
  sparks:add{ x = 30, y = { base = 120, amplitude = 20, duration = 0.4, ease = "sine_in_out" } }
end

local function make_glade()
  local glade = kawara.scene{ z = 1, speed = 0.75, camera = { viewport = { 160, 150, 160, 90 } } }
  glade:place_map("glade/world.ldtk#Glade", { x = -40, y = -60 })
  glade.collision = { { layer = "Terrain", property = "solid" },
    { obstacles = { { { 60, 20 }, { 90, 50 }, { 60, 50 } } } } }
  glade:layer("Entities").sort = "stacks"
  local ball = glade:body{ x = 30, y = 30, width = 10, height = 10, round = true, vx = 60, vy = 5,
    sprite = { atlas = "glade/hero.aseprite", animation = "walk_side", speed = 2,
      origin = kawara.tileset("glade/hero.aseprite"):pivot() } }
  glade.ambient = "#405080"
  lamp = glade:light{ follow = ball, radius = 50, steps = 4, shadows = true }
  glade:light_layer{ ambient = "#000", blend = "add", walls = "Terrain" }
    :light{ x = 120, y = 20, spread = 1, angle = 2, color = "#804010" }
  lettering = glade:text{ text = "AV Жук", x = 4, y = 70, blend = "screen",
    font = kawara.font("pixel.ttf", { size = 8, fallback = { kawara.font() } }) }
end

local function make_drawing(tiles)
  stains = kawara.canvas(40, 24)
  stains:clear("#40ffffff")
  scene:sprite{ image = stains, x = 130, y = 4, source = { 2, 2, 36, 20 }, blend = "add",
    clip = { 130, 4, 30, 30 } }
  local tilted = scene:batch_layer{ z = 100, clip = { 0, 0, 300, 200 } }
  tilted:push()
  tilted:translate(200, 80)
  tilted:rotate(0.3)
  scene:every(0.25, function() tilted:draw(tiles, 1, beats.count * 9, 0) end)
end

-- When the state is taken, one coroutine waits in a loop and a pcall, and one is the game's own.
local function start_coroutines()
  numbers = coroutine.wrap(function(first)
    for number = first, math.huge do coroutine.yield(number * number) end
  end)
  scene:script(function(...)
    local _ <close> = setmetatable({}, { __close = function() print("closed") end })
    for _, word in ipairs{ ... } do
      print(pcall(function()
        kawara.wait(0.3)
        return word, numbers(3)
      end))
      stains:circle(#word * 6, 12, 5, { 1, 0.5, 0, 0.6 })
      kawara.store("slot " .. word, { word = word, step = kawara.step_count() })
      door = door and mesh:remove_obstacle(door) or mesh:add_obstacle{ 100, 40, 8, 12 }
    end
  end, "one", "three", "seven", "Zoë")
end

function kawara.load()
  for _, name in ipairs(kawara.list_records()) do print(name, kawara.read_record(name).step) end
  local last = save.last or { flags = {} }
  print("saved:", save.runs, last.x, last.name, last.flags[1], last.flags[2])
  save.runs = (save.runs or 0) + 1
  local tiles, image = make_art()
  make_level()
  make_field(tiles)
  make_scenery(tiles, image)
  make_glade()
  make_drawing(tiles)
  start_coroutines()
  kawara.menu:set(1, "Dim", function() lamp.intensity = 0.5 end)
  kawara.sound("coin.wav"):play{ loop = true, volume = 0.3 }
  kawara.sound{ samples = { 0, 0.5, 0, -0.5 }, rate = 2000 }:play{ loop = true, pan = -1 }
  scene:every(0.2, function()
    beats:add()
    palette:cycle(1, 3)
    kawara.tone{ frequency = 200 + beats.count * 40, duration = 0.3 }
    sparks:add{ x = math.random(40, 200), y = 130, animation = "flicker",
      rotation = { amplitude = 3, duration = 1, loop = false } }
  end)
  scene:steps{
    { tween = field, to = { alpha = 0.6 }, duration = 1, ease = "quad_out" },
    { call = function() caption = "Après" end },
  }
end

function kawara.update()
  hero.ax = pad.x * 900
  hero.sprite:play(pad.x ~= 0 and "run" or "idle")
  if pad:pressed("b") and hero.standing then hero.vy = -250 end
  if keyboard:pressed("space") then
    scene:layer("ground"):put(3, 9, 1)
    scene:layer("ground"):set_style({ tint = "#f80" }, { 0, 9, 8, 6 })
    scene.camera:shake(2, 1)
    kawara.mixer.volume = 0.8
  end
  if keyboard.text ~= "" then
    lettering.text = lettering.text .. keyboard.text
    pad:rumble(0.5, 2)
  end
  if pad:repeated("left") then print("repeat", kawara.date(), kawara.host.device) end
  if pointer:pressed() then fence:paint(pointer.x // 32, 0, 1, 4) end
  route = finder:find(0, 0, 19, 0, { budget = 20 }) or route
  save.last = { x = hero.x, name = "Zoë", flags = { true, false } }
  if kawara.step_count() % 30 == 29 then
    print(hero.x, hero.y, beats.count, entered, touched, #route, #mesh:find(12, 44, 160, 44))
  end
end

function kawara.draw(screen)
  screen:nine_slice(panel, 2, 2, 120, 30)
  screen:text(caption, 6, 4)
  screen:text(beats.count, 6, 18, { font = font })
  screen:circle(pointer.x, pointer.y, 4, "#8000ff00")
end
