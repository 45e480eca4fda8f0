#include "server/content/script/forms.h"

const Form SCRIPT_FORMS[] = {
    {"boxstyle", "<style>", OP_CUE},
    {"spd", "<seconds>", OP_CUE},
    {"fwait", "<seconds>", OP_CUE},
    {"stopskip", "", OP_CUE},
    {"center", "", OP_CUE},
    {"color", "<color>", OP_COLOR},
    {"line", "", OP_LINE},
    {"halfline", "", OP_HALFLINE},
    {"anim", "<who>,<number>", OP_ANIM},
    {"string", "<flagstring>", OP_SHOW_STRING},

    {"lockmovement", "", OP_NOTHING}, /* every dialogue already holds its player still */
    {"break", "", OP_BREAK},
    {"end", "", OP_END},

    {"flag", "<flag>,<bool>", OP_FLAG},
    {"regionalflag", "<regionalflag>,<bool>", OP_REGIONAL_FLAG},
    {"additemtoss", "<type>,<item>", OP_ADD_ITEM_TOSS},
    {0},
};
