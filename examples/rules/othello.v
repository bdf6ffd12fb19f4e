// Othello. A move is {row, column}, and square SIZE * row + column has row 0 at the top. X begins.
//
// A side that can place no disc must pass, by naming the upper left of the four centre squares (27
// on 8x8). Those are never free, so the pass needs no further bit of `move`, which would double the
// numbers that a search core tries. The game ends when the board is full, or when a side cannot
// place a disc after the other has passed. So only the mover's moves have to be found.
module othello #(
    parameter SIZE = 8, // 4, 6, 8 or 10
    parameter N = SIZE * SIZE, C = $clog2(SIZE), K = $clog2(N + 65) + 1, DIGITS = SIZE > 8 ? 3 : 2
) (
    input  wire [2*N+1:0] state,
    input  wire [2*C-1:0] move,
    output wire start,
    output wire turn,
    output wire [1:0] result,
    output wire legal,
    output wire [2*N+1:0] next,
    output wire signed [K-1:0] score,
    (* columns = SIZE + 1, characters = DIGITS *) output wire [8*DIGITS*(SIZE+1)**2-1:0] board
);
    localparam [31:0] CENTRE = SIZE / 2 - 1, PASS = CENTRE * (SIZE + 1);
    localparam [N-1:0] ONE = 1, X_START = ONE << PASS + 1 | ONE << PASS + SIZE,
                       O_START = ONE << PASS | ONE << PASS + SIZE + 1;

    wire [N-1:0] first, second;
    wire passed; // the last move was a pass
    assign {turn, passed, second, first} = state;
    wire [C-1:0] row, column;
    assign {row, column} = move;
    wire [N-1:0] own = turn ? second : first, other = turn ? first : second, taken = first | second;

    wire [N-1:0] target; // the square of the move, or 0
    wire passing = row == CENTRE[C-1:0] && column == CENTRE[C-1:0];
    genvar k;
    for (k = 0; k < SIZE; k = k + 1) begin : rows
        localparam [C-1:0] ROW = k;
        assign target[SIZE*k +: SIZE] = row == ROW && !passing ? ONE[SIZE-1:0] << column : 0;
    end

    // The unbroken runs of `through` that follow a square of `from`, in steps of so many squares.
    function [N-1:0] up(input [N-1:0] from, input [N-1:0] through, input [3:0] step);
        integer i;
        begin
            up = 0;
            for (i = 2; i < SIZE; i = i + 1) up = through & (from | up) << step;
        end
    endfunction
    function [N-1:0] down(input [N-1:0] from, input [N-1:0] through, input [3:0] step);
        integer i;
        begin
            down = 0;
            for (i = 2; i < SIZE; i = i + 1) down = through & (from | down) >> step;
        end
    endfunction

    // Along a row, a column and both diagonals: a disc may go at the end of a run of the opponent's
    // that follows one of the mover's, and then flips that run. No run lies at the end of its line.
    localparam [N-1:0] SIDES = {SIZE{ONE[SIZE-1:0] | ONE[SIZE-1:0] << SIZE - 1}};
    localparam [N-1:0] ENDS = {{SIZE{1'b1}}, {N-2*SIZE{1'b0}}, {SIZE{1'b1}}};
    for (k = 0; k < 4; k = k + 1) begin : axis
        localparam [31:0] WIDE = k == 0 ? 1 : SIZE + k - 2;
        localparam [3:0] STEP = WIDE[3:0];
        wire [N-1:0] inner = other & ~(STEP == 1 ? SIDES : WIDE == SIZE ? ENDS : SIDES | ENDS);
        wire [N-1:0] above = up(own, inner, STEP), below = down(own, inner, STEP);
        wire [N-1:0] ends = above << STEP | below >> STEP;
        wire [N-1:0] flips = down(target, above, STEP) | up(target, below, STEP);
    end
    wire [N-1:0] playable = (axis[0].ends | axis[1].ends | (axis[2].ends | axis[3].ends))
                          & ~(taken | ONE << PASS);
    wire [N-1:0] gained = axis[0].flips | axis[1].flips | (axis[2].flips | axis[3].flips) | target;

    assign start = state == {2'b0, O_START, X_START};
    assign legal = passing ? playable == 0 : |(playable & target);
    assign next = turn ? {1'b0, passing, second | gained, first & ~gained}
                       : {1'b1, passing, second & ~gained, first | gained};

    // A tree of adders for X's discs less O's. Node 1 is the root, and node N + k is square k.
    for (k = 2 * N - 1; k > 0; k = k - 1) begin : node
        wire [K-1:0] sum; // each square counts 2 for X, 1 if free and 0 for O
        if (k >= N) begin : leaf
            assign sum = {{K-2{1'b0}}, first[k-N], !taken[k-N]};
        end else begin : adder
            assign sum = node[2*k].sum + node[2*k+1].sum;
        end
    end
    localparam [31:0] EVEN = N;
    wire signed [K-1:0] margin = node[1].sum - EVEN[K-1:0];
    assign result = &taken || passed && playable == 0 ? {margin <= 0, margin >= 0} : 2'd0;

    // A corner is worth 16 discs more. While it is free, the square diagonally next to it is worth
    // 8 less.
    for (k = 0; k < 4; k = k + 1) begin : corner
        localparam AT = k / 2 * (N - SIZE) + k % 2 * (SIZE - 1);
        localparam NEAR = AT + (k / 2 == 0 ? SIZE : -SIZE) + (k % 2 == 0 ? 1 : -1);
        wire signed [K-1:0] bonus = first[AT] ? 16 : second[AT] ? -16
                                  : first[NEAR] ? -8 : second[NEAR] ? 8 : 0;
    end
    assign score = margin + ((corner[0].bonus + corner[1].bonus) + (corner[2].bonus + corner[3].bonus));

    // A move's number is the sum of the labels of its row and its column.
    localparam W = 8 * DIGITS;
    localparam [79:0] NUMERALS = "9876543210";
    function [W-1:0] label(input integer number);
        integer i;
        for (i = 0; i < DIGITS; i = i + 1)
            label[8*i +: 8] = i > 0 && number < 10 ** i ? " " : NUMERALS[8*(number/10**i%10) +: 8];
    endfunction
    assign board[0 +: W] = {DIGITS{" "}};
    for (k = 0; k < SIZE; k = k + 1) begin : labels
        assign {board[W*(k+1) +: W], board[W*(k+1)*(SIZE+1) +: W]} = {label(k), label(k << C)};
    end
    for (k = 0; k < N; k = k + 1) begin : picture
        assign board[W*(k+k/SIZE+SIZE+2) +: W] = {{DIGITS-1{" "}}, first[k] ? "X" : second[k] ? "O" : "."};
    end
endmodule
