#!/usr/bin/env bash
# The depth of AIGER and BLIF files, which are read without Yosys.
# shellcheck source=tb/cli/lib.sh disable=SC2016 # the backquotes are in messages
source "$(dirname "$0")/lib.sh"

netlists=$PLYGATE_SOURCE/tb/data/netlists

# lines FILE LINE...
lines() {
    printf '%s\n' "${@:2}" >"$1"
}

# measures FILTER ARGUMENTS...
measures() {
    ok depth "${@:2}" --json
    holds "$1"
}

# abc_figure NAME COMMANDS: that figure of print_stats.
abc_figure() {
    yosys-abc -s -q "$2; print_stats" | grep -oP " $1 *= *\K\d+"
}

# random_blif SEED COVERS WIDEST: in no order, with repeated inputs and with constants.
random_blif() {
    awk -v seed="$1" -v covers="$2" -v widest="$3" 'function below(n) { return int(rand() * n) }
        BEGIN { srand(seed); print ".model m\n.inputs s0 s1 s2 s3 s4 s5\n.latch s7 s6 0"
                for (s = covers; s > 6; s--) {
                    print ".outputs s" s
                    width = 1 + below(widest); value = below(2); printf ".names"
                    for (i = 0; i < width; i++) printf " s%d", below(s)
                    print " s" s
                    for (rows = 1 + below(widest - 1); rows > 0; rows--) {
                        for (i = 0; i < width; i++) printf "%s", substr("01-", 1 + below(i ? 3 : 2), 1)
                        print " " value } }
                print ".end" }'
}

test_properties_are_endpoints() {
    exits 1 depth "$netlists/constraint.aag" --max 0 --json
    holds '.depth == 2 and .endpoints == {c0: 2, o0: 1}'
    measures '.endpoints == {c0: 2, b0: 1}' "$netlists/bad_constraint.aig"
    measures '.endpoints == {j0: 2}' "$netlists/justice.aag"
    measures '.depth == 1 and (.critical_path | first | startswith("req ")) and .critical_end == "y"' \
        "$netlists/space_names.aag"
}

# Its variables are sparse, and its ANDs in reverse.
test_every_section_of_aiger() {
    lines all.aag 'aag 50 2 3 1 3 1 1 2 1' 2 40 '6 100' '8 13 1' '10 3 10' 11 12 14 2 1 12 101 0 15 \
        '100 14 8' '14 13 40' '12 2 7' 'o0 y' 'i0 @a "b"' 'l0 held [0]' 'b0 bad' 'c0 c' 'j0 live' 'f0 fair' c 'i1 no'
    measures '.endpoints == {"held [0]": 3, l1: 1, l2: 0, y: 0, bad: 1, c: 2, "live[0]": 1, "live[1]": 3,
                             j1: 0, fair: 2} and .flip_flops == 3 and .and_gates == 3 and .module == "aiger"' all.aag
    mv out clean
    { printf '\xef\xbb\xbf' && sed 's/$/ \r\n/' all.aag; } >typed.AAG
    ok depth typed.AAG --json
    cmp clean out
    measures '.critical_path[0] == "\\@a \"b\"" and .module == "m"' all.aag --from '*@a*' --top m
    measures '.endpoints["held [0]"] == 5' all.aag --model ac0
    measures '.depth == 3 and .gates == 3' all.aag --model cells
    measures '.depth == 1' all.aag --model lut4
}

test_faults_of_aiger() {
    local text cause
    while IFS='|' read -r text cause; do
        printf '%b' "$text" >f.aig
        refuses "$cause" depth f.aig
    done <<'END'
|f.aig:1: expected an AIGER header
aag 1 1 0\n|5 to 9 numbers
aag 1 1 0 1 1\n|M = 1, but I + L + A = 2
aig 99999999999 0 0 0 0\n|larger than
aig 20000001 20000001 0 0 0\n|over the limit of 20000000
aag 1 1 0 0 0 0 0 1\n2\n4000000000\n|over the limit
aag 3 2 0 1 1\n2\n4\n6\n|f.aig:5: the file ends where an AND gate should be
aag 3 2 0 1 1\n2\n4\n6\n6 2 8\n|f.aig:5: literal 8 is outside 0..7
aag 4 2 0 1 1\n2\n4\n6\n6 2 9\n|no line defines 8
aag 3 2 0 1 1\n2\n4\n4\n4 2 2\n|literal 4 is defined twice
aag 1 1 0 1 0\n3\n2\n|literal 3 cannot be defined
aag 3 1 0 1 2\n2\n6\n6 2 4\n4 6 2\n|combinational loop
aag 4 2 0 1 1\n2\n4\n6\n6 2 4\n8 6 2\n|f.aig:6: expected a symbol
aag 2 1 1 0 0\n2\n4 2 2\n|a latch resets to 2
aag 1 1 0 1 0\n2\n2\no1 y\n|a symbol for o1
aag 1 1 0 1 0\n2\n2\no0 y\no0 z\n|a second symbol
aag 1 1 0 0 0\n2\n|no output, latch or property
aig 3 2 0 1 1\n6\n\x02|ends among its AND gates
aig 3 2 0 1 1\n6\n\x00\x02|reads no earlier literal
aig 3 2 0 1 1\n6\n\x02\x05|reads no earlier literal
aig 3 2 0 1 1\r\n6\r\n\x02\x02|CRLF
END
    refuses 'give it alone' depth f.aig "$netlists/exdc.blif"
    refuses 'No such file' depth missing.aig
}

test_blif_of_the_benchmark_suites() {
    for name in comment delay_line exdc no_end; do
        for model in aig ac0 cells lut4; do
            measures '.depth == 1 and .undriven == []' "$netlists/$name.blif" --model "$model"
        done
    done
    ok depth "$netlists/comment.blif" --json
    mv out clean
    { printf '\xef\xbb\xbf' && sed 's/ /\t /g; s/$/\r/' "$netlists/comment.blif"; } >comment.blif
    ok depth comment.blif --json
    diff <(sed "s|$netlists/||" clean) out
    lines fsm.blif '.inputs a' '.outputs y' .start_kiss '.i 1' '0 s0 s1 1' .end_kiss '.code s0 0' '.names a y' '0 1'
    measures '.module == "fsm" and .depth == 1' fsm.blif --model cells
}

test_models_of_a_cover() {
    lines m.blif '.model m' '.inputs a b c d e' '.outputs sum wide xor same never' \
        '.names a b c sum' '10- 1' '1-1 1' '.names a b c d e wide' '11111 0' '.names a b xor' '00 0' '11 0' \
        '.names a same' '1 1' '.names a same never' '10 1' '.names wide sum unused' '11 1' .end
    measures '.endpoints == {sum: 2, wide: 3, xor: 2, same: 0, never: 0}' m.blif
    measures '.endpoints == {sum: 3, wide: 2, xor: 4, same: 0, never: 2}' m.blif --model ac0
    measures '.endpoints == {sum: 1, wide: 1, xor: 1, same: 1, never: 2} and .gates == 5' m.blif --model cells
    measures '.endpoints == {sum: 1, wide: 2, xor: 1, same: 0, never: 0}' m.blif --model lut4
    exits 1 depth m.blif --max 2
    says 'm.blif:7: error: `wide` has depth 3'
}

test_hierarchy_and_clocks() {
    lines top.blif '.model top' '.inputs a b slow' '.clock fast' '.outputs y z' '.subckt pair i=a j=b o=n ck=fast' \
        '.cname u' '.subckt pair i=n j=a o=y ck=slow' '.subckt ram d=y q=r' '.names r a z' '11 1' .end
    lines parts.blif '.model nand' '.inputs p q' '.outputs r' '.names p q r' '11 0' \
        '.model pair' '.inputs i j ck' '.outputs o' '.subckt nand p=i q=j r=t' '.subckt nand p=t q=held r=o' \
        '.latch o held re ck 0' .end '.model ram' '.inputs d' '.outputs q' .blackbox .end
    measures '.endpoints == {y: 4, z: 1, "u.held": 2, "pair_1.held": 4, "ram_2.d": 4} and .black_boxes == ["ram"]
              and .clocks == {slow: {depth: 4, endpoints: 1}, fast: {depth: 2, endpoints: 1}} and .gates == 5
              and .critical_path == ["a", "u.t", "n", "pair_1.t", "y"] and .steps[1].source == "parts.blif:4"' \
        parts.blif top.blif
    measures '.depth == 2 and .module == "pair"' top.blif parts.blif --top pair
    refuses 'no such model' depth top.blif parts.blif --top absent
    refuses 'choose one with --top' depth top.blif parts.blif "$netlists/exdc.blif"
    refuses 'top.blif:5: the module `pair` is unknown' depth top.blif
    measures '.depth == 1 and .black_boxes == ["pair", "ram"]' top.blif parts.blif --black-box pair
}

test_cells_of_yosys_go_to_yosys() {
    lines m.blif '.model m' '.inputs a b clk' '.outputs q' '.names a b d' '11 1' \
        '.subckt $_DFFE_PP_ C=clk D=d E=a Q=q' .end
    measures '.depth == 1 and .flip_flops == 1' m.blif
    lines m.blif '.model m' '.inputs a b' '.outputs y' '.gate SB_LUT4 I0=a I1=b I2=a I3=b O=y' \
        '.param LUT_INIT 0110100110010111' .end
    measures '.depth == 1 and .black_boxes == []' m.blif --model cells
}

test_faults_of_blif() {
    local text cause
    while IFS='|' read -r text cause; do
        printf '.model m\n.inputs a\n.outputs y\n%b' "$text" >f.blif
        refuses "$cause" depth f.blif
    done <<'END'
.names a y\n1 1\n.names y\n|f.blif:6: the wire `y` has several drivers
.names a\n|the wire `a` has several drivers
.names a n y\n11 1\n.names y n\n0 1\n|combinational loop through
.names a n y\n11 1\n|nothing drives `n`; with no .end
.start_kiss\n0 s s 1\n.end_kiss\n.end\n|state table
.latch a y rising a\n|f.blif:4: a latch ends in `rising a`
.mlatch dff D=a Q=y NIL\n|f.blif:4: `.mlatch` is not a supported statement
.end\n.names a y\n1 1\n|f.blif:5: expected .model after .end
.names a y\r1 1\r.end\r|LF or CRLF
.names a y\0 b\n1 1\n|zero byte
.end\n.model m\n|a second model `m`
.subckt s\n.model s\n.subckt s\n|`s` contains itself
.subckt s x=a\n.model s\n|f.blif:4: the pin `x` is not a port
.subckt s o=a\n.model s\n.outputs o\n.names o\n|the wire `a` has several drivers
END
    : >f.blif
    refuses 'holds no model' depth f.blif
    lines f.blif '.model m' '.inputs a' '.outputs y' '.names a n y' '11 1' '.names gone unused' '1 1' .end
    measures '.undriven == ["n"]' f.blif --cut n
    refuses 'no parameters' depth f.blif --param N=1
}

test_size_limits() {
    for i in {1..80}; do
        printf '.model m%d\n.subckt m%d\n.subckt m%d\n' "$i" $((i + 1)) $((i + 1))
    done >f.blif
    echo .model m81 >>f.blif
    refuses 'the flattened design is over the limit' depth f.blif
    for i in {1..300}; do printf '.model m%d\n.subckt m%d\n' "$i" $((i + 1)); done >f.blif
    echo .model m301 >>f.blif
    refuses 'nested over the limit of 200' depth f.blif
    truncate -s 2001MB f.blif
    refuses 'limit of 2000 MB' depth f.blif
    awk 'BEGIN { print "aag 100002 2 0 1 100000\n2\n4\n200004"
                 for (v = 3; v <= 100002; v++) print 2 * v, 2 * v - 1, 2 + (v + 1) % 2 * 2 }' >chain.aag
    measures '.depth == 100000' chain.aag
    refuses 'over the limit for mapping' depth chain.aag --model lut4
}

test_given_luts_are_not_made_deeper() {
    measures '.depth == 2 and .gates == 4' "$netlists/four_luts.blif" --model lut6
    for seed in 1 2 3; do
        random_blif "$seed" 60 4 >r.blif
        ok depth r.blif --model cells --json
        mv out given.json
        measures ".depth < $(jq .depth given.json) and (.endpoints as \$mapped | $(jq -c .endpoints given.json)
                  | to_entries | all(.value >= \$mapped[.key]))" r.blif --model lut4
    done
}

test_luts_keep_their_names() {
    lines m.blif '.model m' '.inputs a b c d e f g' '.outputs y' '.names a b n' '11 1' '.names c d m' '11 1' \
        '.names n m inner' '1- 1' '-1 1' '.names inner e k' '10 1' '01 1' '.names k f g y' '11- 1' '--1 1' .end
    measures '.depth == 2 and (.critical_path[1] | test("^~?inner$")) and .steps[1].source == "m.blif:8"' m.blif --model lut4
    mkdir bin
    lines bin/yosys-abc '#!/bin/sh' 'echo .model netlist >out.blif'
    chmod +x bin/yosys-abc
    PATH=$PWD/bin:$PATH exits 3 depth m.blif --model lut4
    says 'ABC wrote no network' err
}

# The ANDs repeat one another, read constants, and in part feed nothing.
test_agrees_with_abc() {
    for seed in 1 2 3 4 5; do
        LC_ALL=C awk -v seed="$seed" 'function below(n) { return int(rand() * n) }
            BEGIN { srand(seed); print "aig 60 4 1 6 55"
                    for (i = 0; i < 7; i++) print 121 - below(30)
                    for (v = 12; v <= 120; v += 2) {
                        first = 1 + below(6); printf "%c%c", first, below(v - first + 1) } }' >r.aig
        measures "[.depth, .and_gates] == [$(abc_figure lev 'read r.aig'), $(abc_figure and 'read r.aig')]" r.aig
        random_blif "$seed" 80 5 >r.blif
        measures ".depth == $(abc_figure lev 'read r.blif')" r.blif --model cells
    done
}

test_own_files_are_one_circuit() {
    local core words
    for core in 'nim --heaps 1 --bits 1' 'subtraction --moves 3 --bits 1' 'nim --heaps 5 --bits 4' \
        'nim --heaps 14 --bits 2 --circuit policy --arch ac0' 'tictactoe --law five-rule'; do
        read -ra words <<<"$core"
        ok gen "${words[@]}" --name c --emit aiger,blif -o .
        yosys-abc -s -q 'cec c.aig c.blif' >out
        says 'Networks are equivalent'
        for file in c.aig c.blif c.v; do
            measures "[.depth, .and_gates] == [$(abc_figure lev 'read c.aig'), $(abc_figure and 'read c.aig')]" "$file"
        done
    done
}

run_tests
