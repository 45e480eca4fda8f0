/* Saved sessions as `springberry save` prints them. Text from a save is always escaped. */
#pragma once

#include "base/text.h"
#include "persistence/sessions.h"

void save_format_list_text(TextBuffer *out, SessionSummaries sessions);
void save_format_list_json(TextBuffer *out, SessionSummaries sessions);

void save_format_session_text(TextBuffer *out, const char *name, const SavedSession *session);

/* One object, without a line end. */
void save_format_session_json(TextBuffer *out, const char *name, const SavedSession *session);
