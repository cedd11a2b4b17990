// libwayland-client is loaded on first use, so that uprightctl runs on a machine without it.
#pragma once

#include <wayland-client-core.h>

#define LIBWAYLAND_FUNCTIONS(X) \
    X(display_connect_to_fd) \
    X(display_disconnect) \
    X(display_dispatch_pending) \
    X(display_flush) \
    X(display_prepare_read) \
    X(display_read_events) \
    X(proxy_add_dispatcher) \
    X(proxy_destroy) \
    X(proxy_marshal_array_flags)

#define LIBWAYLAND_INTERFACES(X) X(callback) X(output) X(registry)

struct libwayland {
#define LIBWAYLAND_FUNCTION(name) __typeof__(wl_##name) *_Nonnull name;
#define LIBWAYLAND_INTERFACE(name) const struct wl_interface *_Nonnull name;
    LIBWAYLAND_FUNCTIONS(LIBWAYLAND_FUNCTION)
    LIBWAYLAND_INTERFACES(LIBWAYLAND_INTERFACE)
};

// Fills the table. Returns NULL, or the reason that it could not.
const char *_Nullable libwayland_load(struct libwayland *_Nonnull table);

// Version 1 of wlr-output-management-unstable-v1, which has all that a turn needs.
extern const struct wl_interface *_Nonnull const wlr_output_manager;
extern const struct wl_interface *_Nonnull const wlr_output_configuration;
extern const struct wl_interface *_Nonnull const wlr_output_configuration_head;
