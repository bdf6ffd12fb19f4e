// Kalah. A move empties one of the mover's houses, numbered from 0 in the direction of sowing, and
// sows its seeds into the following houses and the mover's own store. If the last seed falls into
// that store, the mover goes again. If it falls into an empty house of the mover's, and the house
// opposite has seeds, both are captured. Once either row is empty, the seeds of the other row are
// swept into their owner's store, and the fuller store wins.
module kalah #(
    parameter HOUSES = 6, SEEDS = 4, // up to 255 seeds in all
    parameter TOTAL = 2 * HOUSES * SEEDS, B = $clog2(TOTAL + 1), DIGITS = TOTAL > 99 ? 3 : 2,
    parameter M = HOUSES > 1 ? $clog2(HOUSES) : 1
) (
    input  wire [2*B*(HOUSES+1):0] state,
    input  wire [M-1:0] move,
    output wire start,
    output wire turn,
    output wire [1:0] result,
    output wire legal,
    output wire [2*B*(HOUSES+1):0] next,
    output wire signed [B:0] score,
    (* columns = HOUSES + 2, characters = DIGITS *) output wire [24*DIGITS*(HOUSES+2)-1:0] board
);
    // The ring of pits that are sown: the mover's houses, the mover's store, the other houses.
    localparam [31:0] RING = 2 * HOUSES + 1, STORE = HOUSES, ALL = TOTAL, EACH = SEEDS;

    wire [B*HOUSES-1:0] first_row, second_row;
    wire [B-1:0] first_store, second_store;
    assign {turn, second_store, second_row, first_store, first_row} = state;
    wire [B*HOUSES-1:0] own, other;
    wire [B-1:0] store;
    assign {own, other, store} = turn ? {second_row, first_row, second_store}
                                      : {first_row, second_row, first_store};

    // The seeds in the one house of a row that `which` marks, or 0.
    function [B-1:0] house(input [B*HOUSES-1:0] row, input [HOUSES-1:0] which);
        integer i;
        begin
            house = 0;
            for (i = 0; i < HOUSES; i = i + 1) house = house | row[B*i +: B] & {B{which[i]}};
        end
    endfunction

    // Sowing gives every pit of the ring `laps` seeds, and the pits of `extra` one more. Tables
    // over the number of seeds are smaller and shallower than a divider.
    wire [HOUSES-1:0] picked;
    wire [B-1:0] seeds = house(own, picked);
    wire [B-1:0] laps;
    wire [RING-1:0] reaches, extra; // reaches[d]: the last lap goes at least d pits on
    genvar h, k, n;
    for (k = 0; k < B; k = k + 1) begin : quotient
        wire [2**B-1:0] by_seeds;
        for (n = 0; n < 2**B; n = n + 1) assign by_seeds[n] = n <= TOTAL && (n / RING >> k) % 2 == 1;
        assign laps[k] = by_seeds[seeds];
    end
    for (k = 0; k < RING; k = k + 1) begin : ring
        wire [2**B-1:0] by_seeds;
        wire [HOUSES-1:0] by_house;
        for (n = 0; n < 2**B; n = n + 1) assign by_seeds[n] = n <= TOTAL && k > 0 && n % RING >= k;
        for (h = 0; h < HOUSES; h = h + 1) assign by_house[h] = reaches[(RING + k - h) % RING];
        assign {reaches[k], extra[k]} = {by_seeds[seeds], |(by_house & picked)};
    end

    // A last seed can find its house empty only within one lap. If the sowing went round, it has
    // added a seed to the store and to the house opposite.
    wire went_round = extra[STORE] || laps != 0;
    wire [HOUSES-1:0] captor, captured;
    wire [B*HOUSES-1:0] first_next, second_next;
    for (h = 0; h < HOUSES; h = h + 1) begin : houses
        localparam [31:0] NUMBER = h, OPPOSITE = HOUSES - 1 - h;
        wire last_and_empty = picked[h] ? {1'b0, seeds} == RING[B:0]
                                        : laps == 0 && extra[h] && !extra[h+1] && own[B*h +: B] == 0;
        assign picked[h] = move == NUMBER[M-1:0];
        assign captor[h] = last_and_empty && (went_round || other[B*OPPOSITE +: B] != 0);
        assign captured[OPPOSITE] = captor[h];

        wire [2:0] as_own = {picked[h], extra[h], captor[h]};
        wire [2:0] as_other = {1'b0, extra[STORE+1+h], captured[h]};
        assign first_next[B*h +: B] = sown(first_row[B*h +: B], laps, turn ? as_other : as_own);
        assign second_next[B*h +: B] = sown(second_row[B*h +: B], laps, turn ? as_own : as_other);
    end

    // A pit after the move. `is` says whether it is {emptied first, given one more, emptied last}.
    function [B-1:0] sown(input [B-1:0] pit, input [B-1:0] added, input [2:0] is);
        sown = is[0] ? 0 : (is[2] ? 0 : pit) + added + {{B-1{1'b0}}, is[1]};
    endfunction

    wire [B-1:0] store_next = |captor ? store + (went_round ? 3 : 1) + house(other, captured)
                                      : sown(store, laps, {1'b0, extra[STORE], 1'b0});
    wire again = extra[STORE] && !extra[STORE+1];

    assign start = state == {1'b0, {2{{B{1'b0}}, {HOUSES{EACH[B-1:0]}}}}};
    assign legal = seeds != 0;
    assign next = turn ? {again, store_next, second_next, first_store, first_next}
                       : {!again, second_store, second_next, store_next, first_next};
    assign score = {1'b0, first_store} - {1'b0, second_store};

    // The sweep needs no adders: the side whose row is empty has its store, and the other the rest.
    wire over = first_row == 0 || second_row == 0;
    wire [B-1:0] first_total = over && first_row != 0 ? ALL[B-1:0] - second_store : first_store;
    wire [B-1:0] second_total = over && second_row != 0 ? ALL[B-1:0] - first_store : second_store;
    assign result = !over ? 2'd0 : {first_total <= ALL[B:1], first_total >= ALL[B:1]};

    // By double dabble, with spaces for leading zeros.
    function [8*DIGITS-1:0] decimal(input [B-1:0] count);
        reg [4*DIGITS-1:0] bcd;
        integer i, d;
        begin
            bcd = 0;
            for (i = B - 1; i >= 0; i = i - 1) begin
                for (d = 0; 3 * d + 3 < B - i; d = d + 1)
                    if (bcd[4*d +: 4] > 4) bcd[4*d +: 4] = bcd[4*d +: 4] + 4'd3;
                bcd = {bcd[4*DIGITS-2:0], count[i]};
            end
            for (d = 0; d < DIGITS; d = d + 1)
                decimal[8*d +: 8] = {3'b001, d == 0 || bcd >> 4 * d != 0, bcd[4*d +: 4]};
        end
    endfunction

    // The first player's houses run along the bottom from left to right, and then comes that store.
    localparam W = 8 * DIGITS, LINE = W * (HOUSES + 2);
    localparam [W-1:0] BLANK = {DIGITS{" "}};
    wire [W*HOUSES-1:0] top, bottom;
    for (h = 0; h < HOUSES; h = h + 1) begin : picture
        assign top[W*(HOUSES-1-h) +: W] = decimal(over ? 0 : second_row[B*h +: B]);
        assign bottom[W*h +: W] = decimal(over ? 0 : first_row[B*h +: B]);
    end
    assign board[0 +: LINE] = {BLANK, top, BLANK};
    assign board[LINE +: LINE] = {decimal(first_total), {HOUSES{BLANK}}, decimal(second_total)};
    assign board[2*LINE +: LINE] = {BLANK, bottom, BLANK};
endmodule
