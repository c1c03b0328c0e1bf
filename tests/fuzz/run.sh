#!/usr/bin/env bash
# Fuzzes each parser for SECONDS, or only those that are named. Exits with 1 if any has a fault.
# Usage: tests/fuzz/run.sh SECONDS [PARSER...]
#
# build-fuzz/fuzz/PARSER keeps the log, the inputs that found new code, and those that failed. To repeat one, run
# build-fuzz/bin/loopscope-fuzz --parser=PARSER FILE.
set -euo pipefail
cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.."

if [[ ! ${1-} =~ ^[1-9][0-9]*$ ]]; then
    echo "Usage: $0 SECONDS [PARSER...]" >&2
    exit 2
fi
seconds=$1
parsers=("${@:2}")
fuzzer=build-fuzz/bin/loopscope-fuzz

[[ -e build-fuzz/build.ninja ]] || cmake --preset fuzz
cmake --build --preset fuzz --target loopscope-fuzz
((${#parsers[@]} > 0)) || mapfile -t parsers < <("$fuzzer")

status=0
for parser in "${parsers[@]}"; do
    if ! "$fuzzer" | grep -Fx -- "$parser" >/dev/null; then
        echo "There is no parser $parser. Choose from: $("$fuzzer" | xargs)" >&2
        exit 2
    fi
    folder=build-fuzz/fuzz/$parser
    mkdir -p "$folder/corpus"
    # An input has at most 8 KiB, so either limit means work out of all proportion. isl alone may take 10 s a task.
    if "$fuzzer" --parser="$parser" --seeds="$folder/corpus" -artifact_prefix="$folder/" -max_total_time="$seconds" \
        -max_len=8192 -malloc_limit_mb=64 -timeout=60 "$folder/corpus" 2>"$folder/log"; then
        echo "$parser: $(grep DONE "$folder/log")"
    else
        echo "$parser: FAILED, see $folder/log"
        status=1
    fi
done
exit "$status"
