#!/usr/bin/env bash
# Uses the Loopscope that PATH finds as a new user would, in an empty folder, and fails at the first thing that does
# not work. It needs nothing of the checkout, so it can be copied into a clean root.
#
# Usage: main_job.sh full   A C compiler, oneDNN, and an OpenCL and a Vulkan driver are there.
#        main_job.sh bare   None of them is.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf -- "$work"' EXIT
cd -- "$work"
export HOME=$work
unset XDG_CONFIG_HOME XDG_CACHE_HOME XDG_DATA_HOME XDG_STATE_HOME LOOPSCOPE_RUNNER

# expect STATUS TEXT ARGUMENT...: loopscope-cli ends with that status, and says that.
expect() {
    local status=0 said
    said=$(loopscope-cli "${@:3}" 2>&1) || status=$?
    if [[ $status != "$1" || $said != *"$2"* ]]; then
        printf 'FAILED: loopscope-cli %s\nExpected status %s and "%s", but got status %s and:\n%s\n' \
            "${*:3}" "$1" "$2" "$status" "$said" >&2
        exit 1
    fi
    echo "ok: loopscope-cli ${*:3}"
}

without_running() {
    cp -- "$(loopscope-cli paths examples)"/* .
    expect 0 'i_o' show matmul.c -e 'tile i=32 j=32'
    # Between them, the headers of the C library and those of libclang.
    printf '#include <%s.h>\n' math stddef stdint | cat - matmul.c >with_headers.c
    expect 0 '<stdint.h>' emit with_headers.c -s matmul.sched
    expect 0 'kernel void' emit matmul.c --target opencl
    expect 0 'modelled' cache matmul.c -s matmul.sched --size n=64,m=64,p=64 --cache 32K:8:64
    expect 3 'would change the result' show wavefront.c -e 'reorder c r'
    expect 0 'for' show blur.cl
    expect 0 'Saved' save matmul.c -e 'tile i=32 j=32' -o tiled.loopscope
    expect 0 'i_o' show tiled.loopscope
    expect 0 'mali-g52' profiles
    expect 0 'Wrote' report matmul.c -s matmul.sched --model-only -o modelled.html
}

with_tools() {
    local device small=(matmul.c -s matmul.sched --size 'n=64,m=64,p=64' --budget 0.1)
    for device in cpu opencl vulkan; do
        expect 0 'verified against the original' run "${small[@]}" --device "$device"
    done
    expect 0 '"implementation": "oneDNN' run "${small[@]}" --library --json
    expect 0 'Wrote' report "${small[@]}" -o measured.html
    expect 0 'Wrote' export "${small[@]}" -o exported
}

without_tools() {
    local package
    for package in gcc pocl-opencl-icd mesa-vulkan-drivers; do
        expect 0 "$package" devices
    done
    expect 1 'apt install gcc' run matmul.c
}

# The window has come up, and found its runner, once that is its child.
open_window() {
    local window status tries
    QT_QPA_PLATFORM=offscreen XDG_RUNTIME_DIR=$work loopscope matmul.c &
    window=$!
    for ((tries = 0; tries < 600; ++tries)); do
        kill -0 "$window" 2>/dev/null || break
        for status in /proc/[0-9]*/status; do
            grep -qs '^Name:.loopscope-runn' "$status" || continue
            grep -qsx "PPid:.$window" "$status" || continue
            sleep 3
            kill "$window" || break 2
            wait "$window" || true
            echo "ok: loopscope matmul.c"
            return
        done
        sleep 0.1
    done
    kill "$window" 2>/dev/null || true
    echo "FAILED: the window ended, or did not start its runner." >&2
    exit 1
}

case ${1:-} in
full) measure=with_tools ;;
bare) measure=without_tools ;;
*)
    echo "Usage: $0 full|bare" >&2
    exit 2
    ;;
esac
without_running
"$measure"
open_window
