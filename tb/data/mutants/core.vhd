library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;
entity core is port (board : in unsigned(5 downto 0); valid, heap, winning : out std_logic; size : out unsigned(2 downto 0)); end;
architecture rtl of core is
    signal a, b : unsigned(2 downto 0) := "000";
    signal gap : integer range - 7 to 7 := 0;
begin
    a <= board(2 downto 0); b <= board(5 downto 3);
    gap <= to_integer( a ) - to_integer( b );
    valid <= '1' when a /= 0 or b /= 0 else '0' ;
    winning <= '1' when ( a xor b ) /= 0 else '0' ;
    process ( a , b , gap )
        variable least : unsigned(2 downto 0);
    begin
        if a < b then least := a ; else least := b ; end if;
        if gap < 0 then heap <= '1' ; else heap <= '0' ; end if;
        if gap = 0 and a > 0 then size <= a - 1 ; else size <= least ; end if;
    end process;
end;
