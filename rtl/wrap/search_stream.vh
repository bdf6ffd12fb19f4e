    reg busy;  // a position has been taken, and its answer has yet to leave
    wire take = in_valid && in_ready;
    wire give = out_valid && out_ready;

    always @(posedge clk) begin
        if (take) held <= offered;
        start <= take;
        busy <= take || (busy && !give && !rst);
    end

    // Until the core has seen `start`, its `done` is that of the search before.
    assign in_ready = !rst && !busy;
    assign out_valid = !rst && busy && !start && done;
