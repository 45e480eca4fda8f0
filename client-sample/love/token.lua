-- The tokens that prove a player's names, kept in LÖVE's save folder.
local ffi = require("ffi")

local token = {}

local SECRET_BYTES = 32

local function hex(bytes)
    return love.data.encode("string", "hex", bytes)
end

-- love.math.random can be guessed, so this asks the system.
local function random_bytes()
    if ffi.os == "Windows" then
        ffi.cdef("unsigned char __stdcall SystemFunction036(void *, unsigned long);") -- RtlGenRandom
        local bytes = ffi.new("char[?]", SECRET_BYTES)
        assert(ffi.load("advapi32").SystemFunction036(bytes, SECRET_BYTES) ~= 0)
        return ffi.string(bytes, SECRET_BYTES)
    end
    local source = assert(io.open("/dev/urandom", "rb"))
    local bytes = source:read(SECRET_BYTES)
    source:close()
    return bytes
end

-- A new token is stored before it is sent, so that a lost reply cannot lock the player out.
function token.find(session, name)
    local file = hex(love.data.hash("sha256", session .. "\n" .. name)) .. ".token"
    local text = love.filesystem.read(file)
    if not text or text == "" then
        text = hex(random_bytes())
        assert(love.filesystem.write(file, text))
    end
    return text
end

return token
