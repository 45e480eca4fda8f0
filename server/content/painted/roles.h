/* What the classes and layer names of a Tiled map stand for. */
#pragma once

#include "server/content/loader.h"
#include "server/content/tiled/model.h"

typedef enum RoleKind {
    ROLE_NONE, /* it has no class */
    ROLE_UNKNOWN,
    ROLE_IGNORED,
    ROLE_PLACE,
    ROLE_START,
    ROLE_COLLISION,
    ROLE_PIT,
    ROLE_ENTITY,
} RoleKind;

typedef struct Role {
    RoleKind kind;
    const struct EntityReader *entity; /* for ROLE_ENTITY */
} Role;

/* `tiled` in world.json. */
typedef struct PaintSettings {
    int32_t tile_size;
    LooseTable classes; /* of Role */
} PaintSettings;

/* The caller frees `classes`. */
PaintSettings paint_settings_read(Loader *loader, Node node);

Role role_of_class(const PaintSettings *settings, const char *class_name);

/* By its class or name, or else by those of its groups. Never ROLE_UNKNOWN. */
Role role_of_layer(const PaintSettings *settings, const TiledLayer *layer);

/* By its class or, where that says nothing, by the role of its layer. */
Role role_of_object(const PaintSettings *settings, Role layer, const TiledObject *object);

/* The class that an unknown one most likely misspells, or NULL. */
const char *role_nearest_class(const char *class_name);
