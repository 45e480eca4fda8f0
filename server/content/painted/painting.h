/* A Tiled map in the terms of a map file: solids, and JSON for the readers that any map has. */
#pragma once

#include "server/content/painted/collision.h"

typedef struct PaintedEntity {
    Node node;
    const char *alias;      /* what a reference calls it if its name will not do */
    const char *class_name; /* NULL unless that is the name of its type */
} PaintedEntity;

typedef struct Painting {
    const PaintSettings *settings;
    const TiledMap *tiled;
    Boxes solids; /* none after an error that leaves the ground unknown */
    Node keys;    /* the map's properties */
    Node start;   /* the point of its object of that class */
    ARRAY(PaintedEntity) entities;
    JsonFile file; /* owns the nodes */
} Painting;

/* Also makes the map's objects known as places. */
Painting *painting_read(Loader *loader, const PaintSettings *settings, const MapDef *map,
                        const TiledMap *tiled);

/* An error of the whole object, such as a key that it lacks, may mean that its class is another
 * game's. This adds what to do then to the first such among the faults from `first` on. */
void painting_advise(const PaintedEntity *entity, Diagnostics *diagnostics, size_t first);

/* Adds what is drawn of it to the world's art. */
void painting_draw(Loader *loader, Painting *painting, const MapDef *map);

/* Open floor near the middle of the finished map, for one that has no start. */
Vec3 painting_open_floor(const Painting *painting, const Ground *ground);

/* Accepts NULL. */
void painting_free(Painting *painting);
