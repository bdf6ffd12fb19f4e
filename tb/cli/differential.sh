#!/usr/bin/env bash
# Mutates right cores and rules modules in their source. A simulator decides each mutant on every pair
# of inputs, by a bench written from the game's definition, and plygate has to agree.
# MUTANTS and FIRST_SEED give a longer series, and TALLY names a file that collects the counts.
# shellcheck source=tb/cli/lib.sh
source "$(dirname "$0")/lib.sh"

seeds=$PLYGATE_SOURCE/tb/data/mutants
VERILOG_WORDS="^ & | + - / % >>,== != < <= > >=,&& ||,0 1 2 3 4 7 1'bx 1'bz 3'bx,a b sum,least i"
VHDL_WORDS="+ - / mod,= /= < > >=,and or xor,0 1 2 6 7 8,'0' '1' 'X' 'Z',a b gap least"

# mutate SEED KINDS: swaps one word of a statement, below the ports, for another of its kind.
mutate() {
    awk -v seed="$1" -v words="$2" '
        function pick(n) { state = (state * 48271) % 2147483647; return int(state / 7) % n }
        BEGIN { kinds = split(words, kind, ","); state = seed * 7919 + 1; pick(2); pick(2) }
        { line[NR] = $0 }
        END {
            for (;;) {
                row = 3 + pick(NR - 3)
                count = split(line[row], word, " ")
                place = 1 + pick(count)
                for (k = 1; k <= kinds && !index(" " kind[k] " ", " " word[place] " "); k++) continue
                if (k > kinds) continue
                new = other[1 + pick(split(kind[k], other, " "))]
                if (new != word[place]) break
            }
            word[place] = new
            for (r = 1; r <= NR; r++) {
                if (r != row) print line[r]
                else for (w = 1; w <= count; w++) printf "%s%s", word[w], w < count ? " " : "\n"
            }
        }'
}

# Each prints the truth about a file; or nothing, if it does not compile or never settles.
truth_in_icarus() {
    { iverilog -g2005 -o bench "$seeds/$1" "$2" && timeout 10 vvp -n bench; } 2>refusal || true
}

truth_of_verilog() {
    truth_in_icarus bench.v "$1"
}

truth_of_rules() {
    truth_in_icarus rules_bench.v "$1"
}

truth_of_vhdl() {
    rm -f work-obj08.cf
    ghdl -a --std=08 "$1" "$seeds/bench.vhd" >refusal 2>&1 || return 0
    ghdl --elab-run --std=08 bench --ieee-asserts=disable >run 2>&1 || echo wrong >run
    grep -x 'right\|wrong' run || true
}

# Each prints plygate's verdict on a file, in the words of the truth.
verdict_on_core() {
    local status=0
    "$PLYGATE" verify nim --heaps 2 --bits 3 --dut "$1" --checks law >out 2>err || status=$?
    case $status in
    0) echo right ;;
    1) echo wrong ;;
    *) echo "exit $status" ;;
    esac
}

verdict_on_rules() {
    local status=0
    "$PLYGATE" derive "$1" --json >out 2>err || status=$?
    case $status in
    0) jq -r '"\(.value) \(.positions)"' out ;;
    2) echo undefined ;;
    *) echo "exit $status" ;;
    esac
}

# series LANGUAGE SUBJECT WORDS FILE...: a mutant may be refused for a fault that a simulator can
# overlook. Any other disagreement fails the test.
series() {
    local first=${FIRST_SEED:-1} files=("${@:4}") agreed=0 refused=0 unread=0
    local seed file mutant truth verdict
    for file in "${files[@]}"; do
        truth=$("truth_of_$1" "$seeds/$file")
        [[ $truth =~ right|first && $("verdict_on_$2" "$seeds/$file") == "$truth" ]] ||
            fail "$file is not right to begin with"
    done
    for ((seed = first; seed < first + ${MUTANTS:-12}; seed++)); do
        file=$seeds/${files[seed % ${#files[@]}]} mutant=mutant.${files[0]#*.}
        mutate "$seed" "$3" <"$file" >"$mutant"
        truth=$("truth_of_$1" "$mutant")
        if [[ -z $truth ]]; then
            ((++unread))
            continue
        fi
        verdict=$("verdict_on_$2" "$mutant")
        if [[ $verdict == "$truth" ]]; then
            ((++agreed))
        elif [[ $verdict =~ wrong|undefined|"exit 2" ]] &&
            grep -qE 'loop|latch|drivers|sensitivity|is [XZ]|simulation and synthesis|refuses' out err; then
            ((++refused))
        elif [[ $truth$verdict == 'wrongexit 3' ]] && grep -q 'could not be simulated' err; then
            ((++refused)) # a division by zero crashes GHDL
        else
            fail "seed $seed is $truth, but plygate says $verdict: $(diff "$file" "$mutant")"
        fi
    done
    echo "$1: $agreed agree, $refused refused, $unread do not run" >>"${TALLY:-tally}"
    ((agreed > 0)) || fail 'no mutant was decided'
}

slow_test_verilog_cores() {
    series verilog core "$VERILOG_WORDS" continuous.v procedural.v
}

slow_test_vhdl_cores() {
    series vhdl core "$VHDL_WORDS" core.vhd
}

slow_test_rules_modules() {
    series rules rules "$VERILOG_WORDS" rules.v
}

run_tests
