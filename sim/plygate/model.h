/* A game's reference model, for a test bench: what it would play, and which moves it allows.
 *
 * `plygate gen GAME --emit model -o DIR` writes the file that describes the game. Compile and link
 * with `pkg-config --cflags --libs plygate`.
 *
 * A vector is a port's value in 32-bit words, lowest word first, as in Verilator, DPI-C and VPI.
 * Use each model from one thread only.
 *
 * A position is live if it is unfinished and legal play reaches it. There a move is allowed if it
 * keeps the core's promise: it wins at once if any move does, and otherwise it meets the guarantee.
 *   legal, weak  The move is legal.
 *   strong       The move keeps the position's value.
 *   fastest      As strong, and a won position is won in the fewest plies.
 *   lookahead    If a move wins within the core's plies, this move wins soonest. Otherwise it does
 *                not lose within them, unless every move does.
 * At a turn of the side that the core does not play, every legal move is allowed. A strong search
 * core is judged as a weak one where the game is too large for the functions that give a value. */
#ifndef PLYGATE_MODEL_H
#define PLYGATE_MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

typedef struct PlygateModel PlygateModel;

/* `size` is the heap's new size. If no move is legal, every field is zero. */
typedef struct {
    bool valid;
    size_t heap;
    uint64_t size;
} PlygateHeapMove;

/* What perfect play by both sides gives the player to move, whatever the model's promise. */
typedef enum {
    PLYGATE_VALUE_UNKNOWN = -2,
    PLYGATE_VALUE_LOSS = -1,
    PLYGATE_VALUE_DRAW = 0,
    PLYGATE_VALUE_WIN = 1,
} PlygateValue;

/* Who has won already. MINE is the player to move, and legal play never reaches BOTH. */
typedef enum {
    PLYGATE_WINNER_NONE = 0,
    PLYGATE_WINNER_MINE = 1,
    PLYGATE_WINNER_THEIRS = 2,
    PLYGATE_WINNER_BOTH = 3,
} PlygateWinner;

/* The phase that decided a search core's move. The first pass decides only a move that wins. */
typedef enum {
    PLYGATE_BY_FIRST_PASS,
    PLYGATE_BY_PROOF,
    PLYGATE_BY_BOOK,
    PLYGATE_BY_DEEPENING,
} PlygateSearchPhase;

typedef struct {
    uint32_t cycles; /* `done` rises in this cycle; the edge that sees `start` is cycle 1 */
    uint64_t nodes;  /* the positions that the model searched */
    PlygateSearchPhase phase;
} PlygateSearchRun;

/* NULL on failure, and then `*cause` is a message that need not be freed. */
PlygateModel *plygate_model_open(const char *path, const char **cause);
PlygateModel *plygate_model_from_text(const char *text, const char **cause);
void plygate_model_close(PlygateModel *model);

/* The answer of a core made with --law search. `inputs` has the ports of the position end to end,
 * the first lowest, and `outputs` gets those of the move likewise. `run` may be NULL.
 *
 * Returns false, and sets nothing, if the model is of another kind of core or if `done` would rise
 * after `most_cycles`; it then stops early. The functions below that give a core's move also give
 * a search core's. */
bool plygate_model_search(PlygateModel *model, const uint32_t *inputs, uint32_t most_cycles,
                          uint32_t *outputs, PlygateSearchRun *run);

/* Each is 0 for a game of another kind. */
int plygate_model_cells(const PlygateModel *model);
int plygate_model_heaps(const PlygateModel *model);
int plygate_model_bits(const PlygateModel *model);

/* The cell that a core made without --optimize plays, or -1 for none. `side` is the port of that
 * name, and is ignored if the core has no such port. */
int plygate_model_line_move(const PlygateModel *model, const uint32_t *mine, const uint32_t *theirs,
                            bool side);

/* Whether `move` is one cell where a stone may go, or zero where there is none. At a live position
 * it must also keep the model's promise. `move` has as many words
 * as the cells need, and a bit past the last cell makes it wrong. */
bool plygate_model_line_allows(PlygateModel *model, const uint32_t *mine, const uint32_t *theirs,
                               bool side, const uint32_t *move);

/* Fills `mask`, a vector with a bit for each cell, with the moves that plygate_model_line_allows
 * accepts, and returns their number. */
int plygate_model_line_allowed(PlygateModel *model, const uint32_t *mine, const uint32_t *theirs,
                               bool side, uint32_t *mask);

/* Under gravity, on boards larger than 7x6, this may also accept a position that play cannot reach.
 */
bool plygate_model_line_is_live(PlygateModel *model, const uint32_t *mine, const uint32_t *theirs,
                                bool side);

/* Who has a complete line, or in misere play whose opponent has. A draw has no winner. */
PlygateWinner plygate_model_line_winner(const PlygateModel *model, const uint32_t *mine,
                                        const uint32_t *theirs, bool side);

/* Solves the position. UNKNOWN if it is not live, if over 32 cells start free, or if memory runs
 * out. */
PlygateValue plygate_model_line_value(PlygateModel *model, const uint32_t *mine,
                                      const uint32_t *theirs, bool side);

/* The move of Nim's `direct`, of a subtraction core, or of the file's search. */
PlygateHeapMove plygate_model_heap_move(PlygateModel *model, const uint32_t *board);

/* Whether the player to move can force a win; with a search, within its plies. With a search core,
 * its output `winning`. */
bool plygate_model_heap_winning(PlygateModel *model, const uint32_t *board);

/* Whether the move is legal, and wins if any does. Where none is legal, it must be all zeros.
 * With a search: it wins soonest if any wins within the plies, and else does not lose within them
 * unless all do. With a search core: it keeps the core's promise. */
bool plygate_model_heap_allows(PlygateModel *model, const uint32_t *board, PlygateHeapMove move);

/* Whether a move is left. Once none is, the game has a winner. */
bool plygate_model_heap_is_live(PlygateModel *model, const uint32_t *board);
PlygateWinner plygate_model_heap_winner(PlygateModel *model, const uint32_t *board);

/* WIN or LOSS, at finished boards too, however few plies the model searches. A subtraction game
 * that is misere, or whose period is too long to find, is solved if its board has at most 20 bits,
 * and else is UNKNOWN. */
PlygateValue plygate_model_heap_value(PlygateModel *model, const uint32_t *board);

/* A state game is a rules module or a graph. These are the widths of its core's `state` and `move`,
 * and 0 for other games. A state past a graph's last node is no position, and has no moves. */
int plygate_model_state_bits(const PlygateModel *model);
int plygate_model_move_bits(const PlygateModel *model);

/* The move of a core made without --optimize, or -1 where its `valid` is 0. It solves nothing. */
int plygate_model_state_move(PlygateModel *model, const uint32_t *state);

/* Whether the state is reachable from a start, is unfinished, and has a legal move.
 *
 * This function and the next two list and solve the game when they first need to. Beyond 2^25
 * positions or 2^28 moves, or if memory runs out, they return false, -1 and false. */
bool plygate_model_state_is_live(PlygateModel *model, const uint32_t *state);

/* Fills `mask`, a vector with a bit for each of the 2^move_bits moves, and returns how many
 * are set. At a live position and a turn of the core's side, they are the immediate wins; failing
 * those, the legal moves that keep the promise. Elsewhere they are
 * the legal moves. A lookahead's promise needs no solving, and applies at every unfinished state.
 *
 * Endless play is a draw. STRONG asks only that each move keep the value, so a bench must itself
 * check that a won game ends; FASTEST implies it. */
int plygate_model_state_allowed(PlygateModel *model, const uint32_t *state, uint32_t *mask);

/* Whether the move is valid and allowed. Where none is legal, both must be zero. */
bool plygate_model_state_allows(PlygateModel *model, const uint32_t *state, bool valid,
                                uint32_t move);

/* If the game is unfinished and the move is legal, sets `next` and returns 1. Otherwise returns 0
 * and leaves `next` unchanged. `next` may be the same vector as `state`. */
int plygate_model_state_next(PlygateModel *model, const uint32_t *state, uint32_t move,
                             uint32_t *next);

/* 0: play goes on; 1: the first player has won; 2: the second has; 3: a draw, or no position.
 * A side that is to move and has no legal move has lost. */
int plygate_model_state_result(PlygateModel *model, const uint32_t *state);

/* Endless play is a draw. UNKNOWN wherever plygate_model_state_is_live is false. */
PlygateValue plygate_model_state_value(PlygateModel *model, const uint32_t *state);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
