/* Reading scripts from a world's files, and checking them once the whole world is known. */
#pragma once

#include "server/content/loader.h"

/* A script, as one text or a list of texts to be joined. `map` is NULL if it can run on any. */
Script script_read(Loader *loader, const MapDef *map, Node node);

/* The script that runs one command on the line or event that `reference` gives. */
Script script_referring(Loader *loader, const MapDef *map, const char *command, Node reference);

/* A list of scripts, or an object of them by name or number. */
Lines lines_read(Loader *loader, const MapDef *map, Node table);

/* Reads the world's common lines, which have some built in, and its events. */
void scripts_read_common(Loader *loader, Node common_lines, Node events);

/* A query, which always holds if the node is absent. */
Query query_read(Loader *loader, Node node);

/* An event that the world has, by number or name, for lines_numbered. Absent or negative is
 * NO_EVENT. */
int32_t read_event(Loader *loader, Node node);

/* references.c: whether the slots, items and maps that these name exist. */
bool argument_check(Loader *loader, const Argument *argument, Error *error);
bool query_check(Loader *loader, const Query *query, Error *error);

/* check.c: reports what each script that was read refers to in vain. */
void scripts_check(Loader *loader);

/* payment.c: warns if a crash at one of the script's waits could cost a payment its goods. */
void script_check_payment(const World *world, const ScriptUse *use);

/* rules.c: the `rules` of a map, or with NULL of the world. */
Rules rules_read(Loader *loader, const MapDef *map, Node list);

/* parts.c: the plates, zones, switches and timers that these queries, and all scripts, name. */
void parts_check_later(Loader *loader, const MapDef *map, Node node, Query query);
void parts_check(Loader *loader);

/* playerless.c: reports whatever a rule's script can reach that needs a player or a text box. */
void script_check_playerless(Loader *loader, const ScriptUse *use);
