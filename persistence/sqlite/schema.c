#include "persistence/schema.h"

#include "base/memory.h"
#include "persistence/tables/tables.h"

/* As it was released. New tables, columns and views go in persistence/tables/. */
static const char VERSION_1[] =
    "CREATE TABLE saved_session (\n"
    "    id INTEGER PRIMARY KEY,\n"
    "    name TEXT NOT NULL UNIQUE CHECK (name <> ''),\n"
    "    frame INTEGER NOT NULL CHECK (frame >= 0),\n"
    "    created INTEGER NOT NULL,\n"
    "    saved INTEGER NOT NULL,\n"
    "    password_hash TEXT CHECK (password_hash <> '')\n"
    ") STRICT;\n"

    "CREATE TABLE saved_ban (\n"
    "    session TEXT NOT NULL,\n"
    "    player TEXT NOT NULL,\n"
    "    address TEXT NOT NULL,\n"
    "    reason TEXT,\n"
    "    time INTEGER NOT NULL,\n"
    "    PRIMARY KEY (session, player, address),\n"
    "    CHECK ((session = '') = (player = '') AND (player = '') <> (address = ''))\n"
    ") STRICT, WITHOUT ROWID;\n"

    "CREATE TABLE saved_writer (\n"
    "    id INTEGER PRIMARY KEY CHECK (id = 1),\n"
    "    last_job INTEGER NOT NULL,\n"
    "    commits INTEGER NOT NULL\n"
    ") STRICT;\n"
    "INSERT INTO saved_writer VALUES (1, 0, 0);\n"

    "CREATE TABLE saved_login (\n"
    "    session INTEGER NOT NULL REFERENCES saved_session ON DELETE CASCADE,\n"
    "    player TEXT NOT NULL CHECK (player <> ''),\n"
    "    token_hash BLOB NOT NULL CHECK (length(token_hash) = 32),\n"
    "    PRIMARY KEY (session, player)\n"
    ") STRICT, WITHOUT ROWID;\n"

    "CREATE TABLE saved_money (\n"
    "    session INTEGER NOT NULL REFERENCES saved_session ON DELETE CASCADE,\n"
    "    amount INTEGER NOT NULL CHECK (amount BETWEEN 0 AND 2147483647),\n"
    "    PRIMARY KEY (session)\n"
    ") STRICT, WITHOUT ROWID;\n"

    "CREATE TABLE saved_blackout (\n"
    "    session INTEGER PRIMARY KEY REFERENCES saved_session ON DELETE CASCADE\n"
    ") STRICT;\n"

    "CREATE TABLE saved_flag (\n"
    "    session INTEGER NOT NULL REFERENCES saved_session ON DELETE CASCADE,\n"
    "    slot INTEGER NOT NULL CHECK (slot >= 0),\n"
    "    PRIMARY KEY (session, slot)\n"
    ") STRICT, WITHOUT ROWID;\n"

    "CREATE TABLE saved_regionalflag (\n"
    "    session INTEGER NOT NULL REFERENCES saved_session ON DELETE CASCADE,\n"
    "    area INTEGER NOT NULL,\n"
    "    slot INTEGER NOT NULL CHECK (slot >= 0),\n"
    "    PRIMARY KEY (session, area, slot)\n"
    ") STRICT, WITHOUT ROWID;\n"

    "CREATE TABLE saved_crystalbfflag (\n"
    "    session INTEGER NOT NULL REFERENCES saved_session ON DELETE CASCADE,\n"
    "    slot INTEGER NOT NULL CHECK (slot >= 0),\n"
    "    PRIMARY KEY (session, slot)\n"
    ") STRICT, WITHOUT ROWID;\n"

    "CREATE TABLE saved_flagvar (\n"
    "    session INTEGER NOT NULL REFERENCES saved_session ON DELETE CASCADE,\n"
    "    slot INTEGER NOT NULL CHECK (slot >= 0),\n"
    "    value INTEGER NOT NULL CHECK (value BETWEEN -2147483648 AND 2147483647),\n"
    "    PRIMARY KEY (session, slot)\n"
    ") STRICT, WITHOUT ROWID;\n"

    "CREATE TABLE saved_flagstring (\n"
    "    session INTEGER NOT NULL REFERENCES saved_session ON DELETE CASCADE,\n"
    "    slot INTEGER NOT NULL CHECK (slot >= 0),\n"
    "    text TEXT NOT NULL,\n"
    "    PRIMARY KEY (session, slot)\n"
    ") STRICT, WITHOUT ROWID;\n"

    "CREATE TABLE saved_player (\n"
    "    session INTEGER NOT NULL REFERENCES saved_session ON DELETE CASCADE,\n"
    "    player TEXT NOT NULL CHECK (player <> ''),\n"
    "    map TEXT,\n"
    "    inside INTEGER NOT NULL,\n"
    "    companion TEXT,\n"
    "    position_x INTEGER NOT NULL, position_y INTEGER NOT NULL,\n"
    "    position_z INTEGER NOT NULL,\n"
    "    respawn_x INTEGER NOT NULL, respawn_y INTEGER NOT NULL,\n"
    "    respawn_z INTEGER NOT NULL,\n"
    "    entrance_x INTEGER NOT NULL, entrance_y INTEGER NOT NULL,\n"
    "    entrance_z INTEGER NOT NULL,\n"
    "    health INTEGER NOT NULL, max_health INTEGER NOT NULL,\n"
    "    max_stamina INTEGER NOT NULL,\n"
    "    rested_at INTEGER NOT NULL, -- the frame from which stamina is full\n"
    "    owed_event TEXT, -- of a collected item, until it starts\n"
    "    PRIMARY KEY (session, player)\n"
    ") STRICT, WITHOUT ROWID;\n"

    "CREATE TABLE saved_stack (\n"
    "    session INTEGER NOT NULL REFERENCES saved_session ON DELETE CASCADE,\n"
    "    player TEXT NOT NULL, -- empty if the party shares the container\n"
    "    container TEXT NOT NULL CHECK (container <> ''),\n"
    "    place INTEGER NOT NULL CHECK (place >= 0),\n"
    "    item TEXT NOT NULL CHECK (item <> ''),\n"
    "    count INTEGER NOT NULL CHECK (count BETWEEN 1 AND 2147483647),\n"
    "    material TEXT,\n"
    "    durability INTEGER NOT NULL CHECK (durability >= 0),\n"
    "    contents TEXT,\n"
    "    PRIMARY KEY (session, player, container, place)\n"
    ") STRICT, WITHOUT ROWID;\n"

    "CREATE TABLE saved_object (\n"
    "    session INTEGER NOT NULL REFERENCES saved_session ON DELETE CASCADE,\n"
    "    map TEXT NOT NULL,\n"
    "    id TEXT NOT NULL,\n"
    "    item TEXT NOT NULL,\n"
    "    locked INTEGER NOT NULL CHECK (locked IN (0, 1)),\n"
    "    remaining INTEGER NOT NULL CHECK (remaining >= 0),\n"
    "    until INTEGER NOT NULL CHECK (until >= 0),\n"
    "    PRIMARY KEY (session, map, id)\n"
    ") STRICT, WITHOUT ROWID;\n"

    "CREATE TABLE saved_ledger (\n"
    "    id INTEGER PRIMARY KEY,\n"
    "    session INTEGER NOT NULL REFERENCES saved_session ON DELETE CASCADE,\n"
    "    frame INTEGER NOT NULL CHECK (frame >= 0),\n"
    "    time INTEGER NOT NULL,\n"
    "    player TEXT,\n"
    "    kind TEXT NOT NULL CHECK (kind <> ''),\n"
    "    item TEXT,\n"
    "    container TEXT,\n"
    "    change INTEGER NOT NULL,\n"
    "    reason TEXT NOT NULL\n"
    ") STRICT;\n"
    "CREATE INDEX saved_ledger_by_session ON saved_ledger (session);\n"
    "CREATE INDEX saved_ledger_carried ON saved_ledger (session, kind, item)\n"
    "    WHERE reason = 'carried_forward';\n"

    "CREATE VIEW sessions AS\n"
    "    SELECT name AS session, frame,\n"
    "        (SELECT count(*) FROM saved_player WHERE session = s.id) AS players,\n"
    "        EXISTS (SELECT 1 FROM saved_blackout WHERE session = s.id) AS blackout,\n"
    "        datetime(created, 'unixepoch') AS created, datetime(saved, 'unixepoch') AS saved\n"
    "    FROM saved_session s;\n"

    "CREATE VIEW money AS\n"
    "    SELECT s.name AS session, coalesce(amount, 0) AS amount\n"
    "    FROM saved_session s LEFT JOIN saved_money ON s.id = session;\n"

    "CREATE VIEW flags AS\n"
    "    SELECT s.name AS session, slot\n"
    "    FROM saved_flag JOIN saved_session s ON s.id = session;\n"

    "CREATE VIEW regionalflags AS\n"
    "    SELECT s.name AS session, area, slot\n"
    "    FROM saved_regionalflag JOIN saved_session s ON s.id = session;\n"

    "CREATE VIEW crystalbfflags AS\n"
    "    SELECT s.name AS session, slot\n"
    "    FROM saved_crystalbfflag JOIN saved_session s ON s.id = session;\n"

    "CREATE VIEW flagvars AS\n"
    "    SELECT s.name AS session, slot, value\n"
    "    FROM saved_flagvar JOIN saved_session s ON s.id = session;\n"

    "CREATE VIEW flagstrings AS\n"
    "    SELECT s.name AS session, slot, text\n"
    "    FROM saved_flagstring JOIN saved_session s ON s.id = session;\n"

    "CREATE VIEW players AS\n"
    "    SELECT s.name AS session, player, map, round(position_x / 3600.0, 3) AS x,\n"
    "        round(position_y / 3600.0, 3) AS y, round(position_z / 3600.0, 3) AS z, inside,\n"
    "        nullif(health, 0) AS health,\n"
    "        max(0, nullif(max_stamina, 0) - (max(0, rested_at - s.frame) + 29) / 30) AS stamina,\n"
    "        companion\n"
    "    FROM saved_player JOIN saved_session s ON s.id = session;\n"

    "CREATE VIEW inventory AS\n"
    "    SELECT s.name AS session, nullif(player, '') AS player, container, item,\n"
    "        sum(count) AS count\n"
    "    FROM saved_stack JOIN saved_session s ON s.id = session\n"
    "    GROUP BY s.name, saved_stack.player, container, item;\n"

    "CREATE VIEW stacks AS\n"
    "    SELECT s.name AS session, nullif(player, '') AS player, container, place, item, count,\n"
    "        material, nullif(durability, 0) AS durability, contents\n"
    "    FROM saved_stack JOIN saved_session s ON s.id = session;\n"

    "CREATE VIEW objects AS\n"
    "    SELECT s.name AS session, map, o.id AS object, item, locked, remaining,\n"
    "        round(max(until - s.frame, 0) / 60.0, 1) AS seconds_left\n"
    "    FROM saved_object o JOIN saved_session s ON s.id = session;\n"

    "CREATE VIEW bans AS\n"
    "    SELECT nullif(session, '') AS session, nullif(player, '') AS player,\n"
    "        nullif(address, '') AS address, reason, datetime(time, 'unixepoch') AS time\n"
    "    FROM saved_ban;\n"

    "CREATE VIEW ledger AS\n"
    "    SELECT s.name AS session, l.frame, player, kind, item, container, change, reason,\n"
    "        datetime(time, 'unixepoch') AS time, l.id\n"
    "    FROM saved_ledger l JOIN saved_session s ON s.id = session;\n";

static const char VERSION_2[] =
    "UPDATE saved_session SET visited = created;\n"

    /* Bans go by name, so they would pass to the next session of that name. */
    "CREATE TRIGGER saved_session_deleted AFTER DELETE ON saved_session BEGIN\n"
    "    DELETE FROM saved_ban WHERE session = old.name;\n"
    "END;\n"

    "CREATE TRIGGER saved_session_respelled AFTER UPDATE OF name ON saved_session BEGIN\n"
    "    UPDATE saved_session SET folded = NULL WHERE id = new.id;\n"
    "END;\n"

    /* The run of a server that made the last commit. */
    "ALTER TABLE saved_writer ADD COLUMN run INTEGER NOT NULL DEFAULT 0;\n";

static const char *const STEPS[] = {VERSION_1, VERSION_2};

_Static_assert(COUNT_OF(STEPS) == SAVE_VERSION, "each version has a step");

const Schema SAVE_SCHEMA = {STEPS, COUNT_OF(STEPS)};
