#!/usr/bin/env bash
# Bad arguments, help, and where output goes.
# shellcheck source=tb/cli/lib.sh
source "$(dirname "$0")/lib.sh"

test_bad_sizes() {
    for value in 0 -3 8x 1.5 '' 65537 18446744073709551617; do
        refuses "--heaps '$value': expected a whole number from 1 to 65536" \
            gen nim --heaps "$value" --bits 4 -o core
    done
    refuses "--bits '65': expected a whole number from 1 to 64" gen nim --heaps 2 --bits 65 -o core
    refuses 'takes up to 1048576' gen nim --heaps 65536 --bits 64 -o core
    refuses 'needs --bits' gen nim --heaps 2 -o core
    refuses '256' gen mnk --rows 17 --cols 17 --line 5 --law threat -o core
    refuses '--line' gen mnk --rows 3 --cols 3 --line 4 -o core
    refuses "--timeout '0'" verify tictactoe --timeout 0
}

test_unknown_words() {
    refuses "unknown command 'make'" make tictactoe
    refuses "unknown game 'chess': expected one of tictactoe" gen chess -o core
    refuses "--law 'best': expected one of derived" gen tictactoe --law best -o core
    refuses '--colour' gen tictactoe --colour red -o core
    refuses "unexpected 'nim'" gen tictactoe nim -o core
    refuses 'expected a command'
}

test_options_that_do_not_apply() {
    refuses '--heaps 3 does not apply to tictactoe' gen tictactoe --heaps 3 -o core
    refuses 'derived, lookahead' gen nim --heaps 3 --bits 3 --law threat -o core
    refuses '--schedule early does not apply' gen nim --heaps 3 --bits 3 --schedule early -o core
    refuses '--keep k does not apply to gen' gen tictactoe --keep k -o core
    refuses 'parity' gen nim --heaps 3 --bits 3 --arch ac0 -o core
}

test_module_names() {
    refuses 'a keyword of Verilog' gen tictactoe --name wire -o core
    refuses 'a keyword of SystemVerilog' gen tictactoe --name logic -o core
    refuses 'a keyword of C++' gen tictactoe --name namespace -o core
    refuses 'a signal of the core' gen tictactoe --name move -o core
    for name in 3t 'a b' ../up ''; do
        refuses 'not an identifier' gen tictactoe --name "$name" -o core
    done
    ok gen tictactoe --name player -o core
    [[ $(echo core/*) == 'core/player.json core/player.v core/player_tb.v' ]]
}

test_folders() {
    touch file
    refuses "-o 'file/core'" gen tictactoe -o file/core
    mkdir empty
    (cd empty && "$PLYGATE" gen tictactoe >../said)
    [[ -s empty/out/tictactoe.v ]]
    grep -qx '  plygate verify --core out/tictactoe.v' said
    ok gen tictactoe -o 'a folder/with spaces'
    [[ -s 'a folder/with spaces/tictactoe.v' ]]
}

test_a_failure_leaves_earlier_output_whole() {
    ok gen tictactoe -o cores
    rm cores/tictactoe_tb.v
    mkdir cores/tictactoe_tb.v
    cp -r cores before
    refuses 'is a folder' gen tictactoe --law five-rule -o cores
    exits 1 gen tictactoe --law five-rule --max-depth 3 -o cores
    diff -r before cores
}

test_case_and_spaces_are_free() {
    ok gen nim --heaps 3 --bits 4 --circuit policy -o plain
    ok gen NIM --bits=04 --circuit ' Policy' --heaps ' 3 ' -o typed
    diff -r plain typed
}

test_errors_as_json() {
    exits 2 gen chess -o core --json
    holds '.ok == false and (.error | contains("chess"))'
}

test_every_command_has_help_with_an_example() {
    ok --help
    mapfile -t commands < <(sed -n 's/^  \([a-z]*\)  .*/\1/p' out)
    ((${#commands[@]} >= 4))
    for command in "${commands[@]}"; do
        ok "$command" --help
        grep -A1 '^Example:' out | grep -q "plygate $command"
    done
}

test_an_option_given_twice() {
    local nim=(nim --heaps 2 --bits 2)
    refuses "--bits is given twice, as '2' and as '3'" gen "${nim[@]}" --bits 3 -o core
    refuses '--output is given twice' gen "${nim[@]}" -o core --output other
    refuses '--moves is given twice' gen subtraction --moves 1,2 --moves 3 --bits 3 -o core
    refuses "--max is given twice" depth a.v --max 2 --max 99
    refuses "--param is given twice, as 'N=1' and as 'N=10'" depth a.v --param N=1 --param N=10
    refuses "--define is given twice" depth a.v -DX=1 -D X=2
    refuses '--timeout is given twice' gen "${nim[@]}" --timeout 10 --timeout 100 -o core
    ok gen "${nim[@]}" --bits=02 --arch FPGA --arch fpga --timeout 60 --timeout 60.0 -omade -o ./made/ \
        --emit dot --emit BLIF,dot --json --json
    holds '.command == "plygate gen nim --heaps 2 --bits 2 --arch fpga --emit blif,dot"'
    ok gen subtraction --moves 1,2 --moves '2 1' --bits 3 -o made
}

run_tests
