#!/usr/bin/env bash
# The depth of a user's own design.
# shellcheck source=tb/cli/lib.sh disable=SC2016 # quoted for other programs
source "$(dirname "$0")/lib.sh"

design() {
    mkdir 'my src' include
    echo '`define WIDE 8' >include/wide.vh
    cat >'my src/top.v' <<'END'
`include "wide.vh"
module all #(parameter W = 2) (input [W-1:0] a, output y);
    assign y = &a;
endmodule
module top #(parameter W = `WIDE) (input clk, input [W-1:0] a, input b, output z);
    wire every;
    reg held;
    all #(W) inner (a, every);
    wire either = every | b;
    always @(posedge clk) held <= ~either;
`ifdef DEEP
    assign z = held ^ either;
`else
    assign z = held & b;
`endif
endmodule
END
}

test_models_parameters_and_macros() {
    design
    ok depth 'my src/top.v' -I include --model ac0 --json
    holds '.depth == 3 and .gates == 4 and .critical_end == "held" and .module == "top"
           and [.steps[1:][].source] == ["my src/top.v:3", "my src/top.v:9", "my src/top.v:10"]
           and .critical_path[2] == "either"'
    ok depth 'my src/top.v' -Iinclude --model ac0 --param W=100 -DDEEP --json
    holds '.depth == 5 and .critical_end == "z"'
    ok depth 'my src/top.v' -I include --param W=64 --json
    holds '.model == "aig" and .depth == 7'
    ok depth 'my src/top.v' -I include --top all --param W=6 --model lut6 --json
    holds '.depth == 1 and .gates == 1'
    ok depth 'my src/top.v' -I include --top all --param W=64 --model lut4 --json
    holds '.depth == 3'
}

test_a_parameter_is_signed() {
    echo 'module m #(parameter N = 9) (input [7:0] a, output y);
          assign y = N - 8 < 0 ? ^a : a[0]; endmodule' >m.v
    for value in 4 -1; do
        ok depth m.v --param "N=$value" --json
        holds '.depth == 6 and .module == "m"'
    done
    ok depth m.v --top m --param "N=4'd4" --json
    holds '.depth == 0'
}

test_a_primitive_is_one_gate() {
    echo 'module m (input a, b, c, d, output y, z); and (y, a, b, c, d); nor (z, y, a, b); endmodule' >m.v
    ok depth m.v --model ac0 --json
    holds '.depth == 3 and .gates == 3'
    echo 'module m (input a, b, c, d, output y); assign y = a & b & c & d; endmodule' >m.v
    ok depth m.v --model ac0 --json
    holds '.depth == 3'
}

test_a_pad_is_a_port() {
    echo "module m (input a, e, inout p, output y); assign p = e & a ? y : 1'bz, y = p & a; endmodule" >m.v
    ok depth m.v --json
    holds '.depth == 1 and .undriven == [] and .flip_flops == 0'
}

test_max_is_a_gate() {
    design
    ok depth 'my src/top.v' -I include --max 4
    exits 1 depth 'my src/top.v' -I include --max 3
    says 'depth 4 is greater than --max 3'
    says either
}

test_wide_operators_are_one_gate() {
    local expression depth
    while read -r depth expression; do
        echo "module m (input [31:0] a, b, output y); assign y = $expression; endmodule" >m.v
        ok depth m.v --model ac0 --json
        holds ".depth == $depth"
    done <<'END'
2 !a
2 a && b
1 a || b
2 a == 32'h1234
4 a != b
3 a[0] ? b[0] : b[1]
2 ~(~a[0])
0 a[3]
0 1'b1
END
}

slow_test_every_format_agrees_with_the_report() {
    for core in 'policy --arch ac0' 'controller --arch ac0' direct; do
        read -ra words <<<"$core"
        ok gen nim --heaps 5 --bits 4 --circuit "${words[@]}" --name c --emit aiger,blif,json -o .
        model=$(jq -r .model c.json)
        ok depth c.blif --model "$model" --json
        holds ".depth == $(jq .depth c.json) or $(jq .max_fanin c.json) > 12"
        for file in c.v c_netlist.json; do
            ok depth "$file" --model "$model" --json
            holds "[.depth, .gates] == $(jq -c '[.depth, .gates]' c.json)"
        done
    done
    ok depth c.aig --json
    holds ".depth == $(jq .depth c.json)"
}

test_a_cover_is_two_levels() {
    printf '%s\n' '.model m' '.inputs a b c' '.outputs y' '.names a b c y' '11- 1' '1-1 1' .end >m.blif
    ok depth m.blif --model ac0 --json
    holds '.depth == 2'
}

test_systemverilog_and_memories() {
    cat >m.sv <<'END'
module m (input logic clk, input logic [1:0] at, input logic d, output logic q);
    logic store [4];
    always_ff @(posedge clk) store[at] <= d;
    always_comb q = store[at];
endmodule
END
    ok depth m.sv --json
    holds '.flip_flops == 0 and .depth == 4 and (.endpoints | has("store"))'
}

test_black_boxes_cut_paths() {
    echo 'module m (input a, b, c, output y); box #(2) u (.i(a & b & c), .o(o)); assign y = o & a; endmodule' >m.v
    echo 'module box #(parameter N = 1) (input i, output o); assign o = i; endmodule' >whole.v
    echo '(* blackbox *) module box #(parameter N = 1) (input i, output o); endmodule' >box.v
    local cut='.endpoints == {"u.i": 2, y: 1} and .black_boxes == ["box"] and .undriven == []'
    for more in box.v 'box.v --top m' '--black-box box' 'whole.v --black-box box'; do
        read -ra words <<<"$more"
        ok depth m.v "${words[@]}" --json
        holds "$cut"
    done
    ok depth m.v box.v --model lut4
    says 'Paths are cut at `box`'
    refuses 'is a black box' depth m.v whole.v --top m --black-box m
    refuses "expected a module's name" depth m.v --black-box 'box; shell'
}

test_tri_state_drivers_share_a_wire() {
    echo "module pad (input e, d, inout p); assign p = e ? d : 1'bz; endmodule
          module m (input a, b, c, inout p); pad one (a, b, p), two (b, c, p); endmodule" >m.v
    ok depth m.v --json
    holds '.depth > 0 and .undriven == []'
}

test_a_kept_hierarchy_is_flattened() {
    echo '(* keep_hierarchy *) module g (input a, b, output y); assign y = a & b; endmodule
          module m (input a, b, c, output y); wire p; g g1 (a, b, p), g2 (p, c, y); endmodule' >m.v
    ok depth m.v --json
    holds '.depth == 2'
}

test_a_loop_of_ands_is_a_chain() {
    echo 'module m (input [7:0] a, output y); wire [7:0] c; assign c[0] = a[0], y = c[7]; genvar i;
          for (i = 1; i < 8; i = i + 1) assign c[i] = c[i-1] & a[i]; endmodule' >m.v
    ok depth m.v --model ac0 --json
    holds '.depth == 7'
}

test_a_power_is_its_products() {
    echo 'module m (input [3:0] a, output [7:0] p); assign p = a * a; endmodule' >product.v
    sed 's/a \* a/a ** 2/' product.v >power.v
    ok depth product.v --json
    local product
    product=$(jq -c .endpoints out)
    ok depth power.v --json
    holds ".depth > 0 and .endpoints == $product"
}

test_the_rule_for_a_power_is_proved() {
    cat >m.v <<'END'
module m (input [2:0] a, input [1:0] b, output ok);
    wire signed [2:0] s = a;
    wire [5:0] fifth = a ** 5, any = a ** b, two = 2 ** a, cube = s ** 3, one = a ** 0;
    wire [5:0] a2 = a * a, s3 = s * s * s;
    assign ok = fifth == a2 * a2 * a && two == 6'd1 << a && cube == s3 && one == 1 &&
                any == (b[1] ? a2 : 6'd1) * (b[0] ? a : 3'd1);
endmodule
END
    yosys -q -p "read_verilog m.v; techmap -map $PLYGATE_SOURCE/formal/power.v; sat -verify -prove ok 1"
}

test_and_gates_are_those_of_the_saved_circuit() {
    echo 'module m (input [3:0] a, b, input s, output [3:0] y, z, output w);
          assign y = s ? a ^ b : a & b, z = b & a | ~(a ^ {4{s}}), w = a[0] & a[0]; endmodule' >m.v
    yosys -q -p 'read_verilog m.v; proc; write_json m.json; techmap; write_blif m.blif; aigmap
                 write_aiger m.aig'
    local ands
    ands=$(yosys-abc -c 'read m.aig; strash; print_stats' | sed -n 's/.*and = *\([0-9]*\).*/\1/p')
    for file in m.v m.json m.blif m.aig; do
        ok depth "$file" --json
        holds ".and_gates == $ands"
    done
}

test_file_lists() {
    design
    mkdir lists
    printf '%s\r\n' '// the design' '+incdir+include' '' '-F lists/inner.f # and its files' >all.f
    printf '%s\n' '/* two' 'lines */ +define+DEEP+OTHER=1' '"../my src/top.v"' '"$HERE/my src/top.v"' >lists/inner.f
    HERE=$PWD ok depth -f all.f --model ac0 --json
    holds '.depth == 5 and .critical_end == "z"'
    refuses 'lists/inner.f:4: the environment has no variable HERE' depth -f all.f
    echo '-f self.f' >self.f
    refuses 'include itself' depth -f self.f
    printf '\n%s\n' gone.v >gone.f
    refuses 'gone.f:2: gone.v' depth -f gone.f
    echo '--cc' >other.f
    refuses "other.f:1: '--cc'" depth -f other.f
    refuses 'too few arguments' depth
}

test_a_package_needs_slang() {
    cat >m.sv <<'END'
package p;
    function automatic logic both(logic a, logic b); return a & b; endfunction
endpackage
module top (input logic a, b, output logic y); assign y = p::both(a, b); endmodule
END
    if [[ $(yosys -p 'help read_slang') == *--single-unit* ]]; then
        ok depth m.sv --json
        holds '.depth == 1 and .steps[-1].source == "m.sv:2"'
    else
        refuses 'needs a Yosys that has read_slang' depth m.sv
    fi
}

test_vhdl() {
    cat >m.vhd <<'END'
library ieee;
use ieee.std_logic_1164.all;
entity m is
    port (clk, a, b, c : in std_logic; y : out std_logic);
end;
architecture rtl of m is
    signal held : std_logic;
begin
    held <= (a and b) or c when rising_edge(clk);
    y <= held and a;
end;
END
    ok depth m.vhd --json
    holds '.endpoints == {held: 2, y: 1} and .clocks.clk.depth == 2 and .steps[-1].source == "m.vhd:9"'
}

test_faults_are_named() {
    echo 'module m (input a, output y); wire ring = ~(y & a); assign y = ring | a; endmodule' >loop.v
    for model in aig ac0 lut4; do
        refuses 'combinational loop' depth loop.v --model "$model"
        says ring err
    done
    for first in a 'a & b'; do
        echo "module m (input a, b, output y); assign y = $first, y = b; endmodule" >twice.v
        refuses 'several drivers' depth twice.v
    done
    echo 'module m (input a, output y); absent u (a, y); endmodule' >open.v
    refuses 'the module `absent` is unknown' depth open.v
    echo 'module top (input a, output y); assign error = a; missing u (error, y); endmodule' >error.v
    refuses 'the module `missing` is unknown' depth error.v
    echo "module m (input a, b, output y); wire k = a & b; assign k = 1'b0, y = k; endmodule" >tied.v
    refuses '`k` has several drivers' depth tied.v
    echo 'module n (input a, output y); assign y = a; endmodule' >other.v
    refuses 'm, n; choose one with --top' depth loop.v other.v
    refuses nowhere depth other.v --top nowhere
    refuses 'X' depth other.v --param X=1
    echo 'module m (input a' >cut.v
    refuses 'cut.v:' depth cut.v
    refuses 'No such file' depth missing.v
    refuses "expected a module's name" depth other.v --top 'n; shell'
}

slow_test_a_long_chain() {
    awk 'BEGIN { print "aag 100002 2 0 1 100000\n2\n4\n200004"
                 for (v = 3; v <= 100002; v++) print 2 * v, 2 * v - 2, 2 }' >chain.aag
    ok depth chain.aag --json
    holds '.depth == 100000 and (.critical_path | length) > 100000'
}

run_tests
