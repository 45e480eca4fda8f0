/* The colour that a player has picked for themselves. It lasts for the login, and is never saved.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/sim/core/allowance.h"
#include "server/sim/core/player.h"
#include "server/sim/core/view.h"

enum { BURST_CHANGES = 3, FRAMES_PER_CHANGE = 2 * FRAMES_PER_SECOND, DIGITS = 6 };

typedef struct Tint {
    bool picked;
    unsigned rgb;
    Allowance changes;
} Tint;

extern Feature COLORS_FEATURE;

static bool is_color(const char *text)
{
    return text && text[0] == '#' && strspn(text + 1, "0123456789abcdefABCDEF") == DIGITS &&
           !text[1 + DIGITS];
}

static void pick(Player *player, const Request *request)
{
    if (request->type != REQUEST_COLOR)
        return;
    Tint *tint = PART(player, OF_PLAYER, COLORS_FEATURE);
    if (!is_color(request->color)) {
        player_decline(player, REQUEST_COLOR, "bad_color", "A colour is written #rrggbb.");
    } else if (!allowance_spend(&tint->changes, player->session->outbox.frame, BURST_CHANGES,
                                FRAMES_PER_CHANGE)) {
        player_decline(player, REQUEST_COLOR, "too_fast", "Wait a moment before you change again.");
    } else {
        tint->picked = true;
        tint->rgb = (unsigned)strtoul(request->color + 1, NULL, 16);
        view_describe_player(player);
    }
}

static void describe(const Player *player, EntityInfo *info)
{
    const Tint *tint = PART(player, OF_PLAYER, COLORS_FEATURE);
    if (!tint->picked)
        return;
    char text[sizeof "#rrggbb"];
    snprintf(text, sizeof text, "#%06x", tint->rgb & 0xffffff);
    info->color = arena_text(&player->session->outbox.arena, text);
}

static LAYOUT(tint_layout, Tint, MEMBER(picked), MEMBER(rgb), MEMBER(changes.rested_at));

Feature COLORS_FEATURE = {.parts[OF_PLAYER] = tint_layout,
                          .on = {.request = pick, .describe = describe}};
