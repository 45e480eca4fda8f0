/* Fitting the words of a command or a term to a row's pattern. */
#pragma once

#include "base/error.h"
#include "server/content/script/language.h"
#include "server/content/slot_names.h"

/* The words that have not been used yet. */
typedef struct Words {
    const char *const *next;
    size_t left;
} Words;

typedef struct Fitting {
    Words words;
    const SlotNames *names; /* may be NULL */
    bool in_query;          /* words match loosely, and none names a flagvar */
    const Argument *values; /* what `$n` stands for while lowering; otherwise NULL */
    /* Takes a placeholder that only the caller knows. */
    bool (*take_other)(struct Fitting *fitting, const char *placeholder);
    void *context;
    ARRAY(Argument) arguments; /* the caller frees them */
    Error error;
    bool misnamed; /* the words fit but for a name that the world lacks */
} Fitting;

/* Consumes `words` as far as they fit the pattern, into new arguments. True if all did. */
bool fitting_fit(Fitting *fitting, Words words, const char *pattern);

/* Takes the word or words that fill one placeholder, such as "<flag>". */
bool fitting_take(Fitting *fitting, const char *placeholder);

const char *words_take(Words *words);

/* The first argument of that type, or NULL. */
const Argument *argument_find(const Argument *arguments, size_t count, ArgumentType type);

/* A walk through an ARG_FLAG_LIST's text. Set the first two members. */
typedef struct FlagList {
    const SlotNames *names;
    const char *rest; /* NULL at the end */
    int32_t slot;
    bool negated, several;
    char word[128];
} FlagList;

/* Takes the next entry. False at the end, or at a `word` that is no flag. */
bool flag_list_next(FlagList *list);
