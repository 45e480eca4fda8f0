/* What the web link serves of a world: its art, and the page's words. */
#pragma once

#include "server/content/world.h"
#include "server/net/web/link.h"

/* `*world` is read for each request, so it may be replaced. */
WebContent web_content_of(const World **world, const PublicKey *key);
