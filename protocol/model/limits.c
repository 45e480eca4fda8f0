#include "protocol/model/limits.h"

#include <string.h>

#include "base/text.h"

bool name_is_valid(const char *name)
{
    size_t length = name ? strlen(name) : 0;
    return length > 0 && length <= MAX_NAME_BYTES && name[0] != ' ' && name[length - 1] != ' ' &&
           text_is_printable(name);
}
