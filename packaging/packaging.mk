# docs/install.md describes these targets and their variables.
#
#   make deb            the Debian package, in .build
#   make dist           the source, with debian/, an RPM spec and a PKGBUILD, in .build/dist
#   make install        for other distributions; honours PREFIX and DESTDIR
#   make install-ssc    adds the helper for Qualcomm's sensors, which needs libssc
#   make uninstall      removes both
#   make manuals        the completions, and the manual pages' lists, from the command definitions
#   make test-install   a fresh clone builds, installs to a prefix and rotates; too slow for CI

.PHONY: deb dist install ssc install-ssc uninstall manuals test-install

# Nothing is built if UPRIGHT_BIN names the programs, or under sudo, which would leave root's files in .build.
PROGRAMS := $(if $(UPRIGHT_BIN)$(SUDO_USER),,release)

deb: packages-deb $(PROGRAMS)
	packaging/build-deb.sh "$${UPRIGHT_BIN:-.build/release}" .build

dist:
	packaging/dist.sh .build/dist

install: $(PROGRAMS)
	@packaging/install.sh install

ssc: .build/upright-ssc

CFLAGS ?= -O2 -Wall -Wextra
.build/upright-ssc: Sources/upright-ssc/main.c
	mkdir -p .build
	flags=$$(pkgconf --cflags --libs libssc qrtr-glib) && $(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $< $$flags

install-ssc: $(if $(SUDO_USER),,ssc)
	@packaging/install.sh install-ssc

uninstall:
	@packaging/install.sh uninstall

# The results are checked in, so that installing runs nothing that was built, perhaps for another machine.
manuals: packages-build
	swift run generate-manuals packaging

test sanitize: packages-manuals
test-lab: packages-deb packages-rpm

test-install: packages-test
	$(PYTEST) Tests/Integration/fresh_clone.py
