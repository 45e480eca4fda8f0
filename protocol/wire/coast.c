#include <stdlib.h>
#include <string.h>

#include "protocol/wire/forecast.h"
#include "protocol/wire/lean.h"

/* Others are shown in the past, so the later part of a coast is corrected before anyone sees it. */
static bool is_near(const EntityRow *row, EntityRow expected, int64_t age)
{
    int64_t slack = 2 + age / FRAMES_PER_SNAPSHOT; /* in ROW_GRAIN */
    int32_t turn = abs(row->facing - expected.facing);
    if (abs(row->x - expected.x) > slack || abs(row->y - expected.y) > slack ||
        abs(row->z - expected.z) > slack || (turn > 1 && turn < FACINGS - 1))
        return false;
    return row->id == expected.id && row->pose == expected.pose && row->marks == expected.marks &&
           row->inside == expected.inside &&
           memcmp(&row->clip, &expected.clip, sizeof row->clip) == 0;
}

bool lean_coasts_to(const View *view, Bases sent)
{
    const View *last = sent.base;
    Trend trend = {sent.earlier, last->frame - sent.earlier->frame, view->frame - last->frame, 0};
    if (trend.age > LONGEST_COAST || view->row_count != last->row_count ||
        memcmp(&view->self, &last->self, sizeof view->self) != 0)
        return false;
    size_t next = 0;
    for (size_t i = 0; i < view->row_count; i++) {
        const EntityRow *from = &last->rows[i];
        const EntityRow *earlier = base_row(sent.earlier, &next, from->id);
        bool moving = earlier != &NO_ROW && (earlier->x != from->x || earlier->z != from->z);
        if (moving ? !is_near(&view->rows[i], forecast_row(&trend, from), trend.age)
                   : memcmp(&view->rows[i], from, sizeof *from) != 0)
            return false;
    }
    return true;
}
