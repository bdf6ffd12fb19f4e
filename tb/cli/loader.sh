#!/usr/bin/env bash
# The loader of users' HDL: sources that synthesis and simulation read differently, faults of
# structure on every route, and right designs in less usual styles.
# shellcheck source=tb/cli/lib.sh disable=SC2016 # quoted for other programs
source "$(dirname "$0")/lib.sh"

cores=$PLYGATE_SOURCE/tb/data/cores
rules=$PLYGATE_SOURCE/tb/data/rules
small=(verify nim --heaps 2 --bits 3 --top core --checks law --dut)
machine=(--reset rst=1 --go go --done 'done')

# pile FILE BODY: a game of one pile, in which BODY makes `take` and `legal`.
pile() {
    echo "module pile (input [5:0] state, input [1:0] move,
                       output start, output turn, output [1:0] result, output legal, output [5:0] next);
          wire [4:0] stones; assign {turn, stones} = state;
          assign start = !turn && stones == 9, result = stones != 0 ? 0 : turn ? 1 : 2;
          $2
          assign next = {!turn, stones - take};
          endmodule" >"$1"
}

test_rules_that_a_simulator_reads_differently() {
    local legal='assign legal = take != 0 && take <= stones;'
    pile short_list.v "reg [4:0] take; always @(state) take = move; $legal"
    pile initial_value.sv "logic [4:0] take = move; $legal"
    pile translate_off.v "reg [4:0] take; always @* begin take = move;
        // synthesis translate_off
        if (move == 3) take = 0;
        // synthesis translate_on
        end $legal"
    for file in "$rules/past_the_end.v" translate_off.v short_list.v initial_value.sv; do
        refuses '`legal` differs between simulation and synthesis' derive "$file"
        grep -qE "state = 'b[01]+, move = 'b[01]+.*Icarus gives legal = 'b., but synthesis gives 'b." err
    done
    refuses 'differs between' gen translate_off.v -o core
    pile port_width.v 'wire [4:0] take = move; wire big; over u (stones - take, big); assign legal = take != 0 && !big;'
    echo 'module over (input [5:0] d, output o); assign o = d[5]; endmodule' >>port_width.v
    refuses 'simulators disagree on the width' verify port_width.v
}

# wide_rules BODY: a game of 32 bits in which BODY makes `legal` of `fits` and `rare`.
wide_rules() {
    echo "module wide (input [31:0] state, input [1:0] move, output start, turn, output [1:0] result,
                       output legal, output [31:0] next);
          wire fits = move != 0 && move <= state[30:0], rare = state == 32'h5a17c3e9;
          assign start = state == 9, turn = state[31], result = 0, next = {!turn, state[30:0] - move};
          $1
          endmodule" >wide.v
}

test_rules_that_differ_at_one_state_in_billions() {
    wide_rules 'wire pick [0:1]; assign pick[0] = 0, pick[1] = 1, legal = pick[fits];'
    ok derive wide.v
    wide_rules 'wire pick [0:1]; assign pick[0] = 0, pick[1] = 1, legal = pick[{rare, fits}];'
    refuses '(an index past the end of an array) at state 0x5a17c3e9' derive wide.v
    wide_rules '`ifdef SYNTHESIS
        assign legal = fits;
        `else
        assign legal = fits && !rare;
        `endif'
    refuses '(SYNTHESIS) at state 0x5a17c3e9' derive wide.v
}

test_a_name_in_a_function_may_hide_an_array() {
    wide_rules 'wire pick [0:1];
        function top(input [7:0] pick, input [2:0] at); top = pick[at]; endfunction
        assign pick[0] = 0, pick[1] = 1, legal = pick[top({fits, 7'"'"'d0}, 7)];'
    ok derive wide.v --json
    holds '.value == "first"'
}

test_rules_that_cannot_be_simulated_are_undecided() {
    wide_rules 'assign legal = fits;
        `ifndef SYNTHESIS
        initial $finish;
        `endif'
    exits 3 derive wide.v
    says 'stopped before its last step' err
}

# The comparison with Icarus covers every operand here, and so checks the divider.
slow_test_division() {
    ok derive "$rules/remainder.v"
    echo 'module divide (input [7:0] state, input [3:0] move, output start, turn, legal, output [1:0] result,
                         output [7:0] next, output [63:0] signals);
          wire signed [4:0] a = state[4:0]; wire signed [3:0] b = {state[7:5], 1'"'"'b1};
          wire signed [7:0] q = a / b, r = a % b, c = a / -3, d = (a - 1) % 5;
          wire [7:0] e = (state - 1) / 3, f = (state - 2) % 7, g = state / (state[2:0] + 1), h = 200 % (state[2:0] + 1);
          assign start = state == 0, turn = 0, result = 0, legal = 0, next = 0, signals = {q, r, c, d, e, f, g, h};
          endmodule' >divide.v
    ok derive divide.v
}

test_cores_that_a_simulator_reads_differently() {
    rejects "Icarus gives heap = 'bx, but synthesis gives" "${small[@]}" "$cores/initial_value.sv"
    exits 1 verify nim --heaps 3 --bits 8 --checks law --dut "$cores/short_list.v"
    says '`size` differs between simulation and synthesis'
    ! grep -q proved out || fail 'something was proved'
}

test_a_variable_that_is_read_before_it_is_written() {
    if [[ $(yosys -p 'help read_slang') == *single-unit* ]]; then
        rejects '`heap` differs between simulation and synthesis' "${small[@]}" "$cores/read_before_write.sv"
    else
        refuses read_slang "${small[@]}" "$cores/read_before_write.sv"
    fi
}

# right_core BODY: a core in own.sv, in which BODY makes `size` of a and b.
right_core() {
    echo "module core (input [5:0] board, output valid, heap, output logic [2:0] size, output winning);
          wire [2:0] a = board[2:0], b = board[5:3];
          assign valid = |board, winning = a != b, heap = b > a;
          $1
          endmodule" >own.sv
}

test_assertions_and_logging_are_no_fault() {
    right_core 'assign size = !valid ? 0 : a == b ? a - 1 : heap ? a : b;
        always_comb assert (!winning || valid);
        // synthesis translate_off
        integer log; initial log = $fopen("notes.txt", "w");
        always @(board) $fdisplay(log, "%b", board);
        // synthesis translate_on'
    ok "${small[@]}" own.sv --checks bench
    [[ ! -e notes.txt ]]
}

test_a_unique_case_must_cover_what_can_happen() {
    right_core 'wire [1:0] order = {a > b, a < b};
        always_comb unique case (order) 2: size = b; 1: size = a; 0: size = valid ? a - 1 : 0; endcase'
    ok "${small[@]}" own.sv
    sed -i 's/0: size = valid/3: size = valid/' own.sv
    exits 1 "${small[@]}" own.sv
}

test_faults_of_structure() {
    refuses 'is in a combinational loop' verify nim --heaps 1 --bits 32 --dut "$cores/hidden_loop.v"
    refuses '`done` has several drivers' "${small[@]}" "$cores/two_drivers.v" "${machine[@]}"
    sed 's/always @(posedge clk) if (go) done <= 1;//; s/always @(posedge clk) if (rst || done) done <= 0;/always @* if (go) done = 1;/' \
        "$cores/two_drivers.v" >latch.v
    refuses '`done` is a latch' "${small[@]}" latch.v "${machine[@]}"
}

test_tri_state_multiplexers() {
    ok "${small[@]}" "$cores/right_tristate.v"
    sed 's/lo = !heap ?/lo = winning ?/' "$cores/right_tristate.v" >contended.v
    rejects '`size` ' "${small[@]}" contended.v
    sed "s/lo = !heap ? b : 3'bz/lo = b/" "$cores/right_tristate.v" >driven.v
    refuses 'has several drivers' "${small[@]}" driven.v
}

test_negative_array_bounds() {
    ok "${small[@]}" "$cores/right_negative_index.v"
    sed 's/neg \[-7:7\]/neg [6:-7]/; s/i < 8/i < 7/' "$cores/right_negative_index.v" >short.v
    exits 1 "${small[@]}" short.v
}

slow_test_a_falling_clock_edge() {
    ok verify nim --heaps 2 --bits 3 --dut "$cores/right_negedge.v" --latency 1 --json
    holds '[.checks[].status] == ["proved", "proved", "proved"]'
    # After a falling edge, the next rising edge is in the next cycle.
    sed 's/input \[5:0\] board,/input [5:0] given,/; s/    wire \[2:0\] a/    reg [5:0] board; always @(posedge clk) board <= given;\n&/' \
        "$cores/right_negedge.v" >both.v
    ok "${small[@]}" both.v --port board=given --latency 1
    sed 's/posedge/EDGE/; s/negedge/posedge/; s/EDGE/negedge/' both.v >swapped.v
    refuses 'still depends on an earlier state' "${small[@]}" swapped.v --port board=given --latency 1
    ok "${small[@]}" swapped.v --port board=given --latency 2
}

run_tests
