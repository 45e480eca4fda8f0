/* A small read-only HTTP server on a thread of its own. Each connection gets one answer. */
#pragma once

#include "base/error.h"
#include "base/text.h"

enum { MAX_HTTP_CONNECTIONS = 64, HTTP_CONNECTION_SECONDS = 5, MAX_HTTP_REQUEST_BYTES = 32 * 1024 };

typedef struct Http Http;

typedef struct HttpRequest {
    const char *path;
    /* It reached a loopback address under some other host name, as the page of a site that has
     * pointed its own name here would. */
    bool misdirected;
} HttpRequest;

/* It starts as an empty 200 of plain text, whose policy allows nothing. */
typedef struct HttpAnswer {
    unsigned status;
    const char *type;
    const char *policy; /* Content-Security-Policy */
    TextBuffer body;
} HttpAnswer;

/* Answers a GET or HEAD, on the server's thread. */
typedef void HttpHandler(void *context, const HttpRequest *request, HttpAnswer *answer);

/* Binds [HOST:]PORT, on loopback if there is no host. Clients wait until http_start. */
Http *http_open(const char *address, HttpHandler *handler, void *context, Error *error);
bool http_start(Http *http, Error *error);

const char *http_address(const Http *http); /* HOST:PORT as bound */

void http_close(Http *http);
