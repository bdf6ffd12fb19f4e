// A map for Yosys's techmap: the driver of an internal tri-state wire gives 0 unless it is enabled.
// `tribuf -logic` would drop the enable, and with it every path and loop through the enable.
(* techmap_celltype = "$_TBUF_" *)
module plygate_floating (input A, input E, output Y);
    assign Y = A & E;
endmodule
