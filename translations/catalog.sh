#!/usr/bin/env bash
# Keeps the .ts files in step with the sources.
# Usage: catalog.sh update|check [PROJECT]
#   update  adds new strings as unfinished, and drops those that the sources no longer have
#   check   fails unless every string has a translation with the same placeholders
# LUPDATE names Qt's lupdate, if that is not where Debian has it.
set -euo pipefail
export LC_ALL=C

here=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)
lupdate=${LUPDATE:-/usr/lib/qt6/bin/lupdate}
if [[ ${1:-} != update && ${1:-} != check ]]; then
    echo "Usage: $0 update|check [PROJECT]" >&2
    exit 2
fi
cd -- "${2:-$here/..}"
scratch=$(mktemp -d)
trap 'rm -rf -- "$scratch"' EXIT

# Only app/cli is left out: the command line stays English.
search_sources() {
    grep --recursive --include='*.cpp' --include='*.h' --null-data --perl-regexp --only-matching "$@" \
        core views app/window || (($? == 1))
}

# lupdate does not know `message`, so each id is handed to it as a string of the context "Engine".
write_engine_ids() {
    local literal='"([^"\\]|\\.)*"'
    local comment='//.*(*SKIP)(*FAIL)'
    local skipped="$comment|'([^'\\\\]|\\\\.)'(*SKIP)(*FAIL)|$literal(*SKIP)(*FAIL)"
    local opening='(?<![\w.>])message\(|\bMessageId(\s+\w+)?\s*[={(]'
    search_sources --no-filename "$skipped|($opening)\\s*\\K($literal\\s*)+" |
        sed --null-data 's/.*/QT_TRANSLATE_NOOP("Engine", &);\n/' | tr -d '\0' >"$scratch/engine.cpp"

    # Such an id would stay English without anyone noticing.
    local chosen="$skipped|(?<![\\w.>])message\\([^\",;()]*\\?\\s*$literal"
    local unseen
    unseen=$(search_sources "$chosen" | tr '\0' '\n')
    if [[ -n $unseen ]]; then
        printf '%s\n' "$unseen" "Give each of these ids a message(…) of its own." >&2
        return 1
    fi
}

merge_sources_into() {
    { find "$PWD/views" "$PWD/app/window" -name '*.cpp' -o -name '*.h' && ls "$scratch"/*.cpp; } >"$scratch/sources"
    # It warns where it cannot tell a string's context, and the window might then not find the translation.
    if ! "$lupdate" -silent -locations none -no-obsolete -disable-heuristic similartext -disable-heuristic number \
        -I views "@$scratch/sources" -ts "$1" 2>"$scratch/warnings" || [[ -s $scratch/warnings ]]; then
        cat "$scratch/warnings" >&2
        return 1
    fi
}

# A line for each message, sorted: its context, its source and its translation. Tabs part them, and \r ends their lines.
entries_of() {
    awk '
        /<name>/ { context = $0; gsub(/ *<\/?name>/, "", context) }
        /<message[ >]/ { inside = 1; entry = context "\t" }
        inside && /<translation[ >\/]/ { entry = entry "\t" }
        inside { gsub(/\t/, "\\&#x9;"); entry = entry $0 "\r" }
        /<\/message>/ { inside = 0; print entry }
    ' "$1" | sort
}

# lupdate keeps messages in the order of the code, which would move them with every refactoring.
print_sorted() {
    sed '/<TS /q' "$1"
    entries_of "$1" | awk -F '\t' '
        $1 != context { printf "%s<context>\n    <name>%s</name>\n", (NR > 1 ? "</context>\n" : ""), $1; context = $1 }
        { entry = $2 $3; gsub(/\r/, "\n", entry); printf "%s", entry }
        END { printf "%s</TS>\n", (NR > 0 ? "</context>\n" : "") }
    '
}

# Prints what is wrong with the catalog $1, given the same after a merge as $2.
print_faults() {
    awk -F '\t' '
        function text(xml) { gsub(/ *<[^>]*>\r?/, "", xml); gsub(/\r/, " ", xml); return xml }
        function placeholders(words,    at, name, found) {
            for (at = 1; at <= 10; ++at) {
                name = "%" substr("123456789n", at, 1)
                found = found (index(words, name) ? name : "")
            }
            return found
        }
        function report(fault) { print fault ": " $1 ": " text($2) }
        FILENAME == ARGV[1] { wanted[$1 FS $2] = 1; next }
        !(($1 FS $2) in wanted) || $3 ~ /type="(vanished|obsolete)"/ { report("obsolete"); next }
        { delete wanted[$1 FS $2] }
        $3 ~ /type="unfinished"/ { report("unfinished"); next }
        text($3) == "" { report("empty"); next }
        placeholders(text($2)) != placeholders(text($3)) { report("other placeholders") }
        END { for (key in wanted) { $0 = key; report("missing") } }
    ' <(entries_of "$2") <(entries_of "$1") | sort
}

write_engine_ids
status=0
for catalog in translations/*.ts; do
    cp -- "$catalog" "$scratch/merged.ts"
    merge_sources_into "$scratch/merged.ts"
    if [[ $1 == update ]]; then
        print_sorted "$scratch/merged.ts" >"$catalog"
    fi
    faults=$(print_faults "$catalog" "$scratch/merged.ts")
    if [[ -n $faults ]]; then
        printf '%s\n' "$faults" "$catalog: $(wc -l <<<"$faults") to mend; see docs/translating.md."
        [[ $1 == update ]] || status=1
    fi
done
exit "$status"
