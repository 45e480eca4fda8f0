/* Typed values from nodes. Each getter returns `fallback` for an absent node, and also, after
 * reporting an error, for one of the wrong type or out of range. Numbers and booleans may be
 * written as text, and texts as numbers. */
#pragma once

#include "base/vec.h"
#include "server/content/json/node.h"

/* 40 Japanese characters. Clients of the first release keep an item's id in 128 bytes. */
enum { MAX_ID_BYTES = 120, MAX_TEXT_BYTES = 4096, MAX_SPEED_UNITS = 1000 };

/* Whether the node holds a number, in either spelling. Reports nothing. */
bool node_is_number(Node node);

int32_t node_int(Node node, int32_t min, int32_t max, int32_t fallback);
double node_real(Node node, double min, double max, double fallback);

/* true or false; also yes, no, on, off, 1 and 0. */
bool node_bool(Node node, bool fallback);

/* The index of a name in a NULL-terminated list, matched loosely, or that index as a number. */
int node_enum(Node node, const char *const *names, int fallback);

/* The same, for names whose order means nothing to an author: a number is refused. */
int node_choice(Node node, const char *const *names, int fallback);

/* Written in units and returned, like `fallback`, in subunits. */
int32_t node_length(Node node, int32_t fallback);

/* Written in units a second and returned, like `fallback`, in subunits a frame. */
int32_t node_speed(Node node, int32_t fallback);

/* Cuts `text`, which may be NULL, into exactly `count` numbers within `limit` of zero. */
bool split_numbers(char *text, const char *separators, double limit, double *numbers, size_t count);

/* Three lengths, as [x, y, z], {"x": x, "y": y, "z": z} or "x, y, z". */
Vec3 node_vec(Node node, Vec3 fallback);

/* The same, with every part above zero. */
Vec3 node_size(Node node, Vec3 fallback);

/* The texts below are copied to the file's `keep` arena. */
const char *node_text(Node node, size_t max_bytes, const char *fallback);

/* Whether `text` is printable, not empty, at most MAX_ID_BYTES and has no space at either end. */
bool id_is_valid(const char *text);

/* An id or a name: printable, not empty and at most MAX_ID_BYTES, with its spacing tidied. */
const char *node_name(Node node, const char *fallback);

/* "#rrggbb", from "#RRGGBB", "RRGGBB" or "#RGB". */
const char *node_color(Node node, const char *fallback);
