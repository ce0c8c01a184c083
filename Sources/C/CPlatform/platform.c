#define _GNU_SOURCE
#include "platform.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#include <stdbool.h>
#endif

int cp_usable_cores(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
    // A container's quota does not show in the affinity mask.
    FILE *limit = fopen("/sys/fs/cgroup/cpu.max", "re");
    if (limit) {
        long quota, period;
        if (fscanf(limit, "%ld %ld", &quota, &period) == 2 && period > 0 && quota / period < cores) {
            cores = (quota + period - 1) / period;
        }
        fclose(limit);
    }
#endif
    return cores < 1 ? 1 : (int)cores;
}

void cp_place_thread(pthread_t thread, int distance) {
#ifdef __GLIBC__
    cpu_set_t allowed;
    int core = sched_getcpu();
    if (core < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
    for (int left = distance % CPU_COUNT(&allowed); left > 0;) {
        core = (core + 1) % CPU_SETSIZE;
        if (CPU_ISSET(core, &allowed)) left--;
    }

    cpu_set_t chosen;
    CPU_ZERO(&chosen);
    CPU_SET(core, &chosen);
    pthread_setaffinity_np(thread, sizeof chosen, &chosen);
    pthread_setaffinity_np(thread, sizeof allowed, &allowed);
#endif
}

int cp_open_unnamed(const char *folder) {
#ifdef O_TMPFILE
    return open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
#else
    errno = ENOTSUP;
    return -1;
#endif
}

int cp_name_unnamed(int file, const char *path) {
#ifdef AT_EMPTY_PATH
    // This is the quick way, which kernels before 6.10 allow only to root.
    if (linkat(file, "", AT_FDCWD, path, AT_EMPTY_PATH) == 0) return 0;
#endif
    char link[40];
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW);
}

int cp_open_in_memory(void) {
#ifdef __linux__
    return memfd_create("cardpress", MFD_CLOEXEC);
#else
    errno = ENOTSUP;
    return -1;
#endif
}

int64_t cp_modified(const struct stat *status) {
#ifdef __APPLE__
    struct timespec time = status->st_mtimespec;
#else
    struct timespec time = status->st_mtim;
#endif
    return (int64_t)((uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec);
}

#ifdef __GLIBC__
static bool owns_heap;
#endif

void cp_keep_freed_memory(void) {
#ifdef __GLIBC__
    owns_heap = true;
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    mallopt(M_TOP_PAD, 4 << 20);
#endif
}

void cp_prefer_huge_pages(void) {
#ifdef __GLIBC__
    if (!owns_heap) return;
    // The advice outlives the block, which goes back to this thread's arena untouched.
    const uintptr_t page = 2 << 20, size = 30 << 20;
    void *block = malloc(size);
    if (block) madvise((void *)(((uintptr_t)block + page - 1) & -page), size - page, MADV_HUGEPAGE);
    free(block);
#endif
}
