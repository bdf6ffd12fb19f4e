// A map for Yosys's techmap, after `wreduce`. An unsized number makes a dividend 32 bits wide, and
// Yosys's own divider is then that wide at every stage. This one is only as wide as the divisor.
(* techmap_celltype = "$div $mod" *)
module plygate_long_division (A, B, Y);
    parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
    parameter _TECHMAP_CELLTYPE_ = "";
    input [A_WIDTH-1:0] A;
    input [B_WIDTH-1:0] B;
    output [Y_WIDTH-1:0] Y;

    wire a_negative = A_SIGNED && B_SIGNED && A[A_WIDTH-1];
    wire b_negative = A_SIGNED && B_SIGNED && B[B_WIDTH-1];
    wire [A_WIDTH-1:0] a = a_negative ? -A : A;
    wire [B_WIDTH-1:0] b = b_negative ? -B : B;

    wire [A_WIDTH-1:0] quotient;
    wire [(A_WIDTH+1)*B_WIDTH-1:0] rests;
    assign rests[A_WIDTH*B_WIDTH+:B_WIDTH] = 0;
    genvar i;
    generate
        for (i = 0; i < A_WIDTH; i = i + 1) begin : stage
            wire [B_WIDTH:0] trial = {rests[(i+1)*B_WIDTH+:B_WIDTH], a[i]};
            wire [B_WIDTH+1:0] difference = {1'b0, trial} - {2'b0, b};
            assign quotient[i] = !difference[B_WIDTH+1];
            assign rests[i*B_WIDTH+:B_WIDTH] = quotient[i] ? difference[B_WIDTH-1:0] : trial[B_WIDTH-1:0];
        end
    endgenerate

    wire [Y_WIDTH-1:0] size = _TECHMAP_CELLTYPE_ == "$div" ? quotient : rests[B_WIDTH-1:0];
    wire negative = _TECHMAP_CELLTYPE_ == "$div" ? a_negative ^ b_negative : a_negative;
    assign Y = negative ? -size : size;
endmodule
