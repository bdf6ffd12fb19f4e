// For Yosys's techmap: rewrites cells that amount to wide ANDs and ORs as reductions.

module \$logic_not #(parameter A_SIGNED = 0, A_WIDTH = 1, Y_WIDTH = 1) (
    input [A_WIDTH-1:0] A, output [Y_WIDTH-1:0] Y);
    wire none = ~(|A);
    assign Y = none;
endmodule

(* techmap_celltype = "$logic_and $logic_or $eq $ne $eqx $nex" *)
module test_of_two #(
    parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1,
    parameter _TECHMAP_CELLTYPE_ = ""
) (input [A_WIDTH-1:0] A, input [B_WIDTH-1:0] B, output [Y_WIDTH-1:0] Y);
    localparam WIDTH = A_WIDTH > B_WIDTH ? A_WIDTH : B_WIDTH;
    wire [WIDTH-1:0] a, b;
    wire result;
    assign Y = result;
    generate
        if (A_SIGNED && B_SIGNED) assign a = $signed(A), b = $signed(B);
        else assign a = A, b = B;
        case (_TECHMAP_CELLTYPE_)
            "$logic_and": assign result = (|A) & (|B);
            "$logic_or": assign result = |{A, B};
            "$eq", "$eqx": assign result = &(a ~^ b);
            default: assign result = |(a ^ b);
        endcase
    endgenerate
endmodule

module \$pmux #(parameter WIDTH = 1, S_WIDTH = 1) (
    input [WIDTH-1:0] A, input [WIDTH*S_WIDTH-1:0] B, input [S_WIDTH-1:0] S, output [WIDTH-1:0] Y);
    wire none = ~(|S);
    genvar i, k;
    generate
        for (i = 0; i < WIDTH; i = i + 1) begin : bits
            wire [S_WIDTH-1:0] column;
            for (k = 0; k < S_WIDTH; k = k + 1) assign column[k] = B[k*WIDTH+i];
            assign Y[i] = |{column & S, A[i] & none};
        end
    endgenerate
endmodule

// A cover from BLIF.
module \$sop #(parameter WIDTH = 1, DEPTH = 1, TABLE = 0) (input [WIDTH-1:0] A, output Y);
    wire [WIDTH-1:0] inverse = ~A;
    wire [DEPTH:0] cubes;
    assign cubes[DEPTH] = 0, Y = |cubes;
    genvar i, k;
    generate
        for (k = 0; k < DEPTH; k = k + 1) begin : rows
            wire [WIDTH-1:0] literals;
            for (i = 0; i < WIDTH; i = i + 1)
                assign literals[i] = TABLE[2*(k*WIDTH+i)] ? inverse[i] :
                                     TABLE[2*(k*WIDTH+i)+1] ? A[i] : 1'b1;
            assign cubes[k] = &literals;
        end
    endgenerate
endmodule

module \$_MUX_ (input A, B, S, output Y);
    assign Y = (A & ~S) | (B & S);
endmodule
