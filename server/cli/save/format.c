#include "server/cli/save/format.h"

#include <inttypes.h>

static double units(int32_t length)
{
    return (double)length / UNIT;
}

static void append_money(TextBuffer *out, const SaveRecord *record)
{
    text_append_format(out, "%d", record->money);
}

static void append_blackout(TextBuffer *out, const SaveRecord *record)
{
    text_append_format(out, "%d", record->blackout);
}

static void append_slot(TextBuffer *out, const SaveRecord *record)
{
    text_append_format(out, "%d", record->flag.slot);
}

static void regional_text(TextBuffer *out, const SaveRecord *record)
{
    text_append_format(out, "%d in area %d", record->flag.slot, record->flag.area);
}

static void flagvar_text(TextBuffer *out, const SaveRecord *record)
{
    text_append_format(out, "%d = %d", record->flagvar.slot, record->flagvar.value);
}

static void flagstring_text(TextBuffer *out, const SaveRecord *record)
{
    text_append_format(out, "%d = ", record->flagstring.slot);
    text_append_printable(out, record->flagstring.text);
}

static void named_text(TextBuffer *out, const SaveRecord *record)
{
    text_append_format(out, "%s ", SLOT_KIND_NAMES[record->named.kind]);
    text_append_printable(out, record->named.name);
    if (record->named.kind == SLOT_REGIONAL_FLAG)
        text_append_format(out, " in area %d", record->named.area);
    if (record->named.kind == SLOT_VARIABLE)
        text_append_format(out, " = %d", record->named.value);
}

static void append_detail(TextBuffer *out, const char *lead, const char *text)
{
    if (!text)
        return;
    text_append(out, lead);
    text_append_printable(out, text);
}

static void player_text(TextBuffer *out, const SaveRecord *record)
{
    const PlayerRecord *player = &record->player;
    text_append_printable(out, player->name);
    text_append(out, " on ");
    text_append_printable(out, player->map ? player->map : "no map");
    text_append_format(out, " at (%.2f, %.2f, %.2f)", units(player->position.x),
                       units(player->position.y), units(player->position.z));
    append_detail(out, " with ", player->companion);
    if (player->health)
        text_append_format(out, ", health %d of %d", player->health, player->max_health);
    if (player->rested_at)
        text_append_format(out, ", stamina %d from frame %lld", player->max_stamina,
                           (long long)player->rested_at);
    append_detail(out, ", owed event ", player->owed_event);
}

static void stack_text(TextBuffer *out, const ItemStack *stack)
{
    text_append_printable(out, stack->item);
    if (stack->count != 1)
        text_append_format(out, " x%d", stack->count);
    append_detail(out, " of ", stack->material);
    if (stack->durability)
        text_append_format(out, " (durability %d)", stack->durability);
    append_detail(out, " holding ", stack->contents);
}

static void ground_text(TextBuffer *out, const SaveRecord *record)
{
    const GroundRecord *ground = &record->ground;
    stack_text(out, &ground->stack);
    append_detail(out, " on ", ground->map);
    text_append_format(out, " at (%.2f, %.2f, %.2f)", units(ground->position.x),
                       units(ground->position.y), units(ground->position.z));
}

static void container_text(TextBuffer *out, const SaveRecord *record)
{
    const ContainerRecord *container = &record->container;
    text_append_printable(out, container->name);
    append_detail(out, " of ", container->player);
    ARRAY_EACH (const ItemStack, stack, container->stacks) {
        text_append(out, stack == container->stacks.items ? ": " : ", ");
        stack_text(out, stack);
    }
}

static void object_text(TextBuffer *out, const SaveRecord *record)
{
    const ObjectRecord *object = &record->object;
    text_append_printable(out, object->map);
    append_detail(out, "/", object->id);
    append_detail(out, ": ", object->item);
    if (object->locked)
        text_append(out, ", locked");
    if (object->remaining)
        text_append_format(out, ", %d remaining", object->remaining);
    if (object->until)
        text_append_format(out, ", until frame %" PRId64, object->until);
}

static void latch_text(TextBuffer *out, const SaveRecord *record)
{
    text_append_printable(out, record->latch.kind);
    append_detail(out, " ", record->latch.name);
    append_detail(out, " on ", record->latch.map);
}

static void timer_text(TextBuffer *out, const SaveRecord *record)
{
    text_append_printable(out, record->timer.name);
    text_append_format(out, ", until frame %" PRId64, record->timer.until);
}

static void record_json(TextBuffer *out, const SaveRecord *record)
{
    shape_append_json(out, &SAVE_RECORD_SHAPE, record);
}

/* How the records of one type are shown. */
typedef struct Section {
    const char *name;
    void (*text)(TextBuffer *out, const SaveRecord *record);
    void (*json)(TextBuffer *out, const SaveRecord *record);
    RecordType type;
    bool line_each;
    bool single; /* one number, 0 without a record, rather than a list */
} Section;

static const Section SECTIONS[] = {
    {"money", append_money, append_money, RECORD_MONEY, .single = true},
    {"blackout", append_blackout, append_blackout, RECORD_BLACKOUT, .single = true},
    {"players", player_text, record_json, RECORD_PLAYER, .line_each = true},
    {"inventory", container_text, record_json, RECORD_CONTAINER, .line_each = true},
    {"objects", object_text, record_json, RECORD_OBJECT, .line_each = true},
    {"ground", ground_text, record_json, RECORD_GROUND, .line_each = true},
    {"latches", latch_text, record_json, RECORD_LATCH, .line_each = true},
    {"timers", timer_text, record_json, RECORD_TIMER, .line_each = true},
    {"flags", append_slot, append_slot, RECORD_FLAG, .line_each = false},
    {"regionalflags", regional_text, record_json, RECORD_REGIONAL_FLAG, .line_each = false},
    {"crystalbfflags", append_slot, append_slot, RECORD_BERRY_FLAG, .line_each = false},
    {"flagvars", flagvar_text, record_json, RECORD_FLAGVAR, .line_each = false},
    {"flagstrings", flagstring_text, record_json, RECORD_FLAGSTRING, .line_each = true},
    {"named", named_text, record_json, RECORD_NAMED, .line_each = true},
};

static void append_section(TextBuffer *out, const Section *section, SaveRecords records, bool json)
{
    const char *separator = section->line_each && !json ? "\n                  " : ", ";
    size_t count = 0;
    ARRAY_EACH (const SaveRecord, record, records) {
        if (record->type != section->type)
            continue;
        text_append(out, count++ ? separator : "");
        (json ? section->json : section->text)(out, record);
    }
    if (count == 0)
        text_append(out, section->single ? "0" : json ? "" : "none");
}

void save_format_session_text(TextBuffer *out, const char *name, const SavedSession *session)
{
    text_append(out, "session ");
    text_append_printable(out, name);
    text_append_format(out, "\n  %-16s%" PRId64 "\n", "frame", session->frame);
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++) {
        text_append_format(out, "  %-16s", SECTIONS[i].name);
        append_section(out, &SECTIONS[i], session->records, false);
        text_append(out, "\n");
    }
}

void save_format_session_json(TextBuffer *out, const char *name, const SavedSession *session)
{
    text_append(out, "{\"session\": ");
    text_append_json(out, name);
    text_append_format(out, ", \"frame\": %" PRId64, session->frame);
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++) {
        text_append_format(out, ", \"%s\": %s", SECTIONS[i].name, SECTIONS[i].single ? "" : "[");
        append_section(out, &SECTIONS[i], session->records, true);
        text_append(out, SECTIONS[i].single ? "" : "]");
    }
    text_append(out, "}");
}

/* Names come last, where their width on a terminal cannot upset the columns. */
void save_format_list_text(TextBuffer *out, SessionSummaries sessions)
{
    text_append(out, "SAVED (UTC)          PLAYERS  MONEY  FLAGS  BERRIES  SESSION\n");
    ARRAY_EACH (const SessionSummary, session, sessions) {
        text_append_format(out, "%-19s  %7d  %5d  %5d  %7d  ", session->saved ? session->saved : "",
                           session->players, session->money, session->flags, session->berries);
        text_append_printable(out, session->name);
        text_append(out, "\n");
    }
}

void save_format_list_json(TextBuffer *out, SessionSummaries sessions)
{
    text_append(out, "{\"sessions\": [");
    ARRAY_EACH (const SessionSummary, session, sessions) {
        text_append(out, session == sessions.items ? "\n  " : ",\n  ");
        shape_append_json(out, &SESSION_SUMMARY_SHAPE, session);
    }
    text_append(out, "\n]}\n");
}
