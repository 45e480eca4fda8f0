/* An event as a reader of another language gets it. */
#pragma once

#include "server/content/texts/texts.h"

/* What is new in the result is in `arena`, and the rest is the event's or the language's. */
Event event_translate(const Texts *texts, const Language *language, const Event *source,
                      Arena *arena);
