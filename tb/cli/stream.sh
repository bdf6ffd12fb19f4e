#!/usr/bin/env bash
# --interface stream: valid and ready around a core.
# shellcheck source=tb/cli/lib.sh
source "$(dirname "$0")/lib.sh"

test_it_is_proved_with_and_without_stages() {
    for stages in 0 1 4; do
        ok verify nim --heaps 2 --bits 3 --pipeline "$stages" --interface stream --checks law \
            -o core --json
        holds '.checks[-1] | .name == "stream" and .status == "proved"'
        verilator --lint-only -Wall core/nim_direct{_stream,}.v
    done
}

# One heap is emptied if it has stones, so `valid` spells out the positions that went in.
test_answers_keep_their_order_under_back_pressure() {
    ok gen nim --heaps 1 --bits 4 --pipeline 1 --name pile --interface stream -o core
    cat >bench.v <<'END'
module bench;
    localparam [63:0] FULL = 64'h9e3779b97f4a7c15;
    reg clk = 0, rst = 1, in_valid = 0, out_ready = 0;
    wire in_ready, out_valid, valid;
    integer sent = 0, received = 0, right = 0, seed = 1;
    pile_stream stream (.clk(clk), .rst(rst), .in_valid(in_valid), .in_ready(in_ready),
                        .board({FULL[sent%64], 3'b0}), .out_valid(out_valid), .out_ready(out_ready),
                        .valid(valid));
    always #1 clk = !clk;
    always @(posedge clk) begin
        {rst, in_valid, out_ready} <= {1'b0, $random(seed) % 4 != 0, $random(seed) % 3 == 0};
        if (in_valid && in_ready) sent <= sent + 1;
        if (out_valid && out_ready) begin
            right <= right + (valid === FULL[received%64]);
            received <= received + 1;
        end
        if (received == 500) begin
            $display("%0d right", right);
            $finish;
        end
    end
endmodule
END
    iverilog -o bench bench.v core/pile{_stream,}.v
    timeout 60 vvp -n bench >out
    says '500 right'
}

# With heaps of 0 or 1, the mover wins if just one has a stone. `board` is X while it is not valid.
test_a_search_core_answers_in_order() {
    ok verify nim --heaps 2 --bits 1 --law search --cycles 60 --name pair --interface stream \
        --checks law -o core --json
    holds '.checks[-1] | .name == "stream" and .status == "proved" and .cases == 7'
    verilator --lint-only -Wall core/pair{_stream,}.v
    cat >bench.v <<'END'
module bench;
    localparam [63:0] BOARDS = 64'h9e3779b97f4a7c15;
    reg clk = 0, rst = 1, in_valid = 0, out_ready = 0;
    wire in_ready, out_valid, winning;
    integer sent = 0, received = 0, right = 0, seed = 1;
    pair_stream stream (.clk(clk), .rst(rst), .in_valid(in_valid), .in_ready(in_ready),
                        .board(in_valid ? BOARDS[sent%63+:2] : 2'bx), .out_valid(out_valid),
                        .out_ready(out_ready), .winning(winning));
    always #1 clk = !clk;
    always @(posedge clk) begin
        {rst, in_valid, out_ready} <= {1'b0, $random(seed) % 4 != 0, $random(seed) % 3 == 0};
        if (in_valid && in_ready) sent <= sent + 1;
        if (out_valid && out_ready) begin
            right <= right + (winning === ^BOARDS[received%63+:2]);
            received <= received + 1;
        end
        if (received == 100) begin
            $display("%0d right", right);
            $finish;
        end
    end
endmodule
END
    iverilog -o bench bench.v core/pair{_stream,}.v
    timeout 60 vvp -n bench >out
    says '100 right'
}

test_a_controller_is_refused() {
    refuses 'has a handshake of its own' \
        gen nim --heaps 2 --bits 2 --circuit controller --interface stream -o core
}

run_tests
