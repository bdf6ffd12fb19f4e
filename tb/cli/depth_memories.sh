#!/usr/bin/env bash
# Memories, which `depth` does not expand.
# shellcheck source=tb/cli/lib.sh disable=SC2016 # quoted for other programs
source "$(dirname "$0")/lib.sh"

# memory BITS READ: a RAM with that many address bits, which the statement READ reads into q.
memory() {
    cat >m.v <<END
module m (input ck, we, en, rst, input [$1-1:0] wa, ra, input [31:0] d, x, output reg [31:0] q);
    reg [31:0] words [0:(1<<$1)-1];
    reg [$1-1:0] held;
    always @(posedge ck) begin if (we) words[wa] <= d; held <= ra; end
    $2
endmodule
END
}

test_a_megabyte_stays_one_endpoint() {
    memory 18 'always @(posedge ck) q <= words[ra];'
    for model in aig ac0 lut4; do
        ok depth m.v --model $model --json
        holds '.flip_flops == 32 and .gates < 400 and .endpoints["q[0]"] == 0
               and (.endpoints | has("words") and length == 33)'
    done
}

test_paths_end_at_each_port() {
    local write read
    while read -r write read; do
        echo "module m (input ck, input [3:0] a, d, input [15:0] x, output reg [3:0] q);
              reg [3:0] words [0:15];
              always @(posedge ck) begin $write; q <= words[$read]; end endmodule" >m.v
        ok depth m.v --from x --json
        holds '.endpoints.words >= 8 and .critical_end == "words"'
    done <<'END'
words[^x]<=d a
words[a]<=^x a
if(^x)words[a]<=d a
words[a]<=d ^x
END
}

test_an_asynchronous_read_passes_its_path() {
    local bits model depth
    while read -r bits model depth; do
        memory "$bits" 'always @* q = words[ra];'
        ok depth m.v --model "$model" --from ra --json
        holds ".endpoints[\"q[31]\"] == $depth"
    done <<'END'
1 aig 2
18 aig 36
5 ac0 3
3 lut4 3
10 lut4 7
5 lut6 3
END
}

test_a_read_address_is_mapped_to_luts() {
    memory 3 'always @* q = words[{ra[2:1], ^x[15:0]}];'
    ok depth m.v --model lut4 --json
    holds '.endpoints.words == 2 and .endpoints["q[0]"] == 2 + 3'
}

test_only_a_block_rams_register_cuts_a_read() {
    local passes read
    while read -r passes read; do
        memory 10 "$read"
        for model in aig ac0 lut4; do
            ok depth m.v --model $model --json
            holds "(.endpoints[\"q[0]\"] >= {aig: 20, ac0: 4, lut4: 7}.$model) == $passes"
        done
    done <<'END'
false always @(posedge ck) if (en) q <= words[ra];
false always @(posedge ck) if (we) q <= d; else q <= words[wa];
true always @(posedge ck) q <= words[ra] ^ x;
true always @(posedge ck) q <= en ? words[ra] : x;
true always @* q = words[held] ^ x;
END
}

test_a_table_is_never_free() {
    for bits in 4 9; do
        echo "module m (input [$bits-1:0] a, output [3:0] y); reg [3:0] rom [0:(1<<$bits)-1];
              initial \$readmemh(\"rom.hex\", rom); assign y = rom[a]; endmodule" >m.v
        for ((i = 0; i < 1 << bits; i++)); do printf '%x\n' $((i * i * 7 % 13)); done >rom.hex
        ok depth m.v --json
        holds ".depth >= $bits and .depth <= 2 * $bits"
    done
    {
        echo 'module m (input ck, input [3:0] a, output reg [3:0] y); always @(posedge ck) case (a)'
        for i in {0..15}; do echo "$i: y <= $((i * i * 7 % 13));"; done
        echo 'endcase endmodule'
    } >m.v
    ok depth m.v --json
    holds '.depth >= 4 and .flip_flops == 4'
}

test_a_loop_through_a_read_port_is_found() {
    memory 4 'always @* q = words[q[3:0] ^ ra];'
    for model in aig lut4; do
        refuses 'combinational loop' depth m.v --model $model
    done
}

run_tests
