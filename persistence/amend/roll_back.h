/* Putting one session's progress back as a backup has it. Who may play stays as it is today: names,
 * logins, bans and the password. A session that has been deleted comes back whole.
 *
 * `subject` has the session's name, and its id or else 0. */
#pragma once

#include "persistence/amend/rows.h"

bool roll_back_check(Subject subject, Database *backup, Error *error);
bool roll_back_write(Subject subject, Database *backup, Error *error);
