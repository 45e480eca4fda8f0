#include "output.h"

#include <stdarg.h>
#include <string.h>

enum { MAX_COMPLAINT = 1024 };

void output_begin(FILE *out, const char *event)
{
    fprintf(out, "{\"event\": \"%s\"", event);
}

void output_end(FILE *out)
{
    fputs("}\n", out);
    fflush(out);
}

void output_text(FILE *out, const char *key, const char *text)
{
    fprintf(out, ", \"%s\": \"", key);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at < ' ' || *at == 0x7F)
            fprintf(out, "\\u%04x", *at);
        else
            fprintf(out, *at == '"' || *at == '\\' ? "\\%c" : "%c", *at);
    }
    fputc('"', out);
}

void output_truth(FILE *out, const char *key, bool truth)
{
    fprintf(out, ", \"%s\": %s", key, truth ? "true" : "false");
}

void output_number(FILE *out, const char *key, long number)
{
    fprintf(out, ", \"%s\": %ld", key, number);
}

void output_place(FILE *out, SbClient *client)
{
    SbVec at = sb_self(client)->server_position;
    output_text(out, "map", sb_map(client)->id);
    fprintf(out, ", \"position\": [%.4f, %.4f, %.4f]", at.x, at.y, at.z);
}

/* A script that waits for `collected` or `spring` means its own player's. */
static const char *name_of(const SbEvent *event)
{
    if (event->type == SB_EVENT_COLLECTED && !event->own)
        return "partner_collected";
    if (event->type == SB_EVENT_SPRING && !event->own)
        return *event->player ? "partner_spring" : "entity_spring";
    return event->name;
}

void output_event(FILE *out, SbClient *client, const SbEvent *event)
{
    const char *json = sb_event_json(client, event);
    const char *after_type = json + strcspn(json, ",}");
    output_begin(out, name_of(event));
    fwrite(after_type, 1, strlen(after_type) - 1, out);
    output_end(out);
}

void output_complaint(const char *format, ...)
{
    char text[MAX_COMPLAINT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        bool is_c1_control = at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0;
        if (is_c1_control)
            at[1] = '?';
        if (is_c1_control || *at < ' ' || *at == 0x7F)
            *at = '?';
    }
    fprintf(stderr, "springberry-bot: %s\n", text);
}
