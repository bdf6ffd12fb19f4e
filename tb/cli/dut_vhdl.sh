#!/usr/bin/env bash
# Users' VHDL cores, whose source GHDL simulates beside the netlist that its synthesis makes.
# shellcheck source=tb/cli/lib.sh
source "$(dirname "$0")/lib.sh"

CORES=$PLYGATE_SOURCE/tb/data/cores
LIBRARIES='library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;'
TWO_HEAPS=(verify nim --heaps 2 --bits 3 --checks law --top core --dut)
ONE_HEAP=(verify nim --heaps 1 --bits 2 --checks law --top core --dut)
DIFFERS='differs between simulation and synthesis'

# variant DECLARATIONS STATEMENTS: own.vhd, a right core but for `heap`, which line 13 drives.
variant() {
    sed "7c\\ $1
         13c\\ $2" "$CORES/right.vhd" >own.vhd
}

test_a_sensitivity_list_is_complete() {
    ok "${TWO_HEAPS[@]}" "$CORES/right.vhd"
    variant '' "process (a) begin if b > a then heap <= '1'; else heap <= '0'; end if; end process;"
    rejects "\`heap\` $DIFFERS" "${TWO_HEAPS[@]}" own.vhd
}

test_a_run_time_error_has_its_line() {
    variant 'signal d : integer range -8 to 6;' "d <= to_integer(a) - to_integer(b);\nheap <= '1' when d < 0 else '0';"
    rejects 'own.vhd:13' "${TWO_HEAPS[@]}" own.vhd
    variant 'signal t : std_logic;' "-- synthesis translate_off\nt <= '0' when t = '1' or a /= 5 else '1';\n-- synthesis translate_on\nheap <= '1' when b > a else '0';"
    rejects 'does not settle' "${TWO_HEAPS[@]}" own.vhd
}

# Both cores are wrong, and GHDL 2.0's synthesis makes them right.
test_what_synthesis_mistranslates() {
    exits 1 "${ONE_HEAP[@]}" "$CORES/wide_literal.vhd"
    exits 1 "${ONE_HEAP[@]}" "$CORES/port_function.vhd"
    [[ $(ghdl --version) != 'GHDL 2.0.'* ]] || says "$DIFFERS"
}

test_a_named_library_in_vhdl_93() {
    echo 'package types is subtype count is integer range 0 to 3; end;' >types.vhd
    cat >own.vhd <<END
library parts; use parts.types.all;
entity core is port (board : in count; valid, heap, winning : out bit; size : out count); end;
architecture rtl of core is signal force : bit; begin
    force <= '1' when board > 0 else '0'; heap <= '0'; size <= 0; winning <= force;
    process (force) begin valid <= force; end process;
end;
END
    ok "${ONE_HEAP[@]}" own.vhd types.vhd --library parts --std 93
    sed -i 's/process (force)/process (spare)/; s/signal force/signal spare, force/' own.vhd
    rejects "$DIFFERS" "${ONE_HEAP[@]}" own.vhd types.vhd --library parts --std 93
}

test_delays_weak_levels_and_assertions_are_allowed() {
    variant '' "assert a /= 3 severity failure; heap <= 'H' after 20 us when b > a else 'L' after 3 ns;"
    ok "${TWO_HEAPS[@]}" own.vhd
}

test_ports_of_other_types() {
    cat >types.vhd <<END
$LIBRARIES
package types is
    subtype count is natural range 0 to 7;
    type heaps is array (1 downto 0) of count; -- entity core is port (a comment : in bit);
    type side is (first, second);
end package;
END
    cat >own.vhd <<END
USE work.types.ALL;
ENTITY Core IS PORT (board : heaps; valid : OUT boolean; heap : OUT side;
                     winning : BUFFER bit; size : OUT count := 0); END;
architecture rtl of core is begin
    valid <= board /= (0, 0);
    winning <= '1' when board(0) /= board(1) else '0';
    heap <= second when board(1) > board(0) else first;
    process (board(0), board(1)) begin
        if board(0) < board(1) then size <= board(0);
        elsif board(0) > board(1) or board(0) = 0 then size <= board(1);
        else size <= board(0) - 1; end if;
    end process;
end;
END
    ok verify nim --heaps 2 --bits 3 --checks law --dut own.vhd types.vhd
    sed -i 's/process (board(0), board(1))/process (board(0))/' own.vhd
    rejects "\`size\` $DIFFERS" verify nim --heaps 2 --bits 3 --checks law --dut own.vhd types.vhd
}

test_a_type_that_cannot_be_driven_is_undecided() {
    cat >own.vhd <<END
package types is type grid is array (1 downto 0, 0 to 0) of bit; end;
use work.types.all;
entity core is port (board : in grid; valid, heap, winning : out bit; size : out bit_vector(0 to 1)); end;
architecture rtl of core is begin
    valid <= board(0, 0) or board(1, 0); winning <= board(0, 0) or board(1, 0); heap <= '0'; size <= "00";
end;
END
    exits 3 "${ONE_HEAP[@]}" own.vhd
    cat out err >both
    says "the type \`grid\` of the port \`board\`" both
}

test_generics_reach_the_simulation() {
    cat >own.vhd <<END
$LIBRARIES
entity core is
    generic (BITS : positive; LEFT_OVER : unsigned(1 downto 0) := "01"; MOVES : boolean := false);
    port (board : in signed(0 to BITS - 1); valid, heap, winning : out std_logic;
          size : out unsigned(BITS - 1 downto 0));
end;
architecture rtl of core is begin
    valid <= or board when MOVES else '0'; winning <= or board; heap <= '0'; size <= LEFT_OVER;
end;
END
    ok "${ONE_HEAP[@]}" own.vhd --param bits=2 --param 'LEFT_OVER="00"' --param MOVES=true
    exits 1 "${ONE_HEAP[@]}" own.vhd --param bits=2 --param MOVES=true
}

# pipeline EDGE SENSITIVITY: own.vhd, with two stages.
pipeline() {
    cat >own.vhd <<END
$LIBRARIES
entity core is port (clk : in std_logic; board : in std_logic_vector(1 downto 0);
                     valid, heap, winning : out std_logic; size : out std_logic_vector(1 downto 0)); end;
architecture rtl of core is
    signal held : std_logic_vector(1 downto 0);
begin
    process (clk) begin if $1(clk) then held <= board; end if; end process;
    process ($2) begin if $1(clk) then valid <= or held; winning <= or held; end if; end process;
    heap <= '0'; size <= "00";
end;
END
}

test_clocked_cores() {
    for edge in rising_edge falling_edge; do
        pipeline "$edge" clk
        ok "${ONE_HEAP[@]}" own.vhd --latency 2
    done
    pipeline rising_edge board
    rejects "$DIFFERS" "${ONE_HEAP[@]}" own.vhd --latency 2
}

test_a_state_machine() {
    cat >own.vhd <<END
$LIBRARIES
entity core is port (clk, rst, go : in std_logic; board : in unsigned(1 downto 0);
                     done, valid, heap, winning : out std_logic; size : out unsigned(1 downto 0)); end;
architecture rtl of core is
    type state is (idle, busy, ready);
    signal now : state;
    signal held : natural range 0 to 3;
begin
    process (clk) begin
        if rising_edge(clk) then
            case now is
                when idle => if go then held <= to_integer(board); now <= busy; end if;
                when busy => now <= ready;
                when ready => now <= idle;
            end case;
            if rst then now <= idle; end if;
        end if;
    end process;
    process (now, held) begin
        done <= '1' when now = ready else '0';
        valid <= '1' when held /= 0 else '0';
    end process;
    winning <= valid; heap <= '0'; size <= "00";
end;
END
    local machine=(verify nim --heaps 1 --bits 2 --dut own.vhd --reset rst=1 --go go --done 'done')
    ok "${machine[@]}"
    sed -i 's/process (now, held)/process (held)/' own.vhd
    rejects "$DIFFERS" "${machine[@]}"
}

run_tests
