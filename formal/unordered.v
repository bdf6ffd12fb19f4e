// For Yosys's techmap: the cells whose inputs Yosys's passes sort by name. Each becomes a tree of
// ANDs, of which all but the last are of the type $sop. gen/depth/terms.c joins such a tree into one
// gate, and so forgets the order. Of two rules for a cell, techmap takes the first by name.

(* techmap_celltype = "$reduce_and $reduce_or $reduce_bool $logic_not" *)
module _80_reduce #(
    parameter A_SIGNED = 0, A_WIDTH = 1, Y_WIDTH = 1, parameter _TECHMAP_CELLTYPE_ = ""
) (input [A_WIDTH-1:0] A, output [Y_WIDTH-1:0] Y);
    localparam OF_ONES = _TECHMAP_CELLTYPE_ == "$reduce_and";
    localparam INVERTED = !OF_ONES && _TECHMAP_CELLTYPE_ != "$logic_not";
    wire _TECHMAP_FAIL_ = A_WIDTH < 3;
    wire [2*A_WIDTH-1:1] tree;
    wire result;
    assign Y = result;
    genvar i;
    generate
        if (A_WIDTH >= 3) begin
            if (OF_ONES) assign tree[2*A_WIDTH-1:A_WIDTH] = A;
            else assign tree[2*A_WIDTH-1:A_WIDTH] = ~A;
            for (i = 2; i < A_WIDTH; i = i + 1) begin : links
                \$sop #(.WIDTH(2), .DEPTH(1), .TABLE(4'b1010)) link (.A(tree[2*i+:2]), .Y(tree[i]));
            end
            assign tree[1] = tree[2] & tree[3];
            if (INVERTED) assign result = ~tree[1];
            else assign result = tree[1];
        end
    endgenerate
endmodule

(* techmap_celltype = "$eq $ne" *)
module _80_compare #(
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
        if (_TECHMAP_CELLTYPE_ == "$eq") assign result = !(a ^ b);
        else assign result = |(a ^ b);
    endgenerate
endmodule
