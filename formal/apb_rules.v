// Protocol properties of an APB completer and its register port.
// Every output rule_* must be 1 as long as `assumed` has been 1.
module plygate_rules (
    input wire clk, resetn, sel, enable, write,
    input wire [11:0] addr,
    input wire [3:0] strb,
    input wire [31:0] wdata,
    output wire assumed, holds,
    output wire rule_no_wait_state, rule_no_error, rule_each_write_is_stored_once,
    output wire rule_a_read_gives_its_register, rule_clock_and_reset
);
    wire ready, slverr;
    wire [31:0] rdata;
    plygate_dut dut (
        .pclk(clk), .presetn(resetn), .psel(sel), .penable(enable), .pwrite(write), .paddr(addr),
        .pstrb(strb), .pwdata(wdata), .prdata(rdata), .pready(ready), .pslverr(slverr), .irq()
    );
    // The ports of the registers, which Yosys joins to these names as it flattens the design.
    (* hierconn *) wire \dut.registers.clk , \dut.registers.rst , \dut.registers.write ;
    (* hierconn *) wire [11:2] \dut.registers.write_address , \dut.registers.read_address ;
    (* hierconn *) wire [31:0] \dut.registers.write_data , \dut.registers.read_data ;
    (* hierconn *) wire [3:0] \dut.registers.write_strobes ;
    wire [45:0] stored = {\dut.registers.write_address , \dut.registers.write_strobes ,
                          \dut.registers.write_data };

    wire access = sel && enable, ends = access && ready;
    reg begun = 0, under_way, read_here;
    reg [48:0] asked;
    reg [31:0] register;
    always @(posedge clk) begin
        begun <= 1;
        under_way <= resetn && sel && !ends;
        asked <= {write, addr, strb, wdata};
        read_here <= \dut.registers.read_address == addr[11:2];
        register <= \dut.registers.read_data ;
    end

    // It begins in reset. One clock of setup leads to the access phase, in which nothing changes.
    // PENABLE is shared with other completers, so it may be anything without PSEL.
    assign assumed = !resetn ? !sel
                   : begun && access == under_way && (!access || asked == {write, addr, strb, wdata});

    assign rule_no_wait_state = !access || ready;
    assign rule_no_error = !slverr;
    assign rule_each_write_is_stored_once = \dut.registers.write == (ends && write) &&
        (!(ends && write) || stored == {addr[11:2], strb, wdata});
    assign rule_a_read_gives_its_register = !ends || write || (read_here && rdata == register);
    assign rule_clock_and_reset = \dut.registers.clk == clk && \dut.registers.rst == !resetn;
    assign holds = &{rule_no_wait_state, rule_no_error, rule_each_write_is_stored_once,
                     rule_a_read_gives_its_register, rule_clock_and_reset};
endmodule
