#include "client-sample/lib/world/sprites.h"

#include "client-sample/lib/convert.h"

/* A cell of 16 pixels covers a unit. */
enum { SHEET_SCALE = SB_PIXELS_PER_UNIT / 16 };

void sprites_apply_event(Sprites *sprites, const Event *event)
{
    if (event->type == EVENT_JOINED || event->type == EVENT_CATALOGUE) {
        sprites_free(sprites);
    } else if (event->type == EVENT_CLIPS) {
        const Event *kept = shape_copy(&EVENT_SHAPE, event, 1, &sprites->arena);
        ARRAY_PUSH(sprites->tables, kept->clips);
    }
}

static const ClipTable *find_table(const Sprites *sprites, const char *id)
{
    ARRAY_EACH (const ClipTable, table, sprites->tables)
        if (text_equal(table->id, id))
            return table;
    return NULL;
}

bool sprites_show(const Sprites *sprites, ClipState state, int64_t frame, SbSprite *sprite)
{
    const ClipTable *table = find_table(sprites, sprite->companion);
    if (!table || (size_t)state.index >= table->clips.count)
        return false;
    Sprite shown = clip_sprite(table, state, frame);
    *sprite = (SbSprite){
        .companion = sprite->companion,
        .owner = sprite->owner,
        .clip = or_empty(shown.clip->key),
        .frame = shown.frame,
        .direction = state.direction,
        .hidden = shown.clip->length == 0,
        .flip_x = shown.flip & FLIP_X,
        .flip_y = shown.flip & FLIP_Y,
        .extra = shown.clip->extra,
        .sheet = or_empty(shown.clip->extra ? table->extra_sheet : table->sheet),
        .x = shown.x,
        .y = shown.y,
        .width = shown.width,
        .height = shown.height,
        .origin_x = shown.origin_x,
        .origin_y = shown.origin_y,
        .scale = SHEET_SCALE,
    };
    return true;
}

void sprites_free(Sprites *sprites)
{
    ARRAY_FREE(sprites->tables);
    arena_free(&sprites->arena);
}
