#!/usr/bin/env bash
# Search cores for rules modules: `score`, wide states, and the examples Kalah and Othello.
# shellcheck source=tb/cli/lib.sh disable=SC2016 # the backquotes are in messages
source "$(dirname "$0")/lib.sh"

# race PORT EXPRESSION: race.v, with that declaration and value of `score`. The players in turn add
# 0 to 3 to a total, which lies above bit 200, and the game is drawn after 40 moves.
race() {
    cat >race.v <<END
module race (input [255:0] state, input [1:0] move, output start, turn, output [1:0] result,
             output legal, output [255:0] next, $1 score);
    wire [7:0] total, plies;
    wire [239:0] history;
    assign {total, history, plies} = state;
    assign start = state == {8'd100, 248'd0};
    assign turn = plies[0];
    assign result = plies >= 40 ? 2'd3 : 2'd0;
    assign legal = 1;
    assign next = {total + {6'd0, move}, history, plies + 8'd1};
    assign score = $2;
endmodule
END
}

test_bad_score() {
    race 'output [8:0]' total
    refuses 'declare it as `output signed [8:0] score`' gen race.v --law search -o core
    race 'output signed [24:0]' total
    refuses '`score` has width 25; the limit is 24' gen race.v --law search -o core
    race 'output signed [8:0]' 'total + move'
    refuses '`score` depends on `move`' gen race.v --law search -o core
    race 'output signed [8:0]' "total == 7 ? 9'bx : total"
    refuses '`score` is X at state 0x07' gen race.v --law search -o core
}

test_state_of_256_bits() {
    race 'output signed [8:0]' total
    ok derive race.v --json
    holds '.positions == 2501 and .value == "draw"' # 1 + 4 + 7 + ... + 121 totals
    sed -i 's/255:0/256:0/g' race.v
    refuses '`state` has width 257; the limit is 256' gen race.v --law search -o core
}

run_tests
