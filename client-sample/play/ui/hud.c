#include "client-sample/play/ui/hud.h"

#include "base/text.h"
#include "client-sample/play/scene/scene.h"
#include "client-sample/play/ui/items/stack.h"

#include <math.h>

enum { TOAST_SECONDS = 5, NOTICE_SECONDS = 12, HINT_SECONDS = 40, BERRY_SLOTS = 4096 };
enum { MAX_HEARTS = 10, HEART_PITCH = 24 };

static const Hint HINTS[] = {
    {"WASD", "Stick", "Walk"}, {"Space", "A", "Jump"}, {"E", "X", "Talk"},
    {"F", "Y", "Throw"},       {"Q", "RT", "Attack"},  {"C", "L3", "Scan"},
    {"I", "Start", "Items"},   {"T", NULL, "Chat"},    {"H", "Back", "Help"},
};

void hud_toast(Hud *hud, const Ui *ui, const char *text)
{
    feed_add(&hud->toasts, ui->now + TOAST_SECONDS, PAPER, "%s", text);
}

/* One that is repeated stays for longer instead of piling up. */
static void toast_warning(Hud *hud, const SbEvent *event, double until)
{
    const char *text = event->text[0] ? event->text : event->code;
    FeedLine *newest = &hud->toasts.lines[0];
    if (strcmp(newest->text, text) == 0)
        newest->until = until;
    else
        feed_add(&hud->toasts, until, color_shade(BERRY, 0.55f), "%s", text);
}

static void react_to_partner(Hud *hud, const Ui *ui, const SbEvent *event)
{
    double until = ui->now + TOAST_SECONDS;
    if (event->type == SB_EVENT_PLAYER_JOINED)
        feed_add(&hud->toasts, until, PAPER, "%s is here", event->player);
    else if (event->type == SB_EVENT_PLAYER_LEFT)
        feed_add(&hud->toasts, until, PAPER, "%s left", event->player);
    else if (event->type == SB_EVENT_COLLECTED && event->value == 0)
        feed_add(&hud->toasts, until, GOLD, "%s found: %s", event->player, event->text);
    else if (event->type == SB_EVENT_PING)
        feed_add(&hud->toasts, until, PAPER, "%s calls: %s", event->player, event->text);
}

void hud_react(Hud *hud, const Ui *ui, const SbEvent *event)
{
    double cue_end = ui->now + (double)event->value / SB_FRAMES_PER_SECOND;
    switch (event->type) {
    case SB_EVENT_JOINED:
        hud->hints_until = ui->now + HINT_SECONDS;
        hud->berries_counted = false;
        break;
    case SB_EVENT_SAVE:
        hud->berries_counted = false;
        break;
    case SB_EVENT_MAP:
        hud->arrived_at = ui->now;
        hud->detector_until = 0;
        break;
    case SB_EVENT_QUEST:
        if (event->count && event->value != SB_QUEST_HIDDEN)
            feed_add(&hud->toasts, ui->now + TOAST_SECONDS, GOLD, "%s: %s",
                     event->value == SB_QUEST_DONE ? "Done" : "Quest (J)", event->text);
        break;
    case SB_EVENT_NOTICE:
        toast_warning(hud, event, ui->now + NOTICE_SECONDS);
        break;
    case SB_EVENT_DECLINED:
    case SB_EVENT_CRAFT_INTERRUPTED:
        toast_warning(hud, event, ui->now + TOAST_SECONDS);
        break;
    case SB_EVENT_CUE:
        if (strcmp(event->code, "showmoney") == 0)
            hud->money_until = cue_end;
        else if (strcmp(event->code, "detector") == 0)
            hud->detector_until = cue_end;
        else if (strcmp(event->code, "broke") == 0 &&
                 event->entity == sb_session(ui->client)->entity)
            feed_add(&hud->toasts, ui->now + TOAST_SECONDS, PAPER, "Your %s broke",
                     item_name(ui, event->text));
        else if (strcmp(event->code, "doors_locked") == 0)
            hud_toast(hud, ui,
                      strcmp(event->text, "on") == 0 ? "The doors lock!" : "The doors unlock");
        break;
    default:
        if (!event->own)
            react_to_partner(hud, ui, event);
        else if (event->type == SB_EVENT_COLLECTED && event->value == 0)
            feed_add(&hud->toasts, ui->now + TOAST_SECONDS, GOLD, "+%d %s", event->count,
                     event->text);
    }
}

static void count_berries(Hud *hud, const Ui *ui)
{
    hud->berries = 0;
    for (int32_t slot = 0; slot < BERRY_SLOTS; slot++)
        hud->berries += sb_berry_flag(ui->client, slot);
    SbNamed named;
    for (size_t i = 0; sb_named_at(ui->client, i, &named); i++)
        hud->berries += named.value && !named.numbered && text_equal(named.kind, "berry");
    hud->berries_counted = true;
}

/* Returns where the next counter goes. */
static float draw_counter(const Ui *ui, float x, const SbItem *icon, int amount, float glow)
{
    char text[16];
    SDL_snprintf(text, sizeof text, "%d", amount);
    Rect card = {x, 16, 56 + canvas_text_width(ui->canvas, text, 20), 34};
    ui_card(ui, card, color_mix(PAPER, GOLD, glow * 0.6f), INK);
    scene_draw_goods(ui->pictures, (Goods){.item = icon}, x + 21, 33, 24, glow > 0 ? ui->now : 0);
    canvas_text(ui->canvas, (Point){x + 42, 33}, text, (TextStyle){.size = 20, .color = INK});
    return x + card.w + 14;
}

static void draw_heart(const Ui *ui, Point at, float size, Color color)
{
    for (int side = -1; side <= 1; side += 2)
        canvas_circle(ui->canvas, (Point){at.x + (float)side * size * 0.46f, at.y - size * 0.32f},
                      size * 0.56f, color);
    canvas_triangle(ui->canvas, (Point){at.x - size * 0.9f, at.y + size * 0.04f},
                    (Point){at.x + size * 0.9f, at.y + size * 0.04f}, (Point){at.x, at.y + size},
                    color);
    canvas_circle(ui->canvas, at, size * 0.4f, color);
}

/* A heart for each point, or one and a number if they would not fit. Returns where it ends. */
static float draw_health(const Ui *ui, float x)
{
    int health = sb_health(ui->client), most = sb_max_health(ui->client);
    if (most <= 0)
        return x;
    char text[32] = "";
    if (most > MAX_HEARTS)
        SDL_snprintf(text, sizeof text, "%d/%d ", health, most);
    int hearts = *text ? 1 : most;
    float row = (float)(hearts * HEART_PITCH), beat = health == 1 ? (float)sin(ui->now * 9) : 0;
    Rect card = {x, 16, 18 + row + canvas_text_width(ui->canvas, text, 20), 34};
    ui_card(ui, card, PAPER, INK);
    for (int i = 0; i < hearts; i++) {
        Point at = {x + 21 + (float)(i * HEART_PITCH), 33};
        bool full = i < health;
        draw_heart(ui, at, full ? 10.5f + beat : 10.5f, full ? INK : FAINT_INK);
        draw_heart(ui, at, full ? 8.3f + beat : 8.8f, full ? BERRY : DARK_PAPER);
        if (full)
            canvas_circle(ui->canvas, (Point){at.x - 4, at.y - 3.5f}, 1.8f, PAPER);
    }
    canvas_text(ui->canvas, (Point){x + 14 + row, 33}, text, (TextStyle){.size = 20, .color = INK});
    return x + card.w + 14;
}

static void draw_stamina(const Ui *ui)
{
    int32_t most = sb_max_stamina(ui->client);
    if (most <= 0)
        return;
    float share = (float)sb_stamina(ui->client) / (float)most;
    ui_gauge(ui, (Rect){16, 63, 104, 9}, share, share > 0.2f ? color_rgb(0x8fd14f) : BERRY);
}

static const SbItem *first_item(const Ui *ui, SbItemType type, bool is_money)
{
    const SbItem *item;
    for (size_t i = 0; (item = sb_item_at(ui->client, i)); i++)
        if (item->type == type && (item->money > 0) == is_money)
            break;
    return item;
}

static void draw_party(const Ui *ui, float right)
{
    char names[FEED_LINE_BYTES] = "";
    const SbMember *member;
    for (size_t i = 0; (member = sb_member_at(ui->client, i)); i++) {
        if (!member->own) {
            SDL_strlcat(names, names[0] ? ", " : "with ", sizeof names);
            SDL_strlcat(names, member->player, sizeof names);
        }
        if (*member->map_name && !sb_find_entity(ui->client, member->entity)) {
            size_t used = strlen(names);
            SDL_snprintf(names + used, sizeof names - used, " (%s)", member->map_name);
        }
    }
    ui_label(ui, (Point){right, 52}, 600, names, (TextStyle){13, PAPER, TEXT_RIGHT, INK});
}

static void draw_timers(const Ui *ui)
{
    enum { MOST_SHOWN = 4 };
    SbTimer timer;
    for (size_t i = 0; i < MOST_SHOWN && sb_timer_at(ui->client, i, &timer); i++) {
        int seconds = (timer.frames_left - 1) / SB_FRAMES_PER_SECOND + 1;
        char text[FEED_LINE_BYTES];
        SDL_snprintf(text, sizeof text, "%d:%02d %s", seconds / 60, seconds % 60, timer.name);
        float y = 92 + 38 * (float)i;
        ui_label(ui, (Point){16, y}, 240, text, (TextStyle){18, PAPER, TEXT_LEFT, INK});
        ui_gauge(ui, (Rect){16, y + 14, 104, 7}, (float)timer.frames_left / (float)timer.frames,
                 seconds > 3 ? GOLD : BERRY);
    }
}

void hud_draw(Hud *hud, const Ui *ui)
{
    if (!hud->berries_counted)
        count_berries(hud, ui);
    float x = draw_counter(ui, 16, first_item(ui, SB_ITEM_STANDARD, true), sb_money(ui->client),
                           ui_fading(ui, hud->money_until));
    x = draw_counter(ui, x, first_item(ui, SB_ITEM_BERRY, false), hud->berries, 0);
    x = draw_health(ui, x);
    draw_stamina(ui);
    draw_timers(ui);
    if (ui->now < hud->detector_until)
        canvas_text(ui->canvas, (Point){x, 33}, "Something is hidden here!",
                    (TextStyle){16, fmod(ui->now, 0.5) < 0.25 ? GOLD : PAPER, TEXT_LEFT, INK});

    float right = canvas_width(ui->canvas) - 16;
    const SbMap *map = sb_map(ui->client);
    if (map)
        ui_label(ui, (Point){right, 28}, 400, map->name[0] ? map->name : map->id,
                 (TextStyle){20, PAPER, TEXT_RIGHT, INK});
    draw_party(ui, right);
    feed_draw(&hud->toasts, ui, (Rect){right - 300, 68, 300, 240}, TEXT_RIGHT, false);
}

/* All of them at first; later only the one that leads to the rest. */
void hud_draw_hints(const Hud *hud, const Ui *ui)
{
    bool all = ui->now < hud->hints_until;
    size_t count = all ? SDL_arraysize(HINTS) : 1;
    Rect plate = ui_centred(ui, all ? 880 : 104, 32);
    plate.y = canvas_height(ui->canvas) - 42;
    if (!all)
        plate.x = canvas_width(ui->canvas) - plate.w - 12;
    canvas_rounded_rect(ui->canvas, plate, 16, color_fade(NIGHT, 0.7f));
    ui_hints(ui, (Point){plate.x + plate.w / 2, plate.y + 16}, &HINTS[SDL_arraysize(HINTS) - count],
             count, PAPER);
}
