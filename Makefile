# Targets install the Debian packages that they lack, and say so first.
#
#   make                release build, in .build/release
#   make run            the daemon on a private bus, showing the orientation
#   make maze           the example game, on a simulated device
#   make test           unit tests, then the programs against a real bus and mocked devices
#   make test-desktops  real GNOME, KDE, Qt and geoclue as clients
#   make test-lab       a real kernel's drivers, in QEMU
#   make test-current   Debian sid's desktops: see Tests/Current/current.mk
#   make test-distributions  the packages: see Tests/Distributions/distributions.mk
#   make test-all       all of the above, lint, the simulation's first thousand seeds, the sanitizers and the fuzzer
#   make simulate       the engine and the readers in a virtual world: SEEDS=1-200
#   make lint           formatting, compiler warnings, the public Swift API, Python and shell checks
#   make sanitize       the tests under ThreadSanitizer, then AddressSanitizer
#   make fuzz           the parsers under libFuzzer
#   make bench          side by side with iio-sensor-proxy; TRACES=DIR scores your own recordings
#
# PYTEST_FLAGS selects among the black-box tests: make test PYTEST_FLAGS='-k hotplug'

SCRIPTS := Tests/Scripts
PYTHON := /usr/bin/python3
PYTEST := $(PYTHON) -m pytest
RUFF_VERSION := 0.17.8
RUFF := .build/ruff-$(RUFF_VERSION)/bin/ruff

# Tests mostly wait, so many more can run at once than there are cores.
TEST_JOBS ?= 8
SEEDS ?= 1-200

# Changing a flag rebuilds everything, so the goals that follow lint in one run share its build.
ifneq ($(filter lint,$(MAKECMDGOALS)),)
DEBUG_FLAGS := -Xswiftc -warnings-as-errors
endif

.PHONY: all release debug stock run maze test test-desktops test-lab test-all simulate lint sanitize fuzz bench clean
# SwiftPM and apt each hold a lock.
.NOTPARALLEL:

all: $(if $(UPRIGHT_BIN),,release)

packages-%:
	@$(SCRIPTS)/install-packages.sh $*

release: packages-build
	swift build --configuration release

debug: packages-build
	swift build $(DEBUG_FLAGS)

stock: packages-stock
	@$(SCRIPTS)/unpack-stock.sh

run: packages-run debug
	@$(SCRIPTS)/run.sh .build/debug

maze: packages-maze
	swift run --package-path Examples/upright-maze --scratch-path .build/upright-maze upright-maze --simulate

test: packages-test stock
	swift build --build-tests $(DEBUG_FLAGS)
	swift test --skip-build
	$(PYTEST) -n $(TEST_JOBS) Tests/Integration $(PYTEST_FLAGS)

test-desktops: packages-desktops stock debug
	$(PYTEST) -n 3 Tests/Desktops $(PYTEST_FLAGS)

# The guest has no Swift runtime, and only a release build links it in.
test-lab: packages-lab stock release
	UPRIGHT_BIN=.build/release $(PYTEST) -n 2 Tests/Lab $(PYTEST_FLAGS)

test-all: SEEDS := 1-1000
test-all: lint test simulate test-desktops test-lab test-current test-distributions sanitize fuzz

simulate: packages-build
	swift build --configuration release --product simulate
	.build/release/simulate $(SEEDS) $(SIMULATE_FLAGS)

lint: packages-lint $(RUFF)
	swift format lint --strict --parallel --recursive Package.swift Examples Sources Tests packaging
	$(RUFF) check
	$(RUFF) format --check
	$(PYTHON) -m mypy
	$(SCRIPTS)/shellcheck.sh
	$(SCRIPTS)/check_api.py $(DEBUG_FLAGS)
	swift build --build-tests $(DEBUG_FLAGS)

# Debian 12 has no ruff.
$(RUFF):
	@echo "Installing ruff $(RUFF_VERSION) into .build."
	$(PYTHON) -m venv .build/ruff-$(RUFF_VERSION)
	.build/ruff-$(RUFF_VERSION)/bin/pip install --quiet ruff==$(RUFF_VERSION)

sanitize: packages-test stock
	$(SCRIPTS)/sanitize.sh thread $(PYTEST_FLAGS)
	$(SCRIPTS)/sanitize.sh address $(PYTEST_FLAGS)

fuzz: packages-build
	Tests/Fuzz/run.sh

bench: packages-bench packages-lab packages-deb stock release
	Tests/Benchmarks/run.py $(if $(TRACES),--traces "$(TRACES)") .build/release
	Tests/Benchmarks/Hinge/run.py .build/release
	cd Tests && UPRIGHT_BIN=.build/release $(PYTHON) -m Lab.race

clean:
	rm -rf .build

-include packaging/packaging.mk Tests/*/*.mk
