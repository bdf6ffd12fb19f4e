#!/usr/bin/env bash
# Opening books for search cores: deriving them, their files, and their options.
# shellcheck source=tb/cli/lib.sh disable=SC2016 # the backquotes are in messages
source "$(dirname "$0")/lib.sh"

RULES=$PLYGATE_SOURCE/examples/rules
SMALL=(connect4 --rows 4 --cols 5 --law search --guarantee weak --cycles 3000)
export XDG_CACHE_HOME=cache G_DEBUG=fatal-criticals

entries() {
    grep -cE '^[0-9a-f ]+$' "$1"
}

# keeps VALUE ARGUMENTS...: the game has that value, and a book that the checker accepts.
keeps() {
    rm -f new.book
    ok derive "${@:2}" --law search --book new.book --json
    holds ".value == $1 and .book_entries == $(entries new.book) and .book_entries > 0"
    ok check new.book --json
    holds '.ok and .cases > 0'
}

test_line_games() {
    keeps '"draw"' connect4 --rows 4 --cols 5 --guarantee weak --cycles 3000
    keeps '"draw"' connect4 --rows 5 --cols 4 --guarantee weak --plays second --cycles 1000
    keeps '"first"' mnk --rows 4 --cols 5 --line 3 --gravity --guarantee weak --cycles 200
    keeps '"first"' mnk --rows 3 --cols 6 --line 3 --guarantee weak --cycles 300
    keeps '"draw"' tictactoe --guarantee strong --cycles 400
    keeps '"draw"' tictactoe --misere --guarantee weak --cycles 400
}

test_heap_games() {
    keeps null nim --heaps 3 --bits 2 --guarantee weak --cycles 300
    keeps null nim --heaps 2 --bits 3 --misere --guarantee strong --cycles 300
    keeps null subtraction --moves 1,2 --bits 6 --guarantee weak --cycles 300
}

test_rules_modules() {
    ok verify "$RULES/chomp.v" --rules-param ROWS=2 --law search --guarantee weak --cycles 400 \
        --book chomp.book --checks law --json
    holds '.report.book_entries > 0 and all(.checks[]; .status == "proved")'
    ok derive "$RULES/chomp.v" --book chomp.book --json
    holds '.value == "first" and .most_cycles == 400'
    refuses 'the book is for other rules' derive "$RULES/chomp.v" --rules-param ROWS=3 --book chomp.book
    refuses 'plygate verify chomp.v --book chomp.book' check chomp.book
}

test_book_needs_no_other_option() {
    ok gen "${SMALL[@]}" -o first
    ok gen connect4 --book first/connect4.book -o second
    diff -r first second
    ok gen connect4 --book first/connect4.book -o first
    diff -r first second
    { echo; sed 's/$/ \r\n/' first/connect4.book; } | tr '[:lower:]' '[:upper:]' >shouted.book
    ok gen connect4 --book shouted.book -o third
    diff -r first third
    ok derive mnk --rows 4 --cols 5 --line 4 --gravity --book shouted.book
    ok play connect4 --book shouted.book --second <<<q
    [[ ! -e cache ]]
}

test_stored_core_uses_its_book() {
    ok gen nim --heaps 2 --bits 2 --law search --guarantee weak --cycles 140 --name nim -o made
    mv made/nim.book moved.book
    refuses 'its book made/nim.book is missing' verify --core made/nim.v --checks bench
    ok verify --core made/nim.v --book moved.book --checks bench
    sed '/^rules/s/$/0/' moved.book >made/nim.book
    refuses 'made/nim.book: the book is for other rules' verify --core made/nim.v
}

test_unfinished_book_goes_on() {
    ok derive "${SMALL[@]}" --book whole.book
    { head -n 20 whole.book; echo unfinished; } >half.book
    refuses 'is unfinished' check half.book
    ok derive connect4 --book half.book
    cmp whole.book half.book
    taskset -c 0 "$PLYGATE" derive "${SMALL[@]}" --book alone.book >out
    cmp whole.book alone.book
}

test_timeout_leaves_a_checkpoint() {
    exits 3 derive connect4 --rows 6 --cols 6 --law search --guarantee weak --book new/big.book --timeout 1
    says 'to go on, give --book new/big.book' err
    [[ $(tail -n 1 new/big.book) == unfinished ]]
}

test_parts() {
    local part
    ok derive "${SMALL[@]}" --book whole.book
    for part in 1 2; do
        ok derive "${SMALL[@]}" --part "$part/2" --book "part$part.book"
        (($(entries "part$part.book") < $(entries whole.book)))
    done
    ok derive connect4 --merge part1.book --merge part2.book --book merged.book
    ok check merged.book
    # A merge takes the parts' moves as they stand.
    sed -i 's/^00000 00000 .$/00000 00000 0/' part1.book
    refuses 'has a wrong move' derive connect4 --merge part1.book --merge part2.book --book other.book
    refuses 'expected K/N' derive "${SMALL[@]}" --part 3/2 --book part3.book
    refuses 'without --book' derive "${SMALL[@]}" --part 1/2
    refuses 'the book is for --cycles 3000' derive connect4 --cycles 4000 --merge part1.book --book new.book
}

test_wrong_entry_is_found() {
    ok derive mnk --rows 4 --cols 5 --line 3 --gravity --law search --guarantee weak --cycles 200 \
        --book good.book
    sed 's/^00000 00000 .$/00000 00000 0/' good.book >wrong.book
    rejects 'The game' check wrong.book
    sed '/^00000 00000 /d' good.book >short.book
    exits 1 check short.book
    exits 1 gen mnk --book wrong.book -o core
    says 'the book fails its check' err
    [[ ! -e core ]]
    sed 's/^value first/value second/' good.book >boast.book
    refuses "the game's is \`first\`" derive mnk --book boast.book
}

test_an_edited_book_is_checked_in_full() {
    ok derive connect4 --rows 4 --cols 4 --law search --guarantee weak --cycles 2000 --book good.book
    sed 's/guarantee weak/guarantee strong/' good.book >strong.book
    exits 1 gen connect4 --book strong.book -o core
    says 'the book fails its check' err
    sed -E '/^[0-9a-f ]+$/d' good.book >empty.book
    exits 1 derive connect4 --book empty.book
    ok derive "${SMALL[@]}" --plays first --book drawn.book
    sed -i 's/^value draw/value first/' drawn.book
    refuses "the game's is \`draw\`" derive connect4 --book drawn.book
}

# damaged SCRIPT TEXT
damaged() {
    sed "$1" good.book >bad.book
    cp bad.book before
    refuses "$2" gen connect4 --book bad.book -o core
    cmp before bad.book
}

test_bad_files() {
    ok derive "${SMALL[@]}" --book good.book
    damaged '$d' 'as if it was cut short'
    damaged '1d' 'not an opening book'
    damaged 'd' 'bad.book'
    damaged '1s/1/2/' "version '2'"
    damaged '2d' 'expected `game NAME`'
    damaged 's/option rows/option output/' "unknown option 'output'"
    damaged 's/cycles 3000/cycles many/' 'the book is damaged: --cycles'
    damaged '/guarantee/d' 'the book is damaged'
    damaged '/^rules/d' 'expected `rules DIGEST`'
    damaged 's/value draw/value lost/' 'expected `value`'
    damaged '12s/^./g/' 'damaged at line 12'
    damaged '12s/.$/5/' 'damaged at line 12'
    damaged '12{p;s/.$/0/p;s/.$/1/}' 'one move for each position'
    damaged '$p' 'nothing after the end'
}

test_bad_options() {
    ok derive "${SMALL[@]}" --book good.book
    refuses 'is for --cycles 3000, not 4000' gen connect4 --book good.book --cycles 4000 -o core
    refuses 'is for --guarantee weak, not strong' gen connect4 --book good.book --guarantee strong -o core
    refuses 'is for --plays both, not first' gen connect4 --book good.book --plays first -o core
    refuses 'is for --law search' gen connect4 --book good.book --law derived -o core
    refuses 'is for other rules' gen connect4 --book good.book --cols 4 -o core
    refuses 'is for other rules' gen tictactoe --book good.book -o core
    refuses 'there is no such file' gen connect4 --book none.book -o core
    refuses 'a plain file' gen connect4 --book . -o core
    ln -s nowhere.book link.book
    refuses 'a plain file' gen "${SMALL[@]}" --book link.book -o core
    refuses 'without --book' derive connect4 --merge good.book
    refuses 'good.book/new.book' gen "${SMALL[@]}" --book good.book/new.book -o core
}

test_games_without_a_book() {
    local search=(--law search --guarantee weak --book new.book -o core)
    refuses '--guarantee weak --plays first' gen mnk --rows 3 --cols 4 --line 3 --plays second "${search[@]}"
    refuses 'up to 64 squares' gen mnk --rows 9 --cols 9 --line 5 "${search[@]}"
    refuses 'too large for a book' gen nim --heaps 5 --bits 5 "${search[@]}"
    refuses 'more than 100000 entries; raise --cycles' gen subtraction --moves 1 --bits 18 --cycles 200 "${search[@]}"
    refuses '--guarantee weak takes larger boards' gen connect4 --law search --guarantee strong -o core
    [[ ! -e new.book ]]
}

test_shipped_book_wins_a_sample_of_games() {
    ok derive connect4 --book "$PLYGATE_SOURCE/examples/books/connect4.book" --json
    holds '.value == "first" and .plays == "first" and .most_cycles == 2400000 and .book_entries == 4558'
    for seed in {2..6}; do # each plays four games
        ok gen connect4 --book "$PLYGATE_SOURCE/examples/books/connect4.book" --seed "$seed" -o core
    done
}

run_tests
