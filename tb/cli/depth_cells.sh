#!/usr/bin/env bash
# Netlists of the vendors' cells, as they are given.
# shellcheck source=tb/cli/lib.sh disable=SC2016 # quoted for other programs
source "$(dirname "$0")/lib.sh"

DESIGNS=$PLYGATE_SOURCE/tb/data/designs

# counter FAMILY CARRY LEAST MOST: the carry chain of 16 bits has that many cells.
counter() {
    echo 'module cnt (input clk, output reg [15:0] q); always @(posedge clk) q <= q + 1; endmodule' >counter.v
    yosys -q -p "read_verilog counter.v; synth_$1 -top cnt; write_json net.json
                 write_verilog -noattr net.v" >yosys.log
    grep -qw "$2" net.v
    for file in net.json net.v; do
        ok depth "$file" --model cells --json
        holds '.depth <= 2 and .flip_flops == 16 and .clocks.clk.endpoints == 16
               and .black_boxes == [] and .undriven == []'
        ok depth "$file" --model cells --paths 40 --json
        holds "[.paths[].carries] | max | . >= $3 and . <= $4"
    done
    refuses '--model cells does' depth net.v
}

test_ice40_counter() {
    counter ice40 SB_CARRY 14 15
    ok depth net.json --model cells --json
    holds '.depth == 1 and .critical_end == "q[15]" and .steps[-1].source == "counter.v:1"'
}

slow_test_other_counters() {
    counter ecp5 CCU2C 8 8
    counter gowin ALU 16 17
    counter xilinx CARRY4 4 4
}

# between CELL: three LUTs lead to `in`, and two from `out`.
between() {
    cat >m.v <<END
module m (input clk, a, output y);
    wire p, q, in, out, r;
    LUT1 #(.INIT(1)) l1 (.I0(a), .O(p)), l2 (.I0(p), .O(q)), l3 (.I0(q), .O(in));
    $1;
    LUT1 #(.INIT(1)) l4 (.I0(out), .O(r)), l5 (.I0(r), .O(y));
endmodule
END
}

test_each_cell_passes_or_cuts_a_path() {
    local depth cell
    while read -r depth cell; do
        between "$cell"
        ok depth m.v --model cells --json
        holds ".depth == $depth and .undriven == []"
    done <<'END'
6 MUXF7 u (.I0(a), .I1(in), .S(a), .O(out))
5 BUFG u (.I(in), .O(out))
5 CARRY4 u (.S({a, a, a, in}), .O(out))
2 CARRY4 u (.S({a, a, in, a}), .DI({a, a, a, in}), .O(out))
3 FDRE u (.C(clk), .D(a), .CE(in), .Q(out))
6 TRELLIS_DPR16X4 u (.WCK(clk), .RAD(in), .WAD(a), .DO(out))
3 TRELLIS_DPR16X4 u (.WCK(clk), .RAD(a), .WAD(in), .DO(out))
6 RAM16SDP4 u (.CLK(clk), .RAD(in), .DO(out))
6 RAM64M u (.WCLK(clk), .ADDRB(in), .DOB(out))
3 RAM64M u (.WCLK(clk), .ADDRD(in), .DOB(out))
6 SRL16E u (.CLK(clk), .A0(in), .Q(out))
3 SRL16E u (.CLK(clk), .D(in), .Q(out))
3 SB_RAM40_4K u (.RCLK(clk), .RADDR(in), .RDATA(out))
3 EHXPLLL u (.CLKI(clk), .RST(in), .LOCK(out))
6 MULT18X18D u (.A0(in), .P0(out))
3 MULT18X18D #(.REG_INPUTA_CLK("CLK0")) u (.CLK0(clk), .A0(in), .P0(out))
6 MULT18X18D #(.REG_INPUTA_CLK("CLK0")) u (.CLK0(clk), .B0(in), .P0(out))
6 MULT9X9 u (.A(in), .DOUT(out))
3 DSP48E1 u (.CLK(clk), .A(in), .P(out))
6 DSP48E1 #(.AREG(0), .MREG(0), .PREG(0)) u (.A(in), .P(out))
3 DSP48E1 #(.AREG(0), .PREG(0)) u (.CLK(clk), .A(in), .P(out))
6 DSP48E1 #(.PREG(0)) u (.CLK(clk), .PCIN(in), .P(out))
3 DSP48E2 u (.CLK(clk), .A(in), .P(out))
6 DSP48E2 #(.AREG(0), .MREG(0), .PREG(0)) u (.A(in), .XOROUT(out))
3 DSP48E2 #(.DREG(0), .ADREG(0), .MREG(0), .PREG(0)) u (.D(in), .P(out))
6 DSP48E2 #(.DREG(0), .ADREG(0), .MREG(0), .PREG(0), .BMULTSEL("AD")) u (.D(in), .P(out))
3 DSP48E2 #(.AREG(0), .MREG(0), .PREG(0), .AMULTSEL("AD")) u (.CLK(clk), .A(in), .P(out))
6 RAM64X8SW u (.WCLK(clk), .A(in), .O(out))
6 SB_MAC16 #(.BOTOUTPUT_SELECT(3)) u (.A(in), .O(out))
3 SB_MAC16 #(.BOTOUTPUT_SELECT(3), .A_REG(1)) u (.CLK(clk), .A(in), .O(out))
3 SB_MAC16 #(.BOTOUTPUT_SELECT(1)) u (.CLK(clk), .B(in), .O(out))
END
}

test_what_cannot_be_counted_is_refused() {
    between 'DSP48A1 u (.A(in), .P(out))'
    refuses '`DSP48A1` is unknown' depth m.v --model cells
    ok depth m.v --model cells --black-box DSP48A1 --json
    holds '.endpoints == {"u.A": 3, y: 2} and .black_boxes == ["DSP48A1"]'
    echo '(* blackbox *) module DSP48A1 (input A, output P); endmodule' >cells_xtra.v
    refuses '`DSP48A1` is unknown' depth m.v cells_xtra.v --model cells
    between 'SRL16E u (.CLK(clk), .A0(in), .Q(out))'
    refuses '--model cells does' depth m.v --model lut4
    echo 'module m (input [3:0] a, b, output [3:0] y); assign y = a + b; endmodule' >m.v
    refuses 'm.v:1: the operator `$add`' depth m.v --model cells
}

test_a_library_changes_nothing() {
    between 'assign out = in'
    echo 'module LUT1 #(parameter [1:0] INIT = 0) (input I0, output O);
          assign O = INIT[1] & I0 | INIT[0] & ~I0; endmodule' >library.v
    ok depth m.v library.v --top m --model cells --json
    holds '.depth == 5 and .gates == 5'
}

test_a_vendors_luts_are_mapped_by_their_tables() {
    cat >m.v <<'END'
module m (input a, b, c, d, e, output y);
    SB_LUT4 #(.LUT_INIT(16'h6666)) first (.I0(a), .I1(b), .I2(e), .I3(1'b0), .O(p));
    LUT4 #(.INIT(16'h8000)) second (.A(p), .B(c), .C(d), .D(1'b1), .Z(y));
endmodule
END
    ok depth m.v --model lut4 --json
    holds '.depth == 1'
    sed -i "s/16'h6666/16'h9696/" m.v
    ok depth m.v --model lut4 --json
    holds '.depth == 2'
}

test_a_table_is_read_however_it_is_spelt() {
    local rest='(.A(a), .B(b), .C(c), .D(d), .Z(p)); LUT2 #(6) last (.A(p), .B(e), .Z(y));'
    # The table 0x6996 needs all four inputs, and so a second LUT; 0x6666 needs two.
    for cell in '#(.INIT("0xTABLE")) u' "#(.init(16'hTABLE)) u" "#(16'hTABLE) u" '#(.INIT("0bBITS")) u'; do
        for row in 6996:0110100110010110:2 6666:0110011001100110:1; do
            IFS=: read -r table bits depth <<<"$row"
            local spelt=${cell/TABLE/$table}
            echo "module m (input a, b, c, d, e, output y); wire p; LUT4 ${spelt/BITS/$bits} $rest endmodule" >m.v
            ok depth m.v --model lut4 --json
            holds ".depth == $depth"
        done
    done
    echo "module m (input a, b, c, d, e, output y); wire p; LUT4 u $rest defparam u.INIT = 'h6996; endmodule" >m.v
    ok depth m.v --model lut4 --json
    holds '.depth == 2'
    ok depth "$DESIGNS/string_init.v" --model lut4 --json
    holds '.depth >= 2'
}

test_a_lut_that_cannot_be_read_is_refused() {
    local cause cell
    while IFS=: read -r cause cell; do
        echo "module m (input a, b, output y); $cell; endmodule" >m.v
        refuses "$cause" depth m.v --model lut4
    done <<'END'
no table:LUT2 u (.I0(a), .I1(b), .O(y))
no table:LUT2 #(.INIT("0110")) u (.I0(a), .I1(b), .O(y))
no table:LUT2 #(.INIT("0x6g")) u (.I0(a), .I1(b), .O(y))
no table:LUT2 #(.MASK(6)) u (.I0(a), .I1(b), .O(y))
no table:LUT2 #(.INIT(6), .init(8)) u (.I0(a), .I1(b), .O(y))
the pin `I2`:LUT2 #(.INIT(6)) u (.I1(a), .I2(b), .O(y))
the pin `in0`:LUT2 #(.INIT(6)) u (.in0(a), .I1(b), .O(y))
by their names:LUT2 #(.INIT(6)) u (y, a, b)
only 1 of its 2:LUT2 #(.INIT(8)) u (.I0(a), .O(y))
END
}

test_a_pad_without_a_register_passes_its_path() {
    local depth port cell
    while read -r depth port cell; do
        echo "module m (input clk, a, b, $port pad, output y); wire o, i;
              LUT2 #(6) l1 (.I0(a), .I1(b), .O(o)), l2 (.I0(i), .I1(b), .O(y)); $cell; endmodule" >m.v
        ok depth m.v --model cells --json
        holds ".endpoints.pad == $depth and .depth == 1"
    done <<'END'
1 output SB_IO #(.PIN_TYPE(6'b011001)) u (.PACKAGE_PIN(pad), .D_OUT_0(o), .D_IN_0()); assign i = a
0 inout SB_IO #(.PIN_TYPE(6'b010101)) u (.PACKAGE_PIN(pad), .OUTPUT_CLK(clk), .D_OUT_0(o), .D_IN_0(i))
1 inout SB_IO #(.PIN_TYPE(6'b100101)) u (.PACKAGE_PIN(pad), .OUTPUT_ENABLE(o), .D_OUT_0(a), .D_IN_0(i))
0 inout SB_IO #(.PIN_TYPE(6'b111001)) u (.PACKAGE_PIN(pad), .OUTPUT_ENABLE(o), .D_OUT_0(a), .D_IN_0(i))
1 inout BB u (.B(pad), .I(o), .T(a), .O(i))
1 inout IOBUF u (.IO(pad), .I(a), .OEN(o), .O(i))
1 output OBUFT u (.O(pad), .I(o), .T(a)); IBUFDS v (.I(a), .IB(b), .O(i))
END
    for type in 1 0; do
        echo "module m (input clk, pad, b, output y); wire i; assign y = i ^ b;
              SB_IO #(.PIN_TYPE($type)) u (.PACKAGE_PIN(pad), .INPUT_CLK(clk), .D_IN_0(i)); endmodule" >m.v
        ok depth m.v --from pad --json
        holds ".depth == 2 * $type"
    done
    yosys -q -p 'synth_ice40 -json pad.json' "$DESIGNS/pad.v"
    exits 1 depth pad.json --model cells --budget pad=0
}

# netlist TYPE PARAMETERS CONNECTIONS: with the inputs 2 to 7, and the outputs 8 and 9.
netlist() {
    cat >m.json <<END
{"modules": {"m": {
  "ports": {"a": {"direction": "input", "bits": [2, 3, 4, 5, 6, 7]},
            "y": {"direction": "output", "bits": [8, 9]}},
  "cells": {"u": {"type": "$1", "parameters": {$2}, "connections": {$3, "Y": [8, 9]}},
            "scope": {"type": "\$scopeinfo", "parameters": {"TYPE": "module"}, "connections": {}}}}}}
END
}

test_the_cells_of_a_newer_yosys() {
    netlist '$bwmux' '"WIDTH": "10"' '"A": [2, 3], "B": [4, 5], "S": [6, 7]'
    ok depth m.json --from 'a[5]' --json
    holds '.endpoints == {"y[1]": 2}'
    ok depth m.json --model cells --json
    holds '.depth == 1 and .gates == 2'
    netlist '$buf' '"WIDTH": "10"' '"A": [2, 3]'
    ok depth m.json --from 'a[1]' --json
    holds '.endpoints == {"y[1]": 0}'
    netlist '$macc_v2' '"NPRODUCTS": 1, "NADDENDS": 1, "A_WIDTHS": "10", "B_WIDTHS": "10", "C_WIDTHS": "10"' \
        '"A": [2, 3], "B": [4, 5], "C": [6, 7]'
    for bit in 1 3 5; do
        ok depth m.json --from "a[$bit]" --json
        holds '.endpoints | keys == ["y[1]"]'
    done
    ok depth m.json --to 'y[0]' --json
    holds '.depth == 3'
}

run_tests
