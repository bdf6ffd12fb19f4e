#!/usr/bin/env bash
# Netlists of standard cells, with their Liberty libraries.
# shellcheck source=tb/cli/lib.sh disable=SC2016 # quoted for other programs
source "$(dirname "$0")/lib.sh"

DESIGNS=$PLYGATE_SOURCE/tb/data/designs
OSU=/usr/share/qflow/tech/osu018/osu018_stdcells.lib
CELLS=(--model cells --liberty "$OSU" --liberty more.lib)

more_cells() {
    cat >more.lib <<'END'
library (more) {
  cell (GATE) { latch (IQ, IQN) { enable : "!CK"; data_in : "E"; }
    pin (CK) { direction : input; } pin (E) { direction : input; }
    pin (GCK) { direction : output; function : "CK & IQ"; } }
  cell (TABLE_GATE) { statetable ("CK E", "IQ") { table : "L L : - : L, L H : - : H, H - : - : N"; }
    pin (IQ) { direction : internal; internal_node : IQ; }
    pin (CK) { direction : input; } pin (E) { direction : input; }
    pin (GCK) { direction : output; state_function : "CK & IQ"; } }
  cell (PAIR) { pin (A) { direction : input; } pin (B) { direction : input; }
    pin (X) { direction : output; function : "!A"; } pin (Y) { direction : output; function : "!B"; } }
  cell (SCAN) { ff (IQ, IQN) { clocked_on : "CK"; next_state : "(D & !SE) | (SI & SE)"; }
    pin (CK) { direction : input; } pin (D) { direction : input; }
    pin (SE) { direction : input; } pin (SI) { direction : input; }
    pin (Q) { direction : output; function : "IQ"; } pin (QN) { direction : output; function : "IQN"; } }
  cell (FILL) { area : 1; }
}
END
}

# between CELL: three cells lead to `in`, and two from `out`.
between() {
    more_cells
    cat >m.v <<END
module m (input clk, a, output y);
    wire p, q, in, out, r, g;
    INVX1 l1 (.A(a), .Y(p)), l2 (.A(p), .Y(q)), l3 (.A(q), .Y(in));
    $1;
    INVX1 l4 (.A(out), .Y(r)), l5 (.A(r), .Y(y));
endmodule
END
}

test_a_chain_of_gates() {
    ok depth "$DESIGNS/standard_cells.v" --model cells --liberty "$DESIGNS/two_cells.lib" --json
    holds '.endpoints == {q: 3, y: 1} and .gates == 4 and .flip_flops == 1 and .clocks.clk.depth == 3'
}

test_each_cell_passes_or_ends_a_path() {
    local ends cell
    while read -r ends cell; do
        between "$cell"
        ok depth m.v "${CELLS[@]}" --json
        holds ".endpoints | contains($ends)"
    done <<'END'
{y:6} BUFX2 u (.A(in), .Y(out), .vdd(1'b1)); FILL f ()
{y:6} FAX1 u (.A(a), .B(a), .C(in), .YC(g), .YS(out))
{y:3} PAIR u (.A(in), .B(a), .X(g), .Y(out))
{y:6} TBUFX1 u (.A(a), .EN(in), .Y(out)), v (.A(a), .EN(p), .Y(out))
{y:2,out:3} DFFSR u (.CLK(clk), .D(a), .R(in), .S(1'b1), .Q(out))
{y:2,out:3} LATCH u (.CLK(clk), .D(in), .Q(out))
{y:2,out:3} SCAN u (.CK(clk), .D(a), .SI(a), .SE(in), .QN(out))
{y:2,"u.E":3} GATE u (.CK(clk), .E(in), .GCK(g)); DFFPOSX1 f (.CLK(g), .D(a), .Q(out))
{y:2,"u.E":3} TABLE_GATE u (.CK(clk), .E(in), .GCK(g)); DFFPOSX1 f (.CLK(g), .D(a), .Q(out))
END
}

test_what_could_lose_a_path_is_refused() {
    local cause cell
    while IFS=: read -r cause cell; do
        between "$cell"
        refuses "$cause" depth m.v "${CELLS[@]}"
    done <<'END'
`NAND9` is unknown:NAND9 u (.A(in), .Y(out))
nothing on its input `B`:NAND2X1 u (.A(in), .Y(out))
the pin `C`:NAND2X1 u (.A(a), .B(a), .C(in), .Y(out))
connect them by name:NAND2X1 u (in, a, out)
several drivers:INVX1 u (.A(in), .Y(out)); TBUFX1 v (.A(a), .EN(p), .Y(out))
--black-box TABLE_GATE:TABLE_GATE u (.CK(a), .E(in), .GCK(out))
END
    ok depth m.v "${CELLS[@]}" --black-box TABLE_GATE
    refuses 'needs --model cells' depth m.v --liberty more.lib
    refuses 'none.lib' depth m.v --model cells --liberty none.lib
    refuses 'm.v: Yosys finds no Liberty cells' depth m.v --model cells --liberty m.v
}

test_a_synthesised_netlist_is_as_deep_as_yosys_finds() {
    echo 'module m (input [7:0] a, b, output [15:0] y); assign y = a * b; endmodule' >rtl.v
    yosys -q -p "read_liberty -lib $OSU; read_verilog rtl.v; synth -top m; abc -liberty $OSU; opt_clean
                 tee -q -o ltp.txt ltp; write_json net.json; write_verilog -noattr net.v"
    local length
    length=$(sed -n 's/.*length=\([0-9]*\).*/\1/p' ltp.txt)
    for file in net.json net.v; do
        ok depth $file --model cells --liberty "$OSU" --json
        holds ".depth == $length and .depth > 10 and .black_boxes == []"
    done
}

run_tests
