/* Writes the built-in art as the C source behind client-sample/play/art/pack.h, so that the window
 * has what a server would list without linking the server's readers. Usage: art-table FILE */
#include "base/vec.h"
#include "server/content/art/pack.h"

#include <stdio.h>

static void write_text(FILE *out, const void *text, size_t size)
{
    fputc('"', out);
    for (const uint8_t *byte = text; size > 0; byte++, size--)
        fprintf(out, size % 32 ? "\\%03o" : "\"\n\"\\%03o", *byte);
    fputs("\", ", out);
}

static void write_poses(FILE *out, const ArtInfo *info)
{
    fprintf(out, ".pose_count = %zu, .poses = (const SbArtPose[]){", info->poses.count);
    ARRAY_EACH (const ArtPose, pose, info->poses) {
        fprintf(out, "{\"%s\", (const int32_t[]){", pose->name);
        ARRAY_EACH (const int32_t, frame, pose->frames)
            fprintf(out, "%d, ", *frame);
        fprintf(out, "}, %zu, %d}, ", pose->frames.count, pose->ms);
    }
    fputs("{0}}, ", out);
}

static void write_file(FILE *out, const ArtInfo *info, const ArtBlob *blob)
{
    fprintf(out, "{{%d, \"%s\", \"%s\", \"%s\", %d, ", info->kind, info->name, info->hash,
            info->type, info->bytes);
    fprintf(out, "%d, %d, %d, %d, ", info->width, info->height, info->frame_width,
            info->frame_height);
    fprintf(out, "%d / %d.0f, %d / %d.0f, ", info->size_x, UNIT, info->size_y, UNIT);
    fprintf(out, "%d / %d.0f, %d / %d.0f, ", info->anchor_x, ANCHOR_WHOLE, info->anchor_y,
            ANCHOR_WHOLE);
    fprintf(out, "%d, \"%s\", %d, %d, ", info->stance, info->color ? info->color : "", info->tint,
            info->faces);
    write_poses(out, info);
    fprintf(out, ".word_count = %zu, .words = (const char *const[]){", info->words.count);
    ARRAY_EACH (const char *const, word, info->words)
        fprintf(out, "\"%s\", ", *word);
    fputs("0}},\n", out);
    write_text(out, blob->bytes, blob->size);
    fputs("},\n", out);
}

int main(int argc, char **argv)
{
    FILE *out = argc == 2 ? fopen(argv[1], "w") : NULL;
    if (!out)
        return 1;
    const Art *art = &art_pack()->art;
    fputs("#include \"client-sample/play/art/pack.h\"\nconst PackFile PACK_FILES[] = {\n", out);
    ARRAY_EACH (const ArtInfo, info, art->files)
        write_file(out, info, art_blob(art, info->hash));
    fprintf(out, "};\nconst size_t PACK_FILE_COUNT = %zu;\n", art->files.count);
    return fclose(out) != 0;
}
