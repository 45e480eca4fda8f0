#include <string.h>

#include "client-sample/bot/output.h"
#include "client-sample/bot/script.h"
#include "tests/fuzz/fuzz.h"

static int complaints;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-*) */
__typeof__(output_complaint) __wrap_output_complaint;

/* Counted, since printing them would bury the fuzzer's own report. */
void __wrap_output_complaint(const char *format, ...)
{
    (void)format;
    complaints++;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-*) */

static void check_step(const Step *step)
{
    for (size_t i = 0; i < MAX_ARGUMENTS; i++) {
        const Argument *argument = &step->kind->arguments[i];
        double value = step->arguments[i];
        fuzz_require(value == 0 || argument->words ||
                     (value >= argument->min && value <= argument->max));
        fuzz_require(!step->texts[i] || strlen(step->texts[i]) <= MAX_TEXT_BYTES);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FuzzPath path = fuzz_path(data, size);
    Script script;
    complaints = 0;
    bool sound = script_open(&script, path.text);
    fuzz_require(sound == (complaints == 0));
    for (Step step; sound && script_next(&script, &step) == SCRIPT_STEP;)
        check_step(&step);
    script_close(&script);
    close(path.descriptor);
    return 0;
}
