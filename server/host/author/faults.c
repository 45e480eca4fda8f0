#include "server/host/author/faults.h"

#include <string.h>

#include "server/content/folder.h"
#include "server/host/member.h"
#include "server/host/state.h"

enum { MOST_SHOWN = 20, MOST_BYTES = 1000 };

/* The length of `folder` and the slashes after it, if `text` starts with a path in it; or else 0.
 */
static size_t folder_prefix(const char *text, const char *folder)
{
    size_t length = folder ? strlen(folder) : 0;
    while (length > 0 && folder[length - 1] == '/')
        length--;
    if (length == 0 || strncmp(text, folder, length) != 0 || text[length] != '/')
        return 0;
    return length + strspn(text + length, "/");
}

/* A cause can name another file, so the folder is cut from the start of every word. */
static const char *shown_text(const char *text, const char *folder, Arena *arena)
{
    const char *real = path_real(folder, arena);
    TextBuffer relative = {0};
    while (*text) {
        size_t prefix = folder_prefix(text, real);
        text += prefix ? prefix : folder_prefix(text, folder);
        size_t word = strcspn(text, " '\"(");
        word += text[word] != '\0';
        text_append_slice(&relative, text, word);
        text += word;
    }
    TextBuffer printable = {0};
    text_append_printable(&printable, arena_format(arena, "%.*s", MOST_BYTES, text_of(&relative)));
    const char *shown = arena_text(arena, text_of(&printable));
    ARRAY_FREE(printable);
    ARRAY_FREE(relative);
    return shown;
}

static FaultList list_faults(const Diagnostics *found, const char *folder, Arena *arena)
{
    Fault *faults = ARENA_ARRAY(arena, Fault, MOST_SHOWN);
    size_t count = 0;
    Severity worst = found->errors ? SEVERITY_ERROR : SEVERITY_WARNING;
    ARRAY_EACH (const Diagnostic, each, found->list)
        if (each->severity == worst && count < MOST_SHOWN)
            faults[count++] = (Fault){
                text_equal(each->file, folder) ? "" : shown_text(each->file, folder, arena),
                shown_text(each->place, folder, arena), shown_text(each->cause, folder, arena)};
    if (worst == SEVERITY_WARNING)
        return (FaultList){.warnings = {faults, count},
                           .unlisted = (int32_t)(found->warnings - count)};
    return (FaultList){.listed = {faults, count}, .unlisted = (int32_t)(found->errors - count)};
}

void faults_replace(Host *host, const Diagnostics *found, const char *folder)
{
    InstanceServices *services = &host->services;
    if (services->faults.listed.count + services->faults.warnings.count + found->list.count == 0)
        return;
    arena_reset(&host->faults_arena);
    services->faults = list_faults(found, folder, &host->faults_arena);
    for (size_t i = 0; i < host->instances.count; i++) {
        Instance *instance = host->instances.items[i];
        if (services->faults_public && found->errors > 0)
            instance_notify(instance, "not_reloaded",
                            "The latest edit has errors, so the world stays as it was.");
        for (int seat = 0; seat < MAX_SEATS; seat++)
            if (instance_player(instance, seat))
                member_show_faults(instance->seats[seat]);
    }
}
