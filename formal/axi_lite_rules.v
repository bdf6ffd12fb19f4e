// Protocol properties of an AXI4-Lite subordinate and its register port.
// Every output rule_* must be 1 as long as `assumed` has been 1.
module plygate_rules (
    input wire clk, resetn, awvalid, wvalid, bready, arvalid, rready,
    input wire [11:0] awaddr, araddr,
    input wire [3:0] wstrb,
    input wire [31:0] wdata,
    output wire assumed, holds,
    output wire rule_no_response_in_reset, rule_a_response_stands_until_taken,
    output wire rule_one_response_follows_each_write, rule_one_response_follows_each_read,
    output wire rule_responses_are_okay, rule_a_request_is_soon_taken,
    output wire rule_each_write_is_stored_once, rule_a_read_gives_its_register, rule_clock_and_reset
);
    wire awready, wready, bvalid, arready, rvalid;
    wire [1:0] bresp, rresp;
    wire [31:0] rdata;
    plygate_dut dut (
        .aclk(clk), .aresetn(resetn), .awvalid(awvalid), .awready(awready), .awaddr(awaddr),
        .wvalid(wvalid), .wready(wready), .wdata(wdata), .wstrb(wstrb),
        .bvalid(bvalid), .bready(bready), .bresp(bresp),
        .arvalid(arvalid), .arready(arready), .araddr(araddr),
        .rvalid(rvalid), .rready(rready), .rdata(rdata), .rresp(rresp), .irq()
    );
    // The ports of the registers, which Yosys joins to these names as it flattens the design.
    (* hierconn *) wire \dut.registers.clk , \dut.registers.rst , \dut.registers.write ;
    (* hierconn *) wire [11:2] \dut.registers.write_address , \dut.registers.read_address ;
    (* hierconn *) wire [31:0] \dut.registers.write_data , \dut.registers.read_data ;
    (* hierconn *) wire [3:0] \dut.registers.write_strobes ;
    wire [45:0] stored = {\dut.registers.write_address , \dut.registers.write_strobes ,
                          \dut.registers.write_data };

    // A transfer on each channel.
    wire aw = awvalid && awready, w = wvalid && wready, b = bvalid && bready;
    wire ar = arvalid && arready, r = rvalid && rready;

    reg begun = 0, aw_waits, w_waits, b_waits, ar_waits, r_waits, write_waits, was_read, read_here;
    reg [11:0] last_awaddr, last_araddr;
    reg [35:0] last_w;
    reg [31:0] last_rdata, register;
    reg [1:0] addresses, data, reads;  // taken, and not yet answered
    always @(posedge clk) begin
        begun <= 1;
        {aw_waits, w_waits, ar_waits} <= {awvalid && !aw, wvalid && !w, arvalid && !ar};
        {b_waits, r_waits} <= {bvalid && !b, rvalid && !r};
        write_waits <= awvalid && wvalid && !aw && !w && addresses == 0;
        {last_awaddr, last_araddr, last_w, last_rdata} <= {awaddr, araddr, wstrb, wdata, rdata};
        addresses <= addresses + aw - b;
        data <= data + w - b;
        reads <= reads + ar - r;
        was_read <= ar;
        read_here <= \dut.registers.read_address == araddr[11:2];
        register <= \dut.registers.read_data ;
        if (!resetn) begin
            {aw_waits, w_waits, b_waits, ar_waits, r_waits, write_waits, was_read} <= 0;
            {addresses, data, reads} <= 0;
        end
    end

    // It begins in reset. A request stands unchanged until it is taken. The address and the data
    // may come in either order, and BREADY and RREADY may do anything.
    assign assumed = !resetn || (begun && (!aw_waits || (awvalid && awaddr == last_awaddr))
                                       && (!w_waits || (wvalid && {wstrb, wdata} == last_w))
                                       && (!ar_waits || (arvalid && araddr == last_araddr)));

    assign rule_no_response_in_reset = resetn || !(bvalid || rvalid);
    assign rule_a_response_stands_until_taken =
        !resetn || ((!b_waits || bvalid) && (!r_waits || (rvalid && rdata == last_rdata)));
    assign rule_one_response_follows_each_write =
        !resetn || (addresses == {1'b0, bvalid} && data == {1'b0, bvalid});
    assign rule_one_response_follows_each_read = !resetn || reads == {1'b0, rvalid};
    assign rule_responses_are_okay = (!bvalid || bresp == 0) && (!rvalid || rresp == 0);
    assign rule_a_request_is_soon_taken =
        !resetn || ((!write_waits || (aw && w)) && (!arvalid || reads != 0 || ar));
    assign rule_each_write_is_stored_once = !resetn ||
        (\dut.registers.write == w && aw == w && (!w || stored == {awaddr[11:2], wstrb, wdata}));
    assign rule_a_read_gives_its_register = !resetn || !was_read || (read_here && rdata == register);
    assign rule_clock_and_reset = \dut.registers.clk == clk && \dut.registers.rst == !resetn;
    assign holds = &{rule_no_response_in_reset, rule_a_response_stands_until_taken,
                     rule_one_response_follows_each_write, rule_one_response_follows_each_read,
                     rule_responses_are_okay, rule_a_request_is_soon_taken,
                     rule_each_write_is_stored_once, rule_a_read_gives_its_register,
                     rule_clock_and_reset};
endmodule
