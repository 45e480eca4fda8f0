#include "client-sample/play/ui/network.h"

#include <math.h>

enum { TOP = 84 }; /* clear of the stamina bar */

typedef struct Figure {
    const char *name, *unit;
    int decimals;
    double value;
} Figure;

static void take_sample(NetworkOverlay *overlay, const SbStats *stats, double now)
{
    double elapsed = now - overlay->sampled_at;
    Traffic old = overlay->sample;
    Traffic total = {(double)stats->bytes_received, (double)stats->bytes_sent,
                     (double)stats->snapshots, overlay->frames};
    overlay->rates = (Traffic){
        fmax(total.received - old.received, 0) / elapsed, fmax(total.sent - old.sent, 0) / elapsed,
        fmax(total.snapshots - old.snapshots, 0) / elapsed, (total.frames - old.frames) / elapsed};
    overlay->sample = total;
    overlay->sampled_at = now;
}

void network_overlay_count_frame(NetworkOverlay *overlay, const Ui *ui)
{
    overlay->frames++;
    if (ui->now >= overlay->sampled_at + 1)
        take_sample(overlay, sb_stats(ui->client), ui->now);
}

float network_overlay_draw(const NetworkOverlay *overlay, const Ui *ui)
{
    const SbStats *stats = sb_stats(ui->client);
    if (!overlay->visible)
        return TOP;
    const Figure figures[] = {
        {"Ping", " ms", 0, stats->round_trip * 1000},
        {"Loss", "%", 1, stats->loss * 100},
        {"Down", " B/s", 0, overlay->rates.received},
        {"Up", " B/s", 0, overlay->rates.sent},
        {"Snapshots", "/s", 0, overlay->rates.snapshots},
        {"Corrections", "", 0, (double)stats->corrections},
        {"Last correction", "", 2, stats->last_correction},
        {"Frames drawn", "/s", 0, overlay->rates.frames},
    };
    size_t count = SDL_arraysize(figures);
    Rect plate = {14, TOP, 210, 19 * (float)count + 16};
    canvas_rounded_rect(ui->canvas, plate, 10, color_fade(NIGHT, 0.85f));
    for (size_t i = 0; i < count; i++) {
        char value[48];
        SDL_snprintf(value, sizeof value, "%.*f%s", figures[i].decimals, figures[i].value,
                     figures[i].unit);
        float y = plate.y + 17 + 19 * (float)i;
        canvas_text(ui->canvas, (Point){plate.x + 12, y}, figures[i].name,
                    (TextStyle){.size = 13, .color = PAPER});
        canvas_text(ui->canvas, (Point){plate.x + plate.w - 12, y}, value,
                    (TextStyle){.size = 13, .color = GOLD, .align = TEXT_RIGHT});
    }
    return plate.y + plate.h + 8;
}
