-- A person or an animal: a sprite that follows a path, and its shadow.

---@class Walker
---@field name string
---@field look string What the names of its animations start with.
---@field speed number
---@field x number With `y`, where its feet are.
---@field y number
---@field sprite kawara.Sprite
---@field parts kawara.Sprite[] All that moves with it.
---@field path? kawara.Path The points that are still ahead.
---@field facing? "down"|"side"|"up" Animals are always seen from the side.
local Walker = {}
Walker.__index = Walker

local ATLAS = "art/sprites.json"

---@param scene kawara.Scene
---@param walker table Its name, look, speed, x, y and facing.
---@return Walker
function Walker.new(scene, walker)
  walker.sprite = scene:sprite{ layer = "standing", atlas = ATLAS, origin = { 0.5, 0.92 } }
  walker.parts = {
    walker.sprite, scene:sprite{ layer = "shadows", atlas = ATLAS, tile = "shadow", origin = 0.5 },
  }
  setmetatable(walker, Walker)
  walker:place(walker.x, walker.y)
  walker:animate()
  return walker
end

---@param x number
---@param y number
function Walker:place(x, y)
  self.x, self.y = x, y
  for _, part in ipairs(self.parts) do part.x, part.y = x, y end
end

function Walker:animate()
  local name = self.look .. (self.path and "_walk" or "_stand")
  self.sprite:play(self.facing and name .. "_" .. self.facing or name)
end

---@param point { x: number, y: number }
function Walker:face(point)
  local dx, dy = point.x - self.x, point.y - self.y
  if self.facing then
    self.facing = math.abs(dx) * 1.2 > math.abs(dy) and "side" or dy < 0 and "up" or "down"
  end
  self.sprite.flip_x = dx < 0 and (self.facing or "side") == "side"
  self:animate()
end

---@param point { x: number, y: number }
function Walker:distance(point)
  return math.sqrt((point.x - self.x) ^ 2 + (point.y - self.y) ^ 2)
end

--- Drops the first point of a path, which is where it stands, and sets off for the next.
---@param path? kawara.Path nil stops it.
function Walker:follow(path)
  if path then table.remove(path, 1) end
  self.path = path and path[1] and path or nil
  if self.path then self:face(self.path[1]) else self:animate() end
end

---@param dt number
function Walker:update(dt)
  local stride = self.speed * dt
  while self.path do
    local point = self.path[1]
    local distance = self:distance(point)
    if distance > stride then
      local share = stride / distance
      return self:place(self.x + (point.x - self.x) * share, self.y + (point.y - self.y) * share)
    end
    stride = stride - distance
    self:place(point.x, point.y)
    self:follow(self.path)
  end
end

return Walker
