/* A world's translations/ folder, laid over the translations that are compiled in. */
#include <ctype.h>
#include <string.h>

#include "base/embedded.h"
#include "server/content/texts/marks.h"
#include "server/content/texts/po.h"
#include "server/content/texts/reading.h"

/* A translation's bytes, at most: this many times its source's, and some to spare. */
enum { MAX_GROWTH = 8, SPARE_BYTES = 256, MAX_CODE_BYTES = 35 };

extern const EmbeddedFile BUILT_IN_TEXTS[];

static PoFile parse_built_in(const char *name, Arena *arena)
{
    Diagnostics unheard = {0};
    PoFile read = {0};
    for (const EmbeddedFile *file = BUILT_IN_TEXTS; file->path; file++)
        if (text_equal_loosely(file->path, name))
            read = po_parse(
                &(Source){{&unheard, name, ""}, file->start, (size_t)(file->end - file->start)},
                arena);
    diagnostics_free(&unheard);
    return read;
}

void texts_add_built_in(Texts *texts)
{
    if (texts->has_built_in)
        return;
    texts->has_built_in = true;
    Arena arena = {0};
    PoFile template = parse_built_in("built-in.pot", &arena);
    ARRAY_EACH (const PoEntry, entry, template.entries)
        texts_add(texts, (Text){entry->source,
                                .note = entry->context ? "Built in: the page" : "Built in: a line",
                                .uses = entry->context ? USE_PAGE : USE_BUILT_IN});
    arena_free(&arena);
}

static void prepare_texts(Texts *texts)
{
    texts_add_built_in(texts);
    ARRAY_EACH (Text *, each, texts->all) {
        Text *text = *each;
        text->pieces = marks_cut(text, text->source, &texts->arena);
        if (((text->uses & USE_LABEL) && strchr(text->source, '|')) ||
            ((text->uses & USE_BUILT_IN) && strchr(text->source, '{')))
            ARRAY_PUSH(texts->patterns, text);
    }
}

static void take_entry(Texts *texts, Language *language, const PoEntry *entry, Origin origin)
{
    bool of_page = text_equal(entry->context, PAGE_CONTEXT);
    const Text *text =
        of_page || !entry->context ? texts_find(texts, entry->source, of_page) : NULL;
    size_t size = strlen(entry->translation);
    size_t most = MAX_GROWTH * strlen(entry->source) + SPARE_BYTES;
    Error error;
    if (!text)
        report_warning(origin, "the world does not say this; run `springberry texts`, and update "
                               "this file from the template");
    else if (!text_is_utf8(entry->translation, size))
        report_error(origin, "the translation is not UTF-8");
    else if (size > most)
        report_error(origin, "the translation has %zu bytes, and may have %zu", size, most);
    else if (!marks_translate(text, entry->translation, &texts->arena,
                              &language->translations[text->index], &error))
        report_error(origin, "%s; it must have the same commands and values as its source",
                     error.message);
}

static void take_file(Loader *loader, Language *language, PoFile file, const char *path)
{
    Texts *texts = &loader->world->texts;
    language->machine_made = file.machine_made;
    language->translations = ARENA_ARRAY(&texts->arena, Translation, texts->all.count);
    ARRAY_EACH (const PoEntry, entry, file.entries) {
        if (!*entry->translation)
            continue;
        const char *place =
            arena_format(&loader->scratch, "msgid %s", text_quote(entry->source).text);
        take_entry(texts, language, entry, (Origin){loader->diagnostics, path, place});
    }
}

/* The code as browsers write it, such as pt-BR for pt_BR. NULL after an error. */
static const char *read_code(Loader *loader, const char *written, Origin origin)
{
    char *code = arena_text(&loader->world->texts.arena, written);
    size_t first = strcspn(code, "-_@");
    bool valid = (first == 2 || first == 3) && strlen(code) <= MAX_CODE_BYTES;
    for (size_t i = 0; code[i]; i++) {
        if (i < first)
            code[i] = (char)tolower((unsigned char)code[i]);
        else if (strchr("_@", code[i]))
            code[i] = '-';
        valid &= isalnum((unsigned char)code[i]) || (code[i] == '-' && code[i + 1]);
    }
    if (!valid)
        report_error(origin, "%s is not a language's code, such as es or pt_BR",
                     text_quote(written).text);
    return valid ? code : NULL;
}

static Language *language_coded(Language *languages, size_t count, const char *code)
{
    for (size_t i = 0; i < count; i++)
        if (text_equal_loosely(languages[i].code, code))
            return &languages[i];
    return NULL;
}

static void read_file(Loader *loader, const char *path, Language *languages, size_t *count)
{
    Origin origin = {loader->diagnostics, path, ""};
    const char *code = read_code(loader, path_stem(path, &loader->scratch), origin);
    if (!code)
        return;
    Language *language = language_coded(languages, *count, code);
    if (language && language->translations) {
        report_error(origin, "another file is also for the language %s", code);
        return;
    }
    language = language ? language : &languages[(*count)++];
    language->code = code;
    Arena arena = {0};
    Source source;
    if (source_read(&source, origin, &arena))
        take_file(loader, language, po_parse(&source, &arena), path);
    arena_free(&arena);
}

/* A region's language falls back on the plain one, and that on what is built in. */
static void link_fallback(Loader *loader, Language *language, Language *languages, size_t count)
{
    const char *plain = arena_slice(&loader->scratch, language->code, strcspn(language->code, "-"));
    const Language *parent = language_coded(languages, count, plain);
    if (parent && parent != language) {
        language->fallback = parent;
        return;
    }
    const char *name = arena_format(&loader->scratch, "%s.po", plain);
    PoFile file = parse_built_in(name, &loader->scratch);
    if (!file.entries.count)
        return;
    Language *built_in = ARENA_NEW(&loader->world->texts.arena, Language);
    take_file(loader, built_in, file, name);
    language->fallback = built_in;
}

static const char *page_json(Texts *texts, const Language *language)
{
    TextBuffer json = {0};
    text_append_format(&json, "{\"language\":\"%s\",\"languages\":[", language->code);
    ARRAY_EACH (const Language, each, texts->languages)
        text_append_format(&json, "%s{\"code\":\"%s\",\"machine\":%s}",
                           each == texts->languages.items ? "" : ",", each->code,
                           each->machine_made ? "true" : "false");
    text_append(&json, "],\"texts\":{");
    const char *comma = "";
    ARRAY_EACH (Text *const, text, texts->all) {
        const Translation *translation = language_find(language, *text);
        if (!translation || !((*text)->uses & USE_PAGE))
            continue;
        text_append(&json, comma);
        text_append_json(&json, (*text)->source);
        text_append(&json, ":");
        text_append_json(&json, translation->text);
        comma = ",";
    }
    text_append(&json, "}}");
    const char *kept = arena_text(&texts->arena, text_of(&json));
    ARRAY_FREE(json);
    return kept;
}

static void find_files(Loader *loader, FileSearch *search)
{
    if (!folder_has(&loader->listings, loader->folder, TRANSLATIONS_FOLDER))
        return;
    const char *folder = folder_path(&loader->listings, loader->folder, TRANSLATIONS_FOLDER);
    file_search_add(search, folder);
    if (search->paths.count > MAX_LANGUAGES) {
        report_error((Origin){loader->diagnostics, folder, ""},
                     "a world can have at most %d translations", MAX_LANGUAGES);
        search->paths.count = 0;
    }
}

void translations_read(Loader *loader, Node own)
{
    static const char *const ENDINGS[] = {".po", NULL};
    Texts *texts = &loader->world->texts;
    FileSearch search = {ENDINGS, true, loader->diagnostics, .arena = &loader->scratch};
    const char *code = read_code(loader, node_name(own, "en"), node_origin(own));
    /* In a world with faults, texts are missing that its translations would seem to be stale for.
     */
    if (loader_errors(loader) == 0)
        find_files(loader, &search);
    Language *languages = ARENA_ARRAY(&texts->arena, Language, search.paths.count + 1);
    languages[0].code = code ? code : "en";
    size_t count = 1;
    bool translated = search.paths.count > 0 || !text_equal(languages[0].code, "en");
    if (translated)
        prepare_texts(texts);
    ARRAY_EACH (const char *, path, search.paths)
        read_file(loader, *path, languages, &count);
    file_search_free(&search);
    LIST_SET(texts->languages, languages, count);
    for (size_t i = 0; i < count; i++)
        link_fallback(loader, &languages[i], languages, count);
    for (size_t i = 0; i < count; i++)
        languages[i].page_json = page_json(texts, &languages[i]);
}
