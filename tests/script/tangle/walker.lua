local Walker = setmetatable({}, { __call = function(class, scene)
  local sprite, age = scene:sprite{ width = 4, height = 4 }, 0
  local walker = { sprite = sprite, trail = {} }
  function walker.grow_older()
    age = age + math.random()
    return age
  end
  sprite.data.walker = walker
  return setmetatable(walker, class)
end })
Walker.__index = Walker

function Walker:walk(distance)
  self.sprite.x = self.sprite.x + math.sin(distance + #self.trail)
  table.insert(self.trail, { x = self.sprite.x // 1 })
  table.sort(self.trail, function(a, b) return a.x < b.x end)
  return self.grow_older() < 20
end

return Walker
