#include "tests/unit/content/draft.h"

#include "server/sim/vocabulary.h"

#include <ftw.h>
#include <string.h>
#include <sys/stat.h>

Draft draft_new(void)
{
    Draft draft = {0};
    const char *temporary = getenv("TMPDIR");
    snprintf(draft.folder, sizeof draft.folder, "%s/world-XXXXXX", temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(draft.folder));
    draft_write(&draft, "world.json", "{" START "}");
    draft_place(&draft, "");
    return draft;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void unload(Draft *draft)
{
    world_free(draft->world);
    diagnostics_free(&draft->diagnostics);
}

void draft_free(Draft *draft)
{
    unload(draft);
    assert_int_equal(nftw(draft->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
}

void draft_write(const Draft *draft, const char *path, const char *text)
{
    Arena arena = {0};
    char *full = arena_format(&arena, "%s/%s", draft->folder, path);
    for (char *slash = full + strlen(draft->folder); (slash = strchr(slash + 1, '/'));)
        mkdir(arena_slice(&arena, full, (size_t)(slash - full)), 0700);
    FILE *file = fopen(full, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
    arena_free(&arena);
}

void draft_remove(const Draft *draft, const char *path)
{
    Arena arena = {0};
    assert_int_equal(remove(arena_format(&arena, "%s/%s", draft->folder, path)), 0);
    arena_free(&arena);
}

void draft_place(const Draft *draft, const char *entities)
{
    Arena arena = {0};
    draft_write(draft, "maps/field.json",
                arena_format(&arena, "{" FLOOR ", 'entities': [%s]}", entities));
    arena_free(&arena);
}

const World *draft_load(Draft *draft)
{
    draft_expect(draft, NULL);
    return draft->world;
}

void draft_expect_list(Draft *draft, const char *const *faults)
{
    unload(draft);
    draft->world = world_load(draft->folder, &draft->diagnostics);
    assert_fault_list(&draft->diagnostics, faults);
    assert_int_equal(draft->world == NULL, draft->diagnostics.errors > 0);
}

void assert_fault_list(const Diagnostics *diagnostics, const char *const *faults)
{
    char *printed = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&printed, &size);
    diagnostics_print(diagnostics, stream);
    fclose(stream);
    const char *line = printed;
    for (; *faults; faults++) {
        size_t length = strcspn(line, "\n");
        if (!memmem(line, length, *faults, strlen(*faults)))
            fail_msg("expected the fault <%s> in:\n%s", *faults, printed);
        line += length + 1;
    }
    assert_string_equal(line, "");
    free(printed);
}

void assert_vec(Vec3 vec, const double units[3])
{
    assert_int_equal(vec.x, round_to_int(units[0] * UNIT));
    assert_int_equal(vec.y, round_to_int(units[1] * UNIT));
    assert_int_equal(vec.z, round_to_int(units[2] * UNIT));
}

static void append_query(TextBuffer *out, Query query)
{
    ARRAY_EACH (const Term, term, query) {
        text_append_format(out, "%s%s%s", term == query.items ? "" : ", ", term->negated ? "!" : "",
                           term->form->name);
        for (size_t i = 0; i < term->argument_count; i++) {
            if (term->arguments[i].type != ARG_QUERY) {
                text_append_format(out, " %d", term->arguments[i].number);
                continue;
            }
            text_append(out, " (");
            append_query(out, *term->arguments[i].query);
            text_append(out, ")");
        }
    }
}

void assert_query(Query query, const char *wanted)
{
    TextBuffer text = {0};
    append_query(&text, query);
    assert_string_equal(text_of(&text), wanted);
    ARRAY_FREE(text);
}
