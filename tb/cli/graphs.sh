#!/usr/bin/env bash
# Explicit graphs, and the certificates of solved games.
# shellcheck source=tb/cli/lib.sh
source "$(dirname "$0")/lib.sh"

GRAPH=$PLYGATE_SOURCE/tb/data/graph.json

# certifies NODES GAME...: writes c.json, which `check` accepts.
certifies() {
    ok derive "${@:2}" --certificate c.json
    ok check c.json --json
    holds ".ok and .nodes == $1"
}

# is_false NODE TEXT FILTER: c.json, so changed, is first wrong at that node.
is_false() {
    jq "$3" c.json >bad.json
    exits 1 check bad.json --json
    holds ".ok == false and .node == \"$1\" and (.error | contains(\"$2\"))"
}

# is_malformed COMMAND FILE TEXT FILTER
is_malformed() {
    jq "$4" "$2" >bad.json
    refuses "$3" "$1" bad.json
}

test_derive() {
    ok derive "$GRAPH" --json
    holds '.positions == 3 and .starts == 1 and .value == "first" and .longest_win == 1 and .best_line == ["c"]'
    jq 'del(.start) | .nodes += [{name: "stuck", turn: "first"}]' "$GRAPH" >g.json
    ok derive g.json --json
    holds '.positions == 4 and .starts == 4 and .value == null and .longest_win == 2'
    jq '.start = ["stuck"]' g.json >stuck.json
    ok derive stuck.json --json
    holds '.positions == 1 and .value == "second" and .longest_win == 0'
    jq '.nodes[2].result = "second"' "$GRAPH" >endless.json
    ok derive endless.json --json
    holds '.value == "draw" and .longest_win == null'
}

test_keys_have_any_case_and_names_their_own() {
    printf '\xef\xbb\xbf{"NODES": [{"Name": "a", "TURN": "Second", "Moves": ["\\u0041"]},\r\n' >G.JSON
    printf '\t{"name": "A", "Result": "SECOND"}]}\r\n' >>G.JSON
    certifies 2 G.JSON
    holds '.witness == {strategy: {a: "A"}, rank: {a: 1, A: 0}}' c.json
}

test_names_stay_text() {
    jq '(.. | select(. == "c")) = "\u001b[2J\"\\\u009b"' "$GRAPH" >g.json
    ok derive g.json
    says '\u001b[2J"\\u009b'
    certifies 3 g.json
    is_malformed derive g.json 'unknown node "\u001b[2J' 'del(.nodes[2])'
}

test_a_bad_graph() {
    is_malformed derive "$GRAPH" 'the node "a" is repeated' '.nodes += [.nodes[0]]'
    is_malformed derive "$GRAPH" 'node "b" moves to the unknown node "A"' '.nodes[1].moves = ["A"]'
    is_malformed derive "$GRAPH" 'start: unknown node "z"' '.start = ["z"]'
    is_malformed derive "$GRAPH" 'start: the list is empty' '.start = []'
    is_malformed derive "$GRAPH" 'has no nodes' '.nodes = []'
    is_malformed derive "$GRAPH" '"c" has both a result and moves' '.nodes[2].moves = ["a"]'
    is_malformed derive "$GRAPH" 'node "a": expected a turn or a result' 'del(.nodes[0].turn)'
    is_malformed derive "$GRAPH" 'turn is "draw"' '.nodes[0].turn = "draw"'
    is_malformed derive "$GRAPH" 'nodes[1] has no name' 'del(.nodes[1].name)'
    is_malformed derive "$GRAPH" 'unknown key "move"' '.nodes[0].move = []'
    is_malformed derive "$GRAPH" 'unknown key "starts"' '.starts = []'
    is_malformed derive "$GRAPH" 'moves: expected a string' '.nodes[0].moves = [1]'
    head -n 3 "$GRAPH" >cut.json
    refuses 'cut.json:4:1: expected a value, but the file ends' derive cut.json
    cat "$GRAPH" "$GRAPH" >twice.json
    refuses 'expected the end of the file' derive twice.json
}

test_a_certificate_covers_every_node_and_is_its_graph() {
    jq '.nodes += [{name: "apart", turn: "second", moves: ["apart", "c"]}]' "$GRAPH" >g.json
    certifies 4 g.json
    holds '.first == 3 and .second == 0 and .draw == 1'
    holds ".specification == $(<g.json)" c.json
    ok derive c.json --json
    holds '.positions == 3 and .value == "first"'
    jq -S '.witness.rank = {a: 70, b: 900, apart: 1} | .witness.strategy += {b: "c", c: null}' c.json |
        ok check -
}

test_a_false_certificate_names_the_first_wrong_node() {
    certifies 3 "$GRAPH"
    is_false a 'does not fall' '.witness.strategy.a = "b"'
    is_false b 'does not fall' '.witness.strategy.a = "b" | .witness.rank.a = 3'
    is_false a 'which is no move' '.witness.strategy.a = "a"'
    is_false a 'has no move' '.witness.strategy = {}'
    is_false b 'has no rank' 'del(.witness.rank.b)'
    is_false a 'can move to' '.claim.first = ["c"]'
    is_false b 'every move leads' '.claim.first = ["a", "c"]'
    is_false c 'the game ends there' '.claim.first = []'
    is_false b 'also by the second' '.claim.second = ["b"]'
}

test_a_malformed_certificate() {
    certifies 3 "$GRAPH"
    is_malformed check c.json 'version 2' '{novelty: 1} + . | .version = 2'
    is_malformed derive c.json 'version 2' '.version = 2'
    is_malformed check c.json 'has no "witness"' 'del(.witness)'
    is_malformed check c.json 'claim.first: unknown node "z"' '.claim.first += ["z"]'
    is_malformed check c.json 'witness.rank: unknown node "A"' '.witness.rank.A = 1'
    is_malformed check c.json 'expected a whole number' '.witness.rank.a = 1.5'
    is_malformed check c.json 'expected a whole number' '.witness.rank.a = -1'
    sed 's/"a": 1/&, "a": 1/' c.json >bad.json
    refuses 'the node "a" is repeated' check bad.json
    refuses 'no certificate' check "$GRAPH"
}

test_other_games_have_certificates() {
    certifies 5478 tictactoe --law five-rule
    ok derive c.json --json
    holds '.positions == 5478 and .starts == 1 and .value == "draw"'
    certifies 31 nim --heaps 2 --bits 2
    # shellcheck disable=SC2016 # jq's variables
    holds '.claim.first as $won | [.specification.nodes[] | select(.position.side == "first")
           | (.name | IN($won[])) == (.position.board[0] != .position.board[1])] | length == 16 and all' c.json
    certifies 14 subtraction --moves 2,3 --bits 3
}

test_a_refusal_leaves_the_file_whole() {
    cp "$GRAPH" g.json
    ln -s g.json link.json
    refuses 'an input of this command' derive g.json --certificate link.json
    refuses 'plain file' derive g.json --certificate .
    refuses 'g.json, which plygate did not write' derive tictactoe --certificate g.json
    cmp g.json "$GRAPH"
    ok derive g.json --certificate proof.json
    cp proof.json earlier.json
    refuses 'too large' derive nim --heaps 8 --bits 8 --certificate proof.json
    refuses 'too large' derive mnk --rows 4 --cols 4 --line 4 --certificate proof.json
    refuses '--certificate' derive tictactoe --claims --certificate proof.json
    cmp proof.json earlier.json
}

slow_test_the_limit_on_nodes() {
    chain() {
        awk -v n="$1" 'BEGIN { print "{\"start\": [\"1\"], \"nodes\": ["
            for (i = 1; i < n; i++) printf "{\"name\": \"%d\", \"turn\": \"first\", \"moves\": [\"%d\"]},\n", i, i + 1
            printf "{\"name\": \"%d\", \"result\": \"first\"}]}\n", n }' >g.json
    }
    chain $((1 << 20))
    ok derive g.json
    says 'takes 1048575 plies'
    chain $(((1 << 20) + 1))
    refuses 'limit of 1048576 nodes' derive g.json
}

run_tests
