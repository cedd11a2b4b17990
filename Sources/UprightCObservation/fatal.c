// Swift 6.0's libswiftObservation.so calls swift::threading::fatal, which no library exports, so an app that
// imports Upright would not link: https://github.com/swiftlang/swift/issues/75670
// The definition is weak, and so yields to a toolchain's or an app's own.

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((weak, noreturn)) void threading_fatal(const char *format, ...) __asm__("_ZN5swift9threading5fatalEPKcz");

void threading_fatal(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    abort();
}
