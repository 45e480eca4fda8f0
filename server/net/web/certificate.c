#include "server/net/web/certificate.h"

#include <openssl/err.h>
#include <string.h>

static bool fail(Error *error, const char *what, const char *path)
{
    unsigned long first = ERR_get_error();
    const char *cause =
        ERR_SYSTEM_ERROR(first) ? strerror(ERR_GET_REASON(first)) : ERR_reason_error_string(first);
    ERR_clear_error();
    return error_set(error, "cannot use %s as %s: %s", path, what, cause ? cause : "it is invalid");
}

static bool read_pair(SSL_CTX *trial, const char *chain_path, const char *key_path, Error *error)
{
    SSL_CTX_set_default_passwd_cb_userdata(trial, ""); /* or OpenSSL would ask the terminal */
    if (SSL_CTX_use_certificate_chain_file(trial, chain_path) != 1)
        return fail(error, "a PEM certificate", chain_path);
    if (SSL_CTX_use_PrivateKey_file(trial, key_path, SSL_FILETYPE_PEM) != 1 ||
        SSL_CTX_check_private_key(trial) != 1)
        return fail(error, "the certificate's unencrypted PEM key", key_path);
    return true;
}

/* OpenSSL keeps one certificate for each type of key, so a renewal of another type would leave the
 * old one on offer. Instead each handshake is given the pair that was read last. */
static int on_handshake(SSL *connection, void *pair)
{
    STACK_OF(X509) *chain = NULL;
    SSL_CTX_get0_chain_certs(pair, &chain);
    return SSL_use_cert_and_key(connection, SSL_CTX_get0_certificate(pair),
                                SSL_CTX_get0_privatekey(pair), chain, 1);
}

bool certificate_install(SSL_CTX *tls, SSL_CTX **pair, const char *chain_path, const char *key_path,
                         Error *error)
{
    SSL_CTX *trial = SSL_CTX_new(TLS_server_method());
    if (!read_pair(trial, chain_path, key_path, error)) {
        SSL_CTX_free(trial);
        return false;
    }
    SSL_CTX_free(*pair);
    *pair = trial;
    SSL_CTX_set_cert_cb(tls, on_handshake, trial);
    SSL_CTX_set_options(tls, SSL_OP_NO_RENEGOTIATION);
    SSL_CTX_set_min_proto_version(tls, TLS1_2_VERSION);
    return true;
}
