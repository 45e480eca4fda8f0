/* ENet reads the wall clock. Set forward, that times peers out; set back, it stops resends. */
#pragma once

/* Takes any step of the wall clock out of ENet's time. Call it before ENet services or flushes.
 *
 * ENet has one clock for the whole process, so the first call only notes where it stands: an
 * application's own ENet hosts see no jump. */
void clock_hold_steady(void);
