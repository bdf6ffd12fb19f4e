// A map for Yosys's techmap, to be applied once after `tribuf -merge`.

// The choice among the drivers of one wire. Two that are enabled and disagree give X.
(* techmap_celltype = "$pmux" *)
module plygate_resolve (A, B, S, Y);
    parameter WIDTH = 1, S_WIDTH = 1;
    input [WIDTH-1:0] A;
    input [WIDTH*S_WIDTH-1:0] B;
    input [S_WIDTH-1:0] S;
    output Y;

    wire high = |(B & S), low = |(~B & S);
    assign Y = high & low ? 1'bx : high;
endmodule

(* techmap_celltype = "$_TBUF_" *)
module plygate_drive_bit (input A, input E, output Y);
    assign Y = E ? A : 1'bz;
endmodule

(* techmap_celltype = "$tribuf" *)
module plygate_drive (A, EN, Y);
    parameter WIDTH = 1;
    input [WIDTH-1:0] A;
    input EN;
    output [WIDTH-1:0] Y;

    assign Y = EN ? A : {WIDTH{1'bz}};
endmodule
