-- The ENet link: it joins, feeds a World, and sends one command a frame.
local enet = require("enet")
local msgpack = require("MessagePack")
local token = require("token")

local RELIABLE, UNRELIABLE = 0, 1
local FRAME, LONGEST_HITCH = 1 / 60, 0.1
local RESENT_COMMANDS = 6

-- ENet can drop a `refused` or `goodbye` event, but then the disconnect still has its number.
local REASONS = {
    "version", "bad_name", "name_taken", "session_full", "server_full", "storage", "join_timeout",
    "malformed", "oversized", "flooding", "too_slow", "replaced", "shutdown",
    "wrong_password", "wrong_session_password", "too_many_attempts", "no_such_session",
    "too_many_sessions", "address_full", "kicked", "banned", "unencrypted", "elsewhere", "locked",
}

local Connection = {}
Connection.__index = Connection

-- `closed` becomes a text that says why, once the connection is over.
function Connection.open(options, world)
    local self = setmetatable({ options = options, world = world }, Connection)
    self.host, self.commands, self.first_command, self.owed = enet.host_create(), {}, 1, 0
    local ok, peer = pcall(self.host.connect, self.host, options.connect, 2)
    if ok then
        self.peer = peer
    else
        self.closed = "Cannot connect to " .. options.connect .. ": " .. peer
    end
    return self
end

function Connection:request(request)
    if not self.closed then
        self.peer:send(msgpack.pack(request), RELIABLE, "reliable")
    end
end

function Connection:join()
    local names, passwords = self.claimed or self.options, self.options.passwords
    local session, name = names.session, names.name
    self:request({ type = "join", protocol = 1, session = session, player = name,
                   token = token.find(self.options.connect, session, name, self.options["moved-from"]),
                   password = passwords.server, session_password = passwords.session })
end

-- Tokens are kept by spelling, so this tries the claim's, once. A server gets no token for any other
-- name. Lua knows the case of ASCII letters only.
function Connection:join_as_claimed(refused)
    local function same(offered, typed)
        return type(offered) == "string" and offered:lower() == typed:lower()
    end
    if self.claimed or not (same(refused.session, self.options.session)
                            and same(refused.player, self.options.name)) then
        return false
    end
    self.claimed = { session = refused.session, name = refused.player }
    local server = tostring(self.peer)
    self.peer:disconnect_now()
    self.peer = self.host:connect(server, 2)
    return true
end

function Connection:receive(event, on_event)
    if event.type == "refused" and self:join_as_claimed(event) then
        return
    end
    if event.type == "refused" or event.type == "goodbye" then
        self.closed = ("The server said: %s (%s)"):format(event.text, event.reason)
        if event.reason == "name_taken" then
            self.closed = self.closed .. ". If it is yours, see --moved-from in --help"
        end
    end
    self.world:apply_event(event)
    on_event(event)
end

-- Handles all that has arrived, and passes each event on.
function Connection:poll(on_event)
    while not self.closed do
        -- An error is one failed send or bad datagram. A lasting fault ends in a timeout.
        local ok, packet = pcall(self.host.service, self.host, 0)
        if not ok or not packet then
            return
        elseif packet.type == "connect" then
            self:join()
        elseif packet.type == "disconnect" then
            local reason = REASONS[packet.data] or "no answer"
            self.closed = ("Disconnected from %s (%s)"):format(self.options.connect, reason)
        elseif packet.channel == RELIABLE then
            self:receive(msgpack.unpack(packet.data), on_event)
        else
            local snapshot = msgpack.unpack(packet.data)
            if snapshot[1] == 1 then
                self.world:apply_snapshot(snapshot)
            end
        end
    end
end

-- Calls `next_command` for x, z and buttons once for each frame that has passed. The last few
-- commands go out again with each new one, so that a lost packet costs nothing.
function Connection:play(seconds, next_command)
    if self.closed or not self.world:player() then
        return
    end
    self.owed = math.min(self.owed + seconds, LONGEST_HITCH)
    while self.owed >= FRAME do
        self.owed = self.owed - FRAME
        for _, number in ipairs({ next_command() }) do
            table.insert(self.commands, number)
        end
        if #self.commands > 3 * RESENT_COMMANDS then
            self.commands, self.first_command = { unpack(self.commands, 4) }, self.first_command + 1
        end
        self.peer:send(msgpack.pack({ 1, 0, self.first_command, self.commands }), UNRELIABLE, "unreliable")
    end
    self.host:flush()
end

function Connection:close()
    if self.peer then
        self.peer:disconnect_now()
    end
end

return Connection
