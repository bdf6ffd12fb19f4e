// The rules of a line game, written from its definition. gen/verify/allowed.c gives the ports.
//
// A state is {played, turn, theirs, mine}. `mine` belongs to the side to move, and `turn` is 0 for
// the first side. Bit k of `played` says that more than k plies have been played.
//
// Move m puts a stone on the last free cell among m, m + MOVES, m + 2 * MOVES and so on. So it is a
// cell where MOVES is C, and a column under gravity.
`default_nettype none
/* verilator lint_off DECLFILENAME */

module plygate_line_rules #(
    parameter C = 9, MOVES = 9, MISERE = 0,
    parameter SIDED = 0,   // the core has the input `side`
    parameter COUNTED = 0, // the game is drawn after T plies; else when the board is full
    parameter T = 1,
    parameter [C-1:0] FIRST_STONES = {C{1'b0}}, SECOND_STONES = {C{1'b0}}, // at the start
    parameter [C-1:0] OPENING = {C{1'b1}},                 // where the first stone may go
    parameter [T-1:0] AGAIN = 0,                           // by ply: its mover moves next too
    parameter S = 2 * C + 1 + T, M = MOVES > 1 ? $clog2(MOVES) : 1
) (
    input  wire [S-1:0]         state,
    input  wire [M-1:0]         move,
    input  wire [1:0]           mine_holds,   // by turn: these stones hold a line of that side
    input  wire [1:0]           theirs_holds,
    output wire                 turn,
    output wire [1:0]           result,
    output wire                 legal,
    output wire [S-1:0]         next,
    output wire                 assumed,
    output wire [S-1:0]         opening,
    output wire [2*C+SIDED-1:0] question,
    input  wire [C-1:0]         answer,
    output reg                  valid,
    output reg  [M-1:0]         chosen
);
    localparam [T-1:0] ONE = 1;

    wire [C-1:0] mine = state[0 +: C], theirs = state[C +: C], taken = mine | theirs;
    wire [T-1:0] played = state[2*C+1 +: T];
    assign turn = state[2*C];

    reg [C-1:0] landing; // the cell of each move
    reg [C-1:0] own;
    reg [T-1:0] counted;
    reg room;
    integer m, c;
    always @* begin
        {landing, valid, chosen, counted} = 0;
        for (m = 0; m < MOVES; m = m + 1) begin
            {room, own} = 0;
            for (c = C - MOVES + m; c >= 0; c = c - MOVES) begin
                landing[c] = !taken[c] && !room;
                room = room || !taken[c];
                own[c] = landing[c];
            end
            if (room && answer == own) {valid, chosen} = {1'b1, m[M-1:0]};
        end
        for (c = 0; c < C; c = c + 1)
            if (!FIRST_STONES[c] && !SECOND_STONES[c])
                counted = counted | ({T{taken[c]}} & (counted << 1 | ONE));
    end

    // The cell of `move`. It stands apart from the block above, as `chosen` may drive `move`.
    reg [C-1:0] stone;
    integer each, at;
    always @* begin
        stone = 0;
        for (each = 0; each < MOVES; each = each + 1)
            for (at = each; at < C; at = at + MOVES) stone[at] = landing[at] && move == each[M-1:0];
    end

    wire my_line = mine_holds[turn && SIDED != 0], their_line = theirs_holds[!turn && SIDED != 0];
    wire second_wins = turn ^ their_line ^ (MISERE != 0);
    wire exhausted = COUNTED != 0 ? played[T-1] : &taken;
    assign result = my_line || their_line ? {second_wins, !second_wins} : {2{exhausted}};

    wire [T-1:0] after = played << 1 | ONE;
    wire again = |(AGAIN & after & ~played);
    assign legal = |(stone & (OPENING | FIRST_STONES | SECOND_STONES | {C{played[0]}}));
    assign next = again ? {after, turn, theirs, mine | stone} : {after, !turn, mine | stone, theirs};

    wire [C-1:0] first = turn ? theirs : mine, second = turn ? mine : theirs;
    wire floats = |(taken << MOVES & ~taken);
    assign assumed = (mine & theirs) == 0 && !floats && played == counted && (played[0] || !turn) &&
                     (FIRST_STONES & ~first) == 0 && (SECOND_STONES & ~second) == 0;
    assign opening = {{T{1'b0}}, 1'b0, SECOND_STONES, FIRST_STONES};

    // verilator lint_off UNUSEDSIGNAL
    wire [2*C:0] with_side = {!turn, theirs, mine};
    // verilator lint_on UNUSEDSIGNAL
    assign question = with_side[2*C+SIDED-1:0];
endmodule

`default_nettype wire
