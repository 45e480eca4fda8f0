/* Deleting, renaming and rolling back sessions while the server runs, and expiring idle ones.
 *
 * Amendments are made one at a time. Each is checked, its session is saved and held closed, the
 * export is left, and the store makes the change. Whatever else needs the disk is done by a thread
 * with a read-only connection, so neither the tick nor the writer waits for an export. */
#pragma once

#include <uv.h>

#include "persistence/amend/amendment.h"
#include "server/host/host.h"

typedef struct Upkeep Upkeep;

/* `message` says what was done, or why not. */
typedef void UpkeepDone(void *context, bool succeeded, const char *message);

Upkeep *upkeep_open(uv_loop_t *loop, Host *host, const HostOptions *options);

/* The amendment's texts are borrowed until `done`, which comes at the latest from host_close. */
void upkeep_amend(Upkeep *upkeep, const Amendment *amendment, UpkeepDone *done, void *context);

void upkeep_tick(Upkeep *upkeep);
bool upkeep_is_busy(const Upkeep *upkeep);

/* Fails all that the store does not have yet. Call it before host_close, and upkeep_close after. */
void upkeep_withdraw(Upkeep *upkeep);
void upkeep_close(Upkeep *upkeep);
