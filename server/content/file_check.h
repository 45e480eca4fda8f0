/* The faults of one file of a world. Most show only against the other files, so all are read. */
#pragma once

#include "server/content/diagnostics.h"
#include "server/content/script/language.h"

/* Reports what `check` would about `origin.file`, or warns that it lies in no world. */
void file_check(Origin origin, Vocabulary vocabulary);
