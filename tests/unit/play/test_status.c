#include "client-sample/play/ui/status.h"
#include "tests/test.h"

static const char *title_after(SbEventType type, const char *code, bool damaged_invite)
{
    Login login = {.options = &(Options){.damaged_invite = damaged_invite}};
    login_react(&login, &(SbEvent){.type = type, .code = code, .text = ""});
    return status_closed_title(&login);
}

TEST(only_silence_is_titled_no_server_found)
{
    assert_string_equal(title_after(SB_EVENT_ERROR, "unreachable", false), "No server found");
    assert_string_equal(title_after(SB_EVENT_ERROR, "untrusted", false),
                        "Cannot trust this server");
    assert_string_equal(title_after(SB_EVENT_ERROR, "cannot_connect", false), "Cannot connect");
    assert_string_equal(title_after(SB_EVENT_ERROR, "cannot_connect", true),
                        "The invite is cut off or damaged");
    assert_string_equal(title_after(SB_EVENT_ERROR, "malformed", false), "Disconnected");
    assert_string_equal(title_after(SB_EVENT_REFUSED, "banned", false), "The server said no");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_silence_is_titled_no_server_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
