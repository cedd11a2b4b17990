#   make test-current        Debian sid's desktops and dbus-broker, in a root under .build; needs root
#   make test-current-quick  the same without Hyprland and Xorg, which need the lab

.PHONY: test-current test-current-quick

# The root has no Swift runtime, and only a release build links it in.
test-current-quick: packages-current release
	UPRIGHT_BIN=.build/release Tests/Current/run.sh desktops $(PYTEST_FLAGS)
	UPRIGHT_BIN=.build/release Tests/Current/run.sh broker $(PYTEST_FLAGS)

test-current: packages-lab test-current-quick
	UPRIGHT_BIN=.build/release Tests/Current/run.sh lab $(PYTEST_FLAGS)
