#!/usr/bin/env bash
# The readers of game files, and the folders that plygate writes.
# shellcheck source=tb/cli/lib.sh
source "$(dirname "$0")/lib.sh"

same_game() {
    ok derive "$1" --json
    jq 'del(.game)' out >clean
    ok derive "$2" --json
    jq 'del(.game)' out | cmp - clean
}

# bad ENDING TEXT MESSAGE
bad() {
    printf '%b' "$2" >"game.$1"
    refuses "$3" gen "game.$1" -o core
}

test_files_as_people_save_them() {
    { printf '\xef\xbb\xbf' && sed -E 's/^#.*/\U&/; s/ /\t /g; s/$/ \r\n\r/' "$GAMES/stopper.pg"; } >A.PG
    same_game "$GAMES/stopper.pg" A.PG
    { printf '\xef\xbb\xbf' && sed 's/"cells"/"Cells"/; s/$/\t\r\n/' "$GAMES/fano.json"; } >b.json
    same_game "$GAMES/fano.json" b.json
}

test_bad_json() {
    bad json '{"cells": 9, "lines": []}' 'game.json: lines: the list is empty'
    bad json '{"cells": 9, "lines": [[0], []]}' 'lines[1]: the line is empty'
    bad json '{"cells": 9, "lines": [[0, 9]]}' 'game.json: lines[0]: cell 9 is outside 0..8'
    bad json '{"cells": 9, "lines": [[1, 1]]}' 'cell 1 is repeated'
    bad json '{"cells": 9, "lines": [[0.5]]}' 'lines[0][0]: expected a whole number'
    bad json '{"cells": 9, "cells": 8, "lines": [[0]]}' 'duplicate object key'
    bad json '{"cells": 9, "Cells": 8, "lines": [[0]]}' 'the key "cells" is repeated'
    bad json '{"cells": 257, "lines": [[0]]}' 'from 1 to 256'
    bad json '{"cells": 9,\n"lines": [[0, 1' 'game.json:2:'
    bad json '{"cells": 9, "line": [[0]]}' 'unknown key "line"'
    bad json '[1]' 'expected a JSON object'
    bad json '\xff\xfe{' 'save the file as UTF-8'
    refuses 'absent.json: No such file' gen absent.json -o core
    head -c 5000000 /dev/zero >large.json
    refuses 'the limit of 4 MB' gen large.json -o core
}

test_bad_pg() {
    local turns='#times\nt1 t2 t3\n#blackturns\nt1 t3\n' cells='#positions\na b c\n'
    bad pg "$turns$cells" 'no #blackwins section'
    bad pg "$turns$cells#blackwins\n" 'game.pg:7: #blackwins is empty'
    bad pg "$turns$cells#blackwins\na d\n" "game.pg:8: 'd' is not in #positions"
    bad pg "$turns#positions\na b a\n#blackwins\na b\n" "game.pg:6: 'a' is repeated"
    bad pg "$turns$cells$cells#blackwins\na b\n" "game.pg:8: 'a' is repeated in #positions"
    bad pg "$turns$cells#blackwins\na b\n#blackinitials\nc\n#whiteinitials\nc\n" 'of both sides'
    bad pg "$turns$cells#edges\na b\n" 'graph sections'
    bad pg 'parity 3;\n0 1 0 1;\n' 'a parity game'
}

test_names_from_a_file_stay_text() {
    # shellcheck disable=SC2016
    local cells='*/ `include $(x) "q\\ é' name='it'\''s; a $(game).pg'
    printf '#times\n1 2 3\n#blackturns\n1 3\n#positions\n%s\n#blackwins\n%s\n' \
        "$cells" "${cells% * * *}" >"$name"
    ok derive "$name" --json
    # shellcheck disable=SC2016
    holds '.names[:3] == ["*/", "`include", "$(x)"]'
    ok gen "$name" -o core
    verilator --lint-only -Wall core/game_it_s_a_game.v
    ok verify "$name" --checks bench,equivalence,law
}

small=(nim --heaps 2 --bits 2 --name n)

test_no_file_of_a_user_is_replaced() {
    for name in n.v n.json n.blif; do
        echo mine >"$name"
        refuses "$name, which plygate did not write" gen "${small[@]}" --emit blif -o .
        [[ $(cat n*) == mine ]]
        rm "$name"
    done
    for name in n.v tb.log; do
        echo mine >"$name"
        refuses "$name, which plygate did not write" verify "${small[@]}" --checks bench --keep .
        [[ $(cat "$name") == mine ]]
        rm "$name"
    done
}

larger=(nim --heaps 2 --bits 3 --name n)
sealed=aiger,blif,json,fusesoc,dot,html,referee,vhdl

# untouched FOLDER TEXT ARGUMENTS...: plygate refuses with the text, and the folder stays as it is.
untouched() {
    cp -a "$1" before
    refuses "${@:2}"
    diff -r --no-dereference before "$1"
    rm -r before
}

# has FOLDER NAME...: these are all of its files, apart from hidden ones.
has() {
    diff <(cd "$1" && printf '%s\n' * | sort) <(printf '%s\n' "${@:2}" | sort)
}

test_its_own_files_are_replaced() {
    for bits in 2 3 4; do
        ok verify nim --heaps 2 --bits "$bits" --checks bench --emit aiger,blif,dot,html -o . --keep .
    done
    ok verify "${small[@]}" --checks bench --keep .
    [[ -e nim_direct.blif ]]
}

test_an_edited_file_needs_force() {
    ok gen "${small[@]}" --emit $sealed,model --interface apb -o o
    for file in o/*; do
        cp "$file" unedited
        sed -i '2s/^/ /' "$file"
        untouched o "${file#o/}, which was edited" \
            gen "${larger[@]}" --emit $sealed,model --interface apb -o o
        mv unedited "$file"
    done
    echo '// mine' >>o/n_tb.v
    rm o/.plygate-files
    untouched o n_tb.v gen "${larger[@]}" -o o
    untouched o n_tb.v verify "${small[@]}" --keep o
    untouched o n_tb.v fpga "${larger[@]}" -o o
    ok gen "${larger[@]}" -o o --force
    ok gen "${larger[@]}" -o fresh
    cmp o/n_tb.v fresh/n_tb.v
}

test_sweep_and_depth_follow_the_rule() {
    ok gen "${small[@]}" -o o
    ok sweep nim --heaps 2 --bits 2 -o o
    ok sweep nim --heaps 4 --bits 2 -o o
    ok depth o/n.v --emit dot -o o
    untouched o 'plygate depth' gen nim --heaps 2 --bits 2 --name n_depth --emit dot -o o
    echo mine | tee -a o/nim_sweep.csv >>o/n_depth.dot
    untouched o nim_sweep.csv sweep nim --heaps 4 --bits 2 -o o
    untouched o n_depth.dot depth o/n.v --emit dot -o o
    ok sweep nim --heaps 4 --bits 2 -o o --force
    ok depth o/n.v --emit dot -o o --force
    ! grep -q mine o/nim_sweep.csv o/n_depth.dot || fail '--force replaced nothing'
}

test_a_certificate_follows_the_rule() {
    local game=(derive nim --heaps 2 --certificate o/c.json --bits)
    mkdir o
    for text in 'print(cert["witness"])' '{"version": 1, "witness": "mine"}'; do
        echo "$text" >o/c.json
        untouched o 'c.json, which plygate did not write' "${game[@]}" 2
    done
    ok "${game[@]}" 2 --force
    ok "${game[@]}" 3
    rm o/.plygate-files
    ok "${game[@]}" 3
    echo >>o/c.json
    untouched o 'c.json, which was edited' "${game[@]}" 2
    : >o/c.json
    ok "${game[@]}" 2
    ok check o/c.json
}

test_an_input_is_never_touched() {
    ok gen "${small[@]}" --emit referee -o o
    cp o/n_referee.v rules.v
    cp rules.v o/m_tb.v
    ln -s o/m_tb.v soft.v
    ln o/m_tb.v hard.v
    for input in o/m_tb.v soft.v hard.v; do
        untouched o 'an input of this command' gen $input --name m -o o --force
    done
    ok gen o/n_referee.v --name n -o o
    cmp rules.v o/n_referee.v
    untouched o 'an input' gen "${small[@]}" --optimize area --resume o/n.v -o o --force
    ok depth o/n.v --json
    mv out o/n_depth.dot
    untouched o 'an input' depth o/n.v --baseline o/n_depth.dot --emit dot -o o --force
    echo o/n.v >o/n_depth.dot
    untouched o 'an input' depth -f o/n_depth.dot --emit dot -o o --force
}

test_a_link_is_not_its_file() {
    ok gen "${small[@]}" --emit blif -o o
    mv o/n.v o/n.blif .
    ln -s ../n.v ../n.blif o
    cp n.v earlier.v
    untouched o 'n.v, which is a symbolic link' gen "${larger[@]}" -o o
    ok gen "${larger[@]}" -o o --force
    cmp n.v earlier.v
    [[ -L o/n.blif && ! -L o/n.v ]]
}

test_another_core_keeps_its_files() {
    for manifest in kept deleted; do
        for name in n_top n_referee n; do
            ok gen nim --heaps 2 --bits 2 --name $name -o $manifest
        done
        [[ $manifest == kept ]] || rm $manifest/.plygate-files
        untouched $manifest 'belongs to the core n_referee' gen "${larger[@]}" --emit referee -o $manifest
        ok gen "${larger[@]}" -o $manifest
        has $manifest n{,_top,_referee}{.v,.json,_tb.v}
    done
}

test_two_cores_share_a_folder_of_working_files() {
    for name in c d; do
        ok verify nim --heaps 2 --bits 2 --name $name --checks law --keep o
    done
    [[ -s o/c.v && -s o/d.v && -s o/circuit.aag ]]
}

test_a_refuted_core_is_not_kept_over_an_output() {
    local refuted=(verify tictactoe --law five-rule --guarantee strong --checks law)
    ok gen tictactoe --emit blif -o o
    untouched o 'which -o wrote' "${refuted[@]}" --keep o -o o
    untouched o 'which -o wrote' verify tictactoe --law threat --checks law --keep o
    ok verify tictactoe --checks law --keep work
    exits 1 "${refuted[@]}" --keep work
}

test_the_same_core_keeps_its_other_outputs() {
    ok gen "${small[@]}" --emit blif --interface stream -o o
    ok gen "${small[@]}" --emit model --seed 7 -o o
    ok verify "${small[@]}" --checks law --keep o
    [[ -s o/n.blif && -s o/n_stream.v && -s o/n.model ]]
}

test_nothing_unedited_outlives_its_core() {
    ok gen "${small[@]}" --emit $sealed,model --interface apb,stream -o o
    ok verify "${small[@]}" --checks bench --keep o
    cp o/n.v o/n_backup.v
    ok gen "${larger[@]}" -o o
    has o n.v n.json n_tb.v n_backup.v

    ok gen "${small[@]}" --emit blif,model,dot -o o
    echo '# mine' >>o/n.blif
    rm o/n.v
    ok gen "${larger[@]}" -o o --force
    says 'removed n.model'
    has o n.v n.json n_tb.v n_backup.v n.blif
}

test_a_fresh_checkout() {
    local all=(--emit "$sealed" --interface apb)
    ok gen "${small[@]}" "${all[@]}" -o first
    ok gen "${larger[@]}" "${all[@]}" -o expected
    mkdir bare part
    cp first/* bare
    cp -r first crlf
    find crlf -type f ! -name '*.aig' -exec sed -i 's/$/\r/' {} +
    cp -r crlf bare_crlf
    rm bare_crlf/.plygate-files
    cp first/n.{v,json} part
    for folder in bare crlf bare_crlf part; do
        cp -r $folder fewer
        ok gen "${larger[@]}" -o fewer
        has fewer n.v n.json n_tb.v
        rm -r fewer
        ok gen "${larger[@]}" "${all[@]}" -o $folder
        diff -r expected $folder
    done
    mkdir own
    cp first/n.v own
    echo '/* mine */' >own/n.h
    untouched own 'n.h, which plygate did not write' gen "${small[@]}" --interface apb -o own
}

test_a_folder_with_manifest_version_1() {
    mkdir o
    for name in n{.v,.json,_tb.v,.blif,.bin,_apb.v,.h,_depth.dot} n_top{.v,.json,_tb.v} tb.log; do
        echo "the release's $name" >"o/$name"
    done
    (cd o && echo 'plygate-files 1' && sha256sum -- *) >o/.plygate-files
    echo mine >>o/n.h
    untouched o 'n.h, which was edited' gen "${small[@]}" --interface apb -o o
    ok gen "${small[@]}" -o o
    has o n{,_top}{.v,.json,_tb.v} n.h n_depth.dot tb.log
    [[ $(head -n 1 o/.plygate-files) == 'plygate-files 2' ]]
    ok gen nim --heaps 2 --bits 2 --name n_top -o o
    ok depth o/n.v --emit dot -o o
    ok verify "${small[@]}" --checks bench --keep o
    echo 'plygate-files 3' >o/.plygate-files
    untouched o 'no manifest that this version reads' gen "${small[@]}" -o o
}

test_drafts_of_a_killed_run_are_removed() {
    mkdir o
    touch o/.plygate-123-0 o/.plygate-notes
    ok gen "${small[@]}" -o o
    [[ ! -e o/.plygate-123-0 && -e o/.plygate-notes ]]
}

test_a_run_waits_for_the_folder() {
    mkdir both
    exec 9<both
    flock 9
    "$PLYGATE" gen "${small[@]}" -o both >out 9<&- &
    until grep -q -- "-> FLOCK.* $! " /proc/locks; do kill -0 $!; done
    [[ ! -e both/n.v ]]
    exec 9<&-
    wait $!
    [[ -s both/n.v ]]
}

test_closed_streams_change_nothing() {
    ok verify "${small[@]}" --checks bench,equivalence <&-
    "$PLYGATE" verify "${small[@]}" --checks bench,equivalence >out <&- 2>&-
}

run_tests
