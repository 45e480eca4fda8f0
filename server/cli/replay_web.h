/* `springberry replay --web`. */
#pragma once

#include "server/host/viewer/viewer.h"

/* Prints a link, and shows the recording to whoever opens it until the program is told to stop. */
bool replay_web_serve(Reel *reel, const ViewerOptions *options, Error *error);
