/* Reads Tiled's maps, in XML or JSON, with the tilesets and templates that they name. */
#pragma once

#include "server/content/tiled/model.h"

/* ".tmx" and ".tmj", NULL-terminated. */
extern const char *const TILED_MAP_ENDINGS[];

/* Owns every map that it has read, and parses a file that several of them share only once. */
typedef struct TiledReader TiledReader;

/* Reads the project file in `folder`, if there is one. No file outside `folder` is opened. */
TiledReader *tiled_reader_new(const char *folder, Diagnostics *diagnostics);

/* For a map that is in no world: it may name any file, and the nearest project above it counts. */
TiledReader *tiled_reader_for_lone_map(const char *path, Diagnostics *diagnostics);

/* `path` starts with the reader's folder, as those of a FileSearch do. NULL after errors. */
const TiledMap *tiled_read_map(TiledReader *reader, const char *path);

/* Whether a file's JSON is a map that Tiled saved, rather than one of ours. */
bool tiled_json_is_map(Json *root);

/* Whether it is a tileset or a template. */
bool tiled_json_is_part(Json *root);

/* Accepts NULL. */
void tiled_reader_free(TiledReader *reader);
