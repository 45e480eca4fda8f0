/* What an operator says about the web link. Any text may be NULL, and must outlive the link. */
#pragma once

typedef struct WebOptions {
    const char *listen;            /* PORT, HOST:PORT or [IPV6]:PORT */
    const char *page;              /* the built page's folder */
    const char *certificate, *key; /* PEM files */
    const char *proxies;           /* ADDRESS or ADDRESS/BITS, with commas between */
    const char *origins;           /* other sites whose pages may connect, likewise; * is any */
    const char *public_url, *public_address; /* where the link for browsers leads */
} WebOptions;
