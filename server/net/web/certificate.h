/* The certificate that the web link shows. */
#pragma once

#include <openssl/ssl.h>

#include "base/error.h"

/* Reads a PEM chain and its key into a new `pair`, which the caller frees, and makes `tls` show
 * them from now on. A failure changes nothing. */
bool certificate_install(SSL_CTX *tls, SSL_CTX **pair, const char *chain_path, const char *key_path,
                         Error *error);
