#define _GNU_SOURCE
#include "UprightCXcb.h"

#include <dlfcn.h>

const char *libxcb_load(struct libxcb *table) {
    if (!dlopen("libxcb-randr.so.0", RTLD_NOW | RTLD_GLOBAL)) return dlerror();
    if (!dlopen("libxcb-xinput.so.0", RTLD_NOW | RTLD_GLOBAL)) return dlerror();
#define RESOLVE(name) \
    if (!(table->name = dlsym(RTLD_DEFAULT, "xcb_" #name))) return dlerror();
    LIBXCB_FUNCTIONS(RESOLVE)
    RESOLVE(randr_id)
    RESOLVE(input_id)
    return NULL;
}
