/* Answers to HTTP requests, and the checks before one becomes a WebSocket. */
#include "base/text.h"
#include "server/net/web/state.h"

enum { SLOWEST_DOWNLOAD_BYTES_PER_MS = 2, COMPLAINT_INTERVAL_MS = 60 * 1000 };

static const char PAGE_POLICY[] =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
    "img-src 'self' blob: data:; font-src 'self' blob: data:; "
    "media-src 'self' blob: data:; manifest-src 'self'; worker-src 'self'; base-uri 'self'; "
    "form-action 'none'; frame-ancestors 'none'; connect-src 'self' blob: data:";

/* Any server may join a fleet after the page was loaded, so they cannot be listed. */
static const char ROAMING_SOURCES[] = " ws: wss:";

/* An SVG that is opened by itself gets no scripts, no requests and not our origin. */
static const char INERT_POLICY[] = "default-src 'none'; style-src 'unsafe-inline'; sandbox";

typedef struct Response {
    const char *status, *type;
    Slice body;
    const char *name; /* by which `find` finds the body again, if it is the world's */
    WebFinder *find;
    bool of_page, immutable, gzipped;
} Response;

typedef struct Header {
    char text[MAX_HEADER_BYTES];
} Header;

static const char *read_header(struct lws *wsi, enum lws_token_indexes token, Header *header)
{
    return lws_hdr_copy(wsi, header->text, sizeof header->text, token) > 0 ? header->text : "";
}

static const char *media_type(const char *name)
{
    static const char *const TYPES[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".wasm", "application/wasm"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},

    };
    for (size_t i = 0; i < COUNT_OF(TYPES); i++)
        if (text_equal(strrchr(name, '.'), TYPES[i][0]))
            return TYPES[i][1];
    return "application/octet-stream";
}

static Response say(const char *status, const char *text)
{
    return (Response){status, "text/plain; charset=utf-8",
                      .body = {(const uint8_t *)text, strlen(text)}};
}

static Response route(Visitor *visitor, const char *path)
{
    WebLink *link = visitor->link;
    PageFile *file = page_find(&link->page, path);
    if (file) {
        Header accepted;
        bool gzipped =
            strstr(read_header(visitor->wsi, WSI_TOKEN_HTTP_ACCEPT_ENCODING, &accepted), "gzip");
        return (Response){"200 OK",
                          media_type(file->name),
                          gzipped ? file->gzipped : page_plain(&link->page, file),
                          .of_page = true,
                          .immutable = text_equal(file->name, path),
                          .gzipped = gzipped};
    }
    if (strncmp(path, "/art/", strlen("/art/")) == 0) {
        const char *name = path + strlen("/art/");
        WebFile art = link->content.find_art(link->content.context, name);
        if (art.body.bytes)
            return (Response){"200 OK", art.media_type,         art.body,
                              name,     link->content.find_art, .immutable = true};
    }
    if (strncmp(path, "/texts/", strlen("/texts/")) == 0 && link->content.find_texts &&
        strlen(path) < MAX_FILE_NAME_SIZE) {
        const char *name = path + strlen("/texts/");
        WebFile texts = link->content.find_texts(link->content.context, name);
        return (Response){"200 OK", texts.media_type, texts.body, name,
                          .find = link->content.find_texts};
    }
    if (text_equal(path, "/key")) {
        link->key_text = key_text(link->content.key);
        return say("200 OK", link->key_text.text);
    }
    if (text_equal(path, "/ws"))
        return say("400 Bad Request", "This is a WebSocket. A proxy must pass Upgrade on.\n");
    return say("404 Not Found", link->options.page ? "There is nothing here.\n"
                                                   : "This server was built without its page.\n");
}

static bool write_bytes(Visitor *visitor, const void *bytes, size_t size,
                        enum lws_write_protocol kind)
{
    Bytes *scratch = &visitor->link->scratch;
    ARRAY_RESERVE(*scratch, LWS_PRE + size); /* lws_write needs room in front */
    uint8_t *out = memcpy(scratch->items + LWS_PRE, bytes, size);
    visitor->link->link.sent_bytes += size;
    return lws_write(visitor->wsi, out, size, kind) >= 0;
}

static bool write_head(Visitor *visitor, const Response *response)
{
    TextBuffer head = {0};
    text_append_format(&head,
                       "HTTP/1.1 %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n"
                       "Cache-Control: %s\r\nVary: Accept-Encoding, Origin\r\n"
                       "Content-Security-Policy: %s%s\r\n"
                       "X-Content-Type-Options: nosniff\r\nReferrer-Policy: no-referrer\r\n",
                       response->status, response->type, response->body.size,
                       response->immutable ? "public, max-age=31536000, immutable" : "no-cache",
                       response->of_page ? PAGE_POLICY : INERT_POLICY,
                       response->of_page && visitor->link->fleet.page_roams ? ROAMING_SOURCES : "");
    Header origin;
    if (origin_is_allowed(read_header(visitor->wsi, WSI_TOKEN_ORIGIN, &origin), "",
                          visitor->link->options.origins))
        text_append(&head, "Access-Control-Allow-Origin: *\r\n");
    text_append(&head, response->gzipped ? "Content-Encoding: gzip\r\n\r\n" : "\r\n");
    bool written = write_bytes(visitor, head.items, head.count, LWS_WRITE_HTTP_HEADERS);
    ARRAY_FREE(head);
    return written;
}

/* The last words on a connection. */
static int refuse(Visitor *visitor, const char *status, const char *text)
{
    Response response = say(status, text);
    if (write_head(visitor, &response))
        write_bytes(visitor, response.body.bytes, response.body.size, LWS_WRITE_HTTP_FINAL);
    return -1;
}

static int finish(Visitor *visitor)
{
    visitor->download = (Download){0};
    visitor->deadline_ms = visitor->link->now_ms + REQUEST_DEADLINE_MS;
    return lws_http_transaction_completed(visitor->wsi) ? -1 : 0;
}

int http_answer(Visitor *visitor, const char *path)
{
    struct lws *wsi = visitor->wsi;
    bool only_head = lws_hdr_total_length(wsi, WSI_TOKEN_HEAD_URI) > 0;
    if (!only_head && lws_hdr_total_length(wsi, WSI_TOKEN_GET_URI) == 0)
        return refuse(visitor, "405 Method Not Allowed", "Only GET and HEAD are served.\n");
    Response response = route(visitor, path);
    if (!write_head(visitor, &response))
        return -1;
    if (only_head || response.body.size == 0)
        return finish(visitor);
    visitor->download = (Download){response.find ? NULL : response.body.bytes, response.find,
                                   .size = response.body.size};
    if (response.find)
        snprintf(visitor->download.name, sizeof visitor->download.name, "%s", response.name);
    visitor->deadline_ms = visitor->link->now_ms + REQUEST_DEADLINE_MS +
                           response.body.size / SLOWEST_DOWNLOAD_BYTES_PER_MS;
    lws_set_timeout(wsi, NO_PENDING_TIMEOUT, 0);
    return 0;
}

int http_continue(Visitor *visitor)
{
    const WebLink *link = visitor->link;
    Download *download = &visitor->download;
    if (!is_downloading(visitor))
        return 0;
    const uint8_t *bytes = download->bytes;
    if (!bytes) {
        Slice body = download->find(link->content.context, download->name).body;
        bytes = body.size == download->size ? body.bytes : NULL;
    }
    size_t left = download->size - download->sent;
    size_t size = left < link->chunk_bytes ? left : link->chunk_bytes;
    if (!bytes || !write_bytes(visitor, bytes + download->sent, size,
                               size == left ? LWS_WRITE_HTTP_FINAL : LWS_WRITE_HTTP))
        return -1;
    download->sent += size;
    return size == left ? finish(visitor) : 0;
}

/* Only browsers send an origin, and only they need stopping: they act for whatever site is open. */
static bool is_from_allowed_page(const Visitor *visitor)
{
    static const char FORWARDED_HOST[] = "x-forwarded-host:";
    Header origin;
    Header host;
    if (!*read_header(visitor->wsi, WSI_TOKEN_ORIGIN, &origin))
        return true;
    bool forwarded =
        visitor->proxied && lws_hdr_custom_copy(visitor->wsi, host.text, sizeof host.text,
                                                FORWARDED_HOST, sizeof FORWARDED_HOST - 1) > 0;
    const char *own = forwarded ? host.text : read_header(visitor->wsi, WSI_TOKEN_HOST, &host);
    WebLink *link = visitor->link;
    if (origin_is_allowed(origin.text, own, link->options.origins) ||
        web_fleet_includes(&link->fleet, origin.text))
        return true;
    if (link->now_ms >= link->next_complaint_ms) { /* a browser shows nobody our answer */
        link->next_complaint_ms = link->now_ms + COMPLAINT_INTERVAL_MS;
        log_write(link->log, LOG_WARNING,
                  "refused a page from %s, which is not the host %s: a proxy must pass Host on, "
                  "and another site needs --web-origin",
                  text_quote(origin.text).text, text_quote(own).text);
    }
    return false;
}

int http_confirm_upgrade(Visitor *visitor, const char *protocol)
{
    Header header;
    if (strcasecmp(protocol, "websocket") != 0 ||
        !text_equal(read_header(visitor->wsi, WSI_TOKEN_GET_URI, &header), "/ws"))
        return refuse(visitor, "404 Not Found", "The only upgrade is to a WebSocket, at /ws.\n");
    if (!is_from_allowed_page(visitor))
        return refuse(visitor, "403 Forbidden",
                      "The page's Origin is not this Host, and --web-origin does not list it.\n");
    visitor->address =
        proxies_find_client(&visitor->link->proxies, visitor->address,
                            read_header(visitor->wsi, WSI_TOKEN_X_FORWARDED_FOR, &header));
    return 0;
}
