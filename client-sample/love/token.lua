-- The tokens that prove a player's names, kept in LÖVE's save folder.
local token = {}

local function hex(bytes)
    return love.data.encode("string", "hex", bytes)
end

local function file_of(session, name)
    return hex(love.data.hash("sha256", session .. "\n" .. name)) .. ".token"
end

function token.keep(session, name, text)
    assert(love.filesystem.write(file_of(session, name), text))
end

-- A new token is stored before it is sent, so that a lost reply cannot lock the player out. Where
-- there is no secure randomness this gives nil, and the server makes the token.
function token.find(session, name)
    local text = love.filesystem.read(file_of(session, name))
    local random = not text and io.open("/dev/urandom", "rb")
    if random then
        text = hex(random:read(32))
        random:close()
        token.keep(session, name, text)
    end
    return text
end

return token
