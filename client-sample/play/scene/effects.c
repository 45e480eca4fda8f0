#include "client-sample/play/scene/effects.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const float BURST_SECONDS = 0.65f, WOBBLE_SECONDS = 10, FLASH_SECONDS = 0.35f;
static const float SWING_REACH = 2.6f;

struct BurstStyle {
    const char *cue, *text; /* a cue matches by its start; a NULL text matches any */
    uint32_t color;
    int count;
    bool starry;
    float height, spread, size;
};

static const BurstStyle BURSTS[] = {
    {"coin", NULL, 0xffe27a, 8, true, 1.2f, 1.3f, 0.26f},
    {"launch", NULL, 0xffffff, 8, false, 0.6f, 1.4f, 0.18f},
    {"ItemGet", NULL, 0xfff3b0, 12, true, 2.8f, 2.2f, 0.3f},
    {"ItemBounce", NULL, 0xf2ead8, 4, false, 0, 0.6f, 0.12f},
    {"DeathSmoke", NULL, 0xd8d4e0, 10, false, 0.8f, 1.3f, 0.5f},
    {"respawn", NULL, 0xffffff, 10, false, 0.8f, 1.3f, 0.35f},
    {"hazard", "water", 0xcdeeff, 12, false, 0.3f, 1.6f, 0.24f},
    {"hazard", "honey", 0xf2ac2a, 8, false, 0.3f, 1.1f, 0.22f},
    {"hazard", NULL, 0xff8a5a, 8, true, 1.2f, 1.5f, 0.3f},
    {"uncoil", NULL, 0x6fc060, 10, false, 1, 1.6f, 0.2f},
    {"beemerang_wall", NULL, 0xffffff, 5, true, 0.3f, 0.9f, 0.24f},
    {"hurt", NULL, 0xff7a8a, 6, true, 1.2f, 1.3f, 0.28f},
    {"defeated", NULL, 0xe4dcff, 12, false, 1, 1.7f, 0.45f},
    {"consumed", NULL, 0xa8e87a, 7, true, 1.5f, 1.1f, 0.22f},
    {"broke", NULL, 0xb4bccc, 9, false, 0.9f, 1.4f, 0.14f},
    {"arrow_hit", NULL, 0xffffff, 5, true, 0.1f, 0.8f, 0.2f},
    {"crafted", NULL, 0xffc04a, 10, true, 1.3f, 1.6f, 0.26f},
    {"strike", NULL, 0xffffff, 6, true, 1, 1.6f, 0.26f},
};

static void burst(Effects *effects, const char *cue, const char *text, const SbEntity *at,
                  float time)
{
    for (size_t i = 0; at && i < COUNT_OF(BURSTS); i++) {
        const BurstStyle *style = &BURSTS[i];
        if (strncmp(cue, style->cue, strlen(style->cue)) == 0 &&
            (!style->text || strcmp(text, style->text) == 0)) {
            effects->bursts[effects->next_burst++ % MAX_BURSTS] =
                (Burst){style, at->position, time};
            return;
        }
    }
}

static Trace *trace_of(Effects *effects, int32_t entity)
{
    Trace *trace = &effects->traces[(uint32_t)entity % MAX_TRACES];
    if (trace->entity != entity)
        *trace = (Trace){.entity = entity};
    return trace;
}

static const SbEntity *find_player(SbClient *client, const char *name)
{
    const SbEntity *entity;
    for (size_t i = 0; (entity = sb_entity_at(client, i)); i++)
        if (entity->kind == SB_ENTITY_PLAYER && strcmp(entity->name, name) == 0)
            break;
    return entity;
}

static void react_to_gain(Effects *effects, SbClient *client, const SbEvent *event, float time)
{
    const SbEntity *player = find_player(client, event->player);
    if (!player)
        return;
    if (event->value > 0) {
        burst(effects, "coin", "", player, time);
        return;
    }
    /* A pickup is an entity and is drawn as one; a gift is not. */
    Trace *trace = trace_of(effects, player->id);
    snprintf(trace->gift, sizeof trace->gift, "%s", event->entity ? "" : event->code);
}

static void shake_objects_near(Effects *effects, SbClient *client, const SbEntity *player,
                               float time)
{
    const SbEntity *entity;
    for (size_t i = 0; player && (entity = sb_entity_at(client, i)); i++)
        if (entity->kind == SB_ENTITY_OBJECT &&
            hypotf(entity->position.x - player->position.x,
                   entity->position.z - player->position.z) < SWING_REACH)
            trace_of(effects, entity->id)->wobbled = time;
}

void effects_react(Effects *effects, SbClient *client, const SbEvent *event, float time)
{
    if (event->type == SB_EVENT_MAP) {
        memset(effects, 0, sizeof *effects);
    } else if (event->type == SB_EVENT_COLLECTED) {
        react_to_gain(effects, client, event, time);
    } else if (event->type == SB_EVENT_SPRING) {
        trace_of(effects, event->value)->wobbled = time;
        burst(effects, "launch", "", sb_find_entity(client, event->value), time);
    } else if (event->type == SB_EVENT_CRAFTED) {
        burst(effects, event->name, "", sb_find_entity(client, event->entity), time);
    } else if (event->type == SB_EVENT_CUE) {
        if (strcmp(event->code, "wobble") == 0)
            trace_of(effects, event->entity)->wobbled = time;
        if (strcmp(event->code, "hurt") == 0)
            trace_of(effects, event->entity)->hurt = time;
        if (strcmp(event->code, "swing") == 0 || strcmp(event->code, "shoot") == 0)
            trace_of(effects, event->entity)->swung = time;
        if (strcmp(event->code, "swing") == 0)
            shake_objects_near(effects, client, sb_find_entity(client, event->entity), time);
        if (strcmp(event->code, "backing") == 0)
            trace_of(effects, event->entity)->backing = color_parse(event->text, GOLD);
        burst(effects, event->code, event->text, sb_find_entity(client, event->entity), time);
    }
}

static bool holds_a_pickup(SbClient *client, const SbEntity *player)
{
    const SbEntity *entity;
    for (size_t i = 0; (entity = sb_entity_at(client, i)); i++)
        if (entity->marks & SB_MARK_HELD && hypotf(entity->position.x - player->position.x,
                                                   entity->position.z - player->position.z) < 0.5f)
            return true;
    return false;
}

static void flinch(Figure *figure, float since_hurt)
{
    float left = 1 - since_hurt / FLASH_SECONDS;
    if (left <= 0)
        return;
    figure->pen = pen_moved(figure->pen, 0.14f * left * sinf(since_hurt * 60), 0);
    figure->pen.tint = color_mix(figure->pen.tint, color_rgb(0xff4060), left * 1.5f);
}

void effects_dress(const Effects *effects, SbClient *client, Figure *figure)
{
    const SbEntity *entity = figure->entity;
    const Trace *trace = &effects->traces[(uint32_t)entity->id % MAX_TRACES];
    figure->moment.since_wobble = figure->moment.since_swing = WOBBLE_SECONDS;
    figure->backing = GOLD;
    if (trace->entity != entity->id)
        return;
    if (trace->wobbled > 0)
        figure->moment.since_wobble = fabsf(figure->moment.time - trace->wobbled);
    if (trace->swung > 0)
        figure->moment.since_swing = fabsf(figure->moment.time - trace->swung);
    if (trace->hurt > 0)
        flinch(figure, fabsf(figure->moment.time - trace->hurt));
    if (trace->backing.a)
        figure->backing = trace->backing;
    if (*trace->gift && !holds_a_pickup(client, entity))
        figure->item = sb_find_item(client, trace->gift);
}

void effects_draw(const Effects *effects, Pictures *pictures, const Camera *camera, float time)
{
    for (const Burst *shown = effects->bursts; shown < effects->bursts + MAX_BURSTS; shown++) {
        const BurstStyle *style = shown->style;
        float age = (time - shown->born) / BURST_SECONDS;
        if (!style || age < 0 || age >= 1)
            continue;
        Pen pen = pen_at(pictures, camera, shown->position, DAYLIGHT);
        for (int i = 0; i < style->count; i++) {
            float luck = scatter(shown->born, 0, i), size = style->size * (1 - age * age);
            float angle = TURN * ((float)i + luck) / (float)style->count;
            float reach = style->spread * age * (2 - age) * (0.6f + 0.4f * luck);
            float x = cosf(angle) * reach, y = style->height + sinf(angle) * reach * 0.6f + age / 2;
            if (style->starry)
                pen_star(pen, x, y, size, 4, age * 3, color_rgb(style->color));
            else
                pen_dot(pen, x, y, size, color_rgb(style->color));
        }
    }
}
