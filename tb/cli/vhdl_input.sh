#!/usr/bin/env bash
# VHDL as input: what plygate makes of it in Verilog, against GHDL's simulation of the VHDL itself.
# shellcheck source=tb/cli/lib.sh
source "$(dirname "$0")/lib.sh"

LIBRARIES='library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;'
STEPS=300

# design OUTPUTS: top.vhd, with the rest of its architecture from the input. Each y(k) is 40 bits.
design() {
    cat >top.vhd <<END
$LIBRARIES
package words is type words is array (natural range <>) of signed(39 downto 0); end;
$LIBRARIES use work.words.all;
entity top is port (clk : in std_logic; x : in signed(23 downto 0); y : out words(0 to $1 - 1)); end;
architecture rtl of top is
    alias a is x(7 downto 0); alias b : signed(7 downto 0) is x(15 downto 8); alias en is x(23);
    signal n, m : natural range 0 to 3;
    function s(v : signed) return signed is begin return resize(v, 40); end;
    function u(v : unsigned) return signed is begin return signed(resize(v, 40)); end;
$(sed 's/^begin$/begin n <= to_integer(unsigned(x(17 downto 16))); m <= to_integer(unsigned(x(19 downto 18)));/')
end;
END
    outputs=$1
}

# Leaves in translated.v the file that plygate hands to Yosys.
translate() {
    mkdir -p spy
    printf '#!/bin/sh\ncp plygate_from_vhdl.v "%s/translated.v"\nexit 1\n' "$PWD" >spy/yosys
    chmod +x spy/yosys
    PATH=$PWD/spy:$PATH refuses 'Yosys refuses' depth top.vhd --top top
}

# Both benches give x the top bits of one seeded sequence, and print y before each rising edge.
simulate_vhdl() {
    cat >bench.vhd <<END
$LIBRARIES use work.words.all; use std.textio.all;
entity bench is end;
architecture run of bench is
    signal clk : std_logic := '0';
    signal x : signed(23 downto 0) := x"000100";
    signal y : words(0 to $outputs - 1);
begin
    top : entity work.top port map (clk, x, y);
    process
        variable seed : unsigned(31 downto 0) := x"00000001";
        variable text : line;
    begin
        for step in 1 to $STEPS loop
            wait for 1 ns;
            for k in y'range loop
                write(text, to_string(k) & " " & to_string(y(k)));
                writeline(output, text);
            end loop;
            clk <= '1';
            wait for 1 ns;
            seed := resize(seed * 1664525 + 1013904223, 32);
            x <= signed(seed(31 downto 8));
            wait for 1 ns;
            clk <= '0';
        end loop;
        wait;
    end process;
end;
END
    ghdl -c --std=08 -frelaxed top.vhd bench.vhd -r bench --ieee-asserts=disable | sed 'y/UXZ-/xxzx/' >vhdl.txt
    (($(wc -l <vhdl.txt) == STEPS * outputs))
}

# simulate_verilog FILE
simulate_verilog() {
    cat >bench.v <<END
module bench;
    reg clk;
    reg [23:0] x = 24'h000100;
    reg [31:0] seed = 1;
    wire [40 * $outputs - 1:0] y;
    integer k;
    top top (clk, x, y);
    initial repeat ($STEPS) begin
        #1 for (k = 0; k < $outputs; k = k + 1) \$display("%0d %b", k, y[40 * ($outputs - 1 - k) +: 40]);
        clk = 1;
        #1 seed = seed * 1664525 + 1013904223;
        x = seed[31:8];
        #1 clk = 0;
    end
endmodule
END
    iverilog -g2005 -o bench bench.v "$1"
    vvp -n bench >verilog.txt
}

agrees() {
    translate
    simulate_vhdl
    simulate_verilog translated.v
    diff vhdl.txt verilog.txt >out || fail "these outputs differ: $(awk '/^</ {print $2}' out | sort -nu | xargs)"
    yosys -q -p 'read_verilog translated.v; hierarchy -check -top top; proc; select -assert-none t:*latch*'
}

test_cases_keep_their_last_branch() {
    design 7 <<'END'
    type state is (idle, busy, done);
    signal now : state := idle;
begin
    with n select y(0) <= s(a) when 0, s(b) when 1, s(a + b) when others;
    with n select y(1) <= s(a) when 0, x"123456789a" when others;
    with n select y(2) <= s(a) when 0, (others => 'Z') when others;
    with n select y(3) <= s(a) when 0, (others => 'X') when 1, (others => '0') when others;
    with n select y(4)(0) <= en when 0, '0' when 1, '1' when others;
    with n select y(4)(8 downto 1) <= b when 0, x"5a" when 2, a when others;
    y(4)(39 downto 9) <= (others => '0');
    process (clk) begin
        if rising_edge(clk) then
            case now is
                when idle => if en then now <= busy; end if;
                when busy => now <= done;
                when others => now <= idle;
            end case;
        end if;
    end process;
    y(5) <= to_signed(state'pos(now), 40);
    with n select y(6) <= s(a) when 0, s(b) when 1, s(-a) when 2, s(-b) when 3;
END
    agrees
    # The comparison can fail.
    sed '/default:/d' translated.v >mutant.v
    simulate_verilog mutant.v
    ! cmp -s vhdl.txt verilog.txt || fail 'a case with no default passes'
}

test_arithmetic() {
    design 24 <<'END'
    signal d : signed(7 downto 0) := x"01";
    signal i, j : integer range -128 to 127 := 1;
begin
    d <= b(7 downto 1) & '1'; i <= to_integer(a); j <= to_integer(b(7 downto 1) & '1') when b(0) = '1' else 3;
    y(0) <= s(a / d); y(1) <= s(a mod d); y(2) <= s(a rem d); y(3) <= s(a * b);
    y(4) <= s(a / d(3 downto 0)); y(5) <= s(a mod d(3 downto 0)); y(6) <= s(a(3 downto 0) rem d);
    y(7) <= u(unsigned(a) / unsigned(d)); y(8) <= u(unsigned(a) mod unsigned(d(3 downto 0)));
    y(9) <= u(unsigned(a) * unsigned(b)); y(10) <= s(abs a); y(11) <= s(-a);
    y(12) <= s(minimum(a, b) & maximum(a, b));
    y(13) <= u(minimum(unsigned(a), unsigned(b)) & maximum(unsigned(a), unsigned(b)));
    y(14) <= s(to_signed(i / j, 9)); y(15) <= s(to_signed(i mod j, 9)); y(16) <= s(to_signed(i rem j, 9));
    y(17) <= s(to_signed(i mod 3, 9) & to_signed(i / 4, 9) & to_signed(i mod 4, 9) & to_signed(i mod (-5), 9));
    y(18) <= s(a / (-3)); y(19) <= s(a(3 downto 0) mod d);
    y(20) <= s(a) when a < b else s(b) when a >= -3 else s(d);
    y(21) <= s(a) when i <= j else s(b) when unsigned(a) > unsigned(b) else s(d);
    y(22) <= s(to_signed(i * j, 17)); y(23) <= s(a(0 downto 0));
END
    agrees
}

test_shifts_and_slices() {
    design 12 <<'END'
    signal up : signed(0 to 7);
    signal k : natural range 0 to 7;
begin
    up <= a; k <= n + 2;
    y(9) <= s(up(2 * n to 2 * n + 1)); y(10) <= s(a(7 - 2 * n downto 6 - 2 * n));
    y(11) <= s(a(k + 1 downto k));
    y(0) <= s(shift_right(a, n)); y(1) <= s(shift_left(a, n)); y(2) <= u(shift_right(unsigned(a), n));
    y(3) <= s(shift_right(a, 3)); y(4) <= u(rotate_left(unsigned(a), n) & rotate_right(unsigned(a), n));
    y(5) <= s(a(2 * n + 1 downto 2 * n)); y(6) <= s(a(n) & a(n + 3) & (xor a) & (and a) & (or a));
    process (all) begin
        y(7) <= s(a); y(7)(n + 1) <= en;
        y(8) <= s(a); y(8)(4 * n + 3 downto 4 * n) <= b(3 downto 0);
    end process;
END
    agrees
}

test_wide_constants() {
    design 8 <<'END'
begin
    y(0) <= x"123456789a"; y(1) <= s(a) xor x"f0f0f0f0f0"; y(2) <= s(a) + (-5);
    y(3) <= s(a) when s(a) > -2 else to_signed(-7, 40);
    y(4) <= s(a) + x"00fffffffb"; y(5) <= signed(unsigned(s(a)) + unsigned'(x"80000001"));
    y(6) <= (0 => 'X', 1 => 'Z', others => '1'); y(7) <= s(a) when en else (others => 'Z');
END
    agrees
}

test_a_vector_is_compared_with_the_whole_of_an_integer() {
    design 4 <<'END'
    signal i : integer range -128 to 127 := 0;
    signal k : natural range 0 to 255 := 0;
    signal p : signed(2 downto 0) := "000";
    signal q : unsigned(2 downto 0) := "000";
    function f(c : boolean) return std_logic is begin if c then return '1'; else return '0'; end if; end;
begin
    i <= to_integer(b(4 downto 0)); k <= to_integer(unsigned(b(3 downto 0))); p <= a(2 downto 0); q <= unsigned(a(2 downto 0));
    y(0) <= u(f(q > 9) & f(q < 16) & f(q = 258) & f(q < 8) & f(12 = q) & f(q /= 8) & f(9 >= q) & f(q <= 7) & f(q = to_unsigned(9, 3)));
    y(1) <= u(f(p > 5) & f(p < 256) & f(p < 4) & f(-7 = p) & f(p >= -5) & f(p > -4) & f(p = 3) & f(p = to_signed(5, 3)));
    y(2) <= u(f(q > k) & f(k = q) & f(q <= k) & f(q = to_unsigned(k, 3)) & f(q < n));
    y(3) <= u(f(p > i) & f(i = p) & f(p <= i) & f(p = to_signed(i, 3)) & f(p < k));
END
    agrees
}

test_registers() {
    design 7 <<'END'
    signal count : signed(39 downto 0) := x"123456789a";
    signal reg, wire, input, output : signed(7 downto 0) := x"5a";
    signal fixed : signed(7 downto 0) := x"33";
    signal tied : signed(7 downto 0) := x"44";
begin
    process (clk)
        variable sum : signed(7 downto 0) := x"01";
    begin
        if rising_edge(clk) then
            sum := sum + a;
            count <= count + sum;
            if en then reg <= a; end if;
        end if;
    end process;
    process (clk, en) begin
        if en then wire <= x"0f"; elsif rising_edge(clk) then wire <= wire + a; end if;
    end process;
    process (clk) begin
        if falling_edge(clk) then input <= b; end if;
    end process;
    output <= a + 1; tied <= x"55";
    y(0) <= count; y(1) <= s(reg); y(2) <= s(wire); y(3) <= s(input); y(4) <= s(output);
    y(5) <= s(fixed); y(6) <= s(tied);
END
    agrees
}

test_memories() {
    design 7 <<'END'
    type bytes is array (natural range <>) of signed(7 downto 0);
    constant rom : bytes(0 to 15) := (x"01", x"23", x"45", x"67", x"89", others => x"ee");
    signal wide : words(3 downto 0) := (x"123456789a", x"00fffffffb", others => x"fedcba9876");
    signal ram, twice : bytes(0 to 3) := (x"01", x"23", x"45", x"67");
    signal held, last : signed(7 downto 0) := x"77";
begin
    y(0) <= s(rom(to_integer(unsigned(a(3 downto 0)))));
    process (clk) begin
        if rising_edge(clk) then
            if en then ram(n) <= a; wide(n) <= s(b) + (-5); end if;
            held <= ram(m); last <= ram(n);
            twice(n) <= a;
            if en then twice(m) <= b; end if;
        end if;
    end process;
    y(1) <= s(held); y(2) <= wide(m); y(3) <= s(twice(m));
    y(4) <= s(last); y(5) <= s(ram(3 - m));
    process (clk)
        variable old : bytes(0 to 3) := (others => x"00");
    begin
        if rising_edge(clk) then y(6)(7 downto 0) <= old(m); old(n) := a; end if;
    end process;
    y(6)(39 downto 8) <= (others => '0');
END
    sed -i 's/y : out words(0 to 7 - 1)/& := (others => (others => '\''0'\''))/' top.vhd
    agrees
}

test_a_variable_memory_is_read_after_it_is_written() {
    design 2 <<'END'
    type bytes is array (0 to 3) of signed(7 downto 0);
    signal middle, last : signed(7 downto 0);
begin
    process (clk)
        variable v : bytes := (others => x"00");
    begin
        if rising_edge(clk) then
            if en then v(n) := a; end if;
            middle <= v(m);
            if x(22) then v(m) := b; end if;
            last <= v(n);
        end if;
    end process;
    y(0) <= s(middle); y(1) <= s(last);
END
    agrees
}

test_instances() {
    design 2 <<'END'
    signal one_y, other : signed(7 downto 0);
begin
    one : entity work.pick generic map (1) port map (n, a, "", one_y);
    two : entity work.pick generic map (2) port map (m, b, "", other);
    y(0) <= s(one_y); y(1) <= s(other);
END
    cat - top.vhd >both.vhd <<END
$LIBRARIES
entity pick is
    generic (K : natural);
    port (n : in natural range 0 to 3; a : in signed(7 downto 0); unused : in signed(0 downto 1);
          y : out signed(7 downto 0));
end;
architecture rtl of pick is begin with n select y <= a when 0, a + K when others; end;
END
    mv both.vhd top.vhd
    agrees
}

# small PORTS DECLARATIONS STATEMENTS: top.vhd, with the statements on line 4.
small() {
    printf '%s\n' "$LIBRARIES" "entity top is $1 end;" "architecture rtl of top is $2 begin" "$3" 'end;' >top.vhd
}

PORTS='port (clk : in std_logic; n, m : in natural range 0 to 7; a : in unsigned(7 downto 0); '
PORTS+='k : in natural range 0 to 3; y : out unsigned(7 downto 0); w : out signed(39 downto 0));'

ghdl_is_before() {
    (($(ghdl --version | sed -nE '1s/^GHDL ([0-9]+).*/\1/p') < $1))
}

test_what_cannot_be_repaired_is_refused() {
    small "$PORTS" 'type bytes is array (0 to 7) of unsigned(7 downto 0);' \
        'process (clk) variable v : bytes; begin if rising_edge(clk) then v(n) := a; y <= v(m) + 1; end if; end process;'
    refuses 'read after it is written' depth top.vhd
    small "$PORTS" '' 'process (all) begin y <= a; y(k + 3 downto k + 2) <= "00"; end process;'
    refuses 'internal error' depth top.vhd
    small "$PORTS" 'signal n2_o, n3_o, n4_o, n5_o, n6_o : unsigned(7 downto 0);' \
        'n2_o <= a + 1; n3_o <= n2_o + a; n4_o <= n3_o + a; n5_o <= n4_o + a; n6_o <= n5_o + a; y <= n6_o;'
    refuses 'to a net of its own' depth top.vhd
}

# Each is refused where GHDL mistranslates it, and is otherwise right.
test_variable_indices() {
    local cases=(
        'process (clk) begin if rising_edge(clk) then r(k) <= en; end if; end process;'
        'r(1 downto 0) <= a(n + 3 downto n + 2); r(7 downto 2) <= "000000";'
        $'\tr(0 downto 0) <= a (7 - n downto 7 - n); r(7 downto 1) <= "0000000";'
    ) causes=('a register under this clock edge' 'a slice at a variable place'{,})
    for i in "${!cases[@]}"; do
        design 1 <<END
    signal r : signed(7 downto 0) := x"00"; signal k : natural range 0 to 7;
begin
    k <= to_integer(unsigned(b(2 downto 0))); y(0) <= s(r);
${cases[i]}
END
        if ghdl_is_before 5; then
            refuses "${causes[i]}" depth top.vhd --top top
            says 'top.vhd:13' err
        else
            agrees
        fi
    done
}

# GHDL writes these two constants alike.
test_a_negative_constant_beside_its_unsigned_twin() {
    design 3 <<'END'
begin
    y(0) <= signed(unsigned(s(a)) + unsigned'(x"fffffffb")) + (-5);
    y(1) <= s(a) xor x"00fffffffb"; y(2) <= s(b) + (-5);
END
    agrees
}

test_names_like_those_of_ghdls_nets() {
    local k signals=n0 sums='n0 <= a;'
    for k in {1..40}; do
        signals+=", n$k" sums+=" n$k <= n$((k - 1)) + b;"
    done
    design 2 <<END
    signal $signals, reg : signed(7 downto 0) := x"01";
begin
    $sums y(0) <= s(n40); reg <= b(7 downto 1) & '1'; y(1) <= s((a mod reg) & (a rem reg) & minimum(a, reg));
END
    agrees
    small 'generic (N1 : natural := 0); port (n2 : in unsigned(1 downto 0); n3 : out std_logic);' '' \
        'n3 <= n2(0) and n2(N1);'
    ok depth top.vhd --param N1=1
    says 'n3'
    small 'port (n2 : out std_logic);' '' 'n2 <= n4;'
    refuses ' top.vhd:4' depth top.vhd
    says '"n4"' err
}

test_depth_counts_the_last_branch() {
    small 'port (s : in unsigned(1 downto 0); a : in unsigned(63 downto 0); y : out std_logic);' '' \
        'with s select y <= a(0) when "00", a(1) when "01", xor a when others;'
    echo 'module top (input [1:0] s, input [63:0] a, output reg y);
          always @* case (s) 0: y = a[0]; 1: y = a[1]; default: y = ^a; endcase endmodule' >top.v
    for file in top.v top.vhd; do
        ok depth "$file" --json
        holds '.depth == 14'
    done
}

test_a_register_keeps_its_signals_name() {
    small 'port (clk : in std_logic; a : in unsigned(7 downto 0); y, z : out std_logic);' \
        "signal plain : std_logic; signal preset : std_logic := '1';" \
        'process (clk) begin if rising_edge(clk) then plain <= xor a; preset <= and a; end if; end process;
         y <= plain; z <= preset;'
    ok depth top.vhd --paths 4
    says plain
    says preset
}

test_generics_of_every_kind() {
    small "generic (B : boolean := false; L : std_logic := '0'; E : severity_level := note;
                    V : unsigned(1 downto 0) := \"00\"; T : string := \"no\");
           port (a : in unsigned(1 downto 0); y : out std_logic);" '' \
        "g : if B or L = '1' or E = failure or V = 2 or T = \"ok\" generate y <= a(0) and a(1);
         else generate y <= a(0); end generate;"
    ok depth top.vhd --json
    holds '.depth == 0'
    for generic in B=true "L='1'" E=failure 'V="10"' 'T="ok"'; do
        ok depth top.vhd --param "$generic" --json
        holds '.depth == 1'
    done
    refuses 'GHDL refuses' depth top.vhd --param B=maybe
    refuses 'a literal such as true' depth top.vhd --param 'B=a b'
    echo 'module top #(parameter B = 0) (output y); assign y = B; endmodule' >top.v
    refuses 'expected NAME=VALUE' depth top.v --param B=true
}

run_tests
