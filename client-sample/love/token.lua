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

-- This client does not encrypt, so it knows a server only by its address. Each has tokens of its
-- own, which are useless to another host. This machine's servers share theirs, as ports come and go.
local function file_of(address, session, name)
    local host = address:lower():gsub(":%d+$", "")
    local is_local = host == "localhost" or host:find("^127%.%d+%.%d+%.%d+$")
    local place = is_local and "" or address:lower() .. "\n"
    return hex(love.data.hash("sha256", place .. session .. "\n" .. name)) .. ".token"
end

local function read(file)
    local text = love.filesystem.read(file)
    return text ~= "" and text or nil
end

-- A new token is stored before it is sent, so that a lost reply cannot lock the player out. Only
-- the player, and never a server, can ask for the token of the address that a session `moved_from`.
function token.find(address, session, name, moved_from)
    local file = file_of(address, session, name)
    local kept = read(file)
    local text = moved_from and read(file_of(moved_from, session, name)) or kept or hex(random_bytes())
    if text ~= kept then
        assert(not kept or love.filesystem.write(file .. "." .. os.time(), kept)) -- in case of a mistake
        assert(love.filesystem.write(file, text))
    end
    return text
end

return token
