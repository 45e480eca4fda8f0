#include "client-sample/play/art/choice.h"

#include <SDL.h>
#include <ctype.h>

enum { PLAYER_LOOKS = 5, MAX_WORDS = 16, WORD_SIZE = 32 };

static const char *const KIND_LOOKS[] = {
    [SB_ENTITY_PLAYER] = "player",       [SB_ENTITY_NPC] = "npc",
    [SB_ENTITY_ACTOR] = "actor",         [SB_ENTITY_COMPANION] = "companion",
    [SB_ENTITY_OBJECT] = "object",       [SB_ENTITY_ARROW] = "arrow",
    [SB_ENTITY_SPRING] = "spring",       [SB_ENTITY_COIL] = "coil",
    [SB_ENTITY_BEEMERANG] = "beemerang", [SB_ENTITY_DOOR] = "door",
    [SB_ENTITY_GATE] = "gate",           [SB_ENTITY_PLATE] = "plate",
    [SB_ENTITY_SWITCH] = "switch",       [SB_ENTITY_CRATE] = "crate",
    [SB_ENTITY_EXIT] = "exit",           [SB_ENTITY_HAZARD] = "hazard",
    [SB_ENTITY_WATER] = "shallows",      [SB_ENTITY_ITEM] = "",
};

typedef struct Words {
    char words[MAX_WORDS][WORD_SIZE];
    size_t count;
} Words;

/* Tries names in turn, and keeps the first that exists. */
typedef struct Search {
    const Shelf *shelf;
    SbArtKind kind;
    const SbArt *found;
} Search;

static void try_name(Search *search, const char *name)
{
    if (!search->found)
        search->found = shelf_find(search->shelf, search->kind, name);
}

static void try_variant(Search *search, const char *name, const char *variant)
{
    if (!search->found)
        search->found = shelf_find_variant(search->shelf, search->kind, name, variant);
}

/* Be it in snake_case or CamelCase. */
static void add_words(Words *words, const char *text)
{
    while (*text && words->count < MAX_WORDS) {
        size_t length = 1;
        while (isalpha((unsigned char)*text) && islower((unsigned char)text[length]))
            length++;
        if (isalpha((unsigned char)*text))
            SDL_strlcpy(words->words[words->count++], text, SDL_min(length + 1, WORD_SIZE));
        text += length;
    }
}

static Words words_of(const SbItem *item)
{
    Words words = {0};
    add_words(&words, item->id);
    add_words(&words, item->name);
    return words;
}

bool choice_is_figure(SbEntityKind kind)
{
    return kind < SDL_arraysize(KIND_LOOKS) && KIND_LOOKS[kind];
}

static void try_object(Search *search, const SbItem *item)
{
    try_name(search, item->id);
    try_name(search, item->item_class);
    Words words = words_of(item);
    for (size_t i = 0; i < words.count; i++)
        try_name(search, words.words[i]);
}

const SbArt *choose_look(const Shelf *shelf, const SbEntity *entity)
{
    if (!choice_is_figure(entity->kind))
        return NULL;
    Search search = {.shelf = shelf, .kind = SB_ART_LOOK};
    try_name(&search, entity->look);
    const SbSprite *sprite = sb_sprite(shelf->client, entity->id);
    const SbItem *item = sb_find_item(shelf->client, entity->item);
    if (entity->kind == SB_ENTITY_PLAYER) {
        char seat[] = {(char)('1' + ((uint32_t)entity->id - 1) % PLAYER_LOOKS), '\0'};
        try_variant(&search, "player", seat);
    } else if (sprite) {
        try_name(&search, sprite->sheet);
        try_name(&search, sprite->companion);
    } else if (entity->kind == SB_ENTITY_OBJECT && item) {
        try_object(&search, item);
    }
    try_name(&search, KIND_LOOKS[entity->kind]);
    return search.found;
}

/* An icon whose sidecar lists one of the words. */
static void try_listed_words(Search *search, const Words *words)
{
    const SbArt *art;
    for (size_t i = 0; !search->found && (art = shelf_at(search->shelf, i)); i++)
        for (size_t listed = 0; art->kind == search->kind && listed < art->word_count; listed++)
            for (size_t word = 0; word < words->count; word++)
                if (SDL_strcasecmp(art->words[listed], words->words[word]) == 0)
                    search->found = art;
}

static void try_item(Search *search, const SbItem *item)
{
    static const char *const TYPES[] = {"", "key", "medal", "berry"};
    try_name(search, item->id);
    if (item->money > 0)
        try_name(search, item->money >= 20 ? "coin.20" : item->money >= 5 ? "coin.5" : "coin");
    if (item->type < SDL_arraysize(TYPES))
        try_name(search, TYPES[item->type]);
    Words words = words_of(item);
    try_listed_words(search, &words);
    for (size_t i = 0; i < words.count; i++)
        try_variant(search, item->item_class, words.words[i]);
    try_name(search, item->item_class);
    for (size_t i = 0; i < words.count; i++)
        try_name(search, words.words[i]);
    try_variant(search, "other", item->item_class);
}

const SbArt *choose_icon(const Shelf *shelf, const SbItem *item)
{
    Search search = {.shelf = shelf, .kind = SB_ART_ICON};
    if (item)
        try_item(&search, item);
    try_name(&search, "item");
    return search.found;
}

const SbArt *choose_sky(const Shelf *shelf)
{
    static const char *const BY_AREA[] = {"day", "night", "haunted", "sunset", "cave"};
    const SbMap *map = sb_map(shelf->client);
    Search search = {.shelf = shelf, .kind = SB_ART_SKY};
    try_name(&search, sb_sky(shelf->client));
    try_name(&search, BY_AREA[map ? (uint32_t)map->area % SDL_arraysize(BY_AREA) : 0]);
    return search.found;
}

static void try_sound(Search *search, const char *code)
{
    char stem[SB_NAME_SIZE];
    SDL_strlcpy(stem, code, sizeof stem);
    for (size_t end = SDL_strlen(stem); end > 0 && isdigit((unsigned char)stem[end - 1]);)
        stem[--end] = '\0';
    try_name(search, code);
    try_name(search, stem);
}

const SbArt *choose_sound(const Shelf *shelf, const char *code, const char *text)
{
    Search search = {.shelf = shelf, .kind = SB_ART_SOUND};
    if (strcmp(code, "sound") == 0)
        try_sound(&search, text);
    try_variant(&search, code, text);
    try_sound(&search, code);
    return search.found;
}
