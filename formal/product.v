// For Yosys's techmap: a product as its own rule makes it, a tree of carry-save adders and then one
// adder. That rule takes the partial products in an order that depends on the rest of the design.
module \$mul #(parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1) (
    input [A_WIDTH-1:0] A, input [B_WIDTH-1:0] B, output [Y_WIDTH-1:0] Y);
    localparam SIGNED = A_SIGNED && B_SIGNED, SWAP = A_WIDTH < B_WIDTH;
    localparam NARROWER = SWAP ? A_WIDTH : B_WIDTH, BITS = NARROWER < Y_WIDTH ? NARROWER : Y_WIDTH;
    // The sign's row is subtracted, which takes one more. Each adder turns three rows into two.
    localparam FIRST = BITS + (SIGNED ? 1 : 0);

    function integer rows_at(input integer first, input integer steps);
        integer k;
        begin
            rows_at = first;
            for (k = 0; k < steps; k = k + 1) rows_at = rows_at - rows_at / 3;
        end
    endfunction

    function integer last_level(input integer first);
        integer left;
        begin
            last_level = 0;
            for (left = first; left > 2; left = left - left / 3) last_level = last_level + 1;
        end
    endfunction

    localparam LAST = last_level(FIRST);
    wire [Y_WIDTH-1:0] a, b;
    wire [Y_WIDTH-1:0] wide = SWAP ? b : a, narrow = SWAP ? a : b;
    genvar n, i;
    generate
        if (SIGNED) assign a = $signed(A), b = $signed(B);
        else assign a = A, b = B;
        for (n = 0; n <= LAST; n = n + 1) begin : level
            localparam ROWS = rows_at(FIRST, n), ADDERS = rows_at(FIRST, n - 1) / 3;
            wire [ROWS*Y_WIDTH-1:0] rows;
            for (i = 0; i < ROWS; i = i + 1) begin : row
                wire [Y_WIDTH-1:0] bits, carries;
                assign rows[i*Y_WIDTH+:Y_WIDTH] = bits;
                if (n == 0 && i == BITS) assign bits = {narrow[i-1], {i{1'b0}}} >> 1;
                else if (n == 0 && SIGNED && i == BITS - 1) assign bits = (~wide & {Y_WIDTH{narrow[i]}}) << i;
                else if (n == 0) assign bits = (wide & {Y_WIDTH{narrow[i]}}) << i;
                else if (i >= 2 * ADDERS) assign bits = level[n-1].rows[(i+ADDERS)*Y_WIDTH+:Y_WIDTH];
                else if (i % 2) assign bits = row[i-1].carries << 1;
                else \$fa #(.WIDTH(Y_WIDTH)) adder (
                    .A(level[n-1].rows[(i/2*3)*Y_WIDTH+:Y_WIDTH]),
                    .B(level[n-1].rows[(i/2*3+1)*Y_WIDTH+:Y_WIDTH]),
                    .C(level[n-1].rows[(i/2*3+2)*Y_WIDTH+:Y_WIDTH]), .X(carries), .Y(bits));
            end
            if (ROWS == 1) assign Y = rows;
            if (ROWS == 2) assign Y = rows[0+:Y_WIDTH] + rows[Y_WIDTH+:Y_WIDTH];
        end
    endgenerate
endmodule
