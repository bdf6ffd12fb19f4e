`default_nettype none

// Alpha-beta search with iterative deepening, over the game that a step module describes.
// docs/reference/search.md in plygate's manual defines every cycle of it.
module plygate_search #(
    parameter integer STATE_BITS = 2,
    parameter integer MOVES = 2,
    parameter integer MOVE_BITS = 1,
    parameter integer SCORE_BITS = 3,
    parameter integer RANK_BITS = 1,
    parameter integer DEPTH = 2,
    parameter [0:0] PRUNED = 0,  // try only the `candidates`; else every legal move in turn
    parameter [0:0] RANKED = 0,  // and of those, the one with the highest `rank` first
    parameter [0:0] STUCK = 0,  // an unfinished position may have no legal move
    parameter integer FIRST_CYCLES = 9,
    parameter integer PROOF_CYCLES = 0,
    parameter integer BOOK_CYCLES = 0,
    parameter integer DEEPENING_CYCLES = 100,
    parameter integer PROOF_ALPHA = 0,
    parameter integer PROOF_BETA = 1
) (
    input  wire clk,
    input  wire rst,
    input  wire start,
    output reg  done,
    output reg  winning,
    input  wire [STATE_BITS-1:0] position,

    // The position and the move being searched; when `done`, the core's position and its answer.
    output reg  [STATE_BITS-1:0] node,
    output reg  [MOVE_BITS-1:0] index,

    // What the step module makes of those two.
    input  wire turn,
    input  wire over,
    input  wire signed [SCORE_BITS-1:0] score,
    input  wire won,
    input  wire lost,
    input  wire [(PRUNED ? MOVES : 1)-1:0] candidates,
    input  wire legal,
    input  wire [RANK_BITS-1:0] rank,
    input  wire [STATE_BITS-1:0] next,

    output wire looking_up,
    input  wire book_hit,
    input  wire [MOVE_BITS-1:0] book_move
);
    localparam integer POOL_BITS = PRUNED ? MOVES : 1;
    localparam integer CURSOR_BITS = PRUNED ? MOVES : MOVE_BITS;
    localparam integer FRAME_BITS = STATE_BITS + 2 * SCORE_BITS + 1 + CURSOR_BITS;
    localparam integer LEVEL_BITS = $clog2(DEPTH + 1);
    localparam integer LONGER = PROOF_CYCLES > DEEPENING_CYCLES ? PROOF_CYCLES : DEEPENING_CYCLES;
    localparam integer SHORTER = FIRST_CYCLES > BOOK_CYCLES ? FIRST_CYCLES : BOOK_CYCLES;
    localparam integer SPENT_BITS = $clog2((LONGER > SHORTER ? LONGER : SHORTER) + 1);
    localparam integer LAST_MOVE = MOVES - 1;
    localparam signed [SCORE_BITS-1:0] WIN = {1'b0, {SCORE_BITS - 1{1'b1}}}, LOSS = -WIN;
    localparam signed [SCORE_BITS-1:0] GOAL_ALPHA = PROOF_ALPHA[SCORE_BITS-1:0];
    localparam signed [SCORE_BITS-1:0] GOAL_BETA = PROOF_BETA[SCORE_BITS-1:0];
    localparam [2:0] FIRST = 0, PROOF = 1, BOOK = 2, DEEPENING = 3, ANSWER = 4;
    localparam [2:0] WAIT = 0, LOAD = 1, ENTER = 2, RANK = 3, TRY = 4, RETURN = 5, CHECK = 6, FIND = 7;

    (* fsm_encoding = "none" *) reg [2:0] phase, step;
    reg [SPENT_BITS-1:0] spent;  // cycles of this phase before the present one
    reg [LEVEL_BITS-1:0] level, limit;
    reg signed [SCORE_BITS-1:0] alpha, beta, value;
    reg mover;  // the side from whose view those three are
    reg tried, horizon;
    reg [MOVE_BITS-1:0] root_move, choice, best, pick;
    reg [RANK_BITS-1:0] pick_rank;
    reg [POOL_BITS-1:0] untried, unranked;

    wire at_root = level == 0;
    wire at_horizon = level == (phase == PROOF ? DEPTH[LEVEL_BITS-1:0] : limit);
    wire usable = PRUNED || legal;
    wire push = step == TRY && usable && !(STUCK && at_horizon);

    // The stack has a frame for each level above this one. Its top is read a cycle ahead.
    reg [FRAME_BITS-1:0] stack[0:(1<<LEVEL_BITS)-1];
    reg [FRAME_BITS-1:0] top;
    wire [LEVEL_BITS-1:0] parent = level - 1'b1;
    wire [LEVEL_BITS-1:0] wanted = step == RETURN ? parent - 1'b1 : parent;
    wire [CURSOR_BITS-1:0] cursor, top_cursor;
    wire [STATE_BITS-1:0] top_node;
    wire signed [SCORE_BITS-1:0] top_alpha, top_beta;
    wire top_mover;
    assign {top_node, top_alpha, top_beta, top_mover, top_cursor} = top;
    always @(posedge clk)
        if (push) stack[level] <= {node, alpha, beta, mover, cursor};
        else top <= stack[wanted];

    // The moves that are left: the first, the others, and whether the parent has none.
    wire [POOL_BITS-1:0] pool, others;
    wire [MOVE_BITS-1:0] first;
    wire exhausted;
    generate
        if (PRUNED) begin : by_mask
            reg [MOVE_BITS-1:0] lowest;
            reg [MOVES-1:0] rest;
            reg seen;
            integer m;
            always @* begin
                lowest = 0;
                seen = 0;
                for (m = 0; m < MOVES; m = m + 1) begin
                    if (pool[m] && !seen) lowest = lowest | m[MOVE_BITS-1:0];
                    rest[m] = pool[m] && seen;
                    seen = seen || pool[m];
                end
            end
            assign pool = step == ENTER ? candidates : RANKED && step == RANK ? unranked : top_cursor;
            assign {first, others} = {lowest, rest};
            assign cursor = untried & ~({{MOVES - 1{1'b0}}, 1'b1} << index);
            assign exhausted = top_cursor == 0;
        end else begin : by_number
            assign {pool, others} = 0;
            assign first = step == ENTER ? 0 : top_cursor + 1'b1;
            assign cursor = index;
            assign exhausted = top_cursor == LAST_MOVE[MOVE_BITS-1:0];
            wire unused = &{candidates, untried};
        end
    endgenerate

    wire signed [SCORE_BITS-1:0] returned = !PRUNED && top_mover == mover ? value : -value;
    wire raised = returned > top_alpha;
    wire better = rank > pick_rank;
    wire [2:0] choose = RANKED && others != 0 ? RANK : TRY;
    wire last_move = index == LAST_MOVE[MOVE_BITS-1:0];

    // A count first has all the set bits of a number when it equals that number.
    function ends(input [SPENT_BITS-1:0] count, input [SPENT_BITS-1:0] budget);
        ends = budget != 0 && &(count | ~(budget - 1'b1));
    endfunction

    wire ended = step == RETURN && at_root;
    wire conclusive = ended && !horizon;
    wire last_cycle = phase == FIRST ? ends(spent, FIRST_CYCLES[SPENT_BITS-1:0])
                    : phase == PROOF ? ends(spent, PROOF_CYCLES[SPENT_BITS-1:0])
                    : phase == BOOK ? ends(spent, BOOK_CYCLES[SPENT_BITS-1:0])
                    : ends(spent, DEEPENING_CYCLES[SPENT_BITS-1:0]);
    assign looking_up = phase == BOOK;

    // The phase that begins after this cycle, if `phase_ends`, and whether to play `choice`.
    reg phase_ends, chosen;
    reg [2:0] following;
    always @* begin
        {phase_ends, chosen, following} = {last_cycle, ended, ANSWER};
        case (phase)
            FIRST: begin
                phase_ends = last_cycle || ended;
                if (value != WIN) following = PROOF_CYCLES > 0 ? PROOF : DEEPENING;
            end
            PROOF: begin
                phase_ends = last_cycle || ended;
                chosen = conclusive && value > GOAL_ALPHA;
                if (!chosen) following = BOOK_CYCLES > 0 && !conclusive ? BOOK : DEEPENING;
            end
            BOOK: if (!book_hit) following = DEEPENING;
            DEEPENING: begin
                chosen = ended && value != LOSS;
                if (conclusive || ended && (value == WIN || !chosen || limit == DEPTH[LEVEL_BITS-1:0]))
                    phase_ends = 1;
            end
            default: {phase_ends, chosen} = 0;
        endcase
    end

    always @(posedge clk) begin
        if (step == ENTER || step == RETURN) begin
            {index, pick, pick_rank} <= {first, first, {RANK_BITS{1'b0}}};
            {untried, unranked} <= {pool, others};
        end
        case (step)
            LOAD: begin
                {node, index} <= {position, best};
                {level, horizon} <= 0;
                {alpha, beta} <= phase == PROOF ? {GOAL_ALPHA, GOAL_BETA} : {LOSS, WIN};
                step <= phase == ANSWER ? CHECK : ENTER;
            end
            ENTER: begin
                {mover, tried} <= {turn, 1'b0};
                if (at_root) choice <= first;
                else if (PRUNED || turn != mover) {alpha, beta} <= {-beta, -alpha};
                value <= !over ? score : won ? WIN : lost ? LOSS : 0;
                if (!over && at_horizon && !STUCK) horizon <= 1;
                step <= over || at_horizon && !STUCK ? RETURN : choose;
            end
            RANK:
            if (RANKED) begin
                if (better) {pick, pick_rank} <= {index, rank};
                unranked <= others;
                if (unranked != 0) index <= first;
                else {index, step} <= {better ? index : pick, TRY};
            end
            TRY:
            if (push) begin
                if (at_root) root_move <= index;
                {node, level, step} <= {next, level + 1'b1, ENTER};
            end else if (usable) begin
                {horizon, step} <= {1'b1, RETURN};
            end else begin
                index <= index + 1'b1;
                if (last_move) {value, step} <= {tried ? alpha : LOSS, RETURN};
            end
            RETURN:
            if (at_root) begin
                step <= LOAD;
                if (phase != PROOF) limit <= limit + 1'b1;
            end else begin
                {node, beta, mover, level, tried} <= {top_node, top_beta, top_mover, parent, 1'b1};
                {alpha, value} <= {2{raised ? returned : top_alpha}};
                if (raised && level == 1) choice <= root_move;
                if (returned < top_beta && !exhausted) step <= choose;
            end
            CHECK, FIND:
            if (legal || step == FIND && last_move) {done, step} <= {1'b1, WAIT};
            else {index, step} <= {step == FIND ? index + 1'b1 : {MOVE_BITS{1'b0}}, FIND};
            default: ;
        endcase

        spent <= phase_ends || start ? 0 : spent + 1'b1;
        if (chosen) {best, winning} <= {choice, phase == PROOF ? value > 0 : value == WIN};
        if (looking_up && last_cycle && book_hit) best <= book_move;
        if (phase_ends) {phase, step} <= {following, following == BOOK ? WAIT : LOAD};
        if (start) begin
            {done, phase, step} <= {1'b0, FIRST, LOAD};
            {limit, best} <= {{LEVEL_BITS - 1{1'b0}}, 1'b1, {MOVE_BITS{1'b0}}};
        end
        if (rst) {done, phase, step} <= {1'b0, ANSWER, WAIT};
    end
endmodule

`default_nettype wire
