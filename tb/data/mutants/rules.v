module pile (input [4:0] state, input [1:0] move, output start, turn, output [1:0] result, output reg legal, output [4:0] next);
    wire [3:0] a = state[3:0]; wire [1:0] b = move; reg [3:0] sum; wire [1:0] least [0:2]; assign turn = state[4];
    assign least[0] = 1 , least[1] = 2 , least[2] = 1 ;
    assign start = turn == 0 && a == 7 + 4 ;
    assign result = a != 0 ? 0 : turn ? 2 : 1 ;
    always @( a or b or least[0] or least[1] or least[2]) begin
        sum = a - b ;
        legal = b >= least[ a % 3 ] && b <= a ;
    end
    assign next = { !turn , sum };
endmodule
