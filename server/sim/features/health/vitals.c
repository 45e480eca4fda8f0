#include "server/sim/features/health/vitals.h"

#include "protocol/model/stamina.h"
#include "server/sim/core/player.h"
#include "server/sim/core/teleport.h"
#include "server/sim/script/dialogue.h"

enum {
    INVINCIBLE_FRAMES = FRAMES_PER_SECOND,
    RESPAWN_INVINCIBLE_FRAMES = 3 * FRAMES_PER_SECOND, /* the foe may be at the respawn point */
};

static int32_t max_stamina(const Player *player)
{
    return player->session->world->player.stamina;
}

static int32_t max_health(const Player *player)
{
    return player->session->world->player.health;
}

/* Fills those of one who has yet to play. */
static void load(Player *player, const PlayerRecord *record)
{
    int32_t most = max_health(player);
    *vitals_of(player) =
        (Vitals){.health = record->health > 0 ? clamp_int(record->health, 1, most) : most};
    /* The world's limit may have been lowered since, or the save imported at an earlier frame. */
    int64_t latest =
        player->session->outbox.frame + (int64_t)max_stamina(player) * FRAMES_PER_STAMINA;
    vitals_of(player)->rested_at = record->rested_at < latest ? record->rested_at : latest;
}

static void save(const Player *player, PlayerRecord *record)
{
    record->health = vitals_of(player)->health;
    record->max_health = max_health(player);
    record->max_stamina = max_stamina(player);
    record->rested_at = vitals_of(player)->rested_at;
}

bool vitals_is_exposed(const Player *player)
{
    return !(player_locks(player) & ~LOCK_ACTION);
}

static void announce(const Player *player, const char *cue, int32_t value)
{
    map_announce(player->map,
                 &(Event){EVENT_CUE, .cue = {cue, seat_entity(player->seat), value, .text = NULL}});
}

bool vitals_hurt(Player *player, int32_t damage)
{
    Vitals *vitals = vitals_of(player);
    int64_t frame = player->session->outbox.frame;
    if (damage <= 0 || frame < vitals->invincible_until || !vitals_is_exposed(player))
        return false;
    EACH_FEATURE (feature, player->session, absorb)
        damage = feature->on.absorb(player, damage);
    announce(player, "hurt", damage);
    player_undergo(player, INCIDENT_HURT, damage);
    player->unsaved = true;
    if (damage < vitals->health) {
        vitals->health -= damage;
        vitals->invincible_until = frame + INVINCIBLE_FRAMES;
        return true;
    }
    player_cue(player, "defeated");
    vitals->health = max_health(player);
    vitals->invincible_until = frame + RESPAWN_INVINCIBLE_FRAMES;
    player_interrupt(player, false);
    player_respawn(player);
    return true;
}

int32_t vitals_heal(Player *player, int32_t amount)
{
    int32_t restored = clamp_int(amount, 0, max_health(player) - vitals_of(player)->health);
    if (restored) {
        vitals_of(player)->health += restored;
        player->unsaved = true;
        announce(player, "healed", restored);
    }
    return restored;
}

void vitals_end_invincibility(Player *player)
{
    vitals_of(player)->invincible_until = 0;
}

int32_t vitals_stamina(const Player *player)
{
    return stamina_at(player->session->outbox.frame, vitals_of(player)->rested_at,
                      max_stamina(player));
}

bool vitals_spend_stamina(Player *player, int32_t amount)
{
    if (amount <= 0)
        return true;
    if (amount > vitals_stamina(player))
        return false;
    Vitals *vitals = vitals_of(player);
    if (vitals->rested_at < player->session->outbox.frame)
        vitals->rested_at = player->session->outbox.frame;
    vitals->rested_at += (int64_t)amount * FRAMES_PER_STAMINA;
    player->unsaved = true;
    return true;
}

int32_t vitals_restore_stamina(Player *player, int32_t amount)
{
    int32_t restored = clamp_int(amount, 0, max_stamina(player) - vitals_stamina(player));
    if (restored) {
        vitals_of(player)->rested_at -= (int64_t)restored * FRAMES_PER_STAMINA;
        player->unsaved = true;
        announce(player, "refreshed", restored);
    }
    return restored;
}

static void heal(const Run *run, const Op *op)
{
    int32_t amount = op->argument_count ? number_at(run, op, 0) : INT32_MAX;
    for (SeatSet left = dialogue_audience(run); left;)
        vitals_heal(take_player(run->session, &left), amount);
}

static const CommandForm COMMANDS[] = {{"heal", "<number>?", heal, .playerless = true}, {0}};

static LAYOUT(vitals_layout, Vitals, MEMBER(health), MEMBER(invincible_until), MEMBER(rested_at));

Feature HEALTH_FEATURE = {
    .parts[OF_PLAYER] = vitals_layout,
    .commands = COMMANDS,
    .on = {.load_player = load, .save_player = save},
};
