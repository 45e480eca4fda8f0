#include "base/password.h"

#include <errno.h>
#include <string.h>

#include "base/text.h"

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
enum { MARK_BYTES = sizeof BYTE_ORDER_MARK - 1, MAX_EMPTY_LINES = 100 };

static bool check(const char *text, size_t length, Error *error)
{
    return (length <= MAX_PASSWORD_BYTES && text_is_utf8(text, length)) ||
           error_set(error, "a password is at most %d bytes of UTF-8", MAX_PASSWORD_BYTES);
}

bool password_check(const char *text, Error *error)
{
    return check(text, strlen(text), error);
}

static bool read_line(FILE *stream, Password *password, Error *error)
{
    char line[MARK_BYTES + MAX_PASSWORD_BYTES + 2] = {0};
    size_t end = 0;
    for (int byte; end < sizeof line && (byte = getc(stream)) != EOF && byte != '\n';)
        line[end++] = (char)byte;
    if (ferror(stream))
        return error_set(error, "%s", strerror(errno));
    size_t start = memcmp(line, BYTE_ORDER_MARK, MARK_BYTES) == 0 ? MARK_BYTES : 0;
    if (end > start && line[end - 1] == '\r')
        end--;
    if (!check(line + start, end - start, error))
        return false;
    memcpy(password->text, line + start, end - start);
    return true;
}

bool password_read(FILE *stream, Password *password, Error *error)
{
    *password = (Password){0};
    for (int line = 0; line <= MAX_EMPTY_LINES && !*password->text && !feof(stream); line++)
        if (!read_line(stream, password, error))
            return false;
    return true;
}

bool password_read_file(const char *path, Password *passwords, size_t count, Error *error)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return error_set(error, "%s: %s", path, strerror(errno));
    Error cause;
    bool read = true;
    for (size_t i = 0; read && i < count; i++)
        read = password_read(file, &passwords[i], &cause);
    fclose(file);
    if (!read)
        return error_set(error, "%s: %s", path, cause.message);
    return *passwords[0].text || error_set(error, "%s: it holds no password", path);
}
