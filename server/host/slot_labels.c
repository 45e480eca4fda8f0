#include "server/host/state.h"

void host_label_slots(Host *host)
{
    const SlotNames *names = &host->services.world->names;
    ARRAY(SlotLabel) labels = {0};
    size_t declared = 0;
    for (SlotKind kind = SLOT_FLAG; kind < SLOT_EVENT; kind++) {
        declared += names->kinds[kind].slots.ids.count;
        for (int32_t slot = 0; (size_t)slot < names->kinds[kind].of_numbered.count; slot++)
            if (slot_name(names, kind, slot))
                ARRAY_PUSH(labels, (SlotLabel){kind, slot, slot_name(names, kind, slot)});
    }
    if (declared) /* a world without names starts without a write */
        store_label_slots(host->services.store, (SlotLabels){labels.items, labels.count}, host);
    ARRAY_FREE(labels);
}
