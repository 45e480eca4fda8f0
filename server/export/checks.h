/* What an export must satisfy beyond the types of its fields. */
#pragma once

#include "base/name_table.h"
#include "base/shape.h"
#include "server/content/json/node.h"

/* All zeroes is a checker that has seen nothing. */
typedef struct ExportChecker {
    NameTable keys;
    Arena arena;
} ExportChecker;

/* Reports what is wrong with one struct that was read from `node`, or that it repeats another. */
void export_check(ExportChecker *checker, Node node, const Shape *shape, const void *value);

void export_checker_free(ExportChecker *checker);
