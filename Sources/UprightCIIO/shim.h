// libiio is loaded when the first buffer is opened. It brings libxml2, ICU, libusb and Avahi with it,
// which a machine that only polls need not map.
//
// The interface of libiio.so.0 is frozen, and is declared here so that the build does not depend on which
// version's header is installed. A test compares these declarations with the header of 0.x.
#pragma once

#include <dlfcn.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <sys/types.h>

struct iio_buffer;
struct iio_channel;
struct iio_context;
struct iio_device;

struct iio_data_format {
    unsigned length, bits, shift;
    bool is_signed, is_fully_defined, is_be, with_scale;
    double scale;
    unsigned repeat;
};

#define LIBIIO_FUNCTIONS(X) \
    X(void, buffer_destroy, struct iio_buffer *) \
    X(void *, buffer_first, const struct iio_buffer *, const struct iio_channel *) \
    X(int, buffer_get_poll_fd, struct iio_buffer *) \
    X(ssize_t, buffer_refill, struct iio_buffer *) \
    X(int, buffer_set_blocking_mode, struct iio_buffer *, bool) \
    X(ptrdiff_t, buffer_step, const struct iio_buffer *) \
    X(void, channel_convert, const struct iio_channel *, void *, const void *) \
    X(void, channel_enable, struct iio_channel *) \
    X(const struct iio_data_format *, channel_get_data_format, const struct iio_channel *) \
    X(const char *, channel_get_id, const struct iio_channel *) \
    X(const char *, channel_get_name, const struct iio_channel *) \
    X(bool, channel_is_scan_element, const struct iio_channel *) \
    X(void, context_destroy, struct iio_context *) \
    X(struct iio_device *, context_find_device, const struct iio_context *, const char *) \
    X(struct iio_context *, create_local_context, void) \
    X(struct iio_buffer *, device_create_buffer, const struct iio_device *, size_t, bool) \
    X(struct iio_channel *, device_get_channel, const struct iio_device *, unsigned) \
    X(unsigned, device_get_channels_count, const struct iio_device *) \
    X(int, device_set_kernel_buffers_count, const struct iio_device *, unsigned)

#define LIBIIO_DECLARE(result, name, ...) result (*_Nonnull name)(__VA_ARGS__);
#define LIBIIO_RESOLVE(result, name, ...) \
    if (!(table->name = dlsym(library, "iio_" #name))) return dlerror();

// Immutable once it is loaded.
struct __attribute__((swift_attr("@Sendable"))) libiio {
    LIBIIO_FUNCTIONS(LIBIIO_DECLARE)
};

// Fills the table, and returns NULL or what went wrong.
static inline const char *_Nullable libiio_load(struct libiio *_Nonnull table) {
    static char messages[4096];
    void *library = dlopen("libiio.so.0", RTLD_NOW | RTLD_LOCAL);
    if (!library) snprintf(messages, sizeof messages, "%s", dlerror());
    // Version 1 may come with a libiio.so.0 of its own, which loads it and has the same lack.
    if (dlopen("libiio.so.1", RTLD_LAZY | RTLD_LOCAL | (library ? RTLD_NOLOAD : 0))) {
        return "version 1 has no descriptor to wait on, so buffers need version 0";
    }
    if (!library) return messages;
    LIBIIO_FUNCTIONS(LIBIIO_RESOLVE)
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
