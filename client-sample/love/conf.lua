local options = require("options")

function love.conf(config)
    config.identity = "springberry"
    config.window.title = "Springberry"
    config.window.width, config.window.height = 960, 600
    config.window.resizable = true
    config.modules.audio, config.modules.sound = false, false
    if options.collect then
        config.modules.window, config.modules.graphics, config.modules.joystick = false, false, false
    end
end
