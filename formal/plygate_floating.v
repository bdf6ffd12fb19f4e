// A map for Yosys's techmap, to be applied once to the choices that `tribuf -logic` makes.
// It gives 0 where no driver is enabled. With X there, later passes would drop an enable's path.
(* techmap_celltype = "$pmux" *)
module plygate_floating (A, B, S, Y);
    parameter WIDTH = 1, S_WIDTH = 1;
    input [WIDTH-1:0] A;
    input [WIDTH*S_WIDTH-1:0] B;
    input [S_WIDTH-1:0] S;
    output [WIDTH-1:0] Y;

    \$pmux #(.WIDTH(WIDTH), .S_WIDTH(S_WIDTH)) _TECHMAP_REPLACE_ (
        .A({WIDTH{1'b0}}), .B(B), .S(S), .Y(Y));
endmodule
