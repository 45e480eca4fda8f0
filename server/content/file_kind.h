/* What a file looks like by its content, wherever it lies and whatever its name. */
#pragma once

typedef enum FileKind {
    FILE_OTHER,
    FILE_WORLD,
    FILE_MAP,
    FILE_ITEMS,
    FILE_RECIPES,
    FILE_COMPANIONS,
    FILE_TABLE,
    FILE_PATH,
} FileKind;

/* Reports nothing. A file that cannot be parsed is FILE_OTHER. */
FileKind file_kind(const char *path);
