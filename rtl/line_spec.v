// Behavioural specification of a line game's core: an interpreter of a strategy that is given as
// data. sim/plygate/law.h says what each kind of rule means.
`default_nettype none
/* verilator lint_off DECLFILENAME */

// Whether T or more bits are set: something is left once the lowest is cleared T - 1 times.
module plygate_line_at_least #(parameter N = 1, parameter T = 1) (
    input  wire [N-1:0] bits,
    output wire         holds
);
    reg [N-1:0] rest;
    integer t;
    always @* begin
        rest = bits;
        for (t = 1; t < T; t = t + 1) rest = rest & (rest - 1'b1);
    end
    assign holds = rest != 0;
endmodule

// What a player would have after taking one cell. It is bit 0 of its W neighbours, and LINES has a
// mask over them for each line through it, or else zero.
module plygate_line_cell #(parameter W = 1, parameter K = 1, parameter [K*W-1:0] LINES = 0) (
    input  wire [W-1:0] own,
    input  wire [W-1:0] vacant,
    output wire [K-1:0] completed,
    output reg  [W-1:0] threatened
);
    localparam [W-1:0] HERE = 1;
    wire [K*W-1:0] lacking = LINES & ~{K{own | HERE}};
    integer k, j;
    always @* begin
        threatened = 0;
        for (k = 0; k < K; k = k + 1)
            for (j = 1; j < W; j = j + 1)
                if (LINES[k*W+j]) threatened[j] = threatened[j] | (lacking[k*W+:W] == HERE << j);
        threatened = threatened & vacant;
    end
    genvar line;
    for (line = 0; line < K; line = line + 1) begin : lines
        assign completed[line] = LINES[line*W] && lacking[line*W+:W] == 0;
    end
endmodule

// The bits of `cells` at the W cells that NEAR lists.
module plygate_line_gather #(parameter C = 1, parameter W = 1, parameter [8*W-1:0] NEAR = 0) (
    input  wire [255:0] cells,
    output wire [W-1:0] gathered
);
    genvar j;
    for (j = 0; j < W; j = j + 1) begin : near
        assign gathered[j] = NEAR[8*j+:8] < C && cells[NEAR[8*j+:8]];
    end
endmodule

// The free cells that give one player T or more completed lines, or threats on `targets`.
module plygate_line_tactic #(
    parameter C = 1, parameter W = 1, parameter K = 1, parameter THREATS = 0, parameter T = 1
) (
    input  wire [C*K-1:0] completed,
    input  wire [C*W-1:0] threatened,
    input  wire [C-1:0]   vacant,
    output wire [C-1:0]   proposed
);
    wire [C-1:0] enough;
    genvar c;
    for (c = 0; c < C; c = c + 1) begin : cells
        wire [W+K-1:0] counted =
            THREATS != 0 ? {{K{1'b0}}, threatened[c*W+:W]} : {{W{1'b0}}, completed[c*K+:K]};
        plygate_line_at_least #(W + K, T) count (counted, enough[c]);
    end
    assign proposed = enough & vacant;
endmodule

// A pattern is a mask of cells for each of the six tests, its target, and the sides it is for.
module plygate_line_patterns #(parameter C = 1, parameter P = 1) (
    input  wire [P*(7*C+2)-1:0] patterns,
    input  wire [6*C-1:0]       passed,
    input  wire                 side,
    output reg  [C-1:0]         targets
);
    reg [6*C-1:0] asked;
    reg [C-1:0] target;
    reg as_first, as_second;
    integer p;
    always @* begin
        targets = 0;
        for (p = 0; p < P; p = p + 1) begin
            {as_first, as_second, target, asked} = patterns[p*(7*C+2)+:7*C+2];
            targets = targets | target & {C{(side ? as_first : as_second) && &(passed | ~asked)}};
        end
    end
endmodule

module plygate_line #(
    parameter C = 1,                        // cells
    parameter W = 1,                        // most neighbours of a cell
    parameter K = 1,                        // most lines of one side through a cell
    parameter [C*W*8-1:0] NEAR = 0,         // each cell's neighbours
    parameter [C*K*W-1:0] FIRST = 1,        // each cell's lines, of the first side
    parameter [C*K*W-1:0] SECOND = 1,
    parameter P = 1,                        // patterns
    parameter R = 1,                        // rules
    parameter [R*64-1:0] RULES = 7          // first pattern, patterns, joins, threshold and kind
) (
    input  wire [P*(7*C+2)-1:0] patterns,
    input  wire [C*C-1:0]       denser,     // for each cell, those that lie on more lines
    input  wire [C-1:0]         mine,
    input  wire [C-1:0]         theirs,
    input  wire                 side,
    output wire [C-1:0]         move,
    output wire                 assumed
);
    localparam [3:0] WIN = 0, BLOCK = 1, FORK = 2, PREVENT = 3, FORCING = 4, PATTERN = 5, DENSE = 6;

    wire [C-1:0] vacant = ~(mine | theirs);
    wire [6*C-1:0] passed = {~vacant, ~theirs, ~mine, vacant, theirs, mine};
    wire [C*K-1:0] my_lines, their_lines;
    wire [C*W-1:0] my_threats, their_threats;
    wire unused = &{patterns, denser, passed, my_lines, their_lines, my_threats, their_threats};

    genvar c, r;
    for (c = 0; c < C; c = c + 1) begin : cells
        localparam [8*W-1:0] AROUND = NEAR[c*8*W+:8*W];
        wire [W-1:0] near_mine, near_theirs, first_threats, second_threats;
        wire [K-1:0] first_lines, second_lines;
        plygate_line_gather #(C, W, AROUND) gather_mine ({{256 - C{1'b0}}, mine}, near_mine);
        plygate_line_gather #(C, W, AROUND) gather_theirs ({{256 - C{1'b0}}, theirs}, near_theirs);
        plygate_line_cell #(W, K, FIRST[c*K*W+:K*W]) first (
            side ? near_mine : near_theirs, ~(near_mine | near_theirs), first_lines, first_threats);
        plygate_line_cell #(W, K, SECOND[c*K*W+:K*W]) second (
            side ? near_theirs : near_mine, ~(near_mine | near_theirs), second_lines, second_threats);
        assign {my_lines[c*K+:K], their_lines[c*K+:K]} =
            side ? {first_lines, second_lines} : {second_lines, first_lines};
        assign {my_threats[c*W+:W], their_threats[c*W+:W]} =
            side ? {first_threats, second_threats} : {second_threats, first_threats};
    end

    for (r = 0; r < R; r = r + 1) begin : rules
        localparam [63:0] RULE = RULES[r*64+:64];
        localparam [3:0] KIND = RULE[3:0];
        localparam MINE = KIND == WIN || KIND == FORK;
        wire [C-1:0] proposed;
        wire [C-1:0] pool;  // what the first rank to speak has proposed so far
        wire settled;       // that was an earlier rank

        if (KIND <= FORCING) begin : tactic
            wire [C-1:0] found;
            plygate_line_tactic #(C, W, K, KIND != WIN && KIND != BLOCK, RULE[7:4]) measure (
                MINE ? my_lines : their_lines, MINE ? my_threats : their_threats, vacant, found);
            if (KIND <= PREVENT) begin : plain
                assign proposed = found;
            end else begin : forcing
                wire [C-1:0] threats;
                wire several;
                for (c = 0; c < C; c = c + 1) begin : cells
                    wire [W-1:0] forks;
                    plygate_line_gather #(C, W, NEAR[c*8*W+:8*W]) gather (
                        {{256 - C{1'b0}}, found}, forks);
                    assign threats[c] = vacant[c] && (my_threats[c*W+:W] & ~forks) != 0;
                end
                plygate_line_at_least #(C, 2) count (found, several);
                assign proposed = !several || threats == 0 ? found
                                : (threats & found) != 0 ? threats & found : threats;
            end
        end else if (KIND == PATTERN) begin : pattern
            wire [C-1:0] targets;
            plygate_line_patterns #(C, RULE[31:16]) match (
                patterns[RULE[63:32]*(7*C+2)+:RULE[31:16]*(7*C+2)], passed, side, targets);
            assign proposed = targets & vacant;
        end else if (KIND == DENSE) begin : density
            for (c = 0; c < C; c = c + 1) begin : cells
                assign proposed[c] = vacant[c] && (vacant & denser[c*C+:C]) == 0;
            end
        end else begin : any
            assign proposed = vacant;
        end

        if (r == 0) begin : head
            assign {settled, pool} = {1'b0, proposed};
        end else begin : tail
            assign settled = RULE[8] ? rules[r-1].settled : rules[r-1].pool != 0;
            assign pool = settled ? rules[r-1].pool : rules[r-1].pool | proposed;
        end
        wire unused_settled = settled;
    end

    assign move = rules[R-1].pool & -rules[R-1].pool;
    assign assumed = 1'b1;
endmodule

/* verilator lint_on DECLFILENAME */
`default_nettype wire
