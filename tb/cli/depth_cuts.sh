#!/usr/bin/env bash
# `depth` never passes by losing logic.
# shellcheck source=tb/cli/lib.sh disable=SC2016 # quoted for other programs
source "$(dirname "$0")/lib.sh"

sample() {
    cp "$PLYGATE_SOURCE/tb/data/designs/$1" .
}

# Writes a module around its body, which starts on line 2.
module() {
    printf '%s\n' 'module m (input clk, e, s, input [3:0] a, b, output [3:0] y);' "$@" endmodule >m.sv
}

whole() {
    ok depth "$@" --json
    holds '.undriven == []'
}

test_a_misspelt_wire() {
    sample misspelt.v
    for model in aig ac0 lut4; do
        refuses 'misspelt.v:4: nothing drives `greatr`' depth misspelt.v --max 5 --model "$model"
    done
    says 'with --cut greatr' err
    ok depth misspelt.v --cut 'gr*' --json
    holds '.depth == 0 and .undriven == ["greatr"]'
    ok depth misspelt.v --cut greatr
    says '`greatr`'
    refuses "--cut 'greater' matches no" depth misspelt.v --cut greatr --cut greater
}

test_undriven_bits_are_listed_together() {
    module 'wire [7:4] part; assign part[5:4] = a[1:0];' 'reg never;' 'assign y[2:0] = {^part, never, e};'
    refuses 'm.sv:2: nothing drives `part`' depth m.sv
    says 'm.sv:3: nothing drives `never`' err
    says 'm.sv:1: nothing drives `y`' err
    refuses 'with --cut part' depth m.sv --cut 'part[6]' --cut never --cut y
    ok depth m.sv --cut part --cut never --cut y --json
    holds '(.undriven | sort) == ["never", "part[6]", "part[7]", "y[3]"]'
}

test_an_undriven_wire_counts_at_every_endpoint() {
    local body
    while read -r body; do
        module 'wire lost; reg [3:0] r, ram [0:3];' "$body"
        refuses 'nothing drives `lost`' depth m.sv
    done <<'END'
always @(posedge clk) if (lost) r <= a; assign y = r;
always @(posedge lost) r <= a; assign y = r;
always @(posedge clk) ram[a[1:0]] <= b ^ {4{lost}}; assign y = ram[b[1:0]];
wire [3:0] sum = a + lost; assign y = sum[3];
END
    module 'wire lost;' 'box u (.i(lost & e), .o(y));'
    refuses 'nothing drives `lost`' depth m.sv --black-box box
    module 'wire lost;' "SB_LUT4 #(.LUT_INIT(16'h8888)) u (.I0(e), .I1(lost), .O(y[0])); assign y[3:1] = 0;"
    refuses 'm.sv:2: nothing drives `lost`' depth m.sv --model cells
}

test_what_reaches_no_endpoint_needs_no_cut() {
    local body
    while read -r body; do
        module "$body"
        echo 'module part #(parameter ON = 0) (input i, spare, on, output o);
              assign o = i | (ON && spare) | (on ? spare : i); endmodule' >>m.sv
        whole m.sv --top m
    done <<'END'
wire [7:0] w; assign w[3:0] = a; reg [7:0] r; always @(posedge clk) r <= e ? ~w : w + 1; assign y = r[3:0];
part u (.i(e), .spare(), .on(1'b0), .o(y[0])); assign y[3:1] = 0;
integer i; reg [3:0] r; always @* begin r = 0; if (e) for (i = 0; i < 4; i++) r[i] = a[3-i]; end assign y = r;
reg [3:0] r, t; always @* if (e) begin t = a + b; r = t; end else r = a; assign y = r;
reg [3:0] r; always @* case ({e, s}) 0: r = a; 1: r = b; 2: r = 0; 3: r = ~a; endcase assign y = r;
reg [3:0] r; always @* (* full_case *) case ({e, s}) 0: r = a; 1: r = b; endcase assign y = r;
reg [3:0] fixed = 5; assign y = a & fixed;
assign flag = a > b ? 1 : 0, low = a[0], odd = a & 1; assign y = {flag, low, odd, e};
END
}

test_an_index_out_of_range() {
    local body spare
    local arrays='wire [3:0] w [0:1]; assign w[0] = a + b, w[1] = w[0] * a; wire [7:0] v = a * b; reg [3:0] r;'
    # The second time, a don't-care elsewhere must not excuse the index.
    for spare in '' "wire spare = 1'bx;"; do
        while read -r body; do
            module "$arrays $spare" "$body"
            refuses 'takes an undefined value, as from an index out of range' depth m.sv
            says 'm.sv:3: ' err
        done <<'END'
assign y = w[2];
assign y = v[8];
assign y = a + v[9:6];
always @(posedge clk) r <= w[2]; assign y = ~r;
always @(posedge clk) if (s) r <= 0; else if (e) r <= v[8]; assign y = r;
always @* if (e) r = w[2]; else r = a; assign y = r;
END
    done
    module "$arrays" "assign y = e ? w[2] : a; // no 4'bx"
    refuses 'm.sv:3: `y` takes an undefined value' depth m.sv
    module "$arrays" 'wire [3:0] last = w[2]; always @(posedge clk) if (e) r <= last; assign y = r;'
    refuses 'with --cut r' depth m.sv --model lut4
    ok depth m.sv --cut r --json
    holds '.undriven == ["r"]'
}

test_an_undefined_value_that_is_no_fault() {
    local body
    while read -r body; do
        module 'wire [3:0] w [0:2]; assign w[0] = a, w[1] = b, w[2] = a + b; reg [3:0] r;' "$body"
        whole m.sv "-DANY=4'bx"
    done <<'END'
assign y = `ANY;
always @(posedge clk) begin r <= 'x; if (e) r <= w[1]; end assign y = r;
END
    while read -r body; do
        module 'wire [3:0] w [0:2]; assign w[0] = a, w[1] = b, w[2] = a + b; reg [3:0] r;' "$body"
        whole m.sv
    done <<'END'
always @(posedge clk) if (e) r <= w[a[1:0]]; assign y = r;
for (genvar i = 0; i < 4; i++) begin : g wire [3:0] p = w[i-1]; assign y[i] = i ? p[0] : e; end
always @* begin r = 0; if (e) for (int i = 0; i < 4; i++) if (i > 0 && s) r[i] = a[i-1]; end assign y = r;
END
}

test_a_memory_without_the_word() {
    module 'reg [3:0] rom [0:3];' 'assign y = rom[a[1:0]];'
    refuses 'm.sv:3: the memory `rom` is read, but never written or initialised' depth m.sv
    ok depth m.sv --cut rom --json
    holds '.undriven == ["rom"]'
    printf '%s\n' 1 7 2 c >rom.hex
    module 'reg [3:0] rom [0:3]; initial $readmemh("rom.hex", rom);' 'assign y = rom[a[1:0]];'
    whole m.sv
    module 'reg [3:0] ram [1:4]; always @(posedge clk) ram[a] <= b;' 'assign y = ram[4];'
    whole m.sv
    sed -i 's/ram\[4\]/ram[5]/' m.sv
    refuses 'm.sv:3: the memory `ram` is read at an index out of range' depth m.sv
}

test_an_undriven_signal_of_an_interface() {
    printf '%s\n' 'interface bus; logic [7:0] d; logic p; modport m (input d, output p); endinterface' \
        'module part (bus.m b); assign b.p = ^b.d; endmodule' \
        'module top (output y); bus b (); part u (.b(b)); assign y = b.p; endmodule' >bus.sv
    refuses '`b.d` may simply have no driver' depth bus.sv
    says 'with --cut b.d' err
    ok depth bus.sv --cut b.d --json
    holds '(.undriven | length) == 8'
}

test_several_drivers_have_a_line() {
    module 'part #(4) u (a, b, y);'
    printf '%s\n' 'module part #(parameter N = 1) (input [N-1:0] p, q, output [N-1:0] o);' \
        'wire [N-1:0] k;' 'assign k = p & q, k = p | q, o = ~k; endmodule' >>m.sv
    refuses 'm.sv:5: the wire `u.k[' depth m.sv --top m
}

test_an_open_pin() {
    sample open_pin.v
    refuses 'open_pin.v:4: the input pin `u.x` is not connected' depth open_pin.v --max 14
    ok depth open_pin.v --cut u.x --json
    holds '(.undriven | length) == 16'
    module 'for (genvar i = 0; i < 4; i++) begin : lane' 'both #(2) u (.p(a[i]), .q(), .o(y[i]));' end
    echo 'module both #(parameter N = 1) (input p, q, output o); assign o = p & q; endmodule' >>m.sv
    refuses 'm.sv:3: the input pin `lane[2].u.q` is not connected' depth m.sv --top m
    says "--cut 'lane[2].u.q'" err
    ok depth m.sv --top m --cut 'lane[*].u.q'
}

test_an_implicit_net_narrows() {
    sample implicit_net.v
    refuses 'implicit_net.v:4: `sum` is not declared' depth implicit_net.v --max 14
    ok depth implicit_net.v --cut sum --json
    holds '.undriven == ["sum"]'
    local body
    while read -r body; do
        module "$body" 'assign y = t + b;'
        echo 'module part (input [3:0] i, output [3:0] o); assign o = i * i; endmodule' >>m.sv
        refuses 'm.sv:2: `t` is not declared' depth m.sv --top m
    done <<'END'
assign t = a * b;
assign t = e ? a : 0;
assign t = a;
assign t = a[3:2];
assign t = {e, s};
part u (a, t);
END
}

test_an_inferred_latch() {
    sample accidental_latch.v
    refuses 'accidental_latch.v:3: `r` is an inferred latch' depth accidental_latch.v --max 24
    ok depth accidental_latch.v --cut r --json
    holds '(.undriven | length) == 16 and .endpoints["r[15]"] > 0'
    module 'hold u (1'"'"'b1, a + b, y);'
    echo 'module hold (input e, input [3:0] d, output reg [3:0] q); always @* if (e) q = d; endmodule' >>m.sv
    refuses 'm.sv:4: `u.q` is an inferred latch' depth m.sv --model lut4
}

test_a_declared_latch_ends_paths() {
    module 'logic [3:0] one, two;' 'always_latch if (clk) one = e ? a : two;' \
        'always_latch if (!clk) two = one + 1;' 'assign y = two;'
    whole m.sv
    holds '.flip_flops == 8'
    sample accidental_latch.v
    yosys -q -p 'read_verilog accidental_latch.v; proc; write_json m.json; techmap; write_blif m.blif'
    whole m.json
    whole m.blif
}

test_latches_through_slang() {
    module 'import p::*;' 'logic [3:0] r;' 'always_latch if (e) r = twice(a);' 'assign y = r;'
    sed -i '1s/^/package p; function automatic [3:0] twice([3:0] v); return v + v; endfunction endpackage /' m.sv
    if [[ $(yosys -p 'help read_slang') == *--single-unit* ]]; then
        whole m.sv
        sed -i 's/always_latch/always @*/' m.sv
        refuses 'is an inferred latch' depth m.sv
    else
        refuses 'needs a Yosys that has read_slang' depth m.sv
    fi
}

test_an_empty_module() {
    sample empty_module.v
    refuses 'empty_module.v:1: the module `mul` is empty' depth empty_module.v --max 10
    says 'with --black-box mul' err
    ok depth empty_module.v --black-box mul --json
    holds '.black_boxes == ["mul"]'
    exits 1 depth empty_module.v -DUSE_MUL --max 10
    module 'stub #(4) u (a, y);'
    printf '%s\n' '(* blackbox *) module other (input i); endmodule' '// not a blackbox' \
        'module stub #(parameter N = 1) (input [N-1:0] i, output [N-1:0] o); endmodule' >>m.sv
    refuses 'm.sv:6: the module `stub` is empty' depth m.sv --top m
    ok depth m.sv --top m --black-box stub
    sed -i 's|^// not a blackbox|(* blackbox *)|' m.sv
    whole m.sv --top m
}

test_a_black_box_must_exist() {
    sample alias.v
    refuses "--black-box 'nosuch'" depth alias.v --black-box nosuch
    printf '%s\n' '.model m' '.inputs a' '.outputs y' '.names a y' '0 1' .end >m.blif
    printf '%s\n' 'aag 1 1 0 1 0' 2 3 >m.aag
    for file in m.blif m.aag; do
        refuses "--black-box 'nosuch'" depth "$file" --black-box nosuch
        refuses "--cut 'nosuch'" depth "$file" --cut nosuch
    done
}

test_a_loop_through_an_always_block() {
    sample hidden_loop.v
    refuses 'hidden_loop.v:4: a combinational loop through' depth hidden_loop.v --max 2
    refuses 'a combinational loop through' depth hidden_loop.v --cut low --model lut4
    local body
    while read -r body; do
        module 'reg [3:0] p, q; assign y = p;' "$body"
        refuses 'a combinational loop through' depth m.sv
    done <<'END'
always @* if (e) p = a; else p = q; always @* if (s) q = b; else q = p;
always @* if (e) p = a; else p = q; always @* q = p + b;
always @* if (e) p = a; else p = {p[2:0], p[3]};
END
    module 'reg [3:0] p; assign y = p;' 'always @* if (e) p = a; else p = {p[2:0], s};'
    whole m.sv
}

test_a_loop_through_a_tri_state_wire() {
    local body model
    while read -r body; do
        module 'wire [3:0] bus; assign y = bus & b;' "$body"
        for model in aig lut4; do
            refuses 'a combinational loop through' depth m.sv --model "$model"
        done
    done <<'END'
assign bus = e ? bus + a : 4'bz;
assign bus = e ? a : 4'bz; assign bus = s ? ~y : 4'bz;
assign bus = y[0] ? a : 4'bz;
assign bus = e ? a : s ? ~y : 4'bz;
END
}

test_netlists() {
    printf '%s\n' '.model m' '.inputs a' '.outputs y z' '.names a n y' '11 1' '.subckt g p=a o=z' '.cname u' .end \
        '.model g' '.inputs p q' '.outputs o' '.names p q o' '11 1' .end >m.blif
    refuses 'm.blif:4: nothing drives `n`' depth m.blif
    says 'm.blif:12: nothing drives `u.q`' err
    ok depth m.blif --cut n --cut 'u.*' --json
    holds '.undriven == ["n", "u.q"]'
    sample open_pin.v
    yosys -q -p 'read_verilog open_pin.v; hierarchy -auto-top; proc; write_json m.json'
    refuses 'open_pin.v:4: the input pin `u.x`' depth m.json
}

test_an_enable_of_a_tri_state_wire_is_on_a_path() {
    module "wire [3:0] bus = ^b ? a : 4'bz; assign y = bus;" 'endmodule module top (input [3:0] a, b, output y);' \
        'wire [3:0] w; m u (.a(a), .b(b), .y(w)); assign y = ~w[0];'
    ok depth m.sv --json
    holds '.depth > 4'
}

test_a_step_of_a_netlist_has_its_innermost_line() {
    printf '%s\n' 'module l0 (input a, b, output y);' 'assign y = a & b;' endmodule >m.v
    for level in 1 2 3 4; do
        echo "module l$level (input a, b, output y); l$((level - 1)) u (a, b, y); endmodule" >>m.v
        yosys -q -p "read_verilog m.v; hierarchy -top l$level; flatten; simplemap; write_json m.json"
        ok depth m.json --model cells --json
        holds '[.steps[] | select(.gate == "and").source] == ["m.v:2"]'
    done
}

run_tests
