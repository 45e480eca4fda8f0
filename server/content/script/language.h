/* Scripts and queries as data, and the rows that define their words. The rules bring the rows. */
#pragma once

#include "protocol/model/event.h"

struct Run; /* where and for whom the rules run a command or test a term */

/* All of its terms must hold, so an empty one is true. */
typedef LIST(struct Term) Query;

typedef LIST(struct Op) Script;

/* What an argument means, which decides how it is parsed and checked. */
typedef enum ArgumentType {
    ARG_NUMBER, /* also a truth, milliseconds or subunits: anything that needs no checking */
    ARG_FLAG,
    ARG_FLAG_LIST, /* `text`: slots joined by @ */
    ARG_REGIONAL_FLAG,
    ARG_BERRY,
    ARG_FLAGVAR,
    ARG_FLAGSTRING,
    ARG_ITEM_TYPE,
    ARG_CONTAINER, /* a ScriptContainer */
    ARG_ITEM,
    ARG_MATERIAL, /* `text` */
    ARG_LINE,
    ARG_LABEL,   /* a line, or `text` that starts with @ */
    ARG_CANCEL,  /* the choice that cancelling makes, or NO_CANCEL */
    ARG_COMMAND, /* `text`: a command without arguments */
    ARG_EVENT,
    ARG_MAP,
    ARG_WHO,
    ARG_QUERY, /* `query` */
    ARG_ACTOR, /* `text`: a CodeName */
    ARG_PATH,
    ARG_POINT, /* an appear point */
    ARG_COMPANION,
    ARG_ITEM_ID, /* `text`, matched loosely */
    ARG_MAP_ID,  /* likewise */
    ARG_MAX,     /* the top of a range that the argument before it begins */
    ARG_PLATE,   /* `text`, like the next three */
    ARG_ZONE,
    ARG_SWITCH,
    ARG_TIMER,
} ArgumentType;

/* Where an argument's value comes from when the command runs. */
typedef enum ArgumentSource {
    FROM_NUMBER,
    FROM_NAME,    /* `text` */
    FROM_FLAGVAR, /* the flagvar in slot `number` */
    FROM_MONEY,
} ArgumentSource;

typedef struct Argument {
    ArgumentType type;
    ArgumentSource source;
    int32_t number;
    const char *text;
    union {
        const Query *query;
        double chance;
    };
} Argument;

enum { MAX_CHOICES = 16, NO_CANCEL = -1 };

/* The kinds of thing that can be read or changed. Each is a bit. */
typedef enum FactKind {
    FACT_FLAG = 1 << 0,
    FACT_REGIONAL_FLAG = 1 << 1,
    FACT_BERRY = 1 << 2,
    FACT_FLAGVAR = 1 << 3,
    FACT_FLAGSTRING = 1 << 4,
    FACT_MONEY = 1 << 5,
    FACT_ITEM = 1 << 6,
    FACT_BLACKOUT = 1 << 7,
    FACT_MAP_STATE = 1 << 8, /* what a loaded map does not save, such as its actors and lights */
    FACT_PRESENCE = 1 << 9,  /* where players are */
    FACT_CLOCK = 1 << 10,
    FACT_CHANCE = 1 << 11,
    FACT_OCCUPANCY = 1 << 12, /* plates and head counts, whose changes are announced */
    FACT_LATCH = 1 << 13,     /* switches and locks */
    FACT_TIMER = 1 << 14,
    /* These change from frame to frame with nothing to announce it. */
    FACTS_POLLED = FACT_PRESENCE | FACT_CLOCK | FACT_CHANCE,
    /* A test of these cannot be taken again after a restart. */
    FACTS_UNSAVED = FACT_MAP_STATE | FACT_OCCUPANCY | FACTS_POLLED,
} FactKind;

/* What a command does, for whoever follows a script without running it. Each is a bit. */
typedef enum Effect {
    DOES_WAIT = 1 << 0,
    DOES_JUMP = 1 << 1, /* always goes to one of its lines, and never comes back */
    DOES_CALL = 1 << 2, /* runs its line, and comes back */
    DOES_TEST = 1 << 3, /* goes to its line if `Op.test` holds */
    DOES_GIVE = 1 << 4,
    DOES_TAKE = 1 << 5,
    DOES_SUBTRACT = 1 << 6, /* from its flagvar */
    DOES_WARP = 1 << 7,
    DOES_AIM_WARP = 1 << 8, /* its appear point is on the map of the next warp */
    DOES_START_EVENT = 1 << 9,
    DOES_SHOW = 1 << 10,     /* stands for text */
    DOES_MOVE_NPC = 1 << 11, /* its first argument */
    DOES_STYLE = 1 << 12,    /* changes only how the text after it is shown */
    DOES_ADD = 1 << 13,      /* to its flagvar */
    DOES_REMOVE = 1 << 14,   /* the entity that is its first argument */
} Effect;

/* One way to write a command. In the pattern, a <placeholder> of argument.c is an argument and any
 * other word stands for itself. An argument marked ? may be left out, and one marked * may be left
 * out or repeated. Of the rows with one name, the first that fits wins. */
typedef struct CommandForm {
    const char *name; /* NULL ends a table */
    const char *pattern;
    void (*run)(const struct Run *run, const struct Op *op);
    unsigned does;          /* Effects */
    unsigned reads, writes; /* FactKinds; its arguments say which slot or item */
    int variant;            /* tells the rows of one function apart */
    const char *test;       /* the query that it stands for, in which $n is its argument n */
    bool playerless;        /* a map can run it by itself */
    bool internal;          /* only lowering may write it */
} CommandForm;

/* When a term holds, for whoever reasons about it without a session. */
typedef enum Meaning {
    MEANS_OTHER,    /* it may always hold, and always fail */
    MEANS_CONSTANT, /* its `variant` */
    MEANS_ANY,      /* one of its queries holds */
    MEANS_ON,       /* each flag, berry, switch or plate that it names is on */
    MEANS_WITHIN,   /* what it reads is in the range that ends its arguments, or else at least 1 */
    MEANS_STARTED,  /* only if its timer has been started */
    MEANS_UNLOCKED, /* the lock that it names has been opened */
    MEANS_MAP,      /* it is asked on one of its maps */
} Meaning;

/* The same for a term of a query. In its pattern, a word may be `one|another`. */
typedef struct TermForm {
    const char *name;
    const char *usage; /* its arguments, as an author is told them */
    const char *pattern;
    bool (*holds)(const struct Run *run, const struct Term *term);
    unsigned reads;
    int variant;
    bool internal;
    Meaning means;
} TermForm;

typedef struct Term {
    const TermForm *form;
    const Argument *arguments;
    size_t argument_count;
    bool negated;
    unsigned reads; /* FactKinds, with those of the queries in it */
} Term;

typedef struct Op {
    const CommandForm *form;
    const char *source; /* as it was written, bars and all */
    const Argument *arguments;
    size_t argument_count;
    Query test;
    Script appended; /* its ARG_COMMAND arguments */
    Wording wording; /* see passage.h */
} Op;

enum { MAX_FORM_TABLES = 40 };

/* Every row that the rules have. Each list of tables ends with NULL. */
typedef struct Vocabulary {
    const CommandForm *text; /* for what stands between commands */
    const CommandForm *commands[MAX_FORM_TABLES + 1];
    const TermForm *terms[MAX_FORM_TABLES + 1];
    const struct SlotNames *names; /* a world's; NULL without one */
} Vocabulary;

#define EACH_FORM(Form, form, tables)                          \
    for (const Form *const *table = (tables); *table; table++) \
        for (const Form *form = *table; (form)->name; (form)++)
