# make test-distributions: the packages on Debian 13 and sid, arm64, and Qualcomm's sensors.
# It needs root and 12 GB, and compiles four times, which is too slow for CI. Roots are kept in ROOTS.

.PHONY: test-distributions
test-distributions: packages-distributions
	$(PYTEST) Tests/Distributions $(PYTEST_FLAGS)
