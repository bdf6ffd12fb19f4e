`default_nettype none

// Looks a key up in a book's memory, one bit or one word in each cycle. The result stands in the
// last of KEY_BITS + 90 cycles of `run`.
module plygate_lookup #(
    parameter integer KEY_BITS = 2,
    parameter integer MOVES = 2,
    parameter integer MOVE_BITS = 1,
    parameter integer WORD_BITS = 2,
    parameter integer WORDS = 64,
    parameter integer ADDRESS_BITS = 6,
    parameter [31:0] POLYNOMIAL = 1
) (
    input  wire clk,
    input  wire run,
    input  wire [KEY_BITS-1:0] key,
    output reg  [ADDRESS_BITS-1:0] address,
    input  wire [WORD_BITS-1:0] word,  // at the address of the cycle before
    output wire hit,
    output wire [MOVE_BITS-1:0] move
);
    localparam integer KEY_INDEX_BITS = KEY_BITS > 1 ? $clog2(KEY_BITS) : 1;
    localparam integer COUNT_BITS = KEY_INDEX_BITS > 6 ? KEY_INDEX_BITS : 6;
    localparam integer LAST_KEY_BIT = KEY_BITS - 1, STARTS = WORDS - 63;
    localparam [1:0] HASH = 0, SCALE = 1, SUM = 2, HOLD = 3;

    (* fsm_encoding = "none" *) reg [1:0] stage;
    reg [COUNT_BITS-1:0] count;
    reg [31:0] hash;
    reg [WORD_BITS-1:0] sum;
    reg wanted;  // `word` belongs in the sum

    wire feedback = hash[31] ^ (stage == HASH && key[count[KEY_INDEX_BITS-1:0]]);
    wire last = count == (stage == HASH ? LAST_KEY_BIT[COUNT_BITS-1:0] : stage == SCALE ? 23 : 63);
    wire [ADDRESS_BITS:0] added = {1'b0, address} + (feedback ? STARTS[ADDRESS_BITS:0] : 0);
    wire [WORD_BITS-1:0] entry = sum ^ hash[WORD_BITS-1:0];
    assign hit = entry < MOVES[WORD_BITS-1:0];
    assign move = entry[MOVE_BITS-1:0];
    wire unused = added[0];

    always @(posedge clk) begin
        wanted <= stage == SUM && (feedback || count == 0);
        if (wanted) sum <= sum ^ word;
        if (stage != HOLD) begin
            hash <= {hash[30:0], 1'b0} ^ (feedback ? POLYNOMIAL : 0);
            count <= last ? 0 : count + 1'b1;
            if (last) stage <= stage + 1'b1;
        end
        if (stage == SCALE && STARTS > 1) address <= added[ADDRESS_BITS:1];
        if (stage == SUM) address <= address + 1'b1;
        if (!run) begin
            {stage, count, address, sum, wanted} <= 0;
            hash <= ~32'd0;
        end
    end
endmodule

`default_nettype wire
