#include "server/content/script/facts.h"

static unsigned kind_named_by(ArgumentType type)
{
    static const unsigned KINDS[] = {
        [ARG_FLAG] = FACT_FLAG,
        [ARG_REGIONAL_FLAG] = FACT_REGIONAL_FLAG,
        [ARG_BERRY] = FACT_BERRY,
        [ARG_FLAGVAR] = FACT_FLAGVAR,
        [ARG_FLAGSTRING] = FACT_FLAGSTRING,
        [ARG_ITEM] = FACT_ITEM,
        [ARG_ITEM_ID] = FACT_ITEM,
    };
    return (size_t)type < COUNT_OF(KINDS) ? KINDS[type] : 0;
}

/* One fact for each of `kinds`, narrowed by the first argument that names one of that kind. */
static void add_kinds(unsigned kinds, const Argument *arguments, size_t count, Facts *facts)
{
    for (; kinds; kinds &= kinds - 1) {
        Fact fact = {(FactKind)(kinds & -kinds), ANY_SLOT, NULL};
        size_t i = 0;
        while (i < count && kind_named_by(arguments[i].type) != (unsigned)fact.kind)
            i++;
        if (i < count && (arguments[i].source == FROM_NAME || arguments[i].type == ARG_ITEM_ID))
            fact.id = arguments[i].text;
        else if (i < count && arguments[i].source == FROM_NUMBER)
            fact.slot = arguments[i].number;
        ARRAY_PUSH(*facts, fact);
    }
}

static void add_reads(unsigned kinds, const Argument *arguments, size_t count, Facts *facts)
{
    add_kinds(kinds, arguments, count, facts);
    for (size_t i = 0; i < count; i++) {
        if (arguments[i].source == FROM_FLAGVAR)
            ARRAY_PUSH(*facts, (Fact){FACT_FLAGVAR, arguments[i].number, NULL});
        else if (arguments[i].source == FROM_MONEY)
            ARRAY_PUSH(*facts, (Fact){FACT_MONEY, ANY_SLOT, NULL});
        else if (arguments[i].type == ARG_QUERY)
            query_reads(arguments[i].query, facts);
    }
}

void query_reads(const Query *query, Facts *facts)
{
    ARRAY_EACH (const Term, term, *query)
        add_reads(term->form->reads, term->arguments, term->argument_count, facts);
}

void script_reads(Script script, Facts *facts)
{
    ARRAY_EACH (const Op, op, script) {
        if (op->form->does & DOES_TEST)
            query_reads(&op->test, facts);
        else
            add_reads(op->form->reads, op->arguments, op->argument_count, facts);
        script_reads(op->appended, facts);
    }
}

void script_writes(Script script, Facts *facts)
{
    ARRAY_EACH (const Op, op, script) {
        add_kinds(op->form->writes, op->arguments, op->argument_count, facts);
        script_writes(op->appended, facts);
    }
}
