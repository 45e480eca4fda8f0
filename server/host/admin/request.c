#include "server/host/admin/request.h"

#include <math.h>
#include <string.h>

#include "base/vec.h"
#include "persistence/access.h"
#include "protocol/model/limits.h"
#include "server/host/admin/duration.h"

enum { MAX_GIFT = 1000000 };

typedef enum Flag {
    FLAG_SESSION,
    FLAG_ADDRESS,
    FLAG_MONEY,
    FLAG_TIMEOUT,
    FLAG_FOR,
    FLAG_COUNT
} Flag;
static const char *const FLAG_NAMES[] = {"session", "address", "money", "timeout", "for", NULL};

/* The words that are left to read. */
typedef struct Reader {
    const char **words;
    size_t count;
    const char *flags[FLAG_COUNT]; /* each is NULL again once it has been taken */
    Arena *arena;
    Error *error;
} Reader;

static const char *take_optional(Reader *reader)
{
    if (reader->count == 0)
        return NULL;
    reader->count--;
    return *reader->words++;
}

static const char *take_flag(Reader *reader, Flag flag)
{
    const char *value = reader->flags[flag];
    reader->flags[flag] = NULL;
    return value;
}

static bool take(Reader *reader, const char *label, const char **word)
{
    *word = take_optional(reader);
    return *word || error_set(reader->error, "missing %s", label);
}

static bool take_name(Reader *reader, const char *label, const char **name)
{
    if (!*name && !take(reader, label, name))
        return false;
    return name_is_valid(*name) ||
           error_set(reader->error, "%s must be 1 to %d bytes of printable text, not '%s'", label,
                     MAX_NAME_BYTES, *name);
}

static bool to_number(Reader *reader, const char *label, const char *word, int32_t min, int32_t max,
                      int32_t *number)
{
    int64_t value;
    if (!text_to_integer(word, min, max, &value))
        return error_set(reader->error, "%s must be a whole number from %d to %d, not '%s'", label,
                         min, max, word);
    *number = (int32_t)value;
    return true;
}

/* Joins all the words that are left, so that a sentence needs no quotes. */
static bool take_text(Reader *reader, const char *label, size_t limit, AdminRequest *request)
{
    TextBuffer joined = {0};
    for (const char *word; (word = take_optional(reader));)
        text_append_format(&joined, "%s%s", joined.count ? " " : "", word);
    request->text = joined.count ? arena_text(reader->arena, text_of(&joined)) : NULL;
    ARRAY_FREE(joined);
    if (request->text && (strlen(request->text) > limit || !text_is_printable(request->text)))
        return error_set(reader->error, "%s must be at most %zu bytes of printable text", label,
                         limit);
    return true;
}

static bool read_session(Reader *reader, AdminRequest *request)
{
    request->session = take_flag(reader, FLAG_SESSION);
    return take_name(reader, "SESSION", &request->session);
}

static bool read_any_session(Reader *reader, AdminRequest *request)
{
    return (!reader->flags[FLAG_SESSION] && reader->count == 0) || read_session(reader, request);
}

static bool read_player(Reader *reader, AdminRequest *request)
{
    return read_session(reader, request) && take_name(reader, "PLAYER", &request->player);
}

static bool read_say(Reader *reader, AdminRequest *request)
{
    return (!reader->flags[FLAG_SESSION] || read_session(reader, request)) &&
           take_text(reader, "TEXT", MAX_CHAT_BYTES, request) &&
           (request->text || error_set(reader->error, "missing TEXT"));
}

static bool read_kick(Reader *reader, AdminRequest *request)
{
    return read_player(reader, request) &&
           take_text(reader, "REASON", MAX_BAN_REASON_BYTES, request);
}

static bool read_unban(Reader *reader, AdminRequest *request)
{
    request->address = take_flag(reader, FLAG_ADDRESS);
    return request->address || read_player(reader, request);
}

static bool read_ban(Reader *reader, AdminRequest *request)
{
    const char *duration = take_flag(reader, FLAG_FOR);
    return read_unban(reader, request) &&
           (!duration || duration_parse(duration, &request->duration, reader->error)) &&
           take_text(reader, "REASON", MAX_BAN_REASON_BYTES, request);
}

static bool read_password(Reader *reader, AdminRequest *request)
{
    return read_session(reader, request) && take(reader, "PASSWORD", &request->password);
}

static bool read_create(Reader *reader, AdminRequest *request)
{
    return read_session(reader, request) &&
           (reader->count == 0 || take(reader, "PASSWORD", &request->password));
}

/* What does not read as a number is a name, which only the world can check. */
static bool read_slot_or_name(Reader *reader, Order *order)
{
    const char *word;
    double number = 0;
    if (!take(reader, "SLOT", &word))
        return false;
    if (text_to_real(word, &number) || !*word)
        return to_number(reader, "SLOT", word, 0, INT32_MAX, &order->flag.slot);
    order->flag.name = word;
    return true;
}

static bool read_set_variable(Reader *reader, AdminRequest *request)
{
    Order *order = &request->order;
    const char *value;
    order->type = ORDER_SET_VARIABLE;
    return read_session(reader, request) && read_slot_or_name(reader, order) &&
           take(reader, "VALUE", &value) &&
           to_number(reader, "VALUE", value, INT32_MIN, INT32_MAX, &order->flag.value);
}

static bool read_set_flag(Reader *reader, AdminRequest *request)
{
    static const char *const OFF_THEN_ON[] = {"off", "on", "false", "true", "0", "1", NULL};
    Order *order = &request->order;
    if (!read_session(reader, request) || !read_slot_or_name(reader, order))
        return false;
    const char *state = take_optional(reader);
    int index = state ? text_find_loosely(OFF_THEN_ON, state) : 1;
    order->type = ORDER_SET_FLAG;
    order->flag.on = index % 2 == 1;
    return index >= 0 || error_set(reader->error, "a flag is on or off, not '%s'", state);
}

static bool read_give(Reader *reader, AdminRequest *request)
{
    Order *order = &request->order;
    const char *money = take_flag(reader, FLAG_MONEY);
    if (money) {
        order->type = ORDER_GIVE_MONEY;
        return read_session(reader, request) &&
               to_number(reader, "--money", money, -INT32_MAX, INT32_MAX, &order->money);
    }
    if (!read_player(reader, request) || !take(reader, "ITEM", &order->item.id))
        return false;
    order->type = ORDER_GIVE_ITEM;
    order->player = request->player;
    const char *count = take_optional(reader);
    return to_number(reader, "COUNT", count ? count : "1", 1, MAX_GIFT, &order->item.count);
}

static bool take_coordinate(Reader *reader, const char *label, int32_t *coordinate)
{
    const int most = MAX_COORDINATE / UNIT;
    const char *word;
    double units;
    if (!take(reader, label, &word))
        return false;
    if (!text_to_real(word, &units) || fabs(units) > most)
        return error_set(reader->error, "%s must be a number from %d to %d, not '%s'", label, -most,
                         most, word);
    *coordinate = (int32_t)lround(units * UNIT);
    return true;
}

static bool read_teleport(Reader *reader, AdminRequest *request)
{
    Order *order = &request->order;
    if (!read_player(reader, request) || !take(reader, "MAP", &order->teleport.map))
        return false;
    order->type = ORDER_TELEPORT;
    order->player = request->player;
    order->teleport.has_position = reader->count > 0;
    Vec3 *to = &order->teleport.position;
    return reader->count == 0 ||
           (take_coordinate(reader, "X", &to->x) && take_coordinate(reader, "Y", &to->y) &&
            take_coordinate(reader, "Z", &to->z));
}

static bool read_delete(Reader *reader, AdminRequest *request)
{
    return read_session(reader, request) &&
           (reader->count == 0 || take_name(reader, "PLAYER", &request->player));
}

static bool read_rename(Reader *reader, AdminRequest *request)
{
    return read_session(reader, request) &&
           (reader->count < 2 || take_name(reader, "PLAYER", &request->player)) &&
           take_name(reader, "NEW", &request->new_name);
}

static bool read_rollback(Reader *reader, AdminRequest *request)
{
    return read_session(reader, request) && take(reader, "BACKUP", &request->backup);
}

static bool read_drain(Reader *reader, AdminRequest *request)
{
    const char *seconds = take_flag(reader, FLAG_TIMEOUT);
    seconds = seconds ? seconds : take_optional(reader);
    request->timeout = -1;
    return !seconds ||
           to_number(reader, "SECONDS", seconds, 0, MAX_DRAIN_SECONDS, &request->timeout);
}

typedef struct Syntax {
    const char *name;
    const char *arguments;
    const char *summary;
    bool (*read)(Reader *reader, AdminRequest *request); /* NULL if it takes nothing */
} Syntax;

static const Syntax SYNTAX[ADMIN_VERB_COUNT] = {
    [ADMIN_STATUS] = {"status", "", "Show how the server is doing", NULL},
    [ADMIN_SESSIONS] = {"sessions", "", "List the sessions that are being played", NULL},
    [ADMIN_PLAYERS] = {"players", " [SESSION]", "List who is playing, and where", read_any_session},
    [ADMIN_SAY] = {"say", " [--session SESSION] TEXT", "Show players a notice", read_say},
    [ADMIN_KICK] = {"kick", " SESSION PLAYER [REASON]", "Send a player away", read_kick},
    [ADMIN_BAN] = {"ban", " {SESSION PLAYER | --address IP} [--for TIME] [REASON]",
                   "Keep out a player, address or range, for good or for 30m, 12h or 7d", read_ban},
    [ADMIN_UNBAN] = {"unban", " {SESSION PLAYER | --address IP}", "Lift a ban", read_unban},
    [ADMIN_BANS] = {"bans", "", "List the bans", NULL},
    [ADMIN_MUTE] = {"mute", " {SESSION PLAYER | --address IP} [--for TIME] [REASON]",
                    "Keep a player, address or range from chatting", read_ban},
    [ADMIN_UNMUTE] = {"unmute", " {SESSION PLAYER | --address IP}", "Lift a mute", read_unban},
    [ADMIN_MUTES] = {"mutes", "", "List the mutes", NULL},
    [ADMIN_RESET] = {"reset", " SESSION PLAYER",
                     "Give a name, with its progress, to whoever joins with it next", read_player},
    [ADMIN_PASSWORD] = {"password", " SESSION PASSWORD",
                        "Set a session's password; - reads it from stdin, and '' removes it",
                        read_password},
    [ADMIN_CREATE] = {"create", " SESSION [PASSWORD]", "Make an empty session", read_create},
    [ADMIN_SET_FLAG] = {"set-flag", " SESSION SLOT [on|off]",
                        "Set or clear a flag, by number or name", read_set_flag},
    [ADMIN_SET_VARIABLE] = {"set-variable", " SESSION SLOT VALUE",
                            "Set a variable, by number or name", read_set_variable},
    [ADMIN_GIVE] = {"give", " SESSION {PLAYER ITEM [COUNT] | --money AMOUNT}",
                    "Give a player an item, or the party money", read_give},
    [ADMIN_TELEPORT] = {"teleport", " SESSION PLAYER MAP [X Y Z]", "Move a player", read_teleport},
    [ADMIN_CLOSE] = {"close", " SESSION", "Save a session and send its players away", read_session},
    [ADMIN_DELETE] = {"delete", " SESSION [PLAYER]",
                      "Delete a session or a player, leaving an export in DB.exports", read_delete},
    [ADMIN_RENAME] = {"rename", " SESSION [PLAYER] NEW",
                      "Rename a session or a player; logins keep working", read_rename},
    [ADMIN_ROLLBACK] = {"rollback", " SESSION BACKUP",
                        "Put one session's progress back as a backup has it", read_rollback},
    [ADMIN_RELOAD] = {"reload", "", "Read the world again, keeping everyone connected", NULL},
    [ADMIN_DRAIN] = {"drain", " [--timeout SECONDS]",
                     "Refuse new players, and stop once the last has left", read_drain},
};

/* Takes the flag that `word` names, with its value from there or from `next`. */
static bool read_flag(Reader *reader, const char *word, const char **next, const char *end)
{
    size_t length = strcspn(word, "=");
    const char *name = arena_slice(reader->arena, word + 2, length - 2);
    int flag = text_find_loosely(FLAG_NAMES, name);
    if (flag < 0)
        return error_set(reader->error, "unknown option '--%s'", name);
    if (word[length]) {
        reader->flags[flag] = word + length + 1;
    } else if (*next < end) {
        reader->flags[flag] = *next;
        *next += strlen(*next) + 1;
    } else {
        return error_set(reader->error, "--%s needs a value", name);
    }
    return true;
}

static bool split(Reader *reader, const char *bytes, size_t size, AdminRequest *request)
{
    reader->words = ARENA_ARRAY(reader->arena, const char *, size + 1);
    bool flags_ended = false;
    bool valid = true;
    for (const char *next = bytes, *end = bytes + size; next < end;) {
        const char *word = next;
        next += strlen(word) + 1;
        if (flags_ended || strncmp(word, "--", 2) != 0)
            reader->words[reader->count++] = word;
        else if (text_equal(word, "--"))
            flags_ended = true;
        else if (text_equal(word, "--json"))
            request->json = true;
        else
            valid = valid && read_flag(reader, word, &next, end);
    }
    return valid;
}

static bool read_verb(Reader *reader, AdminVerb *verb)
{
    const char *name;
    if (!take(reader, "COMMAND", &name))
        return false;
    if (text_equal(name, "set") && text_equal(reader->words[0], "flag")) {
        take_optional(reader);
        name = "set-flag";
    }
    /* `close session` alone closes the session of that name. */
    if (text_equal(name, "close") && text_equal(reader->words[0], "session") &&
        (reader->count > 1 || reader->flags[FLAG_SESSION]))
        take_optional(reader);

    const char *names[ADMIN_VERB_COUNT + 1] = {0};
    for (int i = 0; i < ADMIN_VERB_COUNT; i++)
        names[i] = SYNTAX[i].name;
    int found = text_find_loosely(names, name);
    if (found >= 0) {
        *verb = (AdminVerb)found;
        return true;
    }
    const char *nearest = text_nearest(names, name);
    if (nearest)
        return error_set(reader->error, "unknown command '%s'; did you mean '%s'?", name, nearest);
    return error_set(reader->error, "unknown command '%s'", name);
}

static bool is_used_up(const Reader *reader)
{
    for (int flag = 0; flag < FLAG_COUNT; flag++)
        if (reader->flags[flag])
            return error_set(reader->error, "unexpected --%s", FLAG_NAMES[flag]);
    return reader->count == 0 ||
           error_set(reader->error, "unexpected argument '%s'", reader->words[0]);
}

bool admin_parse(const char *bytes, size_t size, Arena *arena, AdminRequest *request, Error *error)
{
    *request = (AdminRequest){0};
    if (size > MAX_ADMIN_REQUEST_BYTES)
        return error_set(error, "a request holds up to %d bytes", MAX_ADMIN_REQUEST_BYTES);
    if (size > 0 && bytes[size - 1] != '\0')
        return error_set(error, "the request is cut short");
    Error cause;
    Reader reader = {.arena = arena, .error = error};
    if (!split(&reader, bytes, size, request) || !read_verb(&reader, &request->verb))
        return false;
    const Syntax *syntax = &SYNTAX[request->verb];
    reader.error = &cause;
    if ((!syntax->read || syntax->read(&reader, request)) && is_used_up(&reader))
        return true;
    return error_set(error, "%s (usage: %s%s)", cause.message, syntax->name, syntax->arguments);
}

const char *admin_verb_name(AdminVerb verb)
{
    return SYNTAX[verb].name;
}

void admin_describe_commands(TextBuffer *out)
{
    for (const Syntax *syntax = SYNTAX; syntax < SYNTAX + ADMIN_VERB_COUNT; syntax++)
        text_append_format(out, "\n  %s%s\n      %s", syntax->name, syntax->arguments,
                           syntax->summary);
}
