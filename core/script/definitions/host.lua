---@meta

---@class kawara
---@field host kawara.Host
---@field menu kawara.Menu
---@field on_focus? fun(focused: boolean) Runs before update, when the focus goes or returns.
---@field on_quit? fun() Runs after the last frame, whoever ended the game. What it saves is stored.

--- The program that the game runs in.
---@class kawara.Host
---@field device "pad"|"keyboard"|"mouse"|"touch" The one that was used last. Read only.
---@field focused boolean Read only.
---@field full_screen boolean Setting it asks the host. It changes when the host has done so.

--- The host's menu for players, with states, volumes and controls.
---@class kawara.Menu
---@field available boolean False during load, and in RetroArch. Read only.
---@field enabled boolean Whether the player's own keys and buttons open it. True at first.
local Menu = {}

--- Opens it after this frame. The game stands still until it closes.
function Menu:open() end

--- Adds or changes one of the game's own items. With no label, removes it.
---@param item integer From 1 to 8, which is also their order.
---@param label? string Up to 47 bytes.
---@param action? fun() Runs before update, once the player has chosen the item.
function Menu:set(item, label, action) end
