// Judges a core for Nim, 2 heaps of 3 bits, on every board after every other.
module bench;
    reg [5:0] board;
    wire valid, heap, winning;
    wire [2:0] size;
    wire [2:0] a = board[2:0], b = board[5:3];
    core dut (board, valid, heap, size, winning);
    wire right = ^{valid, heap, size, winning} !== 1'bx && winning == (a != b) && valid == (board != 0) &&
                 (valid ? size < (heap ? b : a) && (a == b || size == (heap ? a : b)) : {heap, size} == 0);
    integer n, wrong = 0;
    initial begin
        for (n = 0; n < 8192; n = n + 1) begin
            #1 board = n[0] ? n[6:1] : n[12:7];
            #1 wrong = wrong + (right !== 1'b1);
        end
        $display("%0s", wrong ? "wrong" : "right");
    end
endmodule
