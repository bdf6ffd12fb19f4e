`ifndef PLYGATE_FOLDER
`define PLYGATE_FOLDER "./"
`endif
    // The body of the bench for a state machine. What comes before it declares the core and the
    // sizes. The bench only asks and records: plygate judges what it writes to answers.txt.
    localparam HALF_PERIOD = 500, MOST_PLIES = 1024;
    localparam QUESTIONS_SHOWN = 8;  // in a waveform, before the one that fails

    // The first POSITIONS of the questions are the live positions of a solved game.
    reg [INPUT_BITS-1:0] position[0:QUESTIONS-1];
    // Each step is twice the number of a question, plus 1 for an idle cycle that only shows it.
    reg [31:0] script[0:STEPS];
    // For each live position, the side to move.
    reg turn[0:POSITIONS > 0 ? POSITIONS - 1 : 0];
    // Position p has the moves from first[p] up to first[p + 1]. Each is named by a value of the
    // port `move`, and leads to a position, or to POSITIONS where the game is over.
    reg [31:0] first[0:POSITIONS];
    reg [MOVE_BITS-1:0] move_name[0:MOVES];
    reg [31:0] leads_to[0:MOVES];

    integer log, asked = 0, seed = SEED;
    reg [OUTPUT_BITS-1:0] answer;
    reg [MOVE_BITS-1:0] chosen;
    reg answering = 0;  // `done` has been high since the last answer

    // Inputs change, and outputs are read, well away from both edges.
    task tick;
        begin
            #HALF_PERIOD clk = 1;
            #HALF_PERIOD clk = 0;
            #HALF_PERIOD go = 0;
            #HALF_PERIOD;
        end
    endtask

    task stop(input [7:0] reason);
        begin
            $fdisplay(log, "%c", reason);
            $fclose(log);
            $finish;
        end
    endtask

    // The inputs are held while an answer stands.
    task idle(input integer at);
        begin
            if (!answering) question = position[at];
            tick;
            if (^done === 1'bx) stop("D");
            answering = answering && done;
            if (answering && outputs !== answer) stop("C");
        end
    endtask

    // Writes "POSITION CYCLES ANSWER", and stops with a letter if the handshake is broken.
    task ask(input integer at);
        integer cycles;
        begin
`ifdef PLYGATE_FAILING_QUESTION
            if (asked == 0) $dumpfile({`PLYGATE_FOLDER, "failure.vcd"});
            if (asked + QUESTIONS_SHOWN == `PLYGATE_FAILING_QUESTION ||
                (asked == 0 && `PLYGATE_FAILING_QUESTION < QUESTIONS_SHOWN))
                $dumpvars(0, core);
            if (asked > `PLYGATE_FAILING_QUESTION) stop("S");
`endif
            asked = asked + 1;
            question = position[at];
            go = 1;
            tick;
            for (cycles = 1; cycles < MOST_CYCLES && done === 1'b0; cycles = cycles + 1) tick;
            answer = outputs;
            chosen = move_output;
            $fdisplay(log, "%0d %0d %b", at, cycles, answer);
            if (HANDSHAKE && done === 1'b0) stop("H");
            if (^done === 1'bx) stop("D");
            answering = done;
            for (cycles = 0; cycles < REST_EDGES && answering; cycles = cycles + 1) idle(at);
        end
    endtask

    // The opponent's choices count up like an odometer, from one game to the next.
    integer choice[0:MOST_PLIES-1], choices[0:MOST_PLIES-1];
    integer fixed, depth, plies_played;
    reg all_games = 1;

    task play(input integer start, input side, input at_random);
        integer at, ply, m, next;
        begin
            $fdisplay(log, "G %0d %0d", start, side);
            at = start;
            depth = 0;
            for (ply = 0; ply < MOST_PLIES && at < POSITIONS; ply = ply + 1) begin
                next = POSITIONS;
                if (turn[at] == side) begin
                    ask(at);
                    for (m = first[at]; m < first[at+1]; m = m + 1)
                        if (move_name[m] === chosen) next = leads_to[m];
                end else begin
                    choices[depth] = first[at+1] - first[at];
                    if (at_random) choice[depth] = {$random(seed)} % choices[depth];
                    else if (depth >= fixed || choice[depth] >= choices[depth]) choice[depth] = 0;
                    next  = leads_to[first[at]+choice[depth]];
                    depth = depth + 1;
                end
                at = next;
            end
            if (at < POSITIONS) all_games = 0;
            plies_played = plies_played + ply;
        end
    endtask

    task play_side(input side);
        integer start;
        reg more;
        begin
            plies_played = 0;
            more = 0;
            for (start = 0; start < STARTS && !more; start = start + 1) begin
                fixed = 0;
                more  = 1;
                while (more && plies_played < PLIES_EACH_SIDE) begin
                    play(start, side, 0);
                    fixed = depth;
                    while (fixed > 0 && choice[fixed-1] + 1 == choices[fixed-1]) fixed = fixed - 1;
                    more = fixed > 0;
                    if (more) choice[fixed-1] = choice[fixed-1] + 1;
                end
            end
            if (more) all_games = 0;
            while (more && plies_played < 2 * PLIES_EACH_SIDE)
                play({$random(seed)} % STARTS, side, 1);
        end
    endtask

    integer p;
    initial begin
        log = $fopen({`PLYGATE_FOLDER, "answers.txt"}, "w");
        $readmemb({`PLYGATE_FOLDER, DATA, "position.mem"}, position);
        $readmemh({`PLYGATE_FOLDER, DATA, "script.mem"}, script);
        if (STARTS > 0) begin
            $readmemh({`PLYGATE_FOLDER, DATA, "turn.mem"}, turn);
            $readmemh({`PLYGATE_FOLDER, DATA, "first.mem"}, first);
            $readmemh({`PLYGATE_FOLDER, DATA, "move_name.mem"}, move_name);
            $readmemh({`PLYGATE_FOLDER, DATA, "leads_to.mem"}, leads_to);
        end
        question = position[0];
        #HALF_PERIOD reset = 1;
        repeat (RESET_EDGES) tick;
        reset = 0;
        repeat (REST_EDGES) tick;
        for (p = 0; p < STEPS; p = p + 1)
            if (script[p][0]) idle(script[p] / 2);
            else ask(script[p] / 2);
        for (p = 1; p >= 0; p = p - 1) if (STARTS > 0 && SIDES[p]) play_side(p[0]);
        stop(all_games ? "A" : "S");
    end
endmodule
