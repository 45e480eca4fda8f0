/* Fitting the words of a command or a term to a row's pattern. */
#pragma once

#include "base/error.h"
#include "server/content/script/language.h"

/* The words that have not been used yet. */
typedef struct Words {
    const char *const *next;
    size_t left;
} Words;

typedef struct Fitting {
    Words words;
    bool in_query;          /* words match loosely, and none names a flagvar */
    const Argument *values; /* what `$n` stands for while lowering; otherwise NULL */
    /* Takes a placeholder that only the caller knows. */
    bool (*take_other)(struct Fitting *fitting, const char *placeholder);
    void *context;
    ARRAY(Argument) arguments; /* the caller frees them */
    Error error;
} Fitting;

/* Consumes `words` as far as they fit the pattern, into new arguments. True if all did. */
bool fitting_fit(Fitting *fitting, Words words, const char *pattern);

/* Takes the word or words that fill one placeholder, such as "<flag>". */
bool fitting_take(Fitting *fitting, const char *placeholder);

const char *words_take(Words *words);

/* The first argument of that type, or NULL. */
const Argument *argument_find(const Argument *arguments, size_t count, ArgumentType type);

/* Takes the next slot off an ARG_FLAG_LIST's text. False at its end, or at what is no number. */
bool flag_list_next(const char **list, int32_t *slot);
