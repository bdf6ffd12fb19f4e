#!/usr/bin/env bash
# --emit referee: a game's rules as gates, which plygate reads again as a rules module.
# shellcheck source=tb/cli/lib.sh
source "$(dirname "$0")/lib.sh"

# comes_back GAME...: the referee is proved, and is a game with the same positions and value.
comes_back() {
    ok derive "$@" --json
    jq -c '[.positions, .value, .longest_win]' out >direct
    is_proved "$@"
    jq -c '[.positions, .value, .longest_win]' out | diff - direct
}

# is_proved GAME...: leaves the referee's `derive` in `out`.
is_proved() {
    rm -rf core
    ok verify "$@" --name game --emit referee --checks law -o core --json
    holds '.checks[-1] | .name == "referee" and .status == "proved"'
    verilator --lint-only -Wall core/game_referee.v
    ok derive core/game_referee.v --json
}

test_line_games() {
    comes_back tictactoe
    holds '.positions == 5478 and .value == "draw"'
    comes_back mnk --rows 3 --cols 4 --line 3 --gravity --misere
    comes_back "$PLYGATE_SOURCE/tb/data/own_lines.pg"
    comes_back "$GAMES/stopper.pg" # a square starts with a stone
}

test_rules_modules_and_graphs() {
    comes_back "$PLYGATE_SOURCE/examples/rules/hexapawn.v"
    comes_back "$PLYGATE_SOURCE/tb/data/graph.json"
}

# Play may begin at any board. A move cannot leave the second player all heaps full.
test_heap_games() {
    is_proved nim --heaps 3 --bits 2 --misere
    holds '.starts == 64 and .positions == 127'
    is_proved subtraction --moves 2,3 --bits 4
    holds '.starts == 16 and .positions == 30'
}

test_games_that_are_too_large_to_solve() {
    ok verify connect4 --law lookahead --plies 1 --emit referee --checks law --json
    holds '.checks[-1].status == "proved"'
    refuses 'a referee takes up to 4096' gen nim --heaps 200 --bits 32 --emit referee -o core
}

run_tests
