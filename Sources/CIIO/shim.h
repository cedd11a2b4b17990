// libiio is loaded when the first buffer is opened. It brings libxml2, ICU, libusb and Avahi with it,
// which a machine that only polls need not map. The types still come from its own header.
#pragma once

#include <dlfcn.h>
#include <iio.h>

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
    X(channel_is_scan_element) \
    X(context_destroy) \
    X(context_find_device) \
    X(create_local_context) \
    X(device_create_buffer) \
    X(device_find_channel) \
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
    return NULL;
}
