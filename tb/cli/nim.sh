#!/usr/bin/env bash
# Nim's depths, reports and trace.
# shellcheck source=tb/cli/lib.sh
source "$(dirname "$0")/lib.sh"

test_ac0_depth_is_constant_and_within_its_target() {
    for row in policy:8:17 readout:8:19 restore:8:20 tick:12:34 controller:12:34; do
        IFS=: read -r circuit target bound <<<"$row"
        for size in '4 4' '20 4' '64 8' '5 64'; do
            ok gen nim --heaps "${size% *}" --bits "${size#* }" --circuit "$circuit" --arch ac0 \
                --max-depth "$target" -o core --json
            holds ".bound == $bound and .model == \"ac0\"
                   and .threshold_bound == 2 * $bound + 2 and .threshold_layers <= 2 * .depth"
            jq .depth out >>"$circuit"
        done
        (($(sort -u "$circuit" | wc -l) == 1))
    done
}

# The most LUTs are 0.95 of the baseline's.
slow_test_direct_is_small_within_few_levels() {
    for row in 8:8:8:159 20:4:9:190; do
        IFS=: read -r heaps bits levels most <<<"$row"
        ok gen nim --heaps "$heaps" --bits "$bits" --optimize area --levels "$levels" --effort 2 \
            --target ice40 -o core --json
        holds ".luts <= $most and .lut_depth <= $levels"
    done
}

test_max_depth_fails_the_build() {
    exits 1 gen nim --heaps 8 --bits 8 --circuit policy --arch ac0 --max-depth 3 -o core
    says 'critical path:'
    [[ ! -e core ]]
}

test_the_report() {
    ok gen nim --heaps 8 --bits 8 -o core --json
    cmp out core/nim_direct.json
    holds '.module == "nim_direct" and .command == "plygate gen nim --heaps 8 --bits 8"
           and .arch == "fpga" and .model == "aig" and .max_fanin == 2 and .latency == 0
           and (.outputs | keys) == ["heap", "size", "valid", "winning"]
           and .depth == ([.outputs[]] | max) and (.critical_path[0] | startswith("board["))'
    holds ".gates == $(grep -c '^    wire ' core/nim_direct.v)"
    holds '.critical_path | length > 1'
    for wire in $(jq -r '.critical_path[1:][]' out); do
        says "wire $wire = " core/nim_direct.v
    done
}

test_trace_gives_the_papers_table() {
    ok trace nim 3,4,6 --json
    holds '(.ticks | length) == 34 and .moves == [13, 7, 7] and .outcomes == [1, 1, 1]
           and .evaluations == 35 and .winning and .move == {heap: 0, size: 2}
           and [.ticks[0, 1, 14, 15, 33].kind] == ["reset", "move", "test", "reload", "stop"]'
    ok trace nim 3,4,6 --schedule early --json
    holds '(.ticks | length) == 16 and .winning and .move == null'
    ok trace nim 0,0 --json
    holds '(.winning | not) and .move == null'
}

test_trace_refuses() {
    refuses "item 'x'" trace nim 3,x
    refuses 'needs 3 or more' trace nim 3,4,6 --bits 2
    refuses 'ticks' trace nim 18446744073709551615
}

test_the_controller_follows_the_trace() {
    for schedule in all early; do
        ok gen nim --heaps 3 --bits 3 --circuit controller --schedule "$schedule" -o core
        iverilog -g2005 -o ticks "$PLYGATE_SOURCE/tb/data/controller_ticks.v" core/nim_controller.v
        ok trace nim 3,4,6 --schedule "$schedule" --json
        jq -r '.ticks[] | "\(.board | join(",")) \(pow(2; .head)) \(.parity) \(.outcomes | join(""))"' \
            out | diff - <(vvp -n ticks)
    done
}

test_a_small_core_is_tried_on_every_input() {
    verifies nim --heaps 3 --bits 3 --circuit policy --arch ac0
    holds 'all(.checks[0]; .status == "proved" and .cases == 1536)'
}

test_the_proposition() {
    ok derive nim --heaps 3 --bits 3 --json
    holds '.ok and .exhaustive and .boards == 512 and [.parts[].status] == [range(6) | "proved"]'
    ok derive nim --heaps 20 --bits 4 --json
    holds '(.exhaustive | not) and (.mean_rollouts - 2.87 | fabs) < 0.08
           and [.parts[] | select(.status != "proved") | .name, .status] == ["evaluations", "sampled"]'
    ok derive nim --heaps 300 --bits 1 --json
    holds 'all(.parts[]; .status == "sampled")'
}

test_the_sweep_is_the_manuals() {
    ok sweep nim -o . --json
    holds 'def depths(c): [.rows[] | select(.circuit == c) | .depth] | unique | length;
           depths("policy") == 1 and depths("readout") == 1 and depths("direct") == 8'
    (($(wc -l <nim_sweep.csv) == 41))
    cmp nim_sweep.svg "$PLYGATE_SOURCE/docs/background/nim_sweep.svg"
}

test_the_controller_states_its_cost() {
    ok gen nim --heaps 1 --bits 3 --circuit controller -o core --json
    ticks=$(jq .most_ticks out)
    ok trace nim 7 --json
    holds "(.ticks | length) == $ticks"
    ok gen nim --heaps 3 --bits 40 --circuit controller -o core
    says 'a run takes up to'
}

test_options_of_other_circuits() {
    refuses '--misere does not apply' gen nim --heaps 2 --bits 2 --circuit policy --misere -o core
    refuses '--arch ac0' gen nim --heaps 2 --bits 2 --emit threshold -o core
}

run_tests
