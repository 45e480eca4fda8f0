#include "server/host/viewer/standing.h"

/* An event replaces the last on its topic. */
typedef enum Topic { TOPIC_NONE, TOPIC_BOX, TOPIC_QUEST, TOPIC_CAMERA, TOPIC_FADE } Topic;

static Topic topic_of(const Event *event)
{
    if (event->type == EVENT_DIALOGUE || event->type == EVENT_DIALOGUE_END)
        return TOPIC_BOX;
    if (event->type == EVENT_QUEST)
        return TOPIC_QUEST;
    const char *cue = event->type == EVENT_CUE ? event->cue.name : "";
    if (text_equal(cue, "camera") || text_equal(cue, "camera_back"))
        return TOPIC_CAMERA;
    return text_equal(cue, "fade_out") || text_equal(cue, "fade_in") ? TOPIC_FADE : TOPIC_NONE;
}

static bool outdates(const Event *news, const Event *old)
{
    Topic topic = topic_of(old);
    if (news->type == EVENT_CATALOGUE) /* the seat has been taken afresh */
        return true;
    if (news->type == EVENT_MAP)
        return topic == TOPIC_CAMERA || topic == TOPIC_FADE;
    return topic == topic_of(news) &&
           (topic != TOPIC_QUEST || text_equal(news->quest.id, old->quest.id));
}

static void release(KeptEvent *kept)
{
    if (--kept->references > 0)
        return;
    arena_free(&kept->arena);
    free(kept);
}

/* It is kept as it will be sent: to someone who has seen nothing before it. */
static KeptEvent *keep(const Event *event)
{
    KeptEvent *kept = NEW(KeptEvent);
    kept->references = 1;
    kept->event = shape_copy(&EVENT_SHAPE, event, 1, &kept->arena);
    if (event->type == EVENT_DIALOGUE)
        kept->event->dialogue.shown = 0;
    if (event->type == EVENT_QUEST)
        kept->event->quest.recap = true;
    return kept;
}

void standing_note(Standing *standing, const Event *event)
{
    bool stands = topic_of(event) != TOPIC_NONE;
    if (!stands && event->type != EVENT_CATALOGUE && event->type != EVENT_MAP)
        return;
    for (size_t i = standing->count; i-- > 0;) {
        if (outdates(event, standing->items[i]->event)) {
            release(standing->items[i]);
            ARRAY_REMOVE(*standing, i);
        }
    }
    if (stands && event->type != EVENT_DIALOGUE_END)
        ARRAY_PUSH(*standing, keep(event));
}

Standing standing_copy(const Standing *standing)
{
    Standing copy = {0};
    for (size_t i = 0; i < standing->count; i++) {
        standing->items[i]->references++;
        ARRAY_PUSH(copy, standing->items[i]);
    }
    return copy;
}

void standing_free(Standing *standing)
{
    for (size_t i = 0; i < standing->count; i++)
        release(standing->items[i]);
    ARRAY_FREE(*standing);
}
