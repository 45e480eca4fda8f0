#include "client-sample/lib/art/gallery.h"

#include <string.h>
#include <strings.h>

#include "client-sample/lib/convert.h"

_Static_assert((int)SB_ART_FONT == ART_FONT && (int)SB_STANCE_POOL == STANCE_POOL &&
                   (int)SB_FACES_LEFT == FACES_LEFT,
               "the public enums have the protocol's numbers");

/* The hash becomes a file's name. */
bool art_can_be_fetched(const ArtInfo *info)
{
    const char *hash = or_empty(info->hash);
    bool hashed = strspn(hash, "0123456789abcdef") == ART_HASH_SIZE - 1 && !hash[ART_HASH_SIZE - 1];
    return hashed && info->bytes > 0 && info->bytes <= MAX_ART_FILE_BYTES;
}

/* Applications divide by the sizes. */
static bool is_usable(const ArtInfo *info)
{
    bool picture = info->kind != ART_SOUND && info->kind != ART_MUSIC && info->kind != ART_FONT;
    bool framed = info->frame_width > 0 && info->frame_width <= info->width &&
                  info->frame_height > 0 && info->frame_height <= info->height &&
                  info->width <= MAX_PICTURE_PIXELS && info->height <= MAX_PICTURE_PIXELS;
    return info->kind != ART_OTHER && art_can_be_fetched(info) && (!picture || framed);
}

static bool can_play(const ArtInfo *info, const ArtPose *pose)
{
    if (info->frame_width <= 0 || info->frame_height <= 0)
        return false;
    int64_t cells =
        (int64_t)(info->width / info->frame_width) * (info->height / info->frame_height);
    ARRAY_EACH (const int32_t, frame, pose->frames)
        if (*frame < 0 || *frame >= cells)
            return false;
    return pose->frames.count > 0 && pose->ms > 0;
}

static SbArt convert(const ArtInfo *info, Arena *arena)
{
    SbArtPose *poses = ARENA_ARRAY(arena, SbArtPose, info->poses.count);
    const char **words = ARENA_ARRAY(arena, const char *, info->words.count);
    SbArt art = {.kind = (SbArtKind)info->kind,
                 .name = or_empty(info->name),
                 .hash = info->hash,
                 .type = or_empty(info->type),
                 .bytes = (size_t)info->bytes,
                 .width = info->width,
                 .height = info->height,
                 .frame_width = info->frame_width,
                 .frame_height = info->frame_height,
                 .margin_x = info->margin_x,
                 .margin_y = info->margin_y,
                 .spacing = info->spacing,
                 .mirrored = info->mirrored,
                 .size_x = (float)info->size_x / UNIT,
                 .size_y = (float)info->size_y / UNIT,
                 .anchor_x = (float)info->anchor_x / ANCHOR_WHOLE,
                 .anchor_y = (float)info->anchor_y / ANCHOR_WHOLE,
                 .stance = (SbStance)info->stance,
                 .color = or_empty(info->color),
                 .tint = info->tint,
                 .faces = (SbFaces)info->faces,
                 .poses = poses,
                 .words = words};
    ARRAY_EACH (const ArtPose, pose, info->poses)
        if (can_play(info, pose))
            poses[art.pose_count++] =
                (SbArtPose){or_empty(pose->name), pose->frames.items, pose->frames.count, pose->ms};
    ARRAY_EACH (const char *const, word, info->words)
        words[art.word_count++] = or_empty(*word);
    return art;
}

static int by_kind_and_name(const void *first, const void *second)
{
    const SbArt *a = first;
    const SbArt *b = second;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcasecmp(a->name, b->name);
}

void gallery_apply_event(Gallery *gallery, const Event *event)
{
    if (event->type != EVENT_ART)
        return;
    gallery_free(gallery);
    const ArtList *list = &((Event *)shape_copy(&EVENT_SHAPE, event, 1, &gallery->arena))->art;
    SbArt *files = ARENA_ARRAY(&gallery->arena, SbArt, list->files.count);
    ARRAY_EACH (const ArtInfo, info, list->files)
        if (is_usable(info))
            files[gallery->files.count++] = convert(info, &gallery->arena);
    qsort(files, gallery->files.count, sizeof *files, by_kind_and_name);
    gallery->files.items = files;
    gallery->maps.items = list->maps.items;
    gallery->maps.count = list->maps.count;
}

const SbArt *gallery_find(const Gallery *gallery, SbArtKind kind, const char *name)
{
    if (!name || gallery->files.count == 0)
        return NULL;
    return bsearch(&(SbArt){kind, .name = name}, gallery->files.items, gallery->files.count,
                   sizeof(SbArt), by_kind_and_name);
}

MapArt gallery_map(const Gallery *gallery, const char *map)
{
    ARRAY_EACH (const MapArt, art, gallery->maps)
        if (text_equal(art->map, map))
            return *art;
    return (MapArt){0};
}

void gallery_free(Gallery *gallery)
{
    arena_free(&gallery->arena);
    *gallery = (Gallery){0};
}
