-- Plays in place of a person: walks to the nearest coin, then stands and reports.
local collector = {}

local satisfied = false

function collector.command(world)
    local here, x, z, nearest = world:player().position, 0, 0, math.huge
    for _, entity in pairs(world.entities) do
        local item = world.items[entity.item]
        local dx, dz = entity.position.x - here.x, entity.position.z - here.z
        local distance = math.sqrt(dx * dx + dz * dz)
        if not satisfied and item and (item.money or 0) > 0 and distance < nearest then
            local scale = 100 / math.max(distance, 1)
            x, z, nearest = math.floor(dx * scale), math.floor(dz * scale), distance
        end
    end
    return x, z, 0
end

function collector.hear(event, own_name)
    if event.type == "joined" then
        print("joined as " .. event.player)
    elseif event.type == "collected" then
        satisfied = satisfied or event.player == own_name
        print(event.player .. " collected " .. event.item)
    end
    io.stdout:flush()
end

return collector
