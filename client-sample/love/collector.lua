-- Plays in place of a person: walks straight to the nearest coin, then stands and reports.
local collector = {}

local coin

local function offset(world, entity)
    local here = world:player().position
    local x, z = entity.position.x - here.x, entity.position.z - here.z
    return x, z, math.sqrt(x * x + z * z)
end

local function nearest_coin(world)
    local nearest, least = nil, math.huge
    for _, entity in pairs(world.entities) do
        local item = world.items[entity.item]
        local _, _, distance = offset(world, entity)
        if item and (item.money or 0) > 0 and world:is_here(entity) and distance < least then
            nearest, least = entity, distance
        end
    end
    return nearest
end

function collector.command(world)
    coin = coin or nearest_coin(world)
    if not coin or not world.entities[coin.id] then
        return 0, 0, 0
    end
    local x, z, distance = offset(world, coin)
    local scale = 100 / math.max(distance, 1)
    return math.floor(x * scale), math.floor(z * scale), 0
end

function collector.hear(event)
    if event.type == "joined" then
        print("joined as " .. event.player)
    elseif event.type == "collected" then
        print(event.player .. " collected " .. event.item)
    end
    io.stdout:flush()
end

return collector
