/* Administration of a running host: the socket of `springberry admin`, reloads and drains. */
#pragma once

#include <uv.h>

#include "server/host/host.h"

typedef struct Admin Admin;

/* A socket that cannot be made is logged, and the server does without. */
Admin *admin_open(uv_loop_t *loop, Host *host, const HostOptions *options);

/* Call it before each host_tick. */
void admin_tick(Admin *admin, uint64_t now_ms);

/* Whether ticks must go on even though nobody plays. */
bool admin_is_busy(const Admin *admin);

/* Has the world read again, after any reload that is under way. */
void admin_reload(Admin *admin);

/* Call the first before host_close and the second after it. */
void admin_withdraw(Admin *admin);
void admin_close(Admin *admin);
