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

has_slang() {
    [[ $(yosys -p 'help read_slang') == *--single-unit* ]]
}

# slang_design BODY: top.sv, which Yosys's own reader refuses, with BODY from line 5 on.
slang_design() {
    cat >top.sv <<END
package p; function automatic logic both(logic a, logic b); return a & b; endfunction endpackage
module sub (input logic a, b, output logic y); assign y = a ^ b; endmodule
module top import p::*; (input logic clk, a, b, c, input logic [1:0] at, output logic y, z);
    assign z = both(a, b);
    $1
endmodule
END
}

# Without read_slang, the design is refused and the rest of the case does not apply.
needs_slang() {
    has_slang || { refuses 'needs a Yosys that has read_slang' depth "$@" && exit; }
}

test_an_indexed_write() {
    needs_slang "$designs/indexed_write.sv"
    depth_is 5 "$designs/indexed_write.sv"
}

test_enum_parameters_through_slang() {
    local file=$designs/enum_parameter.sv
    needs_slang "$file" --param KIND=style::WIDE
    depth_is 1 "$file"
    depth_is 2 "$file" --param KIND=style::WIDE
    depth_is 2 "$file" --param KIND=WIDE --top gate
    refuses "parameter 'kind' does not exist" depth "$file" --param kind=1
    refuses "WIED" depth "$file" --param KIND=style::WIED
}

test_enum_and_negative_parameters() {
    echo 'package style; typedef enum logic {NARROW, WIDE} kind_t; endpackage' >style.sv
    echo 'module top #(parameter KIND = style::NARROW, parameter N = 0) (input a, b, c, output y);
          localparam FIXED = 1;
          assign y = KIND == style::WIDE || N < 0 ? a & b & c : a & b; endmodule' >top.sv
    depth_is 1 top.sv style.sv
    depth_is 2 top.sv style.sv --param KIND=style::WIDE
    depth_is 2 style.sv top.sv --param N=-1
    depth_is 2 style.sv top.sv --param "N=-8'sd3"
    refuses KIND depth style.sv top.sv --param KIND=style::WIED
    refuses localparam depth style.sv top.sv --param FIXED=2
    if has_slang; then
        refuses WIED depth style.sv top.sv --param KIND=WIED
    else
        refuses PACKAGE::NAME depth style.sv top.sv --param KIND=WIDE
    fi
}

test_a_misspelt_parameter() {
    echo 'module top #(parameter WIDTH = 2) (input [WIDTH-1:0] a, output y); assign y = &a; endmodule' >top.v
    gate plain '&' >plain.v
    refuses WIDHT depth top.v --param WIDHT=4
    refuses width depth top.v --top top --param WIDTH=4 --param width=4
    refuses WIDTH depth plain.v --param WIDTH=4
    yosys -q -p 'synth -top top; write_json top.json; aigmap; write_blif top.blif; write_aiger top.aig' top.v
    for netlist in top.json top.blif top.aig; do
        refuses --param depth "$netlist" --param WIDHT=4
        refuses --param depth "$netlist" --param WIDTH=4 --top top
    done
    yosys -q -p 'read_verilog -defer top.v; write_json deferred.json'
    refuses 'never elaborated' depth deferred.json
}

test_libraries_through_slang() {
    slang_design 'g u (a, b, y);'
    sed -i 1,2d top.sv
    mkdir cells
    echo 'package p; function automatic logic both(logic a, logic b); return a & b; endfunction endpackage' >cells/p.sv
    cp "$designs"/lists/{lib,g}.v .
    echo 'top.sv -v lib.v -y cells' >all.f
    needs_slang -f all.f
    depth_is 1 -f all.f
    holds '.module == "top"'
    depth_is 2 -f all.f g.v
    holds '.steps[-1].source == "g.v:1"'
}

test_slang_keeps_its_cause() {
    slang_design 'assign y = nosuch;'
    needs_slang top.sv --top top
    refuses 'top.sv:5:' depth top.sv --top top
    says "undeclared identifier 'nosuch'" err
    slang_design 'assign y = a;'
    refuses 'several modules could be the top: sub, top' depth top.sv
}

test_slang_keeps_what_ends_a_path() {
    slang_design 'logic q; always_latch if (clk) q = a ^ b; assign y = q & c;'
    needs_slang top.sv --top top
    depth_is 2 top.sv --top top
    slang_design 'logic m [4]; always_ff @(posedge clk) m[at] <= a; assign y = m[at];'
    ok depth top.sv --top top
    says ' 0 flip-flops'
    slang_design 'logic t; sub u (a, b, t); assign y = t & c;'
    depth_is 3 top.sv
    holds '[.steps[1, -1].source] == ["top.sv:2", "top.sv:5"]'
    depth_is 1 top.sv --black-box sub
    holds '.black_boxes == ["sub"]'
    slang_design "sub u (a, b, t); logic x; assign y = t & c | x; assign x = 'x;"
    ok depth top.sv
}

# lost TEXT BODY: the design is refused, with that text and the line of BODY.
lost() {
    slang_design "$2"
    refuses "$1" depth top.sv --top top
    says top.sv:5 err
}

test_slang_loses_no_logic() {
    slang_design ''
    needs_slang top.sv --top top
    lost '`w`' 'logic w; assign y = w & a;'
    depth_is 1 top.sv --top top --cut w
    lost '`w`' 'logic [1:0] w; assign w[0] = a, y = &w;'
    lost '`w`' 'wire w; assign y = w & a;'
    lost '`w`' 'logic w; always_comb if (a) y = w; else y = b;'
    lost '`u.b`' 'sub u (.a, .b(), .y);'
    lost 'inferred latch' 'always @* if (a) y = b;'
    depth_is 1 top.sv --top top --cut y
    for body in 'always_comb if (a) y = b;' 'logic t; assign t = y & a, y = t | b;'; do
        slang_design "$body"
        refuses 'combinational loop' depth top.sv --top top
    done
    lost '`t` is not declared' 'assign t = at + 1, y = t;'
}

run_tests
