module core (input [5:0] board, output reg valid, output reg heap, output reg [2:0] size, output reg winning);
    wire [2:0] a = board[2:0], b = board[5:3]; reg [2:0] sum, least; reg [1:0] i; wire [2:0] heaps [0:1];
    assign heaps[0] = a , heaps[1] = b ;
    always @* begin
        sum = heaps[ 0 ] ^ heaps[ 1 ];
        i = a >= b ? 0 : 1 ;
        least = heaps[ 1 - i ];
        {valid, heap, winning} = { ( a | b ) != 0 , i == 1 , sum > 0 };
        case ({ sum != 0 , a == 0 })
            0 : size = a - 1 ;
            1 : size = 0 ;
            default: size = least ;
        endcase
    end
endmodule
