-- Draws into the layer that bodies collide with. Each tool is a terrain, which picks its own tiles.
local editor = {}

local pad, keyboard, pointer = kawara.pad(1), kawara.keyboard, kawara.pointer
local BUTTON, MARGIN = 24, 4
local scene, ground, button
local tools, current = {}, 1
local stroke ---@type { x: number, y: number }? Where the pointer was in the world, while it draws.

--- Four tiles: joined at its high side and below, only below, only at the side, and alone.
local function slope(first_tile, beside)
  return ground:terrain{ first_tile = first_tile, rules = {
    { pattern = "??? " .. beside .. " ?#?" }, { pattern = "??? ?#? ?#?" },
    { pattern = "??? " .. beside .. " ???" }, { pattern = "??? ?#? ???" } } }
end

---@param world kawara.Scene
function editor.load(world)
  scene, ground, button = world, world:layer("ground"), kawara.nine_slice("button.png", 3)
  local earth = ground:terrain{ rules = "blob", joins_border = true, variants = { -- Buried things.
    { piece = 46, tiles = { { tile = 46, weight = 20 }, 47, 48, 49, 50, 51 } } } }
  local rising, falling = slope(52, "?##"), slope(56, "##?")
  for _, terrain in ipairs{ rising, falling } do
    earth:join(terrain)
    terrain:join(earth)
  end
  rising:join(falling)
  falling:join(rising)
  tools = {
    { terrain = earth, icon = 0 },
    { terrain = rising, icon = 55 },
    { terrain = falling, icon = 59 },
    { terrain = ground:terrain{ first_tile = 60, rules = { { pattern = "??? ?#? ???" } } },
      icon = 60 },
  }
  pointer.visible = true
end

local function is_erasing()
  return pointer:held("right") or keyboard:held("left_shift", "right_shift")
end

--- The tool whose button is under the pointer.
local function pointed_tool()
  local index = (pointer.x - MARGIN) // BUTTON + 1
  return pointer.y < MARGIN + BUTTON and tools[index] and index
end

local function pick_tool()
  local was = current
  for index = 1, #tools do
    if keyboard:pressed(tostring(index)) then current = index end
  end
  local turn = (pad:pressed("r") and 1 or 0) - (pad:pressed("l") and 1 or 0) - pointer.wheel
  current = pointer:pressed() and pointed_tool() or (current - 1 + turn) % #tools + 1
  if current ~= was then kawara.tone{ wave = "triangle", frequency = 660, duration = 0.05 } end
end

local function is_free(column, row)
  return #scene:find_bodies(ground:to_world(column, row)) == 0
end

---@return boolean changed
local function edit(column, row)
  if column < 0 or row < 0 or column >= ground.columns or row >= ground.rows then return false end
  local wanted = not is_erasing() and tools[current].terrain
  if not wanted and ground:get(column, row) == 0 then return false end
  if wanted and (wanted:has(column, row) or not is_free(column, row)) then return false end
  for _, tool in ipairs(tools) do tool.terrain:erase(column, row) end
  if wanted then wanted:paint(column, row) end
  return true
end

function editor.update()
  pick_tool()
  local x, y = scene.camera:to_world(pointer.x, pointer.y)
  if pointer:pressed("left", "right") and not pointed_tool() then stroke = { x = x, y = y } end
  if not pointer:held("left", "right") then stroke = nil end
  if not stroke then return end

  -- A quick stroke skips cells between frames, so follow the line from its last point.
  local dx, dy, changed = stroke.x - x, stroke.y - y, false
  local steps = math.max(math.abs(dx), math.abs(dy)) // ground.cell_width + 1
  for step = 0, steps - 1 do
    changed = edit(ground:to_cell(x + dx * step / steps, y + dy * step / steps)) or changed
  end
  stroke.x, stroke.y = x, y
  if changed then
    kawara.tone{ wave = is_erasing() and "noise" or "triangle", frequency = 380,
      end_frequency = 140, duration = 0.07, volume = 0.6 }
  end
end

---@param screen kawara.Screen
function editor.draw(screen)
  local camera, tileset = scene.camera, scene.map:tileset("tiles")
  if pointer.source and not pointed_tool() then
    local column, row = ground:to_cell(camera:to_world(pointer.x, pointer.y))
    local x, y, width, height = ground:to_world(column, row)
    x, y = camera:to_screen(x, y)
    if not is_erasing() then screen:draw(tileset, tools[current].icon, x, y, { alpha = 0.5 }) end
    screen:rectangle(x - 1, y - 1, width + 2, height + 2,
      { thickness = 1, color = is_erasing() and 0xdc4a3c or 0xf4f7f0 })
  end
  for index, tool in ipairs(tools) do
    local x, tint = MARGIN + (index - 1) * BUTTON, index == current and 0xffffff or 0x8796ad
    screen:nine_slice(button, x, MARGIN, BUTTON - 1, BUTTON, { color = tint })
    screen:draw(tileset, tool.icon, x + 3, MARGIN + 3)
  end
end

return editor
