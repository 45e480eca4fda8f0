/* Preloaded into a server, makes listing a folder wait while the file `stall` exists. The file
 * `stalled` says that it has begun to. */
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
int scandir(const char *folder, struct dirent ***entries, int (*filter)(const struct dirent *),
            int (*compare)(const struct dirent **, const struct dirent **))
{
    while (access("stall", F_OK) == 0) {
        close(creat("stalled", 0600));
        usleep(10000);
    }
    __typeof__(scandir) *real;
    *(void **)&real = dlsym(RTLD_NEXT, "scandir");
    return real(folder, entries, filter, compare);
}
