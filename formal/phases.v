// A map for Yosys's techmap. AIGER has one kind of register, so a step of the netlist becomes half
// a clock cycle, and the clock's level says which edge that step is.

(* techmap_celltype = "$_DFF_P_" *)
module plygate_rising (input C, input D, output Q);
    \$_FF_ register (.D(C ? D : Q), .Q(Q));
endmodule

(* techmap_celltype = "$_DFF_N_" *)
module plygate_falling (input C, input D, output Q);
    \$_FF_ register (.D(C ? Q : D), .Q(Q));
endmodule
