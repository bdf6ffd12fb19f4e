// A map for Yosys's techmap, to be applied once. Some cells are undefined for some operands. Each
// becomes cells that are always defined, and a written X.

// A bit or part select: what lies outside A is undefined.
(* techmap_celltype = "$shiftx" *)
module plygate_select (A, B, Y);
    parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
    input [A_WIDTH-1:0] A;
    input [B_WIDTH-1:0] B;
    output [Y_WIDTH-1:0] Y;

    wire [Y_WIDTH-1:0] value, in_range;
    \$shift #(.A_SIGNED(0), .B_SIGNED(B_SIGNED), .A_WIDTH(A_WIDTH), .B_WIDTH(B_WIDTH), .Y_WIDTH(Y_WIDTH))
        shift_value (.A(A), .B(B), .Y(value)),
        shift_range (.A({A_WIDTH{1'b1}}), .B(B), .Y(in_range));
    assign Y = value | ~in_range & {Y_WIDTH{1'bx}};
endmodule

(* techmap_celltype = "$div $mod" *)
module plygate_divide (A, B, Y);
    parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
    parameter _TECHMAP_CELLTYPE_ = "";
    input [A_WIDTH-1:0] A;
    input [B_WIDTH-1:0] B;
    output [Y_WIDTH-1:0] Y;

    wire [Y_WIDTH-1:0] value;
    generate
        if (_TECHMAP_CELLTYPE_ == "$div") begin : quotient
            \$div #(.A_SIGNED(A_SIGNED), .B_SIGNED(B_SIGNED), .A_WIDTH(A_WIDTH), .B_WIDTH(B_WIDTH), .Y_WIDTH(Y_WIDTH))
                divide (.A(A), .B(B), .Y(value));
        end else begin : remainder
            \$mod #(.A_SIGNED(A_SIGNED), .B_SIGNED(B_SIGNED), .A_WIDTH(A_WIDTH), .B_WIDTH(B_WIDTH), .Y_WIDTH(Y_WIDTH))
                divide (.A(A), .B(B), .Y(value));
        end
    endgenerate
    assign Y = |B ? value : {Y_WIDTH{1'bx}};
endmodule

// A memory that is only read. A word is undefined if it is out of range, or was never set.
(* techmap_celltype = "$mem_v2" *)
module plygate_rom (RD_CLK, RD_EN, RD_ARST, RD_SRST, RD_ADDR, RD_DATA, WR_CLK, WR_EN, WR_ADDR, WR_DATA);
    parameter MEMID = "", SIZE = 1, OFFSET = 0, ABITS = 1, WIDTH = 1, INIT = 1'bx;
    parameter RD_PORTS = 1, RD_CLK_ENABLE = 0, RD_CLK_POLARITY = 0, RD_TRANSPARENCY_MASK = 0;
    parameter RD_COLLISION_X_MASK = 0, RD_WIDE_CONTINUATION = 0, RD_CE_OVER_SRST = 0;
    parameter RD_ARST_VALUE = 0, RD_SRST_VALUE = 0, RD_INIT_VALUE = 0;
    parameter WR_PORTS = 0, WR_CLK_ENABLE = 0, WR_CLK_POLARITY = 0, WR_PRIORITY_MASK = 0;
    parameter WR_WIDE_CONTINUATION = 0;
    input [RD_PORTS-1:0] RD_CLK, RD_EN, RD_ARST, RD_SRST;
    input [RD_PORTS*ABITS-1:0] RD_ADDR;
    output [RD_PORTS*WIDTH-1:0] RD_DATA;
    input [WR_PORTS-1:0] WR_CLK;
    input [WR_PORTS*ABITS-1:0] WR_ADDR;
    input [WR_PORTS*WIDTH-1:0] WR_EN, WR_DATA;

    wire _TECHMAP_FAIL_ = WR_PORTS != 0 || RD_CLK_ENABLE != 0;

    localparam INDEX_BITS = SIZE > 1 ? $clog2(SIZE) : 1;
    wire [(WIDTH<<INDEX_BITS)-1:0] words = INIT[SIZE*WIDTH-1:0];

    genvar port;
    generate
        for (port = 0; port < RD_PORTS; port = port + 1) begin : read
            wire [ABITS+31:0] index = RD_ADDR[port*ABITS+:ABITS] - OFFSET;
            wire [WIDTH-1:0] word;
            \$bmux #(.WIDTH(WIDTH), .S_WIDTH(INDEX_BITS)) pick (.A(words), .S(index[INDEX_BITS-1:0]), .Y(word));
            assign RD_DATA[port*WIDTH+:WIDTH] = index < SIZE ? word : {WIDTH{1'bx}};
        end
    endgenerate
endmodule
