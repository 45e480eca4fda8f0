#include "server/content/companions/pack.h"

#include <ctype.h>
#include <json.h>
#include <string.h>

enum {
    MAX_TOKENS = 4096,
    MAX_TOKEN_DEPTH = 8,
    MAX_TRANSLATIONS = 100000,
    MAX_EXPANDED_BYTES = 64 << 20,
    BYTES_PER_VALUE = 64, /* what a value counts for beside its text */
};

static const char *trimmed_lower_case(const char *text, size_t length, Arena *arena)
{
    while (length && *text == ' ')
        text++, length--;
    while (length && text[length - 1] == ' ')
        length--;
    char *lower = arena_slice(arena, text, length);
    for (size_t i = 0; i < length; i++)
        lower[i] = (char)tolower((unsigned char)lower[i]);
    return lower;
}

static const char *translation_key(Pack *pack, const char *key, size_t length)
{
    Arena *arena = &pack->assets->arena;
    return arena_format(arena, "%s\n%s", pack->folder, trimmed_lower_case(key, length, arena));
}

static void read_translations(Pack *pack, const char *path)
{
    Arena *arena = &pack->assets->arena;
    JsonFile file;
    if (!assets_open(pack->assets, &file, path))
        return;
    NodeList members = node_members(json_file_root(&file), MAX_TRANSLATIONS);
    ARRAY_EACH (const Node, member, members) {
        const char *key = node_key(*member);
        name_table_put(&pack->assets->translations, translation_key(pack, key, strlen(key)),
                       arena_text(arena, json_scalar(member->value)));
    }
    json_file_close(&file);
}

static void find_translations(Pack *pack)
{
    if (name_table_get(&pack->assets->packs_translated, pack->folder))
        return;
    name_table_put(&pack->assets->packs_translated, pack->folder, pack->assets);
    Arena *arena = &pack->assets->arena;
    FileSearch search = {
        .endings = JSON_ENDINGS, .diagnostics = pack->assets->diagnostics, .arena = arena};
    if (folder_has(&pack->assets->listings, pack->folder, "i18n/default.json"))
        read_translations(pack,
                          folder_path(&pack->assets->listings, pack->folder, "i18n/default.json"));
    else if (folder_has(&pack->assets->listings, pack->folder, "i18n/default"))
        file_search_add(&search,
                        folder_path(&pack->assets->listings, pack->folder, "i18n/default"));
    for (size_t i = 0; i < search.paths.count; i++)
        read_translations(pack, search.paths.items[i]);
    file_search_free(&search);
}

static void add_token(Pack *pack, const char *name, const char *value)
{
    Token *token = ARENA_NEW(&pack->assets->arena, Token);
    token->name = trimmed_lower_case(name, strlen(name), &pack->assets->arena);
    token->hidden = name_table_get(&pack->tokens_by_name, token->name);
    token->value = value;
    name_table_put(&pack->tokens_by_name, token->name, token);
    ARRAY_PUSH(pack->tokens, token);
}

void pack_forget_tokens(Pack *pack, size_t kept)
{
    while (pack->tokens.count > kept) {
        const Token *token = pack->tokens.items[--pack->tokens.count];
        name_table_put(&pack->tokens_by_name, token->name, token->hidden);
    }
}

Pack pack_open(Assets *assets, const char *folder)
{
    Pack pack = {.assets = assets, .folder = folder};
    JsonFile file;
    if (!folder_has(&assets->listings, folder, "manifest.json") ||
        !assets_open(assets, &file, folder_path(&assets->listings, folder, "manifest.json")))
        return pack;
    Node root = json_file_root(&file);
    const char *id = node_object(root) ? node_name(node_require(root, "UniqueID"), NULL) : NULL;
    json_file_close(&file);
    pack.has_manifest = id != NULL;
    add_token(&pack, "ModId", id);
    find_translations(&pack);
    return pack;
}

void pack_close(Pack *pack)
{
    ARRAY_FREE(pack->tokens);
    name_table_free(&pack->tokens_by_name);
}

void pack_define(Pack *pack, Node value, const char *name)
{
    const char *text = json_scalar(value.value);
    pack->unavailable = NULL;
    text = text ? pack_expand_text(pack, text, value) : NULL;
    if (pack->tokens.count < MAX_TOKENS)
        add_token(pack, name, pack->unavailable ? NULL : text);
    else
        report_error(node_origin(value), "a pack has at most %d tokens", MAX_TOKENS);
}

/* Tokens that are made of tokens could otherwise grow without end. */
static bool afford(Pack *pack, size_t bytes, Node place)
{
    size_t *spent = &pack->assets->expanded_bytes;
    if (*spent <= MAX_EXPANDED_BYTES && (*spent += bytes) > MAX_EXPANDED_BYTES)
        report_error(node_origin(place), "the patches come to more than %d MiB",
                     MAX_EXPANDED_BYTES >> 20);
    return *spent <= MAX_EXPANDED_BYTES;
}

/* `key` ends at any arguments. */
static const char *translate(Pack *pack, const char *key)
{
    return name_table_get(&pack->assets->translations,
                          translation_key(pack, key, strcspn(key, "|]")));
}

static const char *token_value(Pack *pack, const char *token)
{
    Arena *arena = &pack->assets->arena;
    size_t length = strcspn(token, ":");
    const char *name = trimmed_lower_case(token, length, arena);
    if (token[length] && text_equal(name, "i18n")) {
        const char *text = translate(pack, token + length + 1);
        return text ? text : arena_format(arena, "{{%s}}", token);
    }
    const Token *known = token[length] ? NULL : name_table_get(&pack->tokens_by_name, name);
    return known ? known->value : NULL;
}

/* Replaces the token that `out` holds from `start` on, which lacks its closing braces. */
static void replace_token(Pack *pack, TextBuffer *out, size_t start, Node place)
{
    const char *token = text_of(out) + start + strlen("{{");
    const char *value = token_value(pack, token);
    if (!value && !pack->unavailable)
        pack->unavailable = arena_text(&pack->assets->arena, token);
    if (value && afford(pack, strlen(value), place)) {
        out->count = start;
        text_append(out, value);
    } else {
        text_append(out, "}}");
    }
}

/* The game's own way to name a translation: [LocalizedText MOD/i18n:KEY]. */
static const char *localized(Pack *pack, const char *text)
{
    static const char OPENING[] = "[LocalizedText ";
    const char *key = strstr(text, "i18n:");
    const char *end = strchr(text, ']');
    if (strncmp(text, OPENING, strlen(OPENING)) != 0 || !key || !end || end[1])
        return text;
    const char *translation = translate(pack, key + strlen("i18n:"));
    return translation ? translation : text;
}

const char *pack_expand_text(Pack *pack, const char *text, Node place)
{
    TextBuffer out = {0};
    size_t starts[MAX_TOKEN_DEPTH];
    size_t depth = 0;
    while (*text) {
        bool doubled = pack->has_manifest && text[0] == text[1];
        if (doubled && *text == '{' && depth < MAX_TOKEN_DEPTH) {
            starts[depth++] = out.count;
            text_append(&out, "{{");
            text += 2;
        } else if (doubled && *text == '}' && depth > 0) {
            replace_token(pack, &out, starts[--depth], place);
            text += 2;
        } else {
            text_append_slice(&out, text++, 1);
        }
    }
    const char *result = localized(pack, text_of(&out));
    result = arena_text(&pack->assets->arena, afford(pack, strlen(result), place) ? result : "");
    ARRAY_FREE(out);
    return result;
}

Json *pack_expand(Pack *pack, Json *value, Node place)
{
    Json *copy = NULL;
    if (!value || !afford(pack, BYTES_PER_VALUE, place))
        return NULL;
    if (json_object_is_type(value, json_type_string))
        return json_object_new_string(pack_expand_text(pack, json_object_get_string(value), place));
    if (json_object_is_type(value, json_type_array)) {
        copy = json_object_new_array();
        for (size_t i = 0; i < json_object_array_length(value); i++)
            json_object_array_add(copy,
                                  pack_expand(pack, json_object_array_get_idx(value, i), place));
    } else if (json_object_is_type(value, json_type_object)) {
        copy = json_object_new_object();
        JSON_EACH (entry, value)
            json_object_object_add(copy, pack_expand_text(pack, lh_entry_k(entry), place),
                                   pack_expand(pack, lh_entry_v(entry), place));
    } else {
        copy = json_object_get(value);
    }
    return copy;
}
