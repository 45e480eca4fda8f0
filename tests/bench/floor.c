/* The CPU that a server spends on nothing but moving workload W's traffic through ENet.
 *
 * The program forks into a server on core 0 and a load on core 1, which talk over loopback on ports
 * that the kernel picks. It prints one line of JSON, and both halves stop by themselves. */
#include <arpa/inet.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include <enet/enet.h>
#include <uv.h>

#include "base/memory.h"

enum {
    MAX_PLAYERS = 4000,
    MAX_SECONDS = 3600,
    TICK_HZ = 60,
    INPUT_HZ = 30,
    TICKS_PER_SNAPSHOT = 3,
    INPUT_BYTES = 16,
    SNAPSHOT_BYTES = 80,
    DATAGRAMS_PER_SERVICE = 256, /* the most that one enet_host_service reads */
    RECEIVE_BUFFER = 4 << 20,
    WARM_SECONDS = 1,
    SPARE_SECONDS = 20,
    NS_PER_MS = 1000000,
    NS_PER_SECOND = 1000 * NS_PER_MS,
};

/* What the two processes share. */
typedef struct Shared {
    atomic_uint_fast64_t snapshots;
    atomic_bool done;
} Shared;

typedef struct Sample {
    double cpu_ms, seconds;
    uint64_t inputs, snapshots;
} Sample;

typedef struct Floor {
    size_t players, seconds;
    Shared *shared;
    ENetHost *host;
    uint64_t start_ns, ticks, full_ticks, inputs;
    Sample first;
} Floor;

static void require(bool holds, const char *complaint)
{
    if (!holds) {
        fprintf(stderr, "enet-floor: %s\n", complaint);
        exit(EXIT_FAILURE);
    }
}

static void pin_to_core(size_t core)
{
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET(core, &cores);
    require(sched_setaffinity(0, sizeof cores, &cores) == 0, "needs cores 0 and 1");
}

static ENetHost *open_host(size_t peers)
{
    ENetAddress address = {htonl(INADDR_LOOPBACK), 0};
    ENetHost *host = enet_host_create(&address, peers, 1, 0, 0);
    require(host != NULL, "cannot open a socket; see `ulimit -Hn`");
    return host;
}

static void send_unreliable(ENetPeer *peer, size_t size)
{
    static const uint8_t zeroes[SNAPSHOT_BYTES];
    if (peer->state != ENET_PEER_STATE_CONNECTED)
        return;
    ENetPacket *packet = enet_packet_create(zeroes, size, 0);
    if (enet_peer_send(peer, 0, packet) < 0)
        enet_packet_destroy(packet);
}

/* Reads all that is waiting, and returns how many packets that was. */
static uint64_t drain(ENetHost *host)
{
    uint64_t packets = 0;
    enet_uint32 before = 0;
    do {
        before = host->totalReceivedPackets;
        enet_host_service(host, NULL, 0);
        for (ENetEvent event; enet_host_check_events(host, &event) > 0;) {
            if (event.type == ENET_EVENT_TYPE_RECEIVE) {
                packets++;
                enet_packet_destroy(event.packet);
            } else if (event.type == ENET_EVENT_TYPE_CONNECT) {
                /* With no deceleration, the throttle never drops an unreliable packet. */
                enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                             ENET_PEER_PACKET_THROTTLE_SCALE, 0);
            }
        }
    } while (host->totalReceivedPackets - before >= DATAGRAMS_PER_SERVICE);
    return packets;
}

static Sample take_sample(const Floor *bench)
{
    return (Sample){(double)clock() * 1000 / CLOCKS_PER_SEC, (double)uv_hrtime() / NS_PER_SECOND,
                    bench->inputs, bench->shared->snapshots};
}

static void report(const Floor *bench)
{
    Sample first = bench->first;
    Sample last = take_sample(bench);
    double share = 1 / ((last.seconds - first.seconds) * (double)bench->players);
    printf("{\"cpu_ms_per_player_per_second\":%.4f,\"inputs_per_player_per_second\":%.2f,"
           "\"snapshots_per_player_per_second\":%.2f}\n",
           (last.cpu_ms - first.cpu_ms) * share, (double)(last.inputs - first.inputs) * share,
           (double)(last.snapshots - first.snapshots) * share);
}

static void on_tick(uv_timer_t *timer)
{
    Floor *bench = timer->data;
    bench->inputs += drain(bench->host);
    /* A third of the players is due on each tick, as with sessions out of phase. */
    for (size_t i = bench->ticks % TICKS_PER_SNAPSHOT; i < bench->players; i += TICKS_PER_SNAPSHOT)
        send_unreliable(&bench->host->peers[i], SNAPSHOT_BYTES);
    enet_host_flush(bench->host);

    bench->full_ticks += bench->host->connectedPeers == bench->players;
    if (bench->full_ticks == (uint64_t)WARM_SECONDS * TICK_HZ)
        bench->first = take_sample(bench);
    if (bench->full_ticks == (WARM_SECONDS + bench->seconds) * TICK_HZ) {
        report(bench);
        uv_close((uv_handle_t *)timer, NULL);
        return;
    }

    /* At least 1 ms, because libuv 1.44 reruns a 0 ms timer without polling in between. */
    uint64_t due = bench->start_ns + ++bench->ticks * NS_PER_SECOND / TICK_HZ;
    uint64_t now = uv_hrtime();
    uv_update_time(timer->loop);
    uv_timer_start(timer, on_tick, due > now ? (due - now) / NS_PER_MS + 1 : 1, 0);
}

static void run_server(Floor *bench)
{
    uv_loop_t loop;
    uv_timer_t timer;
    require(uv_loop_init(&loop) == 0, "cannot start the event loop");
    uv_timer_init(&loop, &timer);
    timer.data = bench;
    bench->start_ns = uv_hrtime();
    uv_timer_start(&timer, on_tick, 0, 0);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
}

static void allow_all_files(void)
{
    struct rlimit limit = {0};
    require(getrlimit(RLIMIT_NOFILE, &limit) == 0, "cannot read the limit on open files");
    limit.rlim_cur = limit.rlim_max;
    require(setrlimit(RLIMIT_NOFILE, &limit) == 0, "cannot raise the limit on open files");
}

/* Players join over the first half second. Their inputs are spread evenly, and paced like those of
 * `springberry-bot load`: by sleeping whenever it is half a millisecond ahead. */
static void run_load(const Floor *bench)
{
    allow_all_files();
    ENetHost **hosts = NEW_ARRAY(ENetHost *, bench->players);
    uint64_t start = uv_hrtime();
    for (uint64_t step = 0; !bench->shared->done; step++) {
        uint64_t due = start + step * NS_PER_SECOND / (bench->players * INPUT_HZ);
        uint64_t now = uv_hrtime();
        if (due >= now + NS_PER_MS / 2)
            nanosleep(&(struct timespec){.tv_nsec = (long)(due - now)}, NULL);

        size_t player = step % bench->players;
        if (step / bench->players < player % (INPUT_HZ / 2))
            continue;
        if (!hosts[player]) {
            hosts[player] = open_host(1);
            require(enet_host_connect(hosts[player], &bench->host->address, 1, 0) != NULL,
                    "cannot connect");
        }
        send_unreliable(hosts[player]->peers, INPUT_BYTES);
        bench->shared->snapshots += drain(hosts[player]);
    }
    for (size_t i = 0; i < bench->players; i++)
        enet_host_destroy(hosts[i]);
    free((void *)hosts);
}

static size_t read_count(const char *text, size_t most)
{
    char *end = NULL;
    size_t count = strtoul(text, &end, 10);
    require(*end == '\0' && count >= 1 && count <= most,
            "PLAYERS is from 1 to 4000, and SECONDS from 1 to 3600");
    return count;
}

int main(int argc, char **argv)
{
    require(argc == 3, "usage: enet-floor PLAYERS SECONDS");
    Floor bench = {.players = read_count(argv[1], MAX_PLAYERS),
                   .seconds = read_count(argv[2], MAX_SECONDS)};
    bench.shared =
        mmap(NULL, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(bench.shared != MAP_FAILED && enet_initialize() == 0, "cannot start");
    bench.host = open_host(bench.players);
    enet_socket_set_option(bench.host->socket, ENET_SOCKOPT_RCVBUF, RECEIVE_BUFFER);

    pid_t load = fork();
    require(load >= 0, "cannot fork");
    alarm((unsigned)bench.seconds + SPARE_SECONDS); /* ends each, whatever happens to the other */
    pin_to_core(load == 0 ? 1 : 0);
    int status = 0;
    if (load == 0) {
        run_load(&bench);
    } else {
        run_server(&bench);
        bench.shared->done = true;
        waitpid(load, &status, 0);
    }
    enet_host_destroy(bench.host);
    return status == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
