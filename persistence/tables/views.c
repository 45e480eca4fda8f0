#include "persistence/tables/tables.h"

#define BANS_IN_FORCE(kind)                                                                  \
    "SELECT nullif(session, '') AS session, nullif(player, '') AS player,\n"                 \
    "        nullif(address, '') AS address, reason, datetime(time, 'unixepoch') AS time,\n" \
    "        datetime(nullif(until, 0), 'unixepoch') AS until\n"                             \
    "    FROM saved_ban b\n"                                                                 \
    "    WHERE " kind " AND (b.until = 0 OR datetime(b.until, 'unixepoch') > datetime('now'))"

/* Scripts rely on these, so a view only ever gains columns, at its end. */
/* clang-format off */
const View VIEWS[] = {
    {"sessions", .select =
        "SELECT name AS session, frame,\n"
        "        (SELECT count(*) FROM saved_player WHERE session = s.id) AS players,\n"
        "        (SELECT count(*) FROM saved_blackout WHERE session = s.id) AS blackout,\n"
        "        datetime(created, 'unixepoch') AS created, datetime(saved, 'unixepoch') AS saved\n"
        "    FROM saved_session s"},

    {"money", .select =
        "SELECT s.name AS session, coalesce(amount, 0) AS amount\n"
        "    FROM saved_session s LEFT JOIN saved_money ON s.id = session"},

    {"flags", .select =
        "SELECT s.name AS session, slot\n"
        "    FROM saved_flag JOIN saved_session s ON s.id = session"},

    {"regionalflags", .select =
        "SELECT s.name AS session, area, slot\n"
        "    FROM saved_regionalflag JOIN saved_session s ON s.id = session"},

    {"crystalbfflags", .select =
        "SELECT s.name AS session, slot\n"
        "    FROM saved_crystalbfflag JOIN saved_session s ON s.id = session"},

    {"flagvars", .select =
        "SELECT s.name AS session, slot, value\n"
        "    FROM saved_flagvar JOIN saved_session s ON s.id = session"},

    {"flagstrings", .select =
        "SELECT s.name AS session, slot, text\n"
        "    FROM saved_flagstring JOIN saved_session s ON s.id = session"},

    {"players", .select =
        "SELECT s.name AS session, player, map, round(position_x / 3600.0, 3) AS x,\n"
        "        round(position_y / 3600.0, 3) AS y, round(position_z / 3600.0, 3) AS z, inside,\n"
        "        nullif(health, 0) AS health,\n"
        "        max(0, nullif(max_stamina, 0) - (max(0, rested_at - s.frame) + 29) / 30) AS stamina,\n"
        "        companion\n"
        "    FROM saved_player JOIN saved_session s ON s.id = session"},

    {"inventory", .select =
        "SELECT s.name AS session, nullif(player, '') AS player, container, item,\n"
        "        sum(count) AS count\n"
        "    FROM saved_stack JOIN saved_session s ON s.id = session\n"
        "    GROUP BY s.name, saved_stack.player, container, item"},

    {"stacks", .select =
        "SELECT s.name AS session, nullif(player, '') AS player, container, place, item, count,\n"
        "        material, nullif(durability, 0) AS durability, contents\n"
        "    FROM saved_stack JOIN saved_session s ON s.id = session"},

    {"objects", .select =
        "SELECT s.name AS session, map, o.id AS object, item, locked, remaining,\n"
        "        round(max(until - s.frame, 0) / 60.0, 1) AS seconds_left\n"
        "    FROM saved_object o JOIN saved_session s ON s.id = session"},

    {"bans", .select = BANS_IN_FORCE("mute = 0")},
    {"mutes", .select = BANS_IN_FORCE("mute = 1")},

    {"chat", .select =
        "SELECT s.name AS session, player, text, datetime(time, 'unixepoch') AS time,\n"
        "        datetime(until, 'unixepoch') AS until, c.id\n"
        "    FROM saved_chat c JOIN saved_session s ON s.id = session\n"
        "    WHERE datetime(c.until, 'unixepoch') > datetime('now')"},

    {"ledger", .select =
        "SELECT s.name AS session, l.frame, player, kind, item, container, change, reason,\n"
        "        datetime(time, 'unixepoch') AS time, l.id\n"
        "    FROM saved_ledger l JOIN saved_session s ON s.id = session"},

    {"ground", .select =
        "SELECT s.name AS session, map, item, count, material,\n"
        "        nullif(durability, 0) AS durability, round(position_x / 3600.0, 3) AS x,\n"
        "        round(position_y / 3600.0, 3) AS y, round(position_z / 3600.0, 3) AS z, inside\n"
        "    FROM saved_ground JOIN saved_session s ON s.id = session"},

    {"latches", .select =
        "SELECT s.name AS session, kind, nullif(map, '') AS map, l.name\n"
        "    FROM saved_latch l JOIN saved_session s ON s.id = session"},

    {"timers", .select =
        "SELECT s.name AS session, t.name, round(frames / 60.0, 1) AS seconds,\n"
        "        round(max(until - s.frame, 0) / 60.0, 1) AS seconds_left\n"
        "    FROM saved_timer t JOIN saved_session s ON s.id = session"},

    {"progress", .select =
        "SELECT s.name AS session, kind, p.name, value, area, slot FROM (\n"
        "        SELECT session, kind, name, value,\n"
        "            CASE kind WHEN 'regionalflag' THEN area END AS area, NULL AS slot\n"
        "        FROM saved_named\n"
        "        UNION ALL SELECT session, kind, name, value, area, slot FROM (\n"
        "            SELECT session, 'flag' AS kind, slot, 1 AS value, NULL AS area FROM saved_flag\n"
        "            UNION ALL SELECT session, 'regionalflag', slot, 1, area FROM saved_regionalflag\n"
        "            UNION ALL SELECT session, 'berry', slot, 1, NULL FROM saved_crystalbfflag\n"
        "            UNION ALL SELECT session, 'variable', slot, value, NULL FROM saved_flagvar\n"
        "        ) numbered JOIN saved_slot_label USING (kind, slot)\n"
        "    ) p JOIN saved_session s ON s.id = p.session"},

    {"named_flags", .select =
        "SELECT session, name, slot FROM progress WHERE kind = 'flag'"},

    {"named_variables", .select =
        "SELECT session, name, value, slot FROM progress WHERE kind = 'variable'"},
};
/* clang-format on */

const size_t VIEW_COUNT = COUNT_OF(VIEWS);
