"""The benchmarks of `make bench`. Start with run.py. No test asserts any of their figures."""
