/* The folder that `prove` writes its recordings and pictures to. */
#pragma once

#include "server/prove/report/report.h"

/* Makes the folder, so that a bad one is refused before the search rather than after it. It fails
 * if a file there has a name that `prove` uses, but was not written by it. */
bool proof_folder_prepare(const char *folder, Error *error);

/* Replaces all that an earlier proof left there, and notes the paths in the report. */
bool proof_folder_write(const char *folder, const char *world_folder, Report *report, Error *error);
