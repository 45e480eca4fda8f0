// Walks to the coin at (2, 0) and prints the party's money.
#include <springberry.h>

#include <chrono>
#include <iostream>
#include <memory>
#include <thread>

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    char token[SB_TOKEN_SIZE], error[SB_ERROR_SIZE];
    if (!sb_identity_token("game.identity", "party", "Ada", token, error)) {
        std::cerr << error << '\n';
        return 1;
    }
    std::unique_ptr<SbClient, decltype(&sb_free)> owner(
        sb_connect(argv[1], "party", "Ada", token), sb_free);
    SbClient *client = owner.get();
    while (sb_state(client) != SB_STATE_CLOSED && sb_money(client) == 0) {
        auto now = std::chrono::steady_clock::now().time_since_epoch();
        sb_update(client, std::chrono::duration<double>(now).count());
        while (const SbEvent *event = sb_next_event(client))
            if (event->type == SB_EVENT_READY)
                sb_walk_to(client, 2, 0);
        std::this_thread::sleep_for(std::chrono::milliseconds(4));
    }
    std::cout << sb_money(client) << '\n';
}
