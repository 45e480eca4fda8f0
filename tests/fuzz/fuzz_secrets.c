/* Identity and key files, password files and hashes, and the file of known hosts. */
#include "client-sample/lib/link/known_hosts.h"
#include "server/host/access/verifier.h"
#include "springberry.h"
#include "tests/fuzz/fuzz.h"

static void read_passwords(const char *path)
{
    Password passwords[2];
    Error error;
    if (!password_read_file(path, passwords, COUNT_OF(passwords), &error))
        return;
    fuzz_require(password_check(passwords[0].text, &error) &&
                 password_check(passwords[1].text, &error));
    password_hash_is_valid(passwords[0].text);
}

/* Whatever else the file holds, a key that has been accepted keeps any other out. */
static void meet_servers(const char *path)
{
    static const PublicKey FIRST = {{1}};
    static const PublicKey IMPOSTOR = {{2}};
    Error error;
    if (known_hosts_check(path, "glade", &FIRST, true, &error))
        fuzz_require(!known_hosts_check(path, "glade", &IMPOSTOR, false, &error) &&
                     known_hosts_check(path, "glade", &FIRST, false, &error));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FuzzPath path = fuzz_path(data, size);
    char token[SB_TOKEN_SIZE];
    char problem[SB_ERROR_SIZE] = "";
    fuzz_require(sb_identity_token(path.text, "party", "Ana", token, problem) || *problem);
    read_passwords(path.text);
    meet_servers(path.text);
    close(path.descriptor);
    return 0;
}
