/* `springberry-bot load`: many walking players from one process, to measure a server. */
#pragma once

/* argv[0] is the word "load". Returns 0, 1 if any player failed, or 2 for a bad command line. */
int load_main(int argc, char **argv);
