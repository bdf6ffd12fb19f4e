#!/usr/bin/env bash
# `depth` on VHDL: libraries, standards, and the logic that GHDL's synthesis loses.
# shellcheck source=tb/cli/lib.sh
source "$(dirname "$0")/lib.sh"

DESIGNS=$PLYGATE_SOURCE/tb/data/designs
LIBRARIES='library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;'
PORTS='port (g, h : in std_logic; a, b : in unsigned(3 downto 0); y : out unsigned(3 downto 0));'

# design DECLARATIONS STATEMENTS: top.vhd, with the ports on line 2, and these on lines 3 and 4.
design() {
    printf '%s\n' "$LIBRARIES" "entity top is $PORTS end;" "architecture rtl of top is $1 begin" "$2" 'end;' >top.vhd
}

depth_is() {
    ok depth "${@:2}" --json
    holds ".depth == $1"
}

ghdl_is_before() {
    (($(ghdl --version | sed -nE '1s/^GHDL ([0-9]+).*/\1/p') < $1))
}

test_a_named_library() {
    depth_is 2 "$DESIGNS/own_library.vhd" --library parts
    head -n 1 "$DESIGNS/own_library.vhd" >package.vhd
    tail -n +2 "$DESIGNS/own_library.vhd" >entity.vhd
    depth_is 2 entity.vhd package.vhd --library PARTS
    refuses '"parts"' depth entity.vhd package.vhd
    refuses 'expected a VHDL name' depth entity.vhd --library 'a b'
}

test_vhdl_93() {
    depth_is 1 "$DESIGNS/vhdl93.vhd" --std 93
    refuses 'vhdl93.vhd:2' depth "$DESIGNS/vhdl93.vhd"
    design '' 'process (all) begin y <= a; end process;'
    refuses 'top.vhd:4' depth top.vhd --std 93
    refuses '--std' depth top.vhd --std 87
}

test_a_signal_that_is_never_assigned() {
    refuses 'unassigned.vhd:4' depth "$DESIGNS/unassigned.vhd"
    says sum2 err
    ok depth "$DESIGNS/unassigned.vhd" --cut sum2 --json
    holds '.depth > 4'
    design 'signal half : unsigned(3 downto 0);' 'half(1 downto 0) <= a(1 downto 0); y <= half and b;'
    refuses 'top.vhd:3' depth top.vhd
    says half err
    depth_is 1 top.vhd --cut half
    design '' 'y(0) <= g and h;'
    refuses 'top.vhd:2' depth top.vhd
    depth_is 1 top.vhd --cut y
}

test_what_is_assigned_or_unused_needs_no_cut() {
    design "signal spare : std_logic; signal fixed : unsigned(3 downto 0) := x\"f\"; signal any, off : std_logic;" \
        "any <= '-'; off <= 'Z'; y <= (a(1 downto 0) and b(1 downto 0) and fixed(1 downto 0)) & any & off;"
    depth_is 2 top.vhd
}

test_a_latch_is_refused_until_it_is_cut() {
    refuses 'case_latch.vhd:' depth "$DESIGNS/case_latch.vhd"
    says latch err
    ok depth "$DESIGNS/case_latch.vhd" --cut y --json
    holds '.depth > 12'
    design '' "y <= a and b when g = '1';"
    refuses 'latch' depth top.vhd
    depth_is 3 top.vhd --cut y
    echo 'module top (input g, input [3:0] a, b, output reg [3:0] y); always @* if (g) y = a & b; endmodule' >top.v
    depth_is 3 top.v --cut y
    design 'signal part : unsigned(3 downto 0);' \
        "part(3 downto 2) <= a(1 downto 0) and b(1 downto 0) when g = '1'; part(1 downto 0) <= b(3 downto 2); y <= part;"
    refuses 'latch' depth top.vhd
    depth_is 3 top.vhd --cut part
}

test_a_latch_that_ghdl_drops() {
    refuses 'latch.vhd:' depth "$DESIGNS/latch.vhd"
    says kept err
    design 'signal kept : unsigned(3 downto 0) := x"5";' "kept <= a and b when g = '1'; y <= kept;"
    refuses kept depth top.vhd
    if ghdl_is_before 5; then
        refuses 'latch.vhd:4:10: this GHDL drops the latch' depth "$DESIGNS/latch.vhd" --cut kept
    else
        depth_is 4 "$DESIGNS/latch.vhd" --cut kept
    fi
    design '' "process (all) variable v : unsigned(3 downto 0); begin if g then v := a + b; end if; y <= v; end process;"
    refuses 'top.vhd:4' depth top.vhd
    says latch err
}

# instance PORT_MAP: top.vhd, with the instance on line 4.
instance() {
    design 'function mixed(v : unsigned) return unsigned is begin return v and (v(2 downto 0) & v(3)); end;' \
        "u : entity work.leaf port map ($1);"
    echo "$LIBRARIES entity leaf is port (p : in unsigned(3 downto 0); q : out unsigned(3 downto 0)); end;
          architecture rtl of leaf is begin q <= p; end;" >>top.vhd
}

test_a_call_in_a_port_map() {
    for map in 'mixed(a), y' $'q => y, -- a comment;\n p => (MIXED (a(3 downto 0)))'; do
        instance "$map"
        if ghdl_is_before 5; then
            refuses 'drops the call' depth top.vhd --top top
            says top.vhd:4 err
        else
            depth_is 1 top.vhd --top top
        fi
    done
    instance 'p => a, mixed(q) => y'
    refuses "drops the call of \`mixed\`" depth top.vhd --top top
    instance 'p => mixed(a) and b, q => y'
    depth_is 2 top.vhd --top top
    instance 'p => mixed(a and b), q => y'
    depth_is 2 top.vhd --top top
}

# GHDL makes the 16 a 0, and so the condition false.
test_a_wide_literal_hides_no_logic() {
    design '' 'y <= a and b when a < 16 else x"0";'
    ok depth top.vhd --model lut4 --json
    holds '.depth == 1 and .gates == 4'
}

test_an_instances_port_named_like_a_signal() {
    depth_is 2 "$DESIGNS/port_clash.vhd"
    instance 'a, t'
    sed -i '3s/ begin$/ signal t, u_q : unsigned(3 downto 0); begin u_q <= t and b; y <= u_q and rotate_left(t, 1);/' top.vhd
    depth_is 2 top.vhd --top top
    ! grep -q plygate_ out || fail 'a name is not restored'
}

test_errors_keep_their_cause() {
    refuses generic depth "$DESIGNS/no_default.vhd"
    grep -qi 'generic .n. ' err || fail 'the generic is not named'
    depth_is 1 "$DESIGNS/no_default.vhd" --param n=4
    if ghdl_is_before 5; then
        refuses 'part_reset.vhd:6' depth "$DESIGNS/part_reset.vhd"
        ! grep -q 'variable index' err || fail 'the error blames an index'
    else
        ok depth "$DESIGNS/part_reset.vhd"
    fi
    design '' 'assert false report "hello" severity note; assert false report "too small" severity failure;'
    refuses 'too small' depth top.vhd
}

test_a_misspelt_generic() {
    refuses wdith depth "$DESIGNS/no_default.vhd" --param N=4 --param wdith=1
    echo 'module outer #(parameter W = 1) (input [3:0] v, output y); wide w (v, y); endmodule' >outer.v
    sed 's/positive/positive := 4/' "$DESIGNS/no_default.vhd" >wide.vhd
    depth_is 1 outer.v wide.vhd --top outer --param W=2
    refuses wdith depth outer.v wide.vhd --top outer --param wdith=2
    ok depth outer.v wide.vhd --top wide --param N=9 --from "v[8]"
    refuses wdith depth outer.v wide.vhd --top wide --param wdith=2
}

# leaf STATEMENTS: leaf.vhd, with the entity on line 2.
leaf() {
    printf '%s\n' "$LIBRARIES" \
        'entity leaf is generic (n : integer := 1); port (p : in unsigned(3 downto 0); q : out unsigned(3 downto 0)); end;' \
        "architecture rtl of leaf is begin $1 end;" >leaf.vhd
}

test_box_an_empty_architecture() {
    leaf ''
    design '' 'u : entity work.leaf port map (a and b, y);'
    refuses "leaf.vhd:2: the module \`leaf\` is empty" depth top.vhd leaf.vhd --top top
    depth_is 1 top.vhd leaf.vhd --top top --black-box LEAF
    refuses "leaf.vhd:2: nothing drives \`q\`" depth leaf.vhd
    leaf 'one : if n = 1 generate q <= p and (p(2 downto 0) & p(3)); end generate;'
    design 'signal t : unsigned(3 downto 0);' \
        'u : entity work.leaf port map (a and b, t); v : entity work.leaf generic map (2) port map (t, y);'
    mv leaf.vhd 'a leaf.vhd'
    refuses "a leaf.vhd:2: the module \`leaf_2\` is empty" depth top.vhd 'a leaf.vhd' --top top
    depth_is 2 top.vhd 'a leaf.vhd' --top top --black-box leaf_2
    depth_is 1 top.vhd 'a leaf.vhd' --top top --black-box leaf
}

test_box_an_unbound_component() {
    design 'component leaf is generic (n : integer); port (p : in unsigned(3 downto 0); q : out unsigned(3 downto 0)); end component;' \
        'u : leaf generic map (1) port map (a and b, y);'
    refuses "top.vhd:4: the module \`leaf\` is unknown" depth top.vhd
    depth_is 1 top.vhd --black-box Leaf
    leaf 'q <= p and (p(3 - n downto 0) & p(3));'
    depth_is 2 top.vhd leaf.vhd --top top
    echo 'module leaf #(parameter n = 0) (input [3:0] p, output [3:0] q); assign q = n ? p & {p[2:0], p[3]} : p; endmodule' >leaf.v
    depth_is 2 top.vhd leaf.v --top top
    design 'component SB_LUT4 is generic (LUT_INIT : bit_vector(15 downto 0)); port (I0, I1 : in std_logic; O : out std_logic); end component; signal t : std_logic;' \
        'u : SB_LUT4 generic map (x"6666") port map (g, h, t); v : SB_LUT4 generic map (x"8888") port map (t, a(0), y(0)); y(3 downto 1) <= "000";'
    depth_is 2 top.vhd --model cells
    depth_is 1 top.vhd --model lut4
}

test_names_do_not_follow_the_order_of_processes() {
    local head='process (g) variable' edge='begin if rising_edge(g) then'
    local first="$head c, q : unsigned(3 downto 0); $edge s <= c; c := q + b; q := a; end if; end process;"
    local second="$head c : unsigned(3 downto 0); $edge t <= c; c := a and b; end if; end process;"
    local third="$head words : ram; $edge u <= words(to_integer(a)) and b; words(to_integer(b)) := a; end if; end process;"
    local signals='signal s, t, u : unsigned(3 downto 0); type ram is array (0 to 15) of unsigned(3 downto 0);'
    design "$signals" "$first $second $third y <= s and t and u;"
    ok depth top.vhd --json
    cp out before.json
    holds '.endpoints | has("s.c[3]") and has("t.c[3]") and has("q[0]") and has("words")'
    ! grep -E '\bn[0-9]+_' before.json || fail 'the baseline has a name that GHDL has made up'
    design "$signals" "$third $second $first y <= s and t and u;"
    ok depth top.vhd --baseline before.json --json
    holds ".endpoints == $(jq -c .endpoints before.json)"
}

test_names_of_a_constant_table() {
    design 'type table is array (0 to 1023) of unsigned(3 downto 0); constant words : table := (x"1", x"7", others => x"a"); signal s : unsigned(3 downto 0);' \
        'process (g) begin if rising_edge(g) then s <= words(to_integer(a & b & a(1 downto 0))); end if; end process; y <= s and a;'
    ok depth top.vhd --json
    holds '.endpoints | has("s.rom")'
}

test_loop_has_its_line() {
    design 'signal s, t : std_logic;' 's <= t and g; t <= s or h; y <= (others => t);'
    for model in aig ac0 lut4 cells; do
        refuses 'top.vhd:4: a combinational loop through' depth top.vhd --model "$model"
    done
}

run_tests
