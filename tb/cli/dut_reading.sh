#!/usr/bin/env bash
# How Yosys reads a user's core for the proofs.
# shellcheck source=tb/cli/lib.sh disable=SC2016 # quoted for other programs
source "$(dirname "$0")/lib.sh"

cores=$PLYGATE_SOURCE/tb/data/cores
nim=(verify nim --heaps 2 --bits 16 --top core --checks law --dut "$cores/good.v")

# around BODY: the module `core` in own.v, in which BODY makes `winning` of w and odd.
around() {
    echo "module core (input [31:0] board, output valid, heap, output [15:0] size, output winning);
          wire w, odd; good g (board, valid, heap, size, w, odd); $1 endmodule" >own.v
}

test_undefined_outputs_fail() {
    around "wire [1:0] bits = 2'b10, at = {odd, w}; assign winning = bits[at];"
    rejects '`winning` is X' "${nim[@]}" own.v
    around "wire [1:0] q = {1'b0, w} / {1'b0, !odd}; assign winning = q[0];"
    rejects '`winning` is X' "${nim[@]}" own.v
    around "assign winning = odd ? 1'bz : w;"
    rejects '`winning` is Z' "${nim[@]}" own.v
    around "wire k; assign k = 1'b0; assign k = board == 32'h5a17c3e9; assign winning = w ^ k;"
    refuses 'has several drivers' "${nim[@]}" own.v
}

test_simulation_and_synthesis_must_agree() {
    around $'\n`ifdef SYNTHESIS\nassign winning = w;\n`else\nassign winning = w ^ odd;\n`endif\n'
    rejects '`winning` differs between simulation and synthesis' "${nim[@]}" own.v
    around "reg r; assign winning = r;
            always @* begin r = 0; (* parallel_case *) casez ({odd, w}) 2'b1?: r = 0; 2'b?1: r = 1; endcase end"
    rejects '`winning` differs between simulation and synthesis' "${nim[@]}" own.v
    sed -i "s/2'b1?: r = 0/2'b10: r = 0/" own.v
    ok "${nim[@]}" own.v
}

test_sensitivity_lists_and_arrays() {
    around 'reg r; always @(w) r = w | odd & w; assign winning = r;'
    refuses 'in core lacks `odd`' "${nim[@]}" own.v
    around 'reg r, t; always @(w or odd) begin t = odd & w; r = w | t; end assign winning = r;'
    ok "${nim[@]}" own.v
    around 'wire a [0:1]; assign a[0] = 0, a[1] = 1, winning = a[w];'
    ok "${nim[@]}" own.v
    around 'wire a [0:1]; assign a[0] = 0, a[1] = 1, winning = a[{odd, w}];'
    rejects 'an index past the end of an array' "${nim[@]}" own.v
    around 'wire [1:0] a [2:1][0:1]; genvar i; for (i = 0; i < 4; i = i + 1) assign a[1 + i / 2][i % 2] = i;
            assign winning = a[odd + 1][w][0];'
    ok "${nim[@]}" own.v
}

test_a_proof_alone_passes_nothing_that_a_simulator_fails() {
    around 'reg r, t; always @* begin r = t; t = w; end assign winning = r;'
    rejects '`winning` differs between simulation and synthesis' "${nim[@]}" own.v --keep work
    [[ -s work/failure.vcd ]]
    around 'reg r, t; always @* begin t = w; r = t; end assign winning = r;'
    ok "${nim[@]}" own.v --keep work --json
    holds '[.checks[].name] == ["law"]'
    [[ ! -e work/failure.vcd ]]
}

slow_test_kept_modules_are_counted() {
    local ours=(fpga nim --heaps 2 --bits 2 --json --dut)
    ok gen nim --heaps 2 --bits 2 --name g -o .
    sed 's/^module/(* keep_hierarchy *) module/' g.v >kept.v
    ok "${ours[@]}" kept.v
    holds '[.. | .luts? | numbers] | all(. > 0)'
}

test_sound_cores_are_not_refused() {
    for module in '(* keep_hierarchy *) module pass' 'module plygate_dut'; do
        around "${module##* } p (w, winning);"
        echo "$module (input a, output y); assign y = a; endmodule" >>own.v
        ok "${nim[@]}" own.v
    done
    exits 1 verify tictactoe --dut "$cores/first_free.v" --checks law
}

slow_test_only_live_positions_count_under_assume_legal() {
    local ours=(verify tictactoe --dut "$BASELINES/tictactoe.v" own.v --top own --checks law)
    echo "module own (input [8:0] mine, theirs, output [8:0] move); wire [8:0] best;
          ttt_strong s (mine, theirs, best); assign move = mine & theirs ? 9'bx : best; endmodule" >own.v
    ok "${ours[@]}" --assume-legal
    exits 1 "${ours[@]}"
    sed -i 's/mine & theirs ?/theirs == 1 ?/' own.v
    rejects '`move` is X' "${ours[@]}" --assume-legal
}

run_tests
