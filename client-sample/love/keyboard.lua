-- A person at the keys.
local keyboard = {}

local BUTTONS = { space = 1, e = 2, f = 4 }
local tapped = {} -- so that a press shorter than a frame still counts

local function down(keys)
    return tapped[keys[1]] or tapped[keys[2]] or love.keyboard.isScancodeDown(keys)
end

local function axis(less, more)
    return (down(more) and 100 or 0) - (down(less) and 100 or 0)
end

function keyboard.command(world)
    local buttons = 0
    for key, button in pairs(BUTTONS) do
        if not world.dialogue and (tapped[key] or love.keyboard.isScancodeDown(key)) then
            buttons = buttons + button
        end
    end
    local x, z = axis({ "a", "left" }, { "d", "right" }), axis({ "s", "down" }, { "w", "up" })
    tapped = {}
    return x, z, buttons
end

local MOVES = { up = -1, w = -1, down = 1, s = 1 }

-- Gives the request that a key press makes, if any.
function keyboard.press(world, key)
    local box = world.dialogue
    if not box then
        tapped[key] = true
    elseif key == "return" and box.wait == "confirm" then
        return { type = "confirm", box = box.box }
    elseif key == "return" and box.wait == "choice" then
        return { type = "choose", box = box.box, choice = box.selected or 0 }
    elseif key == "escape" and box.cancellable then
        return { type = "cancel", box = box.box }
    elseif MOVES[key] and box.wait == "choice" then
        box.selected = ((box.selected or 0) + MOVES[key]) % #box.choices
    end
end

return keyboard
