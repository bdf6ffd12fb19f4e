// Solves the game of a rules module as a simulator runs it. Prints its value and its number of
// positions, or `undefined` if the module describes no game.
module bench;
    reg [4:0] state;
    reg [1:0] move;
    wire start, turn, legal;
    wire [1:0] result;
    wire [4:0] next;
    pile dut (state, move, start, turn, result, legal, next);
    wire [9:0] meant = {start, turn, result, result ? 6'd0 : legal ? {1'b1, next} : {legal, 5'd0}};

    reg [9:0] seen [0:127];
    reg [31:0] reached = 0, starts = 0;
    reg [1:0] winner [0:31]; // as `result`, with 0 while it is not known
    reg defined = 1, wins, loses;
    integer n, s, m, positions = 0;
    initial begin
        for (n = 0; n < 32768; n = n + 1) begin
            #1 {state, move} = n[0] ? n[7:1] : n[14:8];
            #1 if (^meant === 1'bx || n >= 256 && meant !== seen[{state, move}]) defined = 0;
            seen[{state, move}] = meant;
        end
        for (n = 0; n < 128; n = n + 1) if (seen[n][9:6] !== seen[n & ~3][9:6]) defined = 0;
        for (s = 0; s < 32; s = s + 1) {starts[s], winner[s]} = {seen[4 * s][9], seen[4 * s][7:6]};
        reached = starts;
        if (defined) repeat (64) for (s = 0; s < 32; s = s + 1) begin
            {wins, loses} = 2'b01;
            for (m = 4 * s; m < 4 * s + 4; m = m + 1) if (seen[m][5]) begin
                if (reached[s]) reached[seen[m][4:0]] = 1;
                wins = wins || winner[seen[m][4:0]] == 1 + seen[m][8];
                loses = loses && winner[seen[m][4:0]] == 2 - seen[m][8];
            end
            if (winner[s] == 0) winner[s] = wins ? 1 + seen[4 * s][8] : loses ? 2 - seen[4 * s][8] : 0;
        end
        m = 0;
        for (s = 0; s < 32; s = s + 1) begin
            positions = positions + reached[s];
            if (starts[s]) m = m | 1 << winner[s] % 3;
        end
        if (!defined || starts == 0) $display("undefined");
        else if (m == 1) $display("draw %0d", positions);
        else if (m == 2) $display("first %0d", positions);
        else if (m == 4) $display("second %0d", positions);
        else $display("null %0d", positions);
    end
endmodule
