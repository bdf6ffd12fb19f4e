/* Everything that determines a search core. docs/reference/search.md defines the algorithm. */
#pragma once

#include "contract/contract.h"
#include "plygate/model.h"

enum { SEARCH_DEFAULT_DEPTH = 255, SEARCH_MOST_RANKED_MOVES = 16 };

/* The logic that the search engine consults in each cycle. A *node* is a state as the engine stores
 * it, and an *index* is a move as the engine numbers it. */
typedef struct {
    Bus position;         /* the node that the core's input ports hold */
    Wire turn;            /* changes whenever the other side is to move */
    Wire over, won, lost; /* for the side to move; an `over` that is neither is a draw */
    Bus score;            /* signed, for the side to move; may be empty */
    Bus candidates;       /* of a pruned game: a wire for each index */
    Bus rank;             /* of a pruned game: how promising the move is */
    Wire legal;
    Bus next;
} StepWires;

typedef struct SearchGame SearchGame;
typedef struct SearchDesign SearchDesign;

/* What a family of games tells the search; see GameClass.search. */
struct SearchGame {
    Move moves;        /* the number of indices */
    const Move *order; /* the transition's index for each of the engine's; NULL if they are equal */
    int depth;
    bool stuck;      /* an unfinished state may have no legal move */
    bool pruned;     /* the step logic gives candidates, and finds wins and losses a ply early */
    int mirror_cols; /* if the book's key may be mirrored, the length of a row; else 0 */

    /* Declares the core's own ports in `net`, and builds the step logic. The outputs name the move
     * `index` at `node` if it is legal, and are zero otherwise. */
    StepWires (*build)(const Rules *rules, const SearchGame *game, Net *net, Bus node, Bus index,
                       Wire winning);

    /* Of a pruned game, unless it is too large for a book; see search/book_solver.h. */
    struct BookSolver *(*book_solver)(const Rules *rules, const SearchDesign *design);
};

static inline bool search_is_ranked(const SearchGame *game) {
    return game->pruned && game->moves <= SEARCH_MOST_RANKED_MOVES;
}

/* The engine's index for a move of the Rules. */
Move search_index_of(const Rules *rules, const SearchGame *game, Move move);

/* The index of a move's mirror image, in a game with `mirror_cols`. */
Move search_mirrored_index(const SearchGame *game, Move index);

/* In cycles. `proof` and `book` are 0 if the guarantee is only `legal`. */
typedef struct {
    uint32_t first, proof, book, deepening, answer;
} SearchBudget;

/* Shares out `cycles`, or says how many the game needs at least. */
bool search_budget(const Rules *rules, const SearchGame *game, uint32_t cycles, bool proves,
                   SearchBudget *budget, GError **error);

/* The book as the core stores it. There is no memory, and no book phase, if it has no entries. */
typedef struct {
    uint32_t entries, words, polynomial;
    int word_bits;
    uint32_t *word;
} BookRom;

struct SearchDesign {
    SearchGame game;
    SearchBudget budget;
    int alpha, beta; /* the window of the proof */
    BookRom rom;
};

/* The bound on the cycles of a move, including the one that sees `start`. */
uint32_t search_most_cycles(const SearchDesign *design);

typedef struct {
    Strategy base;
    SearchDesign design;
    PlygateModel *model; /* NULL until search_model_answer needs it */
    GString *book;       /* its file; NULL if the guarantee is only `legal` */
    bool book_is_edited;
} SearchStrategy;

static inline const SearchDesign *search_design(const Contract *contract) {
    return &((const SearchStrategy *)contract->strategy)->design;
}
