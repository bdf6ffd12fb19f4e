#!/usr/bin/env bash
# What `depth` reads: file lists and their libraries, SystemVerilog, and parameters.
# shellcheck source=tb/cli/lib.sh disable=SC2016 # quoted for other programs
source "$(dirname "$0")/lib.sh"

designs=$PLYGATE_SOURCE/tb/data/designs

# depth_is N ARGUMENTS...
depth_is() {
    ok depth "${@:2}" --json
    holds ".depth == $1"
}

# gate NAME OPERATOR: a module of one level for &, and of two for ^.
gate() {
    echo "module $1 (input a, b, output y); assign y = a $2 b; endmodule"
}

test_library_files_and_folders() {
    cp "$designs"/lists/* .
    depth_is 2 -f library_file.f
    holds '.module == "top" and .steps[1].source == "lib.v:1"'
    depth_is 3 -f library_folder.f
    # The design comes first, then each -v in its order, and then -y.
    echo '-v lib.v top.v g.v' >own.f && depth_is 3 -f own.f
    echo 'top.v -v g.v -v lib.v' >first.f && depth_is 3 -f first.f
    echo 'top.v -y . -v lib.v' >both.f && depth_is 2 -f both.f
    depth_is 1 -f library_file.f --top g
    echo '-v lib.v' >only.f
    refuses 'only.f names no file of the design' depth -f only.f
    echo 'top.v -y lib.v' >kind.f
    refuses 'kind.f:1: lib.v: expected a folder' depth -f kind.f
}

test_a_library_gives_only_what_is_needed() {
    mkdir 'my cells'
    cat >top.v <<'END'
`define SPARE spare
module top (input a, b, c, output y);
    wire broken;
    `include "body.vh"
    `ifdef NEVER
    broken u (a);
    `endif
endmodule
`ifdef OWN
module inner (input a, b, output y); assign y = a & b; endmodule
`endif
END
    echo 'outer u (a, b, broken); assign y = broken & c;' >body.vh
    echo 'module broken; this is no Verilog' >'my cells/broken.v'
    echo 'module outer (input a, b, output y); inner u (a, b, y); endmodule' >'my cells/outer.vlib'
    cat >lib.v <<'END'
primitive table_only (output y, input a); table 0 : 1; 1 : 0; endtable endprimitive
(* blackbox *) module unused (input a); initial fork join endmodule
module inner (input a, b, output y); assign y = a ^ b; endmodule
module spare (input a, output y); deep u (a, y); endmodule
module deep (input a, output y); deeper u (a, y); endmodule
module deeper (input a, output y); assign y = a; endmodule
END
    printf '%s\n' top.v '-y my cells' '+libext+.x+.vlib' '-v lib.v' >all.f
    depth_is 3 -f all.f
    holds '.module == "top" and .steps[1].source == "lib.v:3"'
    depth_is 2 -f all.f -D OWN
    sed -i /libext/d all.f
    refuses outer depth -f all.f
}

test_quotes_in_a_list() {
    mkdir 'my src'
    echo 'module top (input a, b, output y); assign y = `MODE == "a+b c" ? a ^ b : a & b; endmodule' >'my src/top.v'
    for list in '+define+MODE=\"a+b\ c\" my\ src/top.v' '"+define+MODE=\"a+b c\"" "my src"/top.v' \
        $'+define+X+MODE="a+b c"\r\nmy src/top.v \r' '-DMODE=\"a+b\ c\" +incdir+"my src" "my src/top.v"'; do
        echo "$list" >all.f
        depth_is 2 -f all.f
    done
    echo '+define+MODE=\"other\" "my src/top.v"' >all.f
    depth_is 1 -f all.f
}

test_a_nested_list_is_an_input() {
    gate g '&' >g.v
    ok depth g.v --emit dot -o drawn
    local drawing
    drawing=$(echo drawn/*.dot)
    echo g.v >"$drawing"
    echo "-f $drawing" >all.f
    refuses input depth -f all.f --emit dot -o drawn
    says g.v "$drawing"
}

run_tests
