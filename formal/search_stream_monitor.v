// What a stream wrapper around a search core promises, from the first reset on.
//
// The core is cut out of the wrapper, and only its handshake stands in for it: a search ends at any
// time or never, with any answer, and `done` and the answer then stay until the next `start`.
// Nothing is assumed of any input.
`default_nettype none
module search_stream_monitor #(
    parameter POSITION_BITS = 1,
    parameter ANSWER_BITS = 1
) (
    input  wire clk, rst, in_valid, in_ready, out_valid, out_ready,
    input  wire [POSITION_BITS-1:0] position,
    input  wire [ANSWER_BITS-1:0] offered,

    input  wire core_clk, core_rst, core_start,
    input  wire [POSITION_BITS-1:0] core_position,
    output reg  core_done,
    output wire [ANSWER_BITS-1:0] core_answer,
    input  wire finish,                  // free: any search ends at this edge
    input  wire [ANSWER_BITS-1:0] noise, // free: its answer, and the core's outputs until then

    output wire [6:0] broken // a bit for each promise, as gen/wrap/stream_proof.c words them
);
    reg searching;
    reg [ANSWER_BITS-1:0] found;
    assign core_answer = core_done ? found : noise;
    always @(posedge clk)
        if (core_rst) {searching, core_done} <= 0;
        else if (core_start || (searching && !core_done))
            {searching, core_done, found} <= {!finish, finish, noise};

    wire take = in_valid && in_ready, give = out_valid && out_ready;
    reg was_reset = 1'b0;
    reg owed, just_taken, was_stalled;
    reg [POSITION_BITS-1:0] asked;
    reg [ANSWER_BITS-1:0] was_offered;
    always @(posedge clk) begin
        if (rst) was_reset <= 1'b1;
        if (rst || give) owed <= 1'b0;
        if (take) {owed, asked} <= {1'b1, position};
        {just_taken, was_stalled, was_offered} <= {take, out_valid && !out_ready, offered};
    end

    wire running = was_reset && !rst;
    assign broken[0] = core_clk != clk || core_rst != rst;
    assign broken[1] = rst && (in_ready || out_valid);
    assign broken[2] = running && out_valid != (owed && !just_taken && core_done);
    assign broken[3] = running && out_valid && offered != found;
    assign broken[4] = running && was_stalled && !(out_valid && offered == was_offered);
    assign broken[5] = running && (in_ready == owed || core_start != just_taken);
    assign broken[6] = running && owed && core_position != asked;
endmodule
`default_nettype wire
