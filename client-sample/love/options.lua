-- The command line.
local passwords = require("passwords")

local USAGE = [[
Usage: love client-sample/love [--connect ADDRESS] [--session NAME] [--name NAME]
                               [--password-file FILE] [--moved-from ADDRESS] [--collect]

  --connect        HOST:PORT, or an invite. This client does not encrypt, so it ignores the invite's key
  --password-file  the server's or session's password; or set SPRINGBERRY_PASSWORD
  --moved-from     take along the name's token from the session's old address; after version 0.1.0, localhost
  --collect        open no window: walk to the nearest coin, and print what the party collects
]]

local options = {
    connect = "127.0.0.1:7777", session = false, name = "Lovebug", ["password-file"] = false, collect = false,
    ["moved-from"] = false,
}

local function refuse(problem)
    io.stderr:write(problem, "\n", USAGE)
    os.exit(2)
end

local words = love.arg.parseGameArguments(arg)
while #words > 0 do
    local word = table.remove(words, 1)
    local key = word:match("^%-%-(.+)")
    if key == "help" then
        io.write(USAGE)
        os.exit(0)
    elseif options[key] == nil then
        refuse("unknown option " .. word)
    elseif key == "collect" then
        options.collect = true
    else
        options[key] = table.remove(words, 1) or refuse(word .. " needs a value")
    end
end
local address, invited = options.connect:match("^springberry://([^/#]+)/?([^#]*)")
if address then
    options.connect = address
    options.session = options.session or invited ~= "" and invited:gsub("%%(%x%x)", function(hex)
        return string.char(tonumber(hex, 16))
    end)
end
options.session = options.session or "party"
if options.connect:find("^%[?[%x:]*::") or options.connect:find("^%[?" .. ("%x+:"):rep(6)) then
    refuse("IPv6 is not supported; use a host name or an IPv4 address")
elseif not options.connect:find(":") then
    options.connect = options.connect .. ":7777"
end
if options["moved-from"] and not options["moved-from"]:find(":") then
    options["moved-from"] = options["moved-from"] .. ":7777"
end
local found, problem = passwords.load(options["password-file"])
options.passwords = found or refuse(problem)

return options
