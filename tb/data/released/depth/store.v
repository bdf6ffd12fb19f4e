// Registers with several names, and a memory with both kinds of read port.
module counter (input clk, input [3:0] step, output [3:0] value);
    reg [3:0] count;
    always @(posedge clk) count <= count + step;
    assign value = count;
endmodule

module store (input clk, we, input [1:0] wa, ra, input [3:0] a, b,
              output [3:0] total, output [1:0] now, output reg [1:0] later, output y);
    reg [1:0] words [0:3];
    reg flag;
    wire [3:0] product = a * b;
    counter u (.clk(clk), .step(a), .value(total));
    always @(posedge clk) begin
        if (we) words[wa] <= a[1:0] ^ b[1:0];
        later <= words[product[3:2]];
        flag <= a[0] & b[0];
    end
    assign now = words[ra], y = flag;
endmodule
