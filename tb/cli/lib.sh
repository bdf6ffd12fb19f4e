# shellcheck shell=bash
# What the command-line tests share. A file defines functions named test_* or slow_test_*, and ends
# with run_tests. Each runs in an empty folder of its own, and fails at its first failing command.
# SUITE=quick or SUITE=slow runs one kind alone, and ONLY=PREFIX the cases whose names start so.

export GAMES=$PLYGATE_SOURCE/examples/games PUBLISHED=$PLYGATE_SOURCE/tb/data/published.json
export BASELINES=$PLYGATE_SOURCE/rtl/baselines

fail() {
    echo "$*"
    tail -n 40 out err 2>/dev/null | cut -c 1-400 || true
    exit 1
}

# exits STATUS ARGUMENTS...: runs plygate, with its output in the files `out` and `err`.
exits() {
    local status=0
    "$PLYGATE" "${@:2}" >out 2>err || status=$?
    ((status == $1)) || fail "plygate ${*:2}: exit $status, not $1"
}

ok() {
    exits 0 "$@"
}

# jq's own `all` is true of an empty list. In a test, an empty list is an error.
JQ_PRELUDE='def all(items; test): [items | test] | if . == [] then error("all() of nothing") else all end;
            def all(test): all(.[]; test);'

# holds FILTER [FILE]: the file is one JSON value, on which the filter gives at least one result,
# and every result is true.
holds() {
    jq -es "$JQ_PRELUDE length == 1 and all(.[0]; $1)" "${2:-out}" >/dev/null || fail "not true: $1"
}

# says TEXT [FILE]
says() {
    [[ -n $1 ]] || fail 'says: the text is empty'
    grep -qF -- "$1" "${2:-out}" || fail "${2:-out} lacks: $1"
}

# refuses TEXT ARGUMENTS...: bad input, with a message that has the text, and no folder `core`.
refuses() {
    exits 2 "${@:2}"
    says "$1" err
    [[ ! -e core ]] || fail "plygate ${*:2} left a folder"
}

# rejects TEXT ARGUMENTS...: a check fails, and the verdict has the text.
rejects() {
    exits 1 "${@:2}"
    says "$1"
}

# proves ARGUMENTS...: as `verifies`, without the slow build of Verilator.
proves() {
    ok verify "$@" --checks bench,equivalence,law --json
    holds '.ok and [.checks[1, 2].status] == ["proved", "proved"]'
}

# verifies ARGUMENTS...: all four checks hold, the last two by proof.
verifies() {
    ok verify "$@" --json
    holds '.ok and [.checks[].name] == ["cosim", "bench", "equivalence", "law"]
           and all(.checks[2, 3]; .status == "proved")'
}

# Installs into the test's folder, and puts that first on PATH. `prefix` is where it went.
install_copy() {
    meson install -C "$PLYGATE_BUILD" --no-rebuild --quiet --destdir "$PWD/installed"
    prefix=$(dirname "$(dirname "$(find "$PWD/installed" -path '*/bin/plygate')")")
    PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name plygate.pc)")
    export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH
}

# case_names SUITE PREFIX: the functions of `quick`, of `slow`, or of both if SUITE is empty.
case_names() {
    [[ $1 == slow ]] || compgen -A function "test_$2"
    [[ $1 == quick ]] || compgen -A function "slow_test_$2"
}

run_case() (
    set -eEu -o pipefail
    trap 'echo "line $LINENO: $BASH_COMMAND"' ERR
    cd "$scratch/$1"
    "$1"
)

run_tests() {
    local names name number=0 failed=0 TIMEFORMAT='%1R s; processor %1U + %1S s'
    mapfile -t names < <(case_names "${SUITE:-}" "${ONLY:-}")
    if [[ -z $(case_names '' "${ONLY:-}") ]]; then
        printf '1..1\nnot ok 1 %s has no case that starts with "%s"\n' "${0##*/}" "${ONLY:-}"
        case_names '' '' | sed -E 's/^(slow_)?test_/# /'
        return 1
    fi
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    echo "1..${#names[@]}"
    [[ ${SUITE:-} != quick ]] || case_names slow "${ONLY:-}" | sed 's/^slow_test_/# left out: /'
    for name in "${names[@]}"; do
        mkdir "$scratch/$name"
        { time run_case "$name" >"$scratch/log" 2>&1 </dev/null; } 2>"$scratch/time"
        # A subshell that is itself the condition would lose `set -e`.
        # shellcheck disable=SC2181
        if (($? == 0)); then
            echo "ok $((++number)) ${name#*test_} ($(<"$scratch/time"))"
        else
            echo "not ok $((++number)) ${name#*test_}"
            sed 's/^/# /' "$scratch/log"
            failed=1
        fi
    done
    return "$failed"
}
