// Calls that Swift's view of the C library leaves out. Each has a harmless answer where it does not exist.
#pragma once
#include <pthread.h>
#include <stdint.h>
#include <sys/stat.h>

/// The cores this process may run on.
int cp_usable_cores(void);

/// Moves a new thread to the core that is `distance` after the caller's, from where it may go on to any.
/// Left alone, Linux may keep both on one core for longer than a card takes.
void cp_place_thread(pthread_t thread, int distance);

/// Opens a file in `folder` that has no name yet, so that nothing is left if the process is killed; or -1.
int cp_open_unnamed(const char *folder);

/// Gives a file from `cp_open_unnamed` a name that is not taken. Returns 0, or -1 and sets errno.
int cp_name_unnamed(int file, const char *path);

/// Opens a file that is only in memory, and that /proc/self/fd leads to; or -1.
int cp_open_in_memory(void);

/// Nanoseconds since 1970 at which the file's content last changed.
int64_t cp_modified(const struct stat *status);

/// Has the allocator keep freed pixel buffers instead of mapping fresh pages for every card.
void cp_keep_freed_memory(void);
/// After that call, asks for huge pages behind the calling thread's next allocations: page faults are a fifth of a short run.
void cp_prefer_huge_pages(void);
