/* Tiled maps for tests: 6 by 4 tiles of 16 pixels, so a pixel is an eighth of a unit. */
#pragma once

#include "tests/rules/game.h"

#define PAINTED_WORLD(keys)                                          \
    {                                                                \
        "world.json", "{format: 2, start: {map: 'field'}, " keys "}" \
    }

/* Gids from 1 are the tiles of `tiles`. Layers are hidden, so no picture is needed. */
#define TMX(tiles, body)                                                                 \
    "<map version='1.10' orientation='orthogonal' width='6' height='4' tilewidth='16'"   \
    " tileheight='16'><tileset firstgid='1' name='set' tilewidth='16' tileheight='16'"   \
    " tilecount='8' columns='8'><image source='set.png' width='128' height='16'/>" tiles \
    "</tileset>" body "</map>"
#define LAYER(name, properties, csv)                                      \
    "<layer name='" name "' width='6' height='4' visible='0'>" properties \
    "<data encoding='csv'>" csv "</data></layer>"
#define OBJECTS(name, objects) "<objectgroup name='" name "' visible='0'>" objects "</objectgroup>"
#define PROPERTIES(list) "<properties>" list "</properties>"
#define PROPERTY(name, type, value) "<property name='" name "' type='" type "' value='" value "'/>"
#define POINT(id, attributes, properties) \
    "<object id='" #id "' " attributes ">" PROPERTIES(properties) "<point/></object>"

/* In the middle of the first tile of the second row. */
#define START_POINT POINT(99, "type='start' x='8' y='24'", "")
