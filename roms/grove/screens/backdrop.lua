-- The old tree by night, behind the title and the ending.
local effects = require("world.effects")

--- The caller removes the scene.
---@param fireflies integer
---@return kawara.Scene
return function(fireflies)
  local scene = kawara.scene()
  scene:image_layer{ image = "art/sky.png" }
  scene:image_layer{ image = "art/hill.png" }
  local motes = scene:sprite_layer{ atlas = effects.ATLAS }
  effects.scatter(motes, "fireflies", { x = 150, y = 70, width = 170, height = 160 }, fireflies)
  effects.scatter(motes, "fireflies", { x = 0, y = 170, width = 170, height = 66 }, fireflies // 2)
  return scene
end
