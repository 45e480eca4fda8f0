/* Numbers as spreadsheets write them. */
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "server/content/tables/cells.h"

static const char DIGITS[] = "0123456789";

/* Reads `text` as if `mark` were its decimal mark, and the other one grouped thousands. */
static bool parse_with(const char *text, char mark, double *value)
{
    static const char *const MINUSES[] = {"-", "\u2212", "\u2013", NULL};
    const char *const groupers[] = {
        mark == '.' ? "," : ".", " ", "'", "\u2019", "\u00A0", "\u202F", NULL};
    char plain[NUMBER_BYTES];
    if (strlen(text) >= sizeof plain)
        return false;
    size_t sign = prefix_length(text, MINUSES);
    size_t length = 0;
    if (sign)
        plain[length++] = '-';
    text += sign ? sign : *text == '+';

    size_t digits = strspn(text, DIGITS);
    bool grouped = digits >= 1 && digits <= 3 && *text != '0';
    for (;;) {
        memcpy(plain + length, text, digits);
        length += digits;
        text += digits;
        size_t gap = grouped ? prefix_length(text, groupers) : 0;
        if (gap == 0 || strspn(text + gap, DIGITS) != 3)
            break;
        text += gap;
        digits = 3;
    }
    if (*text == mark) {
        plain[length++] = '.';
        text++;
    }
    memcpy(plain + length, text, strlen(text) + 1);
    return !strpbrk(text, ".,") && text_to_real(plain, value);
}

void number_note_mark(const char *text, DecimalMarks *marks)
{
    double value = 0;
    bool point = parse_with(text, '.', &value);
    bool comma = parse_with(text, ',', &value);
    marks->point |= point && !comma;
    marks->comma |= comma && !point;
}

NumberReading number_parse(const char *text, DecimalMarks marks, double *value)
{
    double with_comma = 0;
    bool point = parse_with(text, '.', value);
    bool comma = parse_with(text, ',', &with_comma);
    if (point && comma && *value != with_comma) {
        if (marks.point == marks.comma && (marks.comma || strchr(text, ',')))
            return NUMBER_AMBIGUOUS;
        point = !marks.comma;
    }
    if (!point)
        *value = with_comma;
    return point || comma ? NUMBER_READ : NUMBER_INVALID;
}

bool number_is_unclear(const char *text)
{
    double value = 0;
    return number_parse(text, (DecimalMarks){true, true}, &value) == NUMBER_AMBIGUOUS;
}

void number_format(char text[NUMBER_BYTES], float value)
{
    for (int digits = 1; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, NUMBER_BYTES, "%.*g", digits, value == 0 ? 0 : (double)value);
        if ((float)strtod(text, NULL) == value)
            break;
    }
    if (isfinite(value)) /* 100, not 1e+02 */
        snprintf(text, NUMBER_BYTES, "%.15g", strtod(text, NULL));
}
