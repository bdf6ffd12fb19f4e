/* The rules of a game for two sides, with nothing hidden and no chance. The solver, the builders,
 * the grader, the sampler and `play` are written against this interface and know no game.
 *
 * A family embeds a Rules as the first member of its own struct. A state is `words` 64-bit words
 * of the family's choosing, and includes whose turn it is. */
#pragma once

#include "base/json.h"
#include "rules/misplay.h"
#include "rules/transition.h"

/* For listing the positions. All of these may be called from several threads at once. */
typedef struct {
    /* The states at which play may begin, as an array with a state in each element. */
    GArray *(*starts)(const Rules *rules);

    /* Appends `count` states to `into`, each with its legal moves in ascending order. */
    void (*expand)(const Rules *rules, const uint64_t *states, size_t count, Expansion *into);

    /* Writes the `symmetries` images of a state, itself first. They form a group; the table's
     * checker tests that they keep the rules. Unused where `symmetries` is 1. */
    void (*images)(const Rules *rules, const uint64_t *state, uint64_t *images);

    /* The move that a core's outputs name, legal or not; NO_MOVE if they name none. */
    Move (*decode)(const Rules *rules, const uint64_t *state, const uint64_t *outputs);

    /* Sets a legal move's bit in one-hot outputs. NULL if the outputs are not one-hot. */
    void (*mark)(const Rules *rules, const uint64_t *state, Move move, uint64_t *outputs);

    /* Why outputs name no legal move at a live state. NULL where the first output is `valid`. */
    Misplay (*misplay)(const Rules *rules, const uint64_t *state, const uint64_t *outputs);
} RulesListing;

/* Connects a core's ports to the state buses and the moves of rules/transition.h. */
typedef struct {
    /* Declares a core's input ports, and returns the state that they hold. If the ports do not
     * include the turn, the side to move is taken as the first player. */
    Bus (*read)(const Rules *rules, Net *net);

    /* Whether a state from `read` is well formed and unfinished. It need not be reachable. */
    Wire (*is_open)(const Rules *rules, Net *net, Bus state);

    /* What a decision tree may test: enough to tell any two live positions apart. */
    Bus (*features)(const Rules *rules, Net *net, Bus state);

    /* Declares a core's output ports. `chosen` has a wire for each move, and at most one is set.
     * `winning` says that the move is known to win. */
    void (*write)(const Rules *rules, Net *net, Bus state, Bus chosen, Wire winning);

    /* The inverse, for the checks: a wire for each move, set if `outputs` name just that move. */
    Bus (*played)(const Rules *rules, Net *net, Bus state, Bus outputs);

    /* The condition on the outputs for every input, open or not. If NULL, they must be a legal
     * move, or all zeros if there is none. */
    Wire (*is_safe)(const Rules *rules, Net *net, Bus state, Bus outputs);

    /* With `is_safe`: sets a wire for each Misplay by which the outputs can fail it. */
    void (*misplays)(const Rules *rules, Net *net, Bus state, Bus outputs, Bus by_kind);
} RulesGates;

/* Symmetries by which a core maps its input to a smaller image, so that it stores fewer positions.
 * `image_gates` works on a bus with the bits of the state's words. */
typedef struct {
    int count;
    const uint16_t *move_image; /* [fold * moves + m]: what move m is in that image */
    void (*image)(const Rules *rules, int fold, const uint64_t *state, uint64_t *image);
    Bus (*image_gates)(const Rules *rules, int fold, Net *net, Bus state);

    /* Convert a state bus to that layout and back; NULL if the two are the same. If they are set,
     * the folds preserve the rules on every input, including unreachable ones. */
    Bus (*to_words)(const Rules *rules, Net *net, Bus state);
    Bus (*from_words)(const Rules *rules, Net *net, Bus words, Bus unfolded);
} RulesFolds;

/* For a person. These work on one state at a time, so they serve games too wide to expand. */
typedef struct {
    /* A position on lines of its own. With `prompting` it also shows what may be typed. */
    void (*draw)(const Rules *rules, const uint64_t *state, bool prompting, GString *text);
    json_t *(*position_json)(const Rules *rules, const uint64_t *state);

    void (*say_move)(const Rules *rules, const uint64_t *state, Move move, GString *text);
    json_t *(*move_json)(const Rules *rules, const uint64_t *state, Move move);

    /* A move as a person types it. NULL where `say_move` shows that. */
    void (*say_typed)(const Rules *rules, const uint64_t *state, Move move, GString *text);

    /* Plays what a person has typed. Gives NULL, or else a sentence on why it is no move. */
    const char *(*follow_person)(const Rules *rules, const uint64_t *state, const char *typed,
                                 uint64_t *next);

    /* Plays what a core has answered, and says what it did: "plays 4". False if it is no move. */
    bool (*follow_core)(const Rules *rules, const uint64_t *state, const uint64_t *outputs,
                        uint64_t *next, GString *text);

    /* Needed only by rules without a listing. */
    Status (*status)(const Rules *rules, const uint64_t *state);
} RulesNotation;

struct Rules {
    const char *title;
    int words;
    Move moves;             /* they are numbered below this; 0 where there are too many to number */
    int symmetries;         /* at least 1, and at most RULES_MOST_SYMMETRIES */
    const Move *preference; /* every move, the likeliest to be good first; NULL: ascending */

    /* For a person. */
    const char *side_name[2]; /* by PlygateSide */
    const char *safety;       /* what RulesGates.is_safe asks the move to be: "one free cell" */
    const char *prompt;       /* what to type for a move, where the drawing does not show it */

    /* The names of a core's ports, each list ending in NULL. The bits of a list stand end to end
     * in 64-bit words, the first port lowest. */
    const char *const *inputs, *const *outputs;
    int input_bits, output_bits;

    /* Sets a core's inputs, which come zeroed, to a state. */
    void (*encode)(const Rules *rules, const uint64_t *state, uint64_t *inputs);

    RulesTransition transition;
    const RulesListing *listing; /* NULL where the starts are too many to list, or `moves` is 0 */
    const RulesGates *gates;     /* NULL where `moves` is 0 */
    RulesFolds folds;            /* with a count of 0 where there are none */
    const RulesNotation *notation;
    void (*free)(Rules *rules); /* NULL where they are part of something else */
};

enum { RULES_MOST_SYMMETRIES = 256 };

static inline void rules_free(Rules *rules) {
    rules->free(rules);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rules, rules_free)

static inline size_t rules_state_bytes(const Rules *rules) {
    return (size_t)rules->words * sizeof(uint64_t);
}

/* An empty array with a state in each element. */
GArray *rules_new_states(const Rules *rules);

static inline uint64_t *states_at(const Rules *rules, const GArray *states, size_t index) {
    return (uint64_t *)(void *)states->data + index * rules->words;
}

/* Whose turn it is, and the outcome. Here a side that has no legal move has lost. */
Status rules_status(const Rules *rules, const uint64_t *state);

/* Plays a move through the listing. False if it is not legal. */
bool rules_follow(const Rules *rules, const uint64_t *state, Move move, uint64_t *next);

/* Writes the different images of a state, itself first, and gives their number. `images` has room
 * for `symmetries` states. */
int rules_orbit(const Rules *rules, const uint64_t *state, uint64_t *images);
