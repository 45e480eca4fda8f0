/* A Content Patcher pack: its {{tokens}} and its patches. Private to companions/. */
#pragma once

#include "server/content/companions/assets.h"

typedef struct Token {
    const char *name;     /* in lower case */
    struct Token *hidden; /* the earlier one of that name, or NULL */
    const char *value;    /* NULL if it cannot be known here */
} Token;

typedef struct Pack {
    Assets *assets;
    const char *folder;
    bool has_manifest;        /* without one, tokens stay as written */
    ARRAY(Token *) tokens;    /* in the order of their definition */
    NameTable tokens_by_name; /* the latest of each */
    const char *unavailable; /* a token that an expansion could not replace; the caller clears it */
} Pack;

/* Reads the folder's manifest.json and default translations, if it has them. */
Pack pack_open(Assets *assets, const char *folder);
void pack_close(Pack *pack);

/* Defines a token, whose value may use earlier ones. A NULL value makes it unavailable. */
void pack_define(Pack *pack, Node value, const char *name);

/* Forgets all tokens but the first `kept`. */
void pack_forget_tokens(Pack *pack, size_t kept);

/* A text, which lasts as long as the assets, or a new value, with the tokens replaced. Faults are
 * reported at `place`. */
const char *pack_expand_text(Pack *pack, const char *text, Node place);
Json *pack_expand(Pack *pack, Json *value, Node place);

/* patch.c */

/* Applies the Changes of a file of the pack in `folder`, in order, with those that it includes. */
void patches_apply(Assets *assets, const char *folder, Node root);

/* Whether a file is one patch, or a list of them, with no "Changes" around it. */
bool patches_are_bare(Json *root);

/* edit.c */

/* One patch, with its tokens replaced. The last three may be NULL. */
typedef struct Edit {
    Assets *assets;
    AssetFile *file;
    Origin origin;
    Json *target_field, *entries, *fields;
} Edit;

/* Applies it to one of the assets' two objects. */
void edit_apply(const Edit *edit, Json *asset);
