/* The status page, status.html, which the build compiles in. */
#pragma once

#include "base/text.h"

const char *page_html(void);

/* Appends a Content-Security-Policy that allows the page's own script and style, by their hashes,
 * and its requests to this server. */
void page_append_policy(TextBuffer *out);
