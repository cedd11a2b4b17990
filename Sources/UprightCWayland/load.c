#include "UprightCWayland.h"

#include <dlfcn.h>

const char *libwayland_load(struct libwayland *table) {
    void *library = dlopen("libwayland-client.so.0", RTLD_NOW);
    if (!library) return dlerror();
#define RESOLVE_FUNCTION(name) \
    if (!(table->name = dlsym(library, "wl_" #name))) return dlerror();
#define RESOLVE_INTERFACE(name) \
    if (!(table->name = dlsym(library, "wl_" #name "_interface"))) return dlerror();
    LIBWAYLAND_FUNCTIONS(RESOLVE_FUNCTION)
    LIBWAYLAND_INTERFACES(RESOLVE_INTERFACE)
    return NULL;
}
