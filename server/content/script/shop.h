/* A line that is a list of goods and prices, lowered to ordinary lines of script.
 *
 * Each trade tests, takes and gives with no wait in between, so it is one transaction, and no
 * partner can come between its tests and its payment. */
#pragma once

#include "server/content/loader.h"

typedef struct ShopLine {
    const char *key, *source;
    Node from; /* where a fault in it is reported */
    bool is_menu;
} ShopLine;

typedef ARRAY(ShopLine) ShopLines;

/* Appends the line `key`, which opens the shop, and others whose keys begin with "KEY/". */
void shop_lower(Loader *loader, const char *key, Node node, ShopLines *lines);
