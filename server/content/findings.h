/* Findings: warnings about a world's design, which its author may have meant. Each has a name, by
 * which an `allow` key silences it. */
#pragma once

#include "server/content/json/node.h"

typedef enum Finding {
#define FINDING(id, name) FINDING_##id,
#include "server/content/findings.def"
#undef FINDING
    FINDING_COUNT
} Finding;

/* By Finding, and NULL-terminated. */
extern const char *const FINDING_NAMES[];

/* Warns "CAUSE [name]", unless an `allow` covers `origin`. Its diagnostics must be those with
 * which the world was loaded, and its place as node_origin gave it. Returns whether it warned. */
bool report_finding(Origin origin, Finding finding, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

bool finding_is_allowed(Origin origin, Finding finding);

/* Reads an `allow` key, which covers `scope` and every place within it. */
void findings_allow(Node allow, Origin scope);

/* The same for world.json, where a name without a place covers every file. */
void findings_allow_everywhere(Node allow);
