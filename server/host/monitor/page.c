#include <sodium.h>
#include <string.h>

#include "server/host/monitor/report.h"

static void allow_element(TextBuffer *out, const char *directive, const char *open,
                          const char *close)
{
    const char *start = strstr((const char *)STATUS_HTML, open) + strlen(open);
    unsigned char hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, (const unsigned char *)start, (size_t)(strstr(start, close) - start));
    char encoded[2 * sizeof(hash)];
    sodium_bin2base64(encoded, sizeof(encoded), hash, sizeof(hash), sodium_base64_VARIANT_ORIGINAL);
    text_append_format(out, "; %s 'sha256-%s'", directive, encoded);
}

void page_append_policy(TextBuffer *out)
{
    text_append(out, "default-src 'none'; connect-src 'self'; img-src data:; base-uri 'none'; "
                     "form-action 'none'; frame-ancestors 'none'; "
                     "require-trusted-types-for 'script'");
    allow_element(out, "script-src", "<script>", "</script>");
    allow_element(out, "style-src", "<style>", "</style>");
}
