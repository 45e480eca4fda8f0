/* Which art stands for what, by the rules of docs/make/art.md. Each gives NULL if none does. */
#pragma once

#include "client-sample/play/art/shelf.h"

/* Whether entities of that kind are seen. */
bool choice_is_figure(SbEntityKind kind);

const SbArt *choose_look(const Shelf *shelf, const SbEntity *entity);

/* Accepts a NULL item. */
const SbArt *choose_icon(const Shelf *shelf, const SbItem *item);

const SbArt *choose_sky(const Shelf *shelf);

/* For a cue, whose `text` may be "". */
const SbArt *choose_sound(const Shelf *shelf, const char *code, const char *text);
