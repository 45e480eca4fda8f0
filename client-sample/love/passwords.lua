-- Passwords from where the bot and the window take them.
local passwords = {}

local FILE_LIMIT = 4096

-- The server's and the session's: a file's first two lines, or else the environment's. Gives nil
-- and the cause if the file will not do.
function passwords.load(path)
    if not path then
        return { server = os.getenv("SPRINGBERRY_PASSWORD"), session = os.getenv("SPRINGBERRY_SESSION_PASSWORD") }
    end
    local file, problem = io.open(path, "rb")
    if not file then
        return nil, problem
    end
    local text = (file:read(FILE_LIMIT) or ""):gsub("^\239\187\191", "")
    file:close()
    local next_line = text:gmatch("[^\r\n]+")
    local server = next_line()
    if not server then
        return nil, path .. ": it holds no password"
    end
    return { server = server, session = next_line() }
end

return passwords
