// uinput's requests are macros, which Swift cannot import.
#pragma once

#include <linux/uinput.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

// Fails with ENOENT if the descriptor has no device yet, and otherwise if it is not uinput's.
static inline int uinput_check_device(int fd) {
    char name[32];
    return ioctl(fd, UI_GET_SYSNAME(sizeof name), name);
}

static inline int uinput_create_tablet_switch(int fd, const char *name) {
    struct uinput_setup setup = {.id.bustype = BUS_VIRTUAL};
    strncpy(setup.name, name, sizeof setup.name - 1);
    if (ioctl(fd, UI_SET_EVBIT, EV_SW) < 0 || ioctl(fd, UI_SET_SWBIT, SW_TABLET_MODE) < 0) return -1;
    return ioctl(fd, UI_DEV_SETUP, &setup) < 0 ? -1 : ioctl(fd, UI_DEV_CREATE);
}

static inline ssize_t uinput_set_tablet_switch(int fd, int is_on) {
    struct input_event events[] = {{.type = EV_SW, .code = SW_TABLET_MODE, .value = is_on}, {.type = EV_SYN}};
    return write(fd, events, sizeof events);
}

static inline int uinput_destroy(int fd) {
    return ioctl(fd, UI_DEV_DESTROY);
}
