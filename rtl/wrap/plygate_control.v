// The engine's control. It keeps a game's position, takes a person's moves and makes the core's. It
// knows no game: a referee judges every move, the core's too, and a player (the core) suggests them.
//
// After each change of position it asks the player for a move, whoever is to move. If the referee
// accepts that one, play can go on. If not it tries every move, and a side that has none has lost.
// A player that searches is slow, so on a person's turn the engine goes straight to trying moves.
`default_nettype none

module plygate_control #(
    parameter STATE_BITS = 4,
    parameter MOVE_BITS = 2,
    parameter [STATE_BITS-1:0] START = 0,
    parameter [STATE_BITS-1:0] USED = {STATE_BITS{1'b1}},  // the other bits stay 0, and cost nothing
    parameter LATENCY = 0,      // the edges that the player takes
    parameter [0:0] SEARCHES = 0,  // 1: it takes from `player_start` until `player_done` instead
    parameter [0:0] SCAN = 1,   // 0: the player finds a legal move if there is one, so try no others
    parameter [0:0] RANDOM = 1, // 0: leave out `level`, `vary` and the seed
    parameter [31:0] SEED = 1   // after a reset
) (
    input  wire clk,
    input  wire rst,  // synchronous. It may be tied low where registers have initial values.

    // Commands, each high for one edge. `start` and `load` are obeyed even while `busy`.
    input  wire start,                      // go to START
    input  wire load,                       // go to `position`
    input  wire [STATE_BITS-1:0] position,
    input  wire play,                       // make `move` if it is `legal`, and else set `illegal`
    input  wire [MOVE_BITS-1:0] move,
    input  wire reseed,                     // the same seed and commands give the same game
    input  wire [31:0] seed,                // 0 counts as 1

    // Settings, which may change at any time.
    input  wire [1:0] sides,  // that the engine plays: bit 0 the first, bit 1 the second
    input  wire [4:0] level,  // of 16 of its moves, about this many are any legal move
    input  wire vary,         // the others are any good move, and not always the player's

    output reg  [STATE_BITS-1:0] state,
    output wire turn,             // 0: the first side is to move
    output wire [1:0] result,     // unless `busy`: 0 play goes on, 1 or 2 that side has won, 3 drawn
    output wire busy,             // it has yet to judge the position, or to move
    output wire legal,            // `move` could be played at this edge; never while `busy`
    output reg  illegal,          // the latest command was a move, and was refused
    output reg  [MOVE_BITS-1:0] reply,      // the engine's latest move; 0 at a new position
    output reg  replied,          // high for one clock after each of its moves
    output reg  done,             // high for one clock when `busy` ends, or a move is refused at rest

    // The referee and the player, which both see `state`.
    output wire [MOVE_BITS-1:0] trial,  // the move to be judged
    input  wire referee_turn,
    input  wire [1:0] referee_result,
    input  wire referee_legal,
    input  wire [STATE_BITS-1:0] referee_next,
    output wire player_rst,             // `state` may change at this edge, so any search must end
    output wire player_start,
    input  wire player_done,
    input  wire [MOVE_BITS-1:0] player_move,
    input  wire trial_is_good           // it keeps the guarantee; 0 where the core does not say
);
    // Initial values stand apart, as lint warns of one in a declaration.
    initial state = START;
    initial {illegal, reply, replied, done} = 0;

    localparam [2:0] THINK = 0,   // wait for the player
                     CHECK = 1,   // judge its move
                     SEARCH = 2,  // try every move
                     CHOOSE = 3,  // `candidate` is legal: play it, or draw another, or rest
                     DRAW = 4,    // try moves at random
                     REST = 5;
    localparam WAIT_BITS = LATENCY > 0 ? $clog2(LATENCY + 1) : 1;
    localparam [WAIT_BITS-1:0] LAST_WAIT = LATENCY[WAIT_BITS-1:0];

    reg [2:0] phase;
    reg [WAIT_BITS-1:0] waited;
    reg [MOVE_BITS-1:0] candidate;
    reg stuck;  // the side to move has no legal move
    reg asked;  // a search of this position has been started
    initial phase = THINK;
    initial {waited, candidate, stuck, asked} = 0;

    assign turn = referee_turn;
    assign result = stuck ? {!turn, turn} : referee_result;
    wire open = result == 0, own_turn = sides[turn];
    wire resting = phase == REST;
    assign busy = !resting || (open && own_turn);
    wire allowed = open && referee_legal;
    assign legal = !busy && allowed;

    wire needs_player = own_turn || !SCAN, advised = !SEARCHES || asked;
    wire thought = !SEARCHES ? waited == LAST_WAIT : asked ? player_done : !needs_player;
    assign player_start = SEARCHES && phase == THINK && open && needs_player && !asked;

    // Random moves are drawn by rejection sampling: `candidate`, with the bits of `span` flipped at
    // random, until one will do. After every 256 draws `span` loses its top bit. That bounds the
    // time, as `candidate` itself will do, and finds the legal moves among very many numbers.
    localparam [31:0] FIRST_RANDOM = SEED == 0 ? 32'd1 : SEED;
    reg [31:0] random;  // Marsaglia's xorshift32
    reg [MOVE_BITS-1:0] span;
    reg [7:0] draws;
    reg careless;  // any legal move will do
    initial random = FIRST_RANDOM;
    initial {span, draws, careless} = 0;

    wire [31:0] mixed_once = random ^ (random << 13), mixed_twice = mixed_once ^ (mixed_once >> 17);
    wire [MOVE_BITS-1:0] flips;
    genvar i;
    generate
        for (i = 0; i < MOVE_BITS; i = i + 1) begin : flip
            assign flips[i] = span[i] && random[i%32];
        end
    endgenerate
    wire drawing = RANDOM && phase == DRAW;
    wire lapse = {1'b0, random[31:28]} < level;
    wire will_draw = RANDOM && (lapse || vary);
    wire will_do = flips == 0 || careless || trial_is_good;

    // The generator stands still at rest, so that a game does not hang on how long a person takes.
    always @(posedge clk) begin
        if (rst) random <= FIRST_RANDOM;
        else if (reseed) random <= {seed[31:1], seed[0] || seed == 0};
        else if (!resting) random <= mixed_twice ^ (mixed_twice << 5);

        if (!drawing) begin
            span <= {MOVE_BITS{1'b1}};
            draws <= 0;
            careless <= lapse;
        end else begin
            draws <= draws + 1'b1;
            if (&draws) span <= span >> 1;
        end
    end

    assign trial = resting ? move : drawing ? candidate ^ flips : candidate;
    wire replies = own_turn && allowed && advised &&
                   (drawing ? will_do : phase == CHOOSE && !will_draw);
    wire moves = replies || (play && legal), restarts = rst || start || load;
    assign player_rst = restarts || moves;

    reg [2:0] next_phase;
    always @* begin
        next_phase = phase;
        case (phase)
            THINK: if (!open) next_phase = REST; else if (thought) next_phase = CHECK;
            CHECK: next_phase = referee_legal ? CHOOSE : SCAN ? SEARCH : REST;
            SEARCH: if (referee_legal) next_phase = CHOOSE; else if (&candidate) next_phase = REST;
            CHOOSE, DRAW: next_phase = own_turn && !advised ? THINK : own_turn && RANDOM ? DRAW : REST;
            default: next_phase = busy ? THINK : REST;
        endcase
        if (restarts || moves) next_phase = THINK;
    end

    always @(posedge clk) begin
        phase <= next_phase;
        waited <= phase == THINK && !restarts ? waited + 1'b1 : {WAIT_BITS{1'b0}};
        asked <= (asked || player_start) && !player_rst && !resting;
        if (phase == THINK) candidate <= advised ? player_move : {MOVE_BITS{1'b0}};
        else if (next_phase == SEARCH) candidate <= phase == CHECK ? 0 : candidate + 1'b1;

        if (restarts) begin
            state <= rst || start ? START : position & USED;
            reply <= 0;
            {stuck, illegal, replied, done} <= 0;
        end else begin
            if (moves) state <= referee_next & USED;
            if (replies) reply <= trial;
            if (play) illegal <= !legal;
            if (next_phase == REST && (phase == CHECK || phase == SEARCH)) stuck <= 1;
            replied <= replies;
            done <= next_phase == REST && (!resting || play);
        end
    end
endmodule

`default_nettype wire
