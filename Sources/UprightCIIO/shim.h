// libiio is loaded when the first buffer is opened. It brings libxml2, ICU, libusb and Avahi with it,
// which a machine that only polls need not map. The types still come from its own header.
#pragma once

#include <dlfcn.h>
#include <iio.h>
#include <stdio.h>
#include <stdio_ext.h>

#define LIBIIO_FUNCTIONS(X) \
    X(buffer_destroy) \
    X(buffer_first) \
    X(buffer_get_poll_fd) \
    X(buffer_refill) \
    X(buffer_set_blocking_mode) \
    X(buffer_step) \
    X(channel_convert) \
    X(channel_enable) \
    X(channel_get_data_format) \
    X(channel_get_id) \
    X(channel_get_name) \
    X(channel_is_scan_element) \
    X(context_destroy) \
    X(context_find_device) \
    X(create_local_context) \
    X(device_create_buffer) \
    X(device_get_channel) \
    X(device_get_channels_count) \
    X(device_set_kernel_buffers_count)

#define LIBIIO_DECLARE(name) __typeof__(iio_##name) *_Nonnull name;
#define LIBIIO_RESOLVE(name) \
    if (!(table->name = dlsym(library, "iio_" #name))) return dlerror();

// Immutable once it is loaded.
struct __attribute__((swift_attr("@Sendable"))) libiio {
    LIBIIO_FUNCTIONS(LIBIIO_DECLARE)
};

// Fills the table, and returns NULL or what went wrong.
static inline const char *_Nullable libiio_load(struct libiio *_Nonnull table) {
    void *library = dlopen("libiio.so.0", RTLD_NOW | RTLD_LOCAL);
    if (!library) return dlerror();
    LIBIIO_FUNCTIONS(LIBIIO_RESOLVE)
    static char messages[4096];
    setvbuf(stderr, messages, _IOFBF, sizeof messages);
    return NULL;
}

// libiio prints a harmless warning at every claim, and errors that it also returns. They gather in the
// buffer of C's stderr, which our log does not use, and are dropped here.
static inline void libiio_drop_messages(void) {
    flockfile(stderr);
    __fpurge(stderr);
    funlockfile(stderr);
}
