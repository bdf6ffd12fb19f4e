#!/usr/bin/env bash
# State machines and coded boards under verify --dut.
# shellcheck source=tb/cli/lib.sh disable=SC2016 # quoted for other programs
source "$(dirname "$0")/lib.sh"

CORES=$PLYGATE_SOURCE/tb/data/cores
handshake=(--reset rst=1 --go go --done 'done')
own=(verify tictactoe --dut own.v "$BASELINES/tictactoe.v" --top own "${handshake[@]}")

# machine MOVE [FINISHES]: a core of three cycles around the strong baseline. `last` is the board
# of the question before, and `asked` counts the questions.
machine() {
    echo "module own (input clk, rst, go, input [8:0] mine, theirs, output reg [8:0] move,
                      output reg done);
          wire [8:0] best; ttt_strong s (mine, theirs, best);
          reg [1:0] busy; reg [8:0] last, unset; reg [15:0] asked;
          always @(posedge clk)
              if (rst) {busy, done, last, asked} <= 0;
              else begin
                  busy <= {busy[0], go};
                  done <= busy[1] && ${2:-1};
                  if (busy[1]) begin move <= $1; last <= mine | best; asked <= asked + 1; end
              end
          endmodule" >own.v
}

test_a_scanner_gets_its_record() {
    exits 1 verify tictactoe --dut "$CORES/scanner.v" --reset rst_n=0 --go start --done 'done' \
        --cells board --encoding empty=0,mine=2,theirs=1 --port move=pos --move index --json
    holds '.value_losing_positions == 215 and .most_cycles == 18
           and [.as_first, .as_second | .wins, .draws, .losses] == [80, 14, 0, 350, 127, 12]'
}

test_a_right_machine_passes_and_is_not_proved() {
    machine best
    ok "${own[@]}" --max-cycles 3 --json
    holds '[.checks[].status] == ["passed"] and .guarantee == "strong" and .most_cycles == 3
           and (.as_first.games + .as_second.games) as $games
               | .checks[0].detail | contains("all \($games) games")'
    exits 1 "${own[@]}" --max-cycles 2
    says 'still low after 2 cycles'
}

# It goes wrong only when asked in the order of play, after all 4,520 live positions.
test_state_that_leaks_is_caught_in_a_game() {
    machine 'asked >= 4520 && last == mine && mine != 0 ? last : best'
    exits 1 "${own[@]}" --keep work
    says 'state leaks'
    says '$var' work/failure.vcd
}

test_a_stale_cache_is_caught_with_the_question_before() {
    exits 1 verify nim --heaps 2 --bits 3 --dut "$CORES/stale_cache.v" "${handshake[@]}" --json
    holds '.counterexample | .text | contains("The question before it was")'
    # Both boards have the same first heap.
    local now before
    now=$(jq -r .counterexample.inputs.board out) before=$(jq -r .counterexample.previous_inputs.board out)
    ((now != before && now % 8 == before % 8)) || fail "$before and then $now show no stale cache"
}

test_finished_boards_are_asked_unless_legal_ones_are_assumed() {
    local full=(verify tictactoe --guarantee legal --dut "$CORES/full_board.v" "${handshake[@]}" --checks bench)
    exits 1 "${full[@]}"
    says 'does not finish'
    says '--assume-legal'
    ok "${full[@]}" --assume-legal
}

test_a_hang_and_an_x_fail() {
    machine best "mine != 9'd16"
    exits 1 "${own[@]}" --keep work
    says 'does not finish'
    says 'busy' work/failure.vcd
    machine "mine == 9'd16 ? unset : best"
    exits 1 "${own[@]}"
    says 'X or Z'
}

test_a_heap_machine_is_judged_by_the_model() {
    local nim=(verify nim --heaps 1 --bits 3 --port winning= --dut own.v --reset rst=1 --latency 1)
    echo 'module own (input clk, rst, input [2:0] board, output reg valid, output [2:0] size);
          always @(posedge clk) valid <= !rst && board != 0;
          assign size = 0; endmodule' >own.v
    ok "${nim[@]}" --json
    holds '[.checks[].status] == ["passed"]'
    sed -i 's/size = 0/size = board == 5/' own.v
    exits 1 "${nim[@]}"
}

test_a_number_that_is_no_heap_is_a_wrong_move() {
    local nim=(verify nim --heaps 2 --bits 2 --move index1 --checks 'bench,law' --json --dut)
    exits 1 "${nim[@]}" "$CORES/index1_wrap.v"
    holds 'all(.checks[]; .status == "failed")'
    sed "s/3'd0 : 3'd7/3'd2 : 3'd1/" "$CORES/index1_wrap.v" >right.v
    ok "${nim[@]}" right.v
}

slow_test_a_combinational_core_takes_coded_cells() {
    local coded=(verify tictactoe --dut own.v "$BASELINES/tictactoe.v" --top own --checks law)
    echo 'module own (input [17:0] b, output [8:0] move); wire [8:0] m, t; genvar i;
          for (i = 0; i < 9; i = i + 1) assign m[i] = b[2*i+:2] == 0, t[i] = b[2*i+:2] == 1;
          ttt_strong s (m, t, move); endmodule' >own.v
    ok "${coded[@]}" --cells b --encoding empty=3,mine=0,theirs=1
    exits 1 "${coded[@]}" --cells b --encoding empty=3,mine=1,theirs=0
    refuses 'three different codes' "${coded[@]}" --cells b --encoding empty=1,mine=0,theirs=1
    refuses '--encoding: a code' "${coded[@]}" --cells b --encoding empty=4,mine=0,theirs=1
}

test_options_that_make_no_sense_are_refused() {
    machine best
    refuses '--go needs --done' verify tictactoe --dut own.v --go go
    refuses '--cells needs --encoding' verify tictactoe --dut own.v --cells mine
    refuses '--reset needs' verify tictactoe --dut own.v --reset rst=1
    refuses '--latency and --done' "${own[@]}" --latency 2
    refuses 'only simulated' "${own[@]}" --checks law
    refuses 'two uses' "${own[@]}" --tie go=0
    refuses 'for --dut' verify tictactoe "${handshake[@]}"
}

run_tests
