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

local function is_local(address)
    local host = address:lower():gsub(":%d+$", "")
    return host == "localhost" or host:find("^127%.%d+%.%d+%.%d+$")
end

local function file_named(text)
    return hex(love.data.hash("sha256", text)) .. ".token"
end

-- This client does not encrypt, so it knows a server only by its address. Each has tokens of its
-- own, which are useless to another host. This machine's servers share theirs, as ports come and go.
local function file_of(address, session, name)
    local place = is_local(address) and "localhost" or address:lower()
    return file_named(place .. "\n" .. session .. "\n" .. name)
end

local function read(file)
    local text = love.filesystem.read(file)
    return text ~= "" and text or nil
end

-- Version 0.1.0 kept one token for all servers. It serves this machine's, and the first other one.
local function inherit(address, session, name)
    local file = file_named(session .. "\n" .. name)
    local text = read(file)
    if not text or is_local(address) then
        return text
    end
    if read(file .. ".heir") then
        return nil
    end
    assert(love.filesystem.write(file .. ".heir", address))
    return text
end

-- A new token is stored before it is sent, so that a lost reply cannot lock the player out. Only
-- the player, and never a server, can ask for the token of the address that a session `moved_from`.
function token.find(address, session, name, moved_from)
    local file = file_of(address, session, name)
    local kept = read(file)
    local text = moved_from and read(file_of(moved_from, session, name)) or kept
        or inherit(address, session, name) or hex(random_bytes())
    if text ~= kept then
        assert(not kept or love.filesystem.write(file .. "." .. os.time(), kept)) -- in case of a mistake
        assert(love.filesystem.write(file, text))
    end
    return text
end

return token
