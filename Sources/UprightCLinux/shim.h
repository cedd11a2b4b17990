// What Swift's Glibc module lacks: some headers, and macros that Swift cannot import.
#pragma once

#include <linux/input.h>
#include <malloc.h>
#include <signal.h>
#include <stddef.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>

// Declared only under _GNU_SOURCE, which cannot be set for one module alone.
char *secure_getenv(const char *name);
int strverscmp(const char *one, const char *other);

static inline int linux_input_axis(int fd, unsigned axis, struct input_absinfo *info) {
    return ioctl(fd, EVIOCGABS(axis), info);
}

static inline int linux_input_switches(int fd, unsigned long *bits) {
    return ioctl(fd, EVIOCGSW(sizeof *bits), bits);
}

static inline int linux_is_ignored(int number) {
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

static inline void linux_name_thread(const char *name) {
    prctl(PR_SET_NAME, name, 0, 0, 0);
}

static inline void linux_use_one_heap(void) {
#ifdef M_ARENA_MAX
    mallopt(M_ARENA_MAX, 1);
#endif
}
