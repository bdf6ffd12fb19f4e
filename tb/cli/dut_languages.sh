#!/usr/bin/env bash
# Users' cores in SystemVerilog and VHDL, and the page of a verdict.
# shellcheck source=tb/cli/lib.sh
source "$(dirname "$0")/lib.sh"

ONE_HEAP=(verify nim --heaps 1 --bits 3 --port winning= --checks 'bench,law')

test_vhdl() {
    cat >take.vhd <<'END'
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
entity take is
    generic (LEFT_OVER : natural := 1);
    port (board : in unsigned(2 downto 0); valid : out std_logic; size : out unsigned(2 downto 0));
end;
architecture rtl of take is
begin
    valid <= '1' when board /= 0 else '0';
    size <= to_unsigned(LEFT_OVER, 3) when board > 6 else "000";
end;
END
    ok "${ONE_HEAP[@]}" --dut take.vhd --param LEFT_OVER=0
    says 'In GHDL, the source agrees with its netlist'
    rejects 'board=7' "${ONE_HEAP[@]}" --dut take.vhd
    sed -i 's/board > 6/bored > 6/' take.vhd
    refuses 'take.vhd:11' "${ONE_HEAP[@]}" --dut take.vhd
}

test_a_hint_at_systemverilog() {
    echo 'module take (input logic [2:0] board, output logic valid, output logic [2:0] size);
          always_comb begin valid = board != 0; size = 0; end endmodule' >take.v
    refuses '--sv reads it' "${ONE_HEAP[@]}" --dut take.v
    ok "${ONE_HEAP[@]}" --dut take.v --sv
}

# Either outcome is right for its own Yosys.
test_systemverilog_that_needs_slang() {
    echo 'module take (input logic [2:0] board, output logic valid, output logic [2:0] size);
          function automatic logic any(input [2:0] v); foreach (v[i]) if (v[i]) return 1; return 0; endfunction
          assign valid = any(board), size = 0; endmodule' >take.sv
    if [[ $(yosys -p 'help read_slang') == *single-unit* ]]; then
        ok "${ONE_HEAP[@]}" --dut take.sv --json
        holds '.read_by == "read_slang" and .source_steps > 0'
    else
        refuses 'read_slang' "${ONE_HEAP[@]}" --dut take.sv
    fi
}

test_each_side_is_judged_apart_and_the_losing_game_is_drawn() {
    ok gen tictactoe --law five-rule --name '_five' -o core
    mv core/_five.v '<five>.v'
    exits 1 verify tictactoe --dut '<five>.v' --checks law --emit html -o page --json
    holds '.as_first == {games: 92, wins: 82, draws: 10, losses: 0, guarantee: "weak"}
           and .as_second.guarantee == "legal" and .as_second.losses == 4'
    (($(grep -c '<figure' page/*.html) == $(jq '.counterexample.game | length' out)))
    (($(grep -c '<figure class="mistake"' page/*.html) == 1))
    says '&lt;five&gt;.v' page/plygate_dut.html
}

run_tests
