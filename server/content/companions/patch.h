/* Content Patcher files. Private to companions/. */
#pragma once

#include "server/content/companions/pack.h"

/* Applies the Changes of a file of the pack, in order, with those of the files that it includes. */
void patches_apply(Pack *pack, Node root);

/* Whether a file is one patch, or a list of them, with no "Changes" around it. */
bool patches_are_bare(Json *root);
