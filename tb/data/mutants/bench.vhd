-- Judges a core for Nim, 2 heaps of 3 bits, on every board after every other.
library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all; use std.textio.all;
entity bench is end;
architecture test of bench is
    signal board : unsigned(5 downto 0) := "000000";
    signal size : unsigned(2 downto 0);
    signal valid, heap, winning : std_logic;
begin
    dut : entity work.core port map (board, valid, heap, winning, size);
    process
        variable a, b, held, other : natural;
        variable right : boolean := true;
    begin
        for n in 0 to 8191 loop
            board <= to_unsigned(n / 128, 6) when n mod 2 = 0 else to_unsigned(n / 2 mod 64, 6);
            wait for 1 ns;
            a := to_integer(board(2 downto 0));
            b := to_integer(board(5 downto 3));
            held := b when heap = '1' else a;
            other := a + b - held;
            right := right and not is_x(std_logic_vector'(valid & heap & winning & std_logic_vector(size)))
                and (winning = '1') = (a /= b) and (valid = '1') = (a + b > 0)
                and (valid = '0' or (size < held and (a = b or size = other)))
                and (valid = '1' or (heap = '0' and size = 0));
        end loop;
        if right then write(output, "right" & LF); else write(output, "wrong" & LF); end if;
        wait;
    end process;
end;
