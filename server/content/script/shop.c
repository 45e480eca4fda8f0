#include "server/content/script/shop.h"

#include <string.h>

#include "server/content/findings.h"
#include "server/content/script/script.h"

enum { MAX_GOODS = 200, GOODS_PER_PAGE = 12, MAX_COUNT = 9999, OWN_FLAGVARS = 2 };

typedef struct Shop {
    Loader *loader;
    const char *key;
    Node node;
    ShopLines *lines;
} Shop;

typedef struct Offer {
    Node node;
    const ItemDef *item;
    int32_t price, count;
    const char *line; /* that makes the trade */
} Offer;

/* One direction of trade. Its pages are the lines "KEY/NAME PAGE". */
typedef struct Counter {
    const char *name;
    const char *label; /* of the choice that leads here from the other */
    ARRAY(Offer) offers;
} Counter;

#define TEXT(shop, ...) arena_format(&(shop)->loader->scratch, __VA_ARGS__)

static void add_line(const Shop *shop, const char *key, const char *source, Node from)
{
    ARRAY_PUSH(*shop->lines,
               (ShopLine){arena_text(&shop->loader->world->arena, key), source, .from = from});
}

static const char *line_key(const Shop *shop, const char *name)
{
    return TEXT(shop, "%s/%s", shop->key, name);
}

static const char *page_key(const Shop *shop, const Counter *counter, size_t page)
{
    return TEXT(shop, "%s/%s %zu", shop->key, counter->name, page);
}

/* Adds the line for something that the keeper says, which the shop's `name` may reword. */
static void add_saying(const Shop *shop, const char *name, const char *usual)
{
    Node given = node_get(shop->node, name);
    add_line(shop, line_key(shop, name), node_text(given, MAX_SCRIPT_BYTES, usual),
             node_given(given) ? given : shop->node);
}

/* Text that goes into a command must not be able to end it. */
static const char *read_word(Node node, const char *forbidden)
{
    const char *text = node_text(node, MAX_QUERY_BYTES, NULL);
    const char *bad = text ? strpbrk(text, forbidden) : NULL;
    if (bad)
        report_error(node_origin(node), "this cannot hold a `%c`", *bad);
    return bad ? NULL : text;
}

static bool can_be_traded(const ItemDef *item, Node place)
{
    double number = 0;
    const char *id = item->info.id;
    if (item->info.money > 0 || item->info.type == ITEM_BERRY || item_is_fixture(item))
        report_error(node_origin(place), "\"%s\" is not carried, so a shop cannot trade in it", id);
    else if (strpbrk(id, ",|\"\\") || text_to_real(id, &number))
        report_error(node_origin(place),
                     "a shop cannot name \"%s\": its id is a number, or has a comma, bar, quote or "
                     "backslash",
                     id);
    else
        return true;
    return false;
}

static void read_offers(const Shop *shop, Counter *counter, Node list)
{
    for (size_t i = 0, count = node_count(list, MAX_GOODS); i < count; i++) {
        Node node = node_at(list, i);
        if (!node_object(node))
            continue;
        Node item = node_require(node, "item");
        Offer offer = {node, items_find(shop->loader, item, ITEM_STANDARD), .count = 1,
                       .line = TEXT(shop, "%s/%s item %zu", shop->key, counter->name, i)};
        offer.price = node_int(node_require(node, "price"), 0, shop->loader->world->sizes.money, 0);
        if (offer.item && can_be_traded(offer.item, item))
            ARRAY_PUSH(counter->offers, offer);
    }
}

/* Adds the line that begins a trade, and returns the key of the one that it goes on to. */
static const char *lower_condition(const Shop *shop, const Offer *offer)
{
    Node node = node_get(offer->node, "when");
    const char *when = read_word(node, "|");
    if (!when || !*when)
        return offer->line;
    const char *allowed = TEXT(shop, "%s allowed", offer->line);
    add_line(shop, offer->line,
             TEXT(shop, "|checkquery,%s,%s||goto,%s/withheld then sell|", allowed, when, shop->key),
             node);
    return allowed;
}

/* The commands that test the stock and, last of all the tests, count the sale. */
static const char *lower_stock(const Shop *shop, const Offer *offer, const char **counting)
{
    Node stock = node_get(offer->node, "stock");
    Node sold = node_get(offer->node, "sold");
    *counting = "";
    if (!node_given(stock) && !node_given(sold))
        return "";
    if (!node_given(sold))
        report_error(node_origin(stock), "also give \"sold\": the flagvar that counts the sales");
    if (node_is_number(sold))
        node_int(sold, OWN_FLAGVARS, INT32_MAX, 0);
    const char *counter = read_word(sold, ",|");
    if (!counter)
        return "";
    *counting = TEXT(shop, "|addvar,%s,1|", counter);
    return TEXT(shop, "|checkvar,moreand,%s,%d,%s/sold_out then sell|", counter,
                node_int(stock, 1, INT32_MAX, INT32_MAX), shop->key);
}

static void lower_sale(const Shop *shop, Offer *offer, const char *page)
{
    const ItemInfo *item = &offer->item->info;
    const char *key = shop->key;
    const char *counting = NULL;
    const char *stock = lower_stock(shop, offer, &counting);
    offer->count =
        node_int(node_get(offer->node, "count"), 1, item->type == ITEM_MEDAL ? 1 : MAX_COUNT, 1);
    const char *giving = offer->count > 1
                             ? TEXT(shop, "|makeitem,%s,%d|", item->id, offer->count)
                             : TEXT(shop, "|giveitem,%d,%s|", (int)item->type, item->id);
    add_line(shop, lower_condition(shop, offer),
             TEXT(shop,
                  "%s|checkmoney,%d,%s/poor then sell|"
                  "|checkquery,%s/full then sell,!HAS_ROOM \"%s\" %d|"
                  "%s|money,%d|%s|call,%s/thanks||line||goto,%s,keep|",
                  stock, offer->price, key, key, item->id, offer->count, counting, -offer->price,
                  giving, key, page),
             offer->node);
}

static void lower_purchase(const Shop *shop, Offer *offer, const char *page)
{
    const ItemInfo *item = &offer->item->info;
    const char *key = shop->key;
    ScriptContainer home = item->type == ITEM_MEDAL ? CONTAINER_MEDAL
                           : item->type == ITEM_KEY ? CONTAINER_KEY
                                                    : CONTAINER_BAG;
    add_line(shop, offer->line,
             TEXT(shop,
                  "|checkquery,%s/lacking then buy,!AT_HAND \"%s\"|"
                  "|checkquery,%s/rich then buy,MONEY %d|"
                  "|removeitem,%d,%s||money,%d||call,%s/thanks||line||goto,%s,keep|",
                  key, item->id, key, shop->loader->world->sizes.money - offer->price + 1,
                  (int)home, item->id, offer->price, key, page),
             offer->node);
}

static const char *label_of(const Shop *shop, const Offer *offer)
{
    static const char SPECIAL[] = ",|{}", INSTEAD[] = "}/()";
    const char *count = offer->count > 1 ? TEXT(shop, " x%d", offer->count) : "";
    const char *whole = TEXT(shop, "@%s%s (%d)", offer->item->info.name, count, offer->price);
    char *label = arena_slice(&shop->loader->scratch, whole, strlen(whole));
    for (char *at = label; (at = strpbrk(at, SPECIAL)); at++)
        *at = INSTEAD[strchr(SPECIAL, *at) - SPECIAL];
    return label;
}

typedef struct Menu {
    TextBuffer lines, labels;
    int count;
} Menu;

static void add_choice(Menu *menu, const char *line, const char *label)
{
    text_append_format(&menu->lines, ",%s", line);
    text_append_format(&menu->labels, ",%s", label);
    menu->count++;
}

static void lower_pages(const Shop *shop, const Counter *counter, const Counter *other)
{
    size_t pages = counter->offers.count ? (counter->offers.count - 1) / GOODS_PER_PAGE + 1 : 1;
    for (size_t page = 0; page < pages; page++) {
        Menu menu = {0};
        for (size_t i = page * GOODS_PER_PAGE;
             i < counter->offers.count && i / GOODS_PER_PAGE == page; i++)
            add_choice(&menu, counter->offers.items[i].line,
                       label_of(shop, &counter->offers.items[i]));
        if (pages > 1)
            add_choice(&menu, page_key(shop, counter, (page + 1) % pages), "@More...");
        if (other->offers.count)
            add_choice(&menu, page_key(shop, other, 0), other->label);
        add_choice(&menu, line_key(shop, "farewell"), "@Leave");
        add_line(shop, page_key(shop, counter, page),
                 TEXT(shop, "|call,%s/%s_prompt||prompt,map,0,%d%s%s,$%d|", shop->key,
                      counter->name, menu.count, text_of(&menu.lines), text_of(&menu.labels),
                      menu.count - 1),
                 shop->node);
        shop->lines->items[shop->lines->count - 1].is_menu = true;
        ARRAY_FREE(menu.lines);
        ARRAY_FREE(menu.labels);
    }
}

static void lower_counter(const Shop *shop, Counter *counter, const Counter *other,
                          void (*lower)(const Shop *, Offer *, const char *page))
{
    for (size_t i = 0; i < counter->offers.count; i++) {
        lower(shop, &counter->offers.items[i], page_key(shop, counter, i / GOODS_PER_PAGE));
        node_finish(counter->offers.items[i].node);
    }
    lower_pages(shop, counter, other);
}

static void add_refusal(const Shop *shop, const Counter *counter, const char *name,
                        const char *usual)
{
    add_saying(shop, name, usual);
    add_line(
        shop, TEXT(shop, "%s/%s then %s", shop->key, name, counter->name),
        TEXT(shop, "|call,%s||next||goto,%s|", line_key(shop, name), page_key(shop, counter, 0)),
        shop->node);
}

static void warn_of_endless_money(const Counter *sales, const Counter *purchases)
{
    ARRAY_EACH (const Offer, bought, purchases->offers)
        ARRAY_EACH (const Offer, sold, sales->offers)
            if (sold->item == bought->item && !node_given(node_peek(sold->node, "stock")) &&
                (int64_t)bought->price * sold->count > sold->price)
                report_finding(node_origin(bought->node), FINDING_ENDLESS_MONEY,
                               "the shop pays more for \"%s\" than it asks, so money is endless",
                               sold->item->info.id);
}

void shop_lower(Loader *loader, const char *key, Node node, ShopLines *lines)
{
    const Shop *shop = &(Shop){loader, key, node, lines};
    Counter sales = {.name = "sell", .label = "@Buy..."};
    Counter purchases = {.name = "buy", .label = "@Sell..."};
    Node sells = node_get(node, "sells");
    Node buys = node_get(node, "buys");
    if (!node_given(sells) && !node_given(buys))
        report_error(node_origin(node),
                     "a line is a script, or a shop with a list that it \"sells\" or \"buys\"");
    read_offers(shop, &sales, sells);
    read_offers(shop, &purchases, buys);
    lower_counter(shop, &sales, &purchases, lower_sale);
    lower_counter(shop, &purchases, &sales, lower_purchase);
    warn_of_endless_money(&sales, &purchases);

    add_line(shop, key,
             TEXT(shop, "|goto,%s|", page_key(shop, sales.offers.count ? &sales : &purchases, 0)),
             node);
    add_saying(shop, "sell_prompt", "What would you like?");
    add_saying(shop, "buy_prompt", "What will you part with?");
    add_saying(shop, "thanks", "Thank you!");
    add_saying(shop, "farewell", "");
    add_refusal(shop, &sales, "withheld", "That is not for sale just now.");
    add_refusal(shop, &sales, "sold_out", "That is sold out.");
    add_refusal(shop, &sales, "poor", "You cannot afford that.");
    add_refusal(shop, &sales, "full", "You have no room for that.");
    add_refusal(shop, &purchases, "lacking", "You have none to sell.");
    add_refusal(shop, &purchases, "rich", "Your purse could not hold the money.");
    node_finish(node);
    ARRAY_FREE(sales.offers);
    ARRAY_FREE(purchases.offers);
}
