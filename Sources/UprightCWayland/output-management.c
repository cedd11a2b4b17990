// The requests and events of wlr-output-management-unstable-v1, in the order of their opcodes.
// Debian 12 has no package with the protocol's description.
#include "UprightCWayland.h"

#include <stddef.h>

#define COUNT(list) (sizeof(list) / sizeof(*(list)))
// The interface of each argument that is an object. No message has more than three arguments.
#define OBJECTS(...) ((const struct wl_interface *[3]){__VA_ARGS__})
#define NO_OBJECTS OBJECTS(NULL)

static const struct wl_message mode_events[] = {
    {"size", "ii", NO_OBJECTS},
    {"refresh", "i", NO_OBJECTS},
    {"preferred", "", NO_OBJECTS},
    {"finished", "", NO_OBJECTS},
};
static const struct wl_interface mode = {"zwlr_output_mode_v1", 1, 0, NULL, COUNT(mode_events), mode_events};

static const struct wl_message head_events[] = {
    {"name", "s", NO_OBJECTS},
    {"description", "s", NO_OBJECTS},
    {"physical_size", "ii", NO_OBJECTS},
    {"mode", "n", OBJECTS(&mode)},
    {"enabled", "i", NO_OBJECTS},
    {"current_mode", "o", OBJECTS(&mode)},
    {"position", "ii", NO_OBJECTS},
    {"transform", "i", NO_OBJECTS},
    {"scale", "f", NO_OBJECTS},
    {"finished", "", NO_OBJECTS},
};
static const struct wl_interface head = {"zwlr_output_head_v1", 1, 0, NULL, COUNT(head_events), head_events};

static const struct wl_message configuration_head_requests[] = {
    {"set_mode", "o", OBJECTS(&mode)},
    {"set_custom_mode", "iii", NO_OBJECTS},
    {"set_position", "ii", NO_OBJECTS},
    {"set_transform", "i", NO_OBJECTS},
    {"set_scale", "f", NO_OBJECTS},
};
static const struct wl_interface configuration_head = {
    "zwlr_output_configuration_head_v1", 1,
    COUNT(configuration_head_requests), configuration_head_requests,
    0, NULL,
};

static const struct wl_message configuration_requests[] = {
    {"enable_head", "no", OBJECTS(&configuration_head, &head)},
    {"disable_head", "o", OBJECTS(&head)},
    {"apply", "", NO_OBJECTS},
    {"test", "", NO_OBJECTS},
    {"destroy", "", NO_OBJECTS},
};
static const struct wl_message configuration_events[] = {
    {"succeeded", "", NO_OBJECTS},
    {"failed", "", NO_OBJECTS},
    {"cancelled", "", NO_OBJECTS},
};
static const struct wl_interface configuration = {
    "zwlr_output_configuration_v1", 1,
    COUNT(configuration_requests), configuration_requests,
    COUNT(configuration_events), configuration_events,
};

static const struct wl_message manager_requests[] = {
    {"create_configuration", "nu", OBJECTS(&configuration)},
    {"stop", "", NO_OBJECTS},
};
static const struct wl_message manager_events[] = {
    {"head", "n", OBJECTS(&head)},
    {"done", "u", NO_OBJECTS},
    {"finished", "", NO_OBJECTS},
};
static const struct wl_interface manager = {
    "zwlr_output_manager_v1", 1,
    COUNT(manager_requests), manager_requests,
    COUNT(manager_events), manager_events,
};

const struct wl_interface *const wlr_output_manager = &manager;
const struct wl_interface *const wlr_output_configuration = &configuration;
const struct wl_interface *const wlr_output_configuration_head = &configuration_head;
