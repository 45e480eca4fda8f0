-- The picture: boxes seen from the south and above, then the text on top of them.
local bit = require("bit")

local graphics = love.graphics
local SCALE, DEPTH, HEIGHT = 40, 0.7, 0.7 -- pixels to a unit, and how much z and y are shortened
local HIDDEN = 1
local TALLEST = 1000 -- of ledges
local HINT = "Arrows or WASD move    Space jumps    E interacts    F throws"
local COLORS = {
    grass = "#79b85c", dirt = "#b8946a", stone = "#a9a9a4", hedge = "#3f7d44", leaves = "#4f9a4c",
    wood = "#b07d4a", trunk = "#7d5636", brick = "#b5695a", roof = "#8e4a48", water = "#5aa7d6",
    player = "#ffd54a", item = "#f2b632", spring = "#e5534b", npc = "#b58ae0", hazard = "#d9622b",
    gate = "#6d5a4a", coil = "#2f8f6b", beemerang = "#fff3c4", other = "#9aa58f",
}
local UNSEEN = { zone = true, door = true, exit = true }
local ROUND = { player = 0.45, npc = 0.45, item = 0.25, beemerang = 0.2 } -- radii

local function set_color(hex, shade)
    local value = tonumber(hex:sub(2), 16) or 0
    local function channel(shift)
        return bit.band(bit.rshift(value, shift), 255) / 255 * shade
    end
    graphics.setColor(channel(16), channel(8), channel(0))
end

local function project(x, y, z)
    return x * SCALE, -(z * DEPTH + y * HEIGHT) * SCALE
end

local function draw_box(shape)
    local min, max = shape.min, shape.max
    local left, back = project(min.x, max.y, max.z)
    local right, edge = project(max.x, max.y, min.z)
    local _, foot = project(max.x, min.y, min.z)
    set_color(shape.color, 1)
    graphics.rectangle("fill", left, back, right - left, edge - back)
    set_color(shape.color, 0.7)
    graphics.rectangle("fill", left, edge, right - left, foot - edge)
end

local function ground_under(point, shapes)
    local ground = -math.huge
    for _, shape in ipairs(shapes) do
        local min, max = shape.min, shape.max
        if not shape.radius and max.y <= point.y + 0.1 and min.x <= point.x and point.x <= max.x
            and min.z <= point.z and point.z <= max.z then
            ground = math.max(ground, max.y)
        end
    end
    return ground
end

local function draw_ball(shape, shapes)
    local entity, radius = shape.entity, shape.radius * SCALE
    local at = entity.shown
    local ground = ground_under(at, shapes)
    if ground > -math.huge then
        local x, y = project(at.x, ground, at.z)
        graphics.setColor(0, 0, 0, 0.25)
        graphics.ellipse("fill", x, y, radius, radius / 2)
    end
    local x, y = project(at.x, at.y, at.z)
    y = y - radius
    set_color(shape.color, 1)
    graphics.circle("fill", x, y, radius)
    set_color(shape.color, 0.4)
    graphics.circle("line", x, y, radius)
    if entity.kind == "player" or entity.kind == "npc" then
        local angle = (entity.facing or 0) / 32 * 2 * math.pi
        for side = -0.5, 0.5 do
            graphics.circle("fill", x + math.sin(angle + side) * radius * 0.6,
                            y - math.cos(angle + side) * radius * 0.4, 2.5)
        end
        shape.tag = { text = entity.name or "", x = math.floor(x), y = math.floor(y - radius - 20) }
    end
end

local function entity_shape(world, entity)
    local shown, offset = entity.shown, entity.offset
    local at = { x = shown.x + offset.x, y = shown.y + offset.y, z = shown.z + offset.z }
    local size, item = entity.size, world.items[entity.item] or {}
    local radius = ROUND[entity.kind]
    local half_x, half_z = radius or size.x / 2, radius and 0 or size.z / 2
    return {
        entity = entity, radius = radius,
        color = entity.color or item.color or COLORS[entity.look] or COLORS[entity.kind] or COLORS.other,
        min = { x = at.x - half_x, y = at.y, z = at.z - half_z },
        max = { x = at.x + half_x, y = at.y + (radius and 2 * radius or size.y), z = at.z + half_z },
    }
end

local function visible_shapes(world)
    local shapes = {}
    for _, box in ipairs(world.colliders) do
        if box.kind == "solid" and (box.entity or 0) == 0 and world:is_here(box) then
            local color = box.color or COLORS[box.look] or COLORS.other
            local max = box.max
            if box.look == "none" and max.y > TALLEST then -- a painted map's wall would hide all
                max, color = { x = max.x, y = 0.4, z = max.z }, COLORS.hedge
            end
            table.insert(shapes, { min = box.min, max = max, color = color })
        end
    end
    for _, entity in pairs(world.entities) do
        if world:is_here(entity) and not UNSEEN[entity.kind] and bit.band(entity.marks or 0, HIDDEN) == 0 then
            table.insert(shapes, entity_shape(world, entity))
        end
    end
    return shapes
end

local function is_behind(a, b)
    if a.max.x <= b.min.x or b.max.x <= a.min.x or a.min.y >= b.max.y or a.max.z <= b.min.z then
        return false
    end
    return a.min.z >= b.max.z or a.max.y < b.max.y
end

-- No sort key orders boxes of every size, so each first paints whatever it covers.
local function paint(shape, shapes)
    if shape.painted then
        return
    end
    shape.painted = true
    for _, other in ipairs(shapes) do
        if not other.painted and is_behind(other, shape) then
            paint(other, shapes)
        end
    end
    (shape.radius and draw_ball or draw_box)(shape, shapes)
end

local function draw_scene(world)
    local at, shapes = world:player().shown, visible_shapes(world)
    local x, y = project(at.x, at.y, at.z)
    graphics.push()
    graphics.translate(math.floor(graphics.getWidth() / 2 - x), math.floor(graphics.getHeight() / 2 - y))
    for _, shape in ipairs(shapes) do
        paint(shape, shapes)
    end
    graphics.setColor(1, 1, 1)
    for _, shape in ipairs(shapes) do
        if shape.tag then
            graphics.printf(shape.tag.text, shape.tag.x - 200, shape.tag.y, 400, "center")
        end
    end
    graphics.pop()
end

-- `anchor` is 0 for a panel that hangs from `y`, and 1 for one that stands on it.
local function draw_panel(text, x, y, width, anchor)
    local font = graphics.getFont()
    local _, lines = font:getWrap(text, width - 24)
    local height = #lines * font:getHeight() + 16
    y = y - anchor * height
    graphics.setColor(0.1, 0.1, 0.16, 0.85)
    graphics.rectangle("fill", x, y, width, height, 8)
    graphics.setColor(1, 1, 1)
    graphics.printf(text, x + 12, y + 8, width - 24)
end

local function dialogue_text(box)
    local lines = { box.text or "", "" }
    for index, choice in ipairs(box.choices or {}) do
        table.insert(lines, (index - 1 == (box.selected or 0) and "»  " or "     ") .. choice)
    end
    table.insert(lines, box.cancellable and "[Enter]   [Esc] backs out" or "[Enter]")
    return table.concat(lines, "\n")
end

-- `status` is shown in place of the controls.
return function(world, status)
    local width, height = graphics.getDimensions()
    graphics.clear(0.55, 0.76, 0.88)
    if world:player() then
        draw_scene(world)
        draw_panel(("%s\nMoney: %d"):format(world.map_name, world.money), 12, 12, 220, 0)
    end
    if #world.log > 0 then
        draw_panel(table.concat(world.log, "\n"), width - 312, 12, 300, 0)
    end
    local text = status or world.dialogue and dialogue_text(world.dialogue) or HINT
    draw_panel(text, 12, height - 12, width - 24, 1)
end
