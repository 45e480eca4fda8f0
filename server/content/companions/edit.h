/* Content Patcher's EditData action. Private to companions/. */
#pragma once

#include "server/content/companions/assets.h"

/* One patch, with its tokens replaced. The last three may be NULL. */
typedef struct Edit {
    Assets *assets;
    AssetFile *file;
    Origin origin;
    Json *target_field, *entries, *fields;
} Edit;

/* Applies it to one of the assets' two objects. */
void edit_apply(const Edit *edit, Json *asset);
