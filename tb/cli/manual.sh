#!/usr/bin/env bash
# Checks the manual's links, and runs its code blocks with an installed copy of plygate. Each page
# runs in a folder of its own; set PAGES to run only some. A block's opening fence says how it runs:
#
#   sh, sh exit=N     it must succeed, or end with that status
#   console           each line after "$ " is run, and must print the lines below it; "..." stands
#                     for any lines, and a number with a decimal point for any time
#   LANGUAGE file=F   it is saved as F, for a later block
#   verilog, vhdl, c  it must compile, with the files that its page has written into out/
#   json              plygate must take it, as a game or as a certificate
#   text              a picture
# shellcheck source=tb/cli/lib.sh
source "$(dirname "$0")/lib.sh"

without_times() {
    sed -E 's/ +[0-9]+\.[0-9]+ / TIME /' "$@"
}

# prints_as EXPECTED PRINTED
prints_as() {
    local pattern='' line
    while IFS= read -r line; do
        if [[ $line == ... ]]; then pattern+='(.*\n)*'; else pattern+="\\Q$line\\E\\n"; fi
    done < <(without_times "$1")
    without_times "$2" | grep -Pzq "\\A$pattern\\z"
}

run_console() {
    rm -f step.*
    awk '/^\$ / { print substr($0, 3) >"step." ++count ".sh"; printf "" >"step." count ".txt"; next }
         { print >"step." count ".txt" }' "$1"
    for step in step.*.sh; do
        bash -e -o pipefail "$step" >step.out 2>&1 && prints_as "${step%.sh}.txt" step.out && continue
        cat step.out
        return 1
    done
}

# run_block FILE LANGUAGE [ATTRIBUTE]
run_block() {
    local status=0 attribute=${3:-exit=0}
    case $2:$attribute in
    sh:exit=*)
        bash -e -o pipefail "$1" || status=$?
        ((status == ${attribute#exit=}))
        ;;
    console:*) run_console "$1" ;;
    *:file=*) cp "$1" "${attribute#file=}" ;;
    verilog:*) iverilog -g2005 -o compiled -y out -y . "$1" ;;
    vhdl:*) ghdl -i --std=08 out/*.vhd && ghdl -a --std=08 out/*.vhd "$1" ;;
    c:*) cc -std=c11 -Wall -Wextra -Werror -Iout -c -o compiled -x c "$1" ;;
    json:*) cp "$1" block.json && { plygate derive block.json || plygate check block.json; } ;;
    text:*) ;;
    *) echo "no way to run a block of '$2'" && false ;;
    esac
}

all_pages() {
    (cd "$PLYGATE_SOURCE" && find ./*.md docs -name '*.md' | sort)
}

run_page() {
    cp -r "$PLYGATE_SOURCE/examples" .
    mkdir blocks
    touch blocks/list
    awk '/^```/ && file { file = ""; next }
         /^```/ { file = sprintf("blocks/%03d", ++count); print file, substr($0, 4) >"blocks/list"; next }
         file { print >file }' "$PLYGATE_SOURCE/$1"
    mapfile -t blocks <blocks/list
    for block in "${blocks[@]}"; do
        read -ra words <<<"$block"
        run_block "${words[@]}" >printed 2>&1 || fail "This fails in $1: $(cat "${words[0]}"; tail printed)"
        ((++blocks_run))
    done
}

slow_test_every_block() {
    local top=$PWD blocks_run=0
    install_copy
    for page in ${PAGES:-$(all_pages)}; do
        cd "$(mktemp -d -p "$top")" || fail "cannot make a folder for $page"
        run_page "$page"
    done
    ((blocks_run > 0)) || fail "no block was found"
}

test_a_transcript_that_differs_is_caught() {
    printf '%s\n' '$ seq 1 4' 1 ... 4 >right
    printf '%s\n' '$ seq 1 4' 1 ... 3 >wrong
    run_console right >out || fail "a true transcript is refused"
    ! run_console wrong >out || fail "a false transcript is taken"
}

without_blocks() {
    awk '/^```/ { inside = !inside; next } !inside' "$1"
}

# The anchors that GitHub gives to a page's headings. A repeated heading gets -1, -2 and so on.
anchors() {
    without_blocks "$1" | sed -nE '/^#+ /{s/^#+ //; s/\]\([^)]*\)//g; s/[^[:alnum:] _-]//g; s/ /-/g; p}' |
        awk '{ name = tolower($0); count = seen[name]++; print name (count ? "-" count : "") }'
}

# Prints each relative link of a page whose file or heading does not exist.
broken_links() {
    local link file
    without_blocks "$1" | { grep -oP '\]\((?!https?:)\K[^)]+' || true; } | while IFS= read -r link; do
        file=$(dirname "$1")/${link%%#*}
        [[ $link != '#'* ]] || file=$1
        if [[ ! -e $file ]] || { [[ $link == *'#'* ]] && ! grep -qxF -- "${link#*#}" <(anchors "$file"); }; then
            echo "$1: $link"
        fi
    done
}

test_every_link() {
    all_pages >pages
    grep -q '^docs/guides/' pages || fail "the guides are not found"
    while read -r page; do broken_links "$PLYGATE_SOURCE/$page"; done <pages >broken
    [[ ! -s broken ]] || fail "These links are broken: $(cat broken)"
}

test_a_broken_link_is_caught() {
    mkdir guides
    printf '%s\n' '# The (--law) option' '```sh' '# comment' '```' >other.md
    printf '%s\n' '# Top' '[a](#top) [b](../other.md#the---law-option) [c](../other.md)' \
        '[d](#gone) [e](other.md) [f](../other.md#top) [g](../other.md#comment)' >guides/page.md
    printf 'guides/page.md: %s\n' '#gone' other.md '../other.md#top' '../other.md#comment' >expected
    broken_links guides/page.md | diff expected - || fail "the wrong links are reported"
}

run_tests
