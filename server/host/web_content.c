#include "server/host/web_content.h"

#include <stdio.h>
#include <string.h>

static WebFile find_art(void *context, const char *name)
{
    const World *world = *(const World **)context;
    char hash[ART_HASH_SIZE];
    snprintf(hash, sizeof hash, "%s", name);
    const ArtBlob *blob = art_blob(&world->art, hash);
    const char *rest = name + strlen(hash);
    bool found = blob && *rest == '.' && text_equal(rest + 1, blob->type);
    return found ? (WebFile){{blob->bytes, blob->size}, blob->media_type} : (WebFile){0};
}

static WebFile find_texts(void *context, const char *languages)
{
    const World *world = *(const World **)context;
    const char *json = texts_choose(&world->texts, languages)->page_json;
    return (WebFile){{(const uint8_t *)json, strlen(json)}, "application/json"};
}

WebContent web_content_of(const World **world, const PublicKey *key)
{
    return (WebContent){(void *)world, key, find_art, find_texts};
}
