// The xcb libraries are loaded on first use, so that uprightctl runs on a machine without them.
#pragma once

#include <xcb/randr.h>
#include <xcb/xinput.h>

#define LIBXCB_FUNCTIONS(X) \
    X(connect) \
    X(connection_has_error) \
    X(disconnect) \
    X(flush) \
    X(get_extension_data) \
    X(get_file_descriptor) \
    X(get_geometry) \
    X(get_geometry_reply) \
    X(get_setup) \
    X(grab_server) \
    X(intern_atom) \
    X(intern_atom_reply) \
    X(poll_for_event) \
    X(request_check) \
    X(screen_next) \
    X(setup_roots_iterator) \
    X(ungrab_server) \
    X(randr_get_crtc_info) \
    X(randr_get_crtc_info_outputs) \
    X(randr_get_crtc_info_reply) \
    X(randr_get_output_info) \
    X(randr_get_output_info_name) \
    X(randr_get_output_info_reply) \
    X(randr_get_screen_resources_current) \
    X(randr_get_screen_resources_current_crtcs) \
    X(randr_get_screen_resources_current_outputs) \
    X(randr_get_screen_resources_current_reply) \
    X(randr_get_screen_size_range) \
    X(randr_get_screen_size_range_reply) \
    X(randr_query_version) \
    X(randr_query_version_reply) \
    X(randr_select_input) \
    X(randr_set_crtc_config) \
    X(randr_set_crtc_config_reply) \
    X(randr_set_screen_size_checked) \
    X(input_xi_change_property_checked) \
    X(input_device_class_next) \
    X(input_xi_device_info_classes_iterator) \
    X(input_xi_device_info_name) \
    X(input_xi_device_info_next) \
    X(input_xi_get_property) \
    X(input_xi_get_property_items) \
    X(input_xi_get_property_reply) \
    X(input_xi_query_device) \
    X(input_xi_query_device_infos_iterator) \
    X(input_xi_query_device_reply) \
    X(input_xi_query_version) \
    X(input_xi_query_version_reply) \
    X(input_xi_select_events)

#define LIBXCB_DECLARE(name) __typeof__(xcb_##name) *_Nonnull name;

struct libxcb {
    LIBXCB_FUNCTIONS(LIBXCB_DECLARE)
    xcb_extension_t *_Nonnull randr_id;
    xcb_extension_t *_Nonnull input_id;
};

// Fills the table. Returns NULL, or the reason that it could not.
const char *_Nullable libxcb_load(struct libxcb *_Nonnull table);
