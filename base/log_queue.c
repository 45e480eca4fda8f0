#include "base/log_queue.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

enum { PATIENCE_MS = 1000 };

struct LogQueue {
    int descriptor;
    LogGapNote *note;
    const void *context;
    pthread_t writer;
    atomic_bool stopping;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    TextBuffer waiting;
    size_t dropped; /* all of them came after those waiting */
};

/* A pipe that is ready takes PIPE_BUF bytes without blocking. Whole lines keep other writers out.
 */
static size_t piece_size(const char *bytes, size_t size)
{
    if (size <= PIPE_BUF)
        return size;
    const char *end = memrchr(bytes, '\n', PIPE_BUF);
    return end ? (size_t)(end - bytes) + 1 : PIPE_BUF;
}

/* False if the queue is stopping and the descriptor is stuck. */
static bool write_all(LogQueue *queue, const char *bytes, size_t size)
{
    while (size > 0) {
        struct pollfd ready = {.fd = queue->descriptor, .events = POLLOUT};
        if (poll(&ready, 1, PATIENCE_MS) <= 0) {
            if (queue->stopping)
                return false;
            continue;
        }
        ssize_t written = write(queue->descriptor, bytes, piece_size(bytes, size));
        if (written < 0 && errno != EINTR && errno != EAGAIN)
            break;
        if (written > 0) {
            bytes += written;
            size -= (size_t)written;
        }
    }
    return true;
}

/* Waits for lines. The result is empty only when the queue stops. */
static TextBuffer take_lines(LogQueue *queue)
{
    pthread_mutex_lock(&queue->lock);
    while (queue->waiting.count == 0 && !queue->stopping)
        pthread_cond_wait(&queue->changed, &queue->lock);
    TextBuffer lines = queue->waiting;
    size_t dropped = queue->dropped;
    queue->waiting = (TextBuffer){0};
    queue->dropped = 0;
    pthread_mutex_unlock(&queue->lock);

    if (dropped > 0) {
        char *note = queue->note(queue->context, dropped);
        text_append(&lines, note);
        free(note);
    }
    return lines;
}

static void *write_lines(void *context)
{
    for (bool more = true; more;) {
        TextBuffer lines = take_lines(context);
        more = lines.count > 0 && write_all(context, lines.items, lines.count);
        ARRAY_FREE(lines);
    }
    return NULL;
}

static void free_queue(LogQueue *queue)
{
    pthread_cond_destroy(&queue->changed);
    pthread_mutex_destroy(&queue->lock);
    ARRAY_FREE(queue->waiting);
    free(queue);
}

LogQueue *log_queue_start(int descriptor, LogGapNote *note, const void *context)
{
    LogQueue *queue = NEW(LogQueue);
    queue->descriptor = descriptor;
    queue->note = note;
    queue->context = context;
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->changed, NULL);
    if (pthread_create(&queue->writer, NULL, write_lines, queue) == 0)
        return queue;
    free_queue(queue);
    return NULL;
}

void log_queue_put(LogQueue *queue, const char *line)
{
    pthread_mutex_lock(&queue->lock);
    if (queue->waiting.count >= LOG_QUEUE_BYTES)
        queue->dropped++;
    else
        text_append(&queue->waiting, line);
    pthread_cond_signal(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
}

void log_queue_stop(LogQueue *queue)
{
    pthread_mutex_lock(&queue->lock);
    queue->stopping = true;
    pthread_cond_signal(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    pthread_join(queue->writer, NULL);
    free_queue(queue);
}
