#!/usr/bin/env bash
# Edits that must change no endpoint's depth.
# shellcheck source=tb/cli/lib.sh disable=SC2016 # quoted for other programs
source "$(dirname "$0")/lib.sh"

# random_unit SEED: a small datapath. Every line between the first and the last may stand anywhere
# after the declarations, and every internal wire is called w_NUMBER.
random_unit() {
    local operators=('+' '-' '^' '&' '+' '<' '==' '>>' '|') names=(a b c r) i
    RANDOM=$1
    echo 'module unit (input clk, input [5:0] s, input [7:0] a, b, c, output reg [7:0] r, t, output [4:0] p, u);' \
        "wire [7:0] $(printf 'w_%d, ' {10..16}) w_17;"
    for i in 0 2 4 6; do
        echo "assign w_1$i = ${names[-1]} ${operators[RANDOM % 9]} ${names[RANDOM % 4]};"
        echo "assign w_1$((i + 1)) = w_1${i}[0] ^ s[$((RANDOM % 6))] ? w_1$i : ${names[RANDOM % ${#names[@]}]};"
        names+=("w_1$((i + 1))")
    done
    echo 'always @(posedge clk) if (s == 9) r <= 0; else if (w_10[1]) begin if (w_12[2] && s[0]) r <= w_15; else if (w_11[3]) r <= b; end'
    echo 'always @(posedge clk) case (s[2:0]) 0, 5: t <= w_17; 1: if (w_14[4]) t <= a; 2, 3: t <= w_13; 4: t <= w_17; endcase'
    echo 'assign p = w_11[4:0] * c[4:0];'
    echo 'assign u = $signed(w_13[2:0]) * $signed(b[3:0]);'
    echo 'endmodule'
}

write_design() {
    random_unit "$1" >unit.v
    echo 'module top (input clk, input [5:0] s, input [7:0] a, b, c, output [7:0] r, t, output [4:0] p, u, output [7:0] x);
          unit first (clk, s, a, b, c, r, t, p, u);
          assign x = a;
          endmodule' >top.v
}

# measure MODEL FILE...: leaves in `depths` those of the endpoints other than x.
measure() {
    ok depth "${@:2}" --top top --model "$1" --json
    jq -S '.endpoints | with_entries(select(.key | test("^([a-z]+[.])?[rtpu]\\["))
           | .key |= sub("^[a-z]+[.]"; "")) ' out >depths
    holds 'length == 26' depths
}

# is_stable SEED MODEL
is_stable() {
    write_design "$1"
    measure "$2" unit.v top.v
    mv depths before

    # Lines pass from one digit to two and three, which changes how Yosys's own names sort.
    awk '{ for (i = 0; i < 9; i++) print "// a comment"; gsub(/ = /, "\n\t= "); print }' unit.v >spaced.v
    measure "$2" top.v spaced.v
    diff before depths || fail "comments, white space or the order of files changed a depth"

    { head -n 1 unit.v && sed '1d;$d' unit.v | tac && echo endmodule; } |
        sed 'y/w/W/; s/Wire/wire/; s/alWays/always/; s/W_1\([0-3]\)/z\1/g; s/W_1\([4-7]\)/a\1/g' >renamed.v
    sed 's/first/other/' top.v >other.v
    measure "$2" renamed.v other.v
    diff before depths || fail "names or the order of statements changed a depth"

    sed 's/assign x = a;/reg [7:0] k; always @(posedge clk) if (s == 9) k <= (c + a) ^ (b < a ? k - b : b + r); assign x = k \& (b ^ a);/' \
        top.v >grown.v
    measure "$2" unit.v grown.v
    diff before depths || fail "logic outside the cones changed a depth"
}

slow_test_lut4() {
    is_stable 1 lut4
}

slow_test_lut6() {
    is_stable 2 lut6
}

test_aig() {
    is_stable 3 aig
}

slow_test_ac0() {
    is_stable 4 ac0
}

# product.v against Yosys's own meaning of `*`, for each way in which it treats widths and signs.
proves_products() {
    echo 'module m (input [4:0] a, input [3:0] b, output [8:0] p, q, output [2:0] r, s, output [5:0] t, u);
          assign p = a * b, q = $signed(b) * $signed(a), r = b * a, s = $signed(a) * $signed(b);
          assign t = a * b[0], u = $signed(a[0]) * $signed(b); endmodule' >m.v
    yosys -q -p "read_verilog m.v; wreduce; copy m gold; techmap -map $1 m; select -assert-none m/t:\$mul
                 miter -equiv -flatten gold m miter; sat -verify -prove trigger 0 miter" >yosys.log 2>&1
}

test_the_rule_for_products_multiplies() {
    cp "$PLYGATE_SOURCE/formal/product.v" .
    proves_products product.v || fail "$(<yosys.log)"
    sed 's/~wide/wide/' product.v >mutant.v
    ! proves_products mutant.v || fail "a wrong rule passes"
    says 'proof did fail' yosys.log
}

run_tests
