#!/usr/bin/env bash
# The checks of subtraction cores.
# shellcheck source=tb/cli/lib.sh
source "$(dirname "$0")/lib.sh"

slow_test_one_heap_of_64_bits() {
    verifies subtraction --moves 1,4,10 --bits 64
    holds '.checks[3].detail | contains("2^64")'
}

slow_test_a_sum_of_heaps() {
    verifies subtraction --moves 1,4,10 --bits 6 --heaps 3
}

test_moves_wider_than_the_heap() {
    proves subtraction --moves 1,300 --bits 3 --heaps 2
    proves subtraction --moves 4 --bits 12
}

run_tests
