-- What the server has told us, as docs/client/protocol.md describes it. Lengths are in units.
local bit = require("bit")

local UNIT, ROW_UNIT = 3600, 60
local SELF = { x = 1, z = 2, y = 5, facing = 7, inside = 16, visit = 17 }
local ROW = { x = 0, z = 1, facing = 2, y = 3, marks = 5, inside = 6 }
local EVERY_INSIDE = -2
local LOG_LINES, CATCH_UP_RATE = 5, 25

local World = {}
World.__index = World

function World.new()
    return setmetatable({ items = {}, colliders = {}, entities = {}, money = 0, log = {} }, World)
end

local function units(vector)
    vector = vector or { 0, 0, 0 }
    return { x = vector[1] / UNIT, y = vector[2] / UNIT, z = vector[3] / UNIT }
end

function World:note(line)
    table.insert(self.log, line)
    if #self.log > LOG_LINES then
        table.remove(self.log, 1)
    end
end

-- The server leaves out fields that are zero or empty, hence each `or`.
local handlers = {}

function handlers.joined(world, event)
    world.own_id = event.entity
end

function handlers.catalogue(world, event)
    for _, item in ipairs(event.items or {}) do
        world.items[item.id] = item
    end
end

function handlers.save(world, event)
    if event.whole then
        world.money = 0
    end
    for _, record in ipairs(event.records or {}) do
        if record.type == "money" then
            world.money = record.amount or 0
        end
    end
end

function handlers.map(world, event)
    world.map_name, world.visit = event.name or event.id, event.visit or 0
    world.entities, world.colliders = {}, event.colliders or {}
    for _, collider in ipairs(world.colliders) do
        collider.min, collider.max = units(collider.min), units(collider.max)
    end
end

function handlers.entities(world, event)
    for _, entity in ipairs(event.entities or {}) do
        entity.shown = units(entity.position)
        entity.position, entity.size = units(entity.position), units(entity.size)
        entity.offset = units(entity.offset)
        entity.described_at = event.frame or 0
        world.entities[entity.id] = entity
    end
end

function handlers.vanished(world, event)
    world.entities[event.entity] = nil
end

function handlers.dialogue(world, event)
    world.dialogue = event
end

function handlers.dialogue_end(world)
    world.dialogue = nil
end

function handlers.collected(world, event)
    world:note(event.player .. " got " .. (event.name or event.item))
end

function handlers.chat(world, event)
    world:note(event.player .. ": " .. event.text)
end

function handlers.notice(world, event)
    world:note(event.text)
end

function World:apply_event(event)
    if handlers[event.type] then
        handlers[event.type](self, event)
    end
end

-- Reads the mask at `at` and its values. Gives the values by bit, and where the next mask is.
local function read_fields(numbers, at)
    local mask, fields = numbers[at], setmetatable({}, { __index = function() return 0 end })
    for index = 0, 31 do
        if bit.band(mask, bit.lshift(1, index)) ~= 0 then
            at = at + 1
            fields[index] = numbers[at]
        end
    end
    return fields, at + 1
end

local function place(entity, fields, bits, unit)
    entity.position = { x = fields[bits.x] / unit, y = fields[bits.y] / unit, z = fields[bits.z] / unit }
    entity.facing, entity.inside = fields[bits.facing], fields[bits.inside]
end

-- We acknowledge nothing, so every snapshot is whole and its differences are plain values.
function World:apply_snapshot(snapshot)
    local frame, own, rows = snapshot[2], read_fields(snapshot[4], 1), snapshot[5]
    if own[SELF.visit] ~= self.visit then
        return
    end
    local id, at = 0, 1
    while at <= #rows do
        if rows[at] < 0 then
            id, at = id - rows[at], at + 1
        else
            local fields
            fields, at = read_fields(rows, at)
            id = id + 1
            local entity = self.entities[id]
            if entity and frame >= entity.described_at then
                place(entity, fields, ROW, ROW_UNIT)
                entity.marks = fields[ROW.marks]
            end
        end
    end
    if self:player() then
        place(self:player(), own, SELF, UNIT)
    end
end

-- Our own entity, or nil until the server has described it.
function World:player()
    return self.entities[self.own_id]
end

-- Whether a collider or an entity is in the same interior as our player.
function World:is_here(thing)
    return thing.inside == EVERY_INSIDE or (thing.inside or 0) == (self:player().inside or 0)
end

-- Eases what is drawn towards the newest positions, which come only twenty times a second.
function World:smooth(seconds)
    local share = 1 - math.exp(-CATCH_UP_RATE * seconds)
    for _, entity in pairs(self.entities) do
        for axis, target in pairs(entity.position) do
            entity.shown[axis] = entity.shown[axis] + (target - entity.shown[axis]) * share
        end
    end
end

return World
