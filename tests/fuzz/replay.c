/* Runs a fuzz target on each file of a folder, and on seeded damage to each. */
#include <dirent.h>
#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "tests/fuzz/fuzz.h"

enum { LARGEST_INPUT = 1 << 20, VARIATIONS = 100 };

static void try_with_damage(FileBytes file)
{
    Random random = {file.size};
    for (int i = 0; i < VARIATIONS && file.size > 0; i++) {
        /* A copy of the exact size, so that a read past its end is caught. */
        size_t size = i % 4 == 1 ? random_below(&random, (uint32_t)file.size) + 1U : file.size;
        uint8_t *bytes = memcpy(NEW_ARRAY(uint8_t, size), file.bytes, size);
        for (int change = 0; change < i % 4; change++)
            bytes[random_below(&random, (uint32_t)size)] ^=
                (uint8_t)(1U << random_below(&random, 8));
        LLVMFuzzerTestOneInput(bytes, size);
        free(bytes);
    }
}

int main(int argc, char **argv)
{
    DIR *folder = argc == 2 ? opendir(argv[1]) : NULL;
    int tried = 0;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        Arena arena = {0};
        FileBytes file;
        Error error;
        const char *path = arena_format(&arena, "%s/%s", argv[1], entry->d_name);
        if (file_read(path, LARGEST_INPUT, &arena, &file, &error)) {
            printf("%s\n", path);
            fflush(stdout);
            try_with_damage(file);
            tried++;
        }
        arena_free(&arena);
    }
    if (folder)
        closedir(folder);
    return tried > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
