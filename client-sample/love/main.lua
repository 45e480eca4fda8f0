-- A Springberry client in stock LÖVE. It holds no game rules: it sends keys and draws the answer.
local Connection = require("connection")
local World = require("world")
local collector = require("collector")
local draw = require("draw")
local keyboard = require("keyboard")
local options = require("options")

local world = World.new()
local connection = Connection.open(options, world)
local controller = options.collect and collector or keyboard

function love.load()
    if love.graphics then
        love.graphics.setNewFont(16)
    end
end

function love.update(seconds)
    connection:poll(function(event)
        if options.collect then
            collector.hear(event)
        end
    end)
    connection:play(seconds, function()
        return controller.command(world)
    end)
    world:smooth(seconds)
    if options.collect and connection.closed then
        io.stderr:write(connection.closed, "\n")
        love.event.quit(1)
    end
end

function love.keypressed(_, scancode)
    local request = keyboard.press(world, scancode)
    if request then
        connection:request(request)
    end
end

function love.draw()
    draw(world, connection.closed or not world:player() and "Joining " .. options.connect .. "...")
end

function love.quit()
    connection:close()
end
