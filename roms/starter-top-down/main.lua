-- Open world.ldtk in LDtk, or change this file: the running game follows each save. F1 lists keys.
local pad = kawara.pad(1)
local scene, hero, caption
local acorns, facing_x, facing_y = 0, 0, 1
local busy = false -- The hero is swinging, reeling or reading.

--- A body in the place of one of the map's entities, with a sprite that stands on it.
---@param object kawara.MapObject
---@param animation string A tag of things.aseprite.
---@param options kawara.BodyOptions
---@return kawara.Body
local function add_thing(object, animation, options)
  options.object, options.width, options.height = object, 12, 12
  options.sprite = { atlas = "things.aseprite", animation = animation, layer = "Entities" }
  return scene:body(options)
end

--- Takes the controls away while a script runs. A script is a function that can wait.
---@param action fun()
local function perform(action)
  if busy then return end
  busy, hero.vx, hero.vy = true, 0, 0
  scene:script(function()
    action()
    busy = false
  end)
end

---@param action "stand"|"walk"|"swing"
local function show(action)
  hero.sprite.flip_x = facing_x < 0
  hero.sprite:play(action .. (facing_y > 0 and "_down" or facing_y < 0 and "_up" or "_side"))
end

--- The bodies of a type that are in front of the hero.
---@param type string
---@return kawara.Body[]
local function ahead(type)
  return scene:find_bodies(hero.x - 8 + facing_x * 12, hero.y - 8 + facing_y * 12, 26, 26, type)
end

local function swing()
  show("swing")
  kawara.sound("swing.wav"):play()
  kawara.wait(0.08)
  for _, slime in ipairs(ahead("slime")) do
    kawara.sound("puff.wav"):play()
    slime:remove()
  end
  kawara.wait(0.15)
end

---@param text string
local function say(text)
  show("stand")
  caption = text
  kawara.wait(function() return pad:pressed("a", "b") end)
  caption = nil
end

-- What each kind of entity becomes.
---@type table<string, fun(object: kawara.MapObject)>
local spawn = {}

function spawn.Start(object)
  -- The body is only as large as the feet, so that the head may pass in front of things.
  hero = scene:body{ object = object, width = 10, height = 10, round = true, type = "hero",
    collides = "passive", sprite = { atlas = "hero.aseprite", layer = "Entities",
      origin = kawara.tileset("hero.aseprite"):pivot() } }
  scene.camera:follow(hero, { bounds = scene.map })
end

function spawn.Sign(object)
  add_thing(object, "sign", { type = "sign", collides = "fixed", data = object.properties })
end

function spawn.Acorn(object)
  add_thing(object, "acorn", { check_against = "hero", on_touch = function(acorn)
    acorns = acorns + 1
    kawara.sound("acorn.wav"):play()
    acorn:remove()
    if acorns == 5 then perform(function() say("All five! Now make this game your own.") end) end
  end })
end

function spawn.Slime(object)
  local slime = add_thing(object, "slime", { type = "slime", round = true, check_against = "hero" })
  function slime.on_touch()
    local away_x, away_y = hero.x - slime.x, hero.y - slime.y
    perform(function()
      kawara.sound("hurt.wav"):play()
      hero.vx, hero.vy = away_x * 14, away_y * 14
      kawara.wait(0.2)
    end)
  end
  scene:script(function() -- Its brain.
    while slime.exists do
      slime.vx, slime.vy = math.random(-25, 25), math.random(-25, 25)
      kawara.wait(1 + math.random())
    end
  end)
end

function kawara.load()
  -- "solid" is a group of values in the IntGrid layer Terrain.
  scene = kawara.scene{ map = "world.ldtk#Glade",
    collision = { layer = "Terrain", property = "solid" } }
  scene:layer("Entities").sort = "y" -- What stands lower is in front.
  for _, object in ipairs(scene.map:objects()) do spawn[object.class](object) end
end

function kawara.update() -- Scripts, bodies and the camera move after this.
  if busy then return end
  local x, y = pad.x, pad.y -- The d-pad, the stick or the arrow keys.
  local length = math.max(1, math.sqrt(x * x + y * y)) -- No faster on a diagonal.
  hero.vx, hero.vy = 84 * x / length, 84 * y / length
  if math.abs(x) > math.abs(y) then facing_x, facing_y = x > 0 and 1 or -1, 0 end
  if math.abs(y) > math.abs(x) then facing_x, facing_y = 0, y > 0 and 1 or -1 end
  show((x ~= 0 or y ~= 0) and "walk" or "stand")

  local sign = ahead("sign")[1]
  if sign and pad:pressed("a") then perform(function() say(sign.data.text) end) end
  if pad:pressed("b") then perform(swing) end
end

function kawara.draw(screen) -- The scene draws itself; this goes on top.
  screen:text("Acorns " .. acorns, 6, 4, { shadow = "#143334" })
  screen:text(("%s reads    %s swings"):format(pad:label("a"), pad:label("b")), 314, 4,
    { shadow = "#143334", align = "right" })
  if caption then
    screen:rectangle(8, 196, 304, 36, "#e01b1833")
    screen:text(caption, 16, 202, { width = 288 })
  end
end
