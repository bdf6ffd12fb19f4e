// Protocol properties of a Wishbone B4 classic slave and its register port. The numbers are
// those of the rules in the Wishbone specification.
// Every output rule_* must be 1 as long as `assumed` has been 1.
module plygate_rules (
    input wire clk, rst, cyc, stb, we,
    input wire [11:2] adr,
    input wire [3:0] sel,
    input wire [31:0] dat_w,
    output wire assumed, holds,
    output wire rule_ack_only_within_cyc_and_stb, rule_ack_at_the_second_edge, rule_reset_ends_a_cycle,
    output wire rule_each_write_is_stored_once, rule_a_read_gives_its_register, rule_clock_and_reset
);
    wire ack;
    wire [31:0] dat_r;
    plygate_dut dut (
        .clk_i(clk), .rst_i(rst), .cyc_i(cyc), .stb_i(stb), .we_i(we), .adr_i(adr), .sel_i(sel),
        .dat_i(dat_w), .dat_o(dat_r), .ack_o(ack), .irq()
    );
    // The ports of the registers, which Yosys joins to these names as it flattens the design.
    (* hierconn *) wire \dut.registers.clk , \dut.registers.rst , \dut.registers.write ;
    (* hierconn *) wire [11:2] \dut.registers.write_address , \dut.registers.read_address ;
    (* hierconn *) wire [31:0] \dut.registers.write_data , \dut.registers.read_data ;
    (* hierconn *) wire [3:0] \dut.registers.write_strobes ;
    wire [45:0] stored = {\dut.registers.write_address , \dut.registers.write_strobes ,
                          \dut.registers.write_data };

    reg begun = 0, was_reset, unanswered, read_here;
    reg [46:0] asked;
    reg [31:0] register;
    always @(posedge clk) begin
        begun <= 1;
        was_reset <= rst;
        unanswered <= cyc && stb && !ack && !rst;
        asked <= {we, adr, sel, dat_w};
        read_here <= \dut.registers.read_address == adr;
        register <= \dut.registers.read_data ;
    end

    // It begins in reset. A master may abandon a request, but not alter it (3.60).
    assign assumed = begun ? !(unanswered && cyc && stb) || asked == {we, adr, sel, dat_w} : rst;

    assign rule_ack_only_within_cyc_and_stb = !ack || (cyc && stb);  // 3.30, 3.35, 3.50
    assign rule_ack_at_the_second_edge = !begun || !(cyc && stb) || ack == unanswered;
    assign rule_reset_ends_a_cycle = !begun || !was_reset || !ack;   // 3.00
    assign rule_each_write_is_stored_once =
        \dut.registers.write == (ack && we) && (!(ack && we) || stored == {adr, sel, dat_w});
    assign rule_a_read_gives_its_register =                          // 3.65
        !begun || !ack || we || (read_here && dat_r == register);
    assign rule_clock_and_reset = \dut.registers.clk == clk && \dut.registers.rst == rst;
    assign holds = &{rule_ack_only_within_cyc_and_stb, rule_ack_at_the_second_edge,
                     rule_reset_ends_a_cycle, rule_each_write_is_stored_once,
                     rule_a_read_gives_its_register, rule_clock_and_reset};
endmodule
