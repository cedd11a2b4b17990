#!/bin/sh
# Runs each parser under libFuzzer for FUZZ_SECONDS (default 60).
# Copy a find from .build/fuzz/finds into Seeds/TARGET: the tests replay every file there.
set -eu
cd "$(dirname "$0")/../.."

scratch=.build/fuzz
swift build --configuration release --scratch-path "$scratch" --target UprightFuzzTargets -Xswiftc -sanitize=fuzzer,address
# The objects of every module that was built; SwiftPM cannot link a program without a main.
swiftc -use-ld=lld -sanitize=fuzzer,address -o "$scratch/fuzzer" "$scratch"/release/*.build/*.swift.o

for seeds in Tests/Fuzz/Seeds/*; do
    target=${seeds##*/}
    mkdir -p "$scratch/corpus/$target" "$scratch/finds"
    echo "Fuzzing the $target parser."
    FUZZ_TARGET=$target "$scratch/fuzzer" -max_total_time="${FUZZ_SECONDS:-60}" -max_len=1024 -timeout=10 \
        -verbosity=0 -print_funcs=0 -print_final_stats=1 -artifact_prefix="$scratch/finds/$target-" "$scratch/corpus/$target" "$seeds"
done
