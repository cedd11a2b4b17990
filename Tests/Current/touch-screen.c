// Preloaded into a compositor, so that its libinput takes a node of umockdev for a touch screen of 1000 by 1000.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <linux/fcntl.h>
#include <linux/input.h>
#include <stdarg.h>
#include <string.h>

// The numbers within evdev's requests.
#define NUMBER(request) _IOC_NR(request)
#define BITS(type) NUMBER(EVIOCGBIT(type, 0))
#define AXIS(axis) NUMBER(EVIOCGABS(axis))

static void set_bit(char *bits, int bit) { bits[bit / 8] |= 1 << bit % 8; }

int ioctl(int file, unsigned long request, ...) {
    va_list arguments;
    va_start(arguments, request);
    char *reply = va_arg(arguments, char *);
    va_end(arguments);
    if (_IOC_TYPE(request) != 'E') {
        int (*real)(int, unsigned long, ...) = dlsym(RTLD_NEXT, "ioctl");
        return real(file, request, reply);
    }
    if (!(_IOC_DIR(request) & _IOC_READ)) return 0;
    memset(reply, 0, _IOC_SIZE(request));
    switch (NUMBER(request)) {
    case NUMBER(EVIOCGVERSION):
        *(int *)reply = EV_VERSION;
        return 0;
    case NUMBER(EVIOCGID):
        ((struct input_id *)reply)->bustype = BUS_I2C;
        return 0;
    case AXIS(ABS_X):
    case AXIS(ABS_Y):
        *(struct input_absinfo *)reply = (struct input_absinfo){.maximum = 999, .resolution = 4};
        return 0;
    case NUMBER(EVIOCGNAME(0)):
        strcpy(reply, "Mock Touch & Screen");
        break;
    case NUMBER(EVIOCGPROP(0)):
        set_bit(reply, INPUT_PROP_DIRECT);
        break;
    case BITS(0):
        set_bit(reply, EV_SYN);
        set_bit(reply, EV_KEY);
        set_bit(reply, EV_ABS);
        break;
    case BITS(EV_KEY):
        set_bit(reply, BTN_TOUCH);
        break;
    case BITS(EV_ABS):
        set_bit(reply, ABS_X);
        set_bit(reply, ABS_Y);
        break;
    }
    return _IOC_SIZE(request);
}

// umockdev's node is a link to a pseudo-terminal, and libseat does not follow links.
#define FOLLOWING_LINKS(name) \
    int name(const char *path, int flags, int mode) { \
        int (*real)(const char *, int, ...) = dlsym(RTLD_NEXT, #name); \
        return real(path, strcmp(path, "/dev/input/event5") ? flags : flags & ~O_NOFOLLOW, mode); \
    }
FOLLOWING_LINKS(open)
FOLLOWING_LINKS(open64)
FOLLOWING_LINKS(__open_2)
FOLLOWING_LINKS(__open64_2)
