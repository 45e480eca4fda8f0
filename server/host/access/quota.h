/* How many sessions may be saved, and how fast one address may create them. */
#pragma once

#include "server/host/access/access.h"

bool quota_is_full(const Access *access);

bool quota_lets_create(Access *access, Address address);
void quota_charge(Access *access, Address address);

/* Warns once the saved sessions come near the limit, and again once they reach it. */
void quota_watch(Access *access, const Log *log);
