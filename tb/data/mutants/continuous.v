module core (input [5:0] board, output valid, output heap, output [2:0] size, output winning);
    wire [2:0] a = board[2:0], b = board[5:3]; wire [2:0] sum, held, least; wire [1:0] i;
    assign sum = a ^ b ;
    assign i = a < b ;
    assign held = board[ 3 * i +: 3];
    assign least = a < b ? a : b ;
    assign winning = sum != 0 ;
    assign valid = a != 0 || b != 0 ;
    assign heap = winning && a <= b ;
    assign size = sum == 0 && valid ? held / 2 : least % ( held + 1 ) ;
endmodule
