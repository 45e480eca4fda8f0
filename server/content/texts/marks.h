/* The commands and values within a text, which its translation may move but must keep. */
#pragma once

#include "base/error.h"
#include "server/content/texts/texts.h"

/* Cuts the text's source, or a translation of it, at the marks that its uses give meaning to. */
TextPieces marks_cut(const Text *text, const char *words, Arena *arena);

/* Makes a translation of `text`. False, with the cause, if its marks are not the source's. */
bool marks_translate(const Text *text, const char *words, Arena *arena, Translation *translation,
                     Error *error);

/* Whether `words` is the pattern with its marks filled in. If so, gives each one's value by piece.
 */
const char **marks_match(TextPieces pattern, const char *words, Arena *arena);
