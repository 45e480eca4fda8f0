#include "persistence/bugfables/parse.h"

#include <string.h>

#include "base/memory.h"
#include "persistence/bugfables/fields.h"

enum {
    OLDER_FLAGS = 700,
    OLDER_FLAGVARS = 65,
    POSITION_FIELDS = 3,
    FILE_NAME_FIELD = 9, /* after the position and six copies of flags */
    MEMBER_FIELDS = 8,
    STATUS_FIELDS = 16,
    MONEY_FIELD = 5,
    AREA_FIELD = 7,
    UNEQUIPPED = -2,
    ENEMY_KINDS = 256,
    MAX_TEXT_BYTES = 1 << 20,
};

/* The copies of flags are only checked: where they disagree, the line of flags is right. */
static bool read_header(Line *line, BugFablesSave *save)
{
    Fields fields;
    if (!line_split(line, line->text, ",", &fields))
        return false;
    if (fields.count != POSITION_FIELDS && fields.count <= FILE_NAME_FIELD)
        return line_fail(line, "expected %d or %d fields separated by \",\", found %zu",
                         FILE_NAME_FIELD + 1, POSITION_FIELDS, fields.count);
    const char *rest = line->text; /* the name may hold commas */
    for (size_t i = 0; i < fields.count && i < FILE_NAME_FIELD; i++) {
        bool copy = false;
        if (i < POSITION_FIELDS ? !field_real(line, fields.items[i], &save->position[i])
                                : !field_boolean(line, fields.items[i], &copy))
            return false;
        rest += strlen(fields.items[i]) + 1;
    }
    return field_text(line, fields.count == POSITION_FIELDS ? "" : rest, &save->file_name);
}

static bool check_integers(Line *line, Fields fields)
{
    int32_t value = 0;
    for (size_t i = 0; i < fields.count; i++)
        if (!field_integer(line, fields.items[i], INT32_MIN, &value))
            return false;
    return true;
}

static bool check_booleans(Line *line, Fields fields)
{
    bool value = false;
    for (size_t i = 0; i < fields.count; i++)
        if (!field_boolean(line, fields.items[i], &value))
            return false;
    return true;
}

/* Lists joined by "@", of any length. */
static bool check_lists(Line *line, bool (*check)(Line *line, Fields fields))
{
    Fields lists;
    Fields fields;
    bool ok = line_split(line, line->text, "@", &lists);
    for (size_t i = 0; ok && i < lists.count; i++)
        ok = line_split(line, lists.items[i], ",", &fields) && check(line, fields);
    return ok;
}

static bool check_rows(Line *line, Fields rows, size_t width)
{
    Fields fields;
    for (size_t i = 0; i < rows.count; i++)
        if (!line_split_exactly(line, rows.items[i], ",", width, width, &fields) ||
            !check_integers(line, fields))
            return false;
    return true;
}

static bool check_numbers(Line *line, BugFablesSave *save)
{
    (void)save;
    return check_lists(line, check_integers);
}

static bool check_library(Line *line, BugFablesSave *save)
{
    (void)save;
    return check_lists(line, check_booleans);
}

static bool check_party(Line *line, BugFablesSave *save)
{
    (void)save;
    Fields members;
    return line_split(line, line->text, "@", &members) && check_rows(line, members, MEMBER_FIELDS);
}

/* As the last line, this one shows whether the file was cut short. */
static bool check_enemies(Line *line, BugFablesSave *save)
{
    (void)save;
    Fields enemies;
    return line_split_exactly(line, line->text, "@", ENEMY_KINDS, ENEMY_KINDS, &enemies) &&
           check_rows(line, enemies, 2);
}

static bool read_status(Line *line, BugFablesSave *save)
{
    Fields fields;
    int32_t values[STATUS_FIELDS] = {0};
    bool ok = line_split_exactly(line, line->text, ",", STATUS_FIELDS, STATUS_FIELDS, &fields);
    for (size_t i = 0; ok && i < STATUS_FIELDS; i++)
        ok = field_integer(line, fields.items[i],
                           i == MONEY_FIELD || i == AREA_FIELD ? 0 : INT32_MIN, &values[i]);
    save->money = values[MONEY_FIELD];
    save->area = values[AREA_FIELD];
    return ok;
}

static bool read_ids(Line *line, const char *text, BugFablesIds *ids)
{
    Fields fields;
    bool ok = line_split(line, text, ",", &fields);
    int32_t *values = ARENA_ARRAY(line->arena, int32_t, fields.count);
    for (size_t i = 0; ok && i < fields.count; i++)
        ok = field_integer(line, fields.items[i], 0, &values[i]);
    *ids = (BugFablesIds){values, fields.count};
    return ok;
}

static bool read_items(Line *line, BugFablesSave *save)
{
    Fields lists;
    return line_split_exactly(line, line->text, "@", 3, 3, &lists) &&
           read_ids(line, lists.items[0], &save->bag) &&
           read_ids(line, lists.items[1], &save->key_items) &&
           read_ids(line, lists.items[2], &save->storage);
}

static bool read_medals(Line *line, BugFablesSave *save)
{
    Fields medals;
    bool ok = line_split(line, line->text, "@", &medals);
    int32_t *ids = ARENA_ARRAY(line->arena, int32_t, medals.count);
    for (size_t i = 0; ok && i < medals.count; i++) {
        Fields pair;
        int32_t wearer = 0;
        ok = line_split_exactly(line, medals.items[i], ",", 2, 2, &pair) &&
             field_integer(line, pair.items[0], 0, &ids[i]) &&
             field_integer(line, pair.items[1], UNEQUIPPED, &wearer);
    }
    save->medals = (BugFablesIds){ids, medals.count};
    return ok;
}

static bool read_booleans(Line *line, bool *values, size_t count, size_t older_count)
{
    Fields fields;
    bool ok = line_split_exactly(line, line->text, ",", count, older_count, &fields);
    for (size_t i = 0; ok && i < fields.count; i++)
        ok = field_boolean(line, fields.items[i], &values[i]);
    return ok;
}

static bool read_flags(Line *line, BugFablesSave *save)
{
    return read_booleans(line, save->flags, BUGFABLES_FLAGS, OLDER_FLAGS);
}

static bool read_regional_flags(Line *line, BugFablesSave *save)
{
    return read_booleans(line, save->regional_flags, BUGFABLES_REGIONAL_FLAGS,
                         BUGFABLES_REGIONAL_FLAGS);
}

static bool read_berries(Line *line, BugFablesSave *save)
{
    return read_booleans(line, save->berries, BUGFABLES_BERRIES, BUGFABLES_BERRIES);
}

static bool read_flagstrings(Line *line, BugFablesSave *save)
{
    Fields fields;
    bool ok = line_split_exactly(line, line->text, "|SPLIT|", BUGFABLES_FLAGSTRINGS,
                                 BUGFABLES_FLAGSTRINGS, &fields);
    for (size_t i = 0; ok && i < fields.count; i++)
        ok = field_text(line, fields.items[i], &save->flagstrings[i]);
    return ok;
}

static bool read_flagvars(Line *line, BugFablesSave *save)
{
    Fields fields;
    bool ok =
        line_split_exactly(line, line->text, ",", BUGFABLES_FLAGVARS, OLDER_FLAGVARS, &fields);
    for (size_t i = 0; ok && i < fields.count; i++)
        ok = field_integer(line, fields.items[i], INT32_MIN, &save->flagvars[i]);
    return ok;
}

static const struct {
    const char *subject;
    bool (*read)(Line *line, BugFablesSave *save);
} LINES[] = {
    {"header", read_header},
    {"party", check_party},
    {"status", read_status},
    {"shop displays", check_numbers},
    {"shop pools", check_numbers},
    {"quests", check_numbers},
    {"items", read_items},
    {"medals", read_medals},
    {"songs", check_numbers},
    {"stat bonuses", check_numbers},
    {"library", check_library},
    {"flags", read_flags},
    {"flagstrings", read_flagstrings},
    {"flagvars", read_flagvars},
    {"regionalflags", read_regional_flags},
    {"crystalbfflags", read_berries},
    {"followers", check_numbers},
    {"enemies", check_enemies},
};

typedef struct Cursor {
    const char *at, *end;
    char line_end; /* LF, unless the file has only CRs */
    size_t number; /* of the line at `at` */
    bool padded;   /* whether the line before it ended in blanks */
} Cursor;

static void skip_blank_lines(Cursor *cursor)
{
    for (const char *at = cursor->at; at < cursor->end && *at && strchr(" \t\r\n", *at); at++) {
        cursor->number += *at == cursor->line_end;
        cursor->at = at + 1;
    }
}

/* Blanks that end a line may belong to a flagstring. The game puts none after the line before that
 * one, so if they are there too, an editor added them. */
static size_t drop_padding(Cursor *cursor, const char *text, size_t length)
{
    size_t trimmed = length;
    while (trimmed && (text[trimmed - 1] == ' ' || text[trimmed - 1] == '\t'))
        trimmed--;
    size_t kept = cursor->padded ? trimmed : length;
    cursor->padded = trimmed < length;
    return kept;
}

static bool take_line(Cursor *cursor, Line *line)
{
    size_t left = (size_t)(cursor->end - cursor->at);
    if (!left)
        return line_fail(line, "missing; a save has %zu lines", COUNT_OF(LINES));
    const char *stop = memchr(cursor->at, cursor->line_end, left);
    size_t length = stop ? (size_t)(stop - cursor->at) : left;
    const char *start = cursor->at;
    cursor->at = stop ? stop + 1 : cursor->end;
    cursor->number++;
    while (length && start[length - 1] == '\r')
        length--;
    length = drop_padding(cursor, start, length);
    line->text = arena_slice(line->arena, start, length);
    size_t readable = strlen(line->text);
    return readable == length ||
           line_fail(line, "byte %zu is zero: damaged, or not a Bug Fables save", readable + 1);
}

bool bugfables_parse(FileBytes text, Arena *arena, BugFablesSave *save, Error *error)
{
    *save = (BugFablesSave){0};
    if (text.size > MAX_TEXT_BYTES)
        return error_set(error, "more than %d bytes of text: not a Bug Fables save",
                         MAX_TEXT_BYTES);
    Cursor cursor = {text.bytes, text.bytes + text.size,
                     memchr(text.bytes, '\n', text.size) ? '\n' : '\r', 1, false};
    skip_blank_lines(&cursor);
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        Line line = {
            .number = cursor.number, .subject = LINES[i].subject, .arena = arena, .error = error};
        if (!take_line(&cursor, &line) || !LINES[i].read(&line, save))
            return false;
    }
    skip_blank_lines(&cursor);
    return cursor.at == cursor.end ||
           error_set(error, "line %zu: text after the end; a save has %zu lines", cursor.number,
                     COUNT_OF(LINES));
}
