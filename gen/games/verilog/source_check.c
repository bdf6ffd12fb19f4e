#include "base/error.h"
#include "games/verilog/load.h"
#include "hdl/compare.h"
#include "net/eval.h"
#include "net/instance.h"

enum {
    MOST_EXHAUSTIVE_BITS = 12, /* of the state and the move together */
    STEPS = 1 << 12,
    FEWEST_STATES = 8,
    MOST_STARTS = 64,
    LONGEST_GAME = 256,
    STATE_WORDS = MODULE_MOST_STATE_BITS / 64,
};

typedef struct {
    uint64_t word[STATE_WORDS];
} State;

typedef struct {
    const Module *module;
    Evaluator *evaluator;
    GRand *random;
    PortValues *values;
    Stimulus stimulus;
} Explorer;

static uint32_t pick(const Explorer *explorer, size_t count) {
    return (uint32_t)g_rand_int_range(explorer->random, 0, (gint32)count);
}

static void evaluate(const Explorer *explorer, const State *state, uint32_t move) {
    values_set_row(explorer->values, PORTS("state"), state->word);
    values_set(explorer->values, "move", move);
    evaluator_load(explorer->evaluator, explorer->values, 0);
    evaluator_run(explorer->evaluator);
    evaluator_read(explorer->evaluator, explorer->values, 0);
}

/* `legal` counts only while play goes on, and `next` only after a legal move. */
static void add_step(Explorer *explorer, const State *state, uint32_t move) {
    const Net *net = explorer->module->net;
    evaluate(explorer, state, move);
    bool open = values_get(explorer->values, "result") == 0;
    uint32_t watched = 0, bit = 1;
    net_foreach_port_of (net, PORT_OUTPUT, port) {
        bool counts = g_str_equal(port->name, "legal") ? open
                      : g_str_equal(port->name, "next")
                          ? open && values_get(explorer->values, "legal")
                          : true;
        watched |= counts ? bit : 0;
        bit <<= 1;
    }
    stimulus_add(&explorer->stimulus, explorer->values, watched);
}

/* Every move in a new order while the state stays, and then a change of one bit while the move
 * stays. Either exposes a short sensitivity list. */
static void add_state(Explorer *explorer, State state) {
    uint32_t moves = UINT32_C(1) << explorer->module->move_bits;
    uint32_t first = pick(explorer, moves), stride = pick(explorer, moves) | 1;
    for (uint32_t i = 0; i < moves; i++)
        add_step(explorer, &state, (first + i * stride) % moves);
    uint32_t bit = pick(explorer, explorer->module->state_bits);
    state.word[bit / 64] ^= UINT64_C(1) << bit % 64;
    add_step(explorer, &state, (uint32_t)values_get(explorer->values, "move"));
}

static bool play_at_random(const Explorer *explorer, State *state) {
    uint32_t moves = UINT32_C(1) << explorer->module->move_bits;
    uint32_t first = pick(explorer, moves), stride = pick(explorer, moves) | 1;
    for (uint32_t i = 0; i < moves; i++) {
        evaluate(explorer, state, (first + i * stride) % moves);
        if (values_get(explorer->values, "result") != 0)
            return false;
        if (values_get(explorer->values, "legal")) {
            *state = (State){0};
            values_get_row(explorer->values, PORTS("next"), state->word);
            return true;
        }
    }
    return false;
}

/* The states of random games, from their starts to their ends. */
static GArray *play_games(const Explorer *explorer, const GArray *starts, size_t count) {
    GArray *states = g_array_new(FALSE, FALSE, sizeof(State));
    size_t bytes = g_array_get_element_size((GArray *)starts);
    while (states->len < count) {
        State state = {0};
        memcpy(&state, starts->data + bytes * pick(explorer, starts->len), bytes);
        int plies = 0;
        do
            g_array_append_val(states, state);
        while (++plies < LONGEST_GAME && play_at_random(explorer, &state));
    }
    return states;
}

static bool choose_states(Explorer *explorer, Job *job, GError **error) {
    const Module *module = explorer->module;
    size_t count = MAX(STEPS >> module->move_bits, FEWEST_STATES);
    g_autoptr(GArray) states = NULL;
    if (module->state_bits + module->move_bits <= MOST_EXHAUSTIVE_BITS) {
        states = g_array_new(FALSE, FALSE, sizeof(State));
        for (size_t i = 0; i < MAX(count, (size_t)1 << module->state_bits); i++)
            g_array_append_vals(states, &(State){{i % ((size_t)1 << module->state_bits)}}, 1);
    } else {
        bool complete = false;
        g_autoptr(GArray) starts = module_starts(job, module, MOST_STARTS, &complete, error);
        if (!starts)
            return false;
        states = play_games(explorer, starts, count);
    }
    for (size_t i = 0; i < count; i++) {
        guint chosen = pick(explorer, states->len);
        add_state(explorer, g_array_index(states, State, chosen));
        g_array_remove_index_fast(states, chosen);
    }
    return true;
}

bool module_check_source(const Module *module, const Sources *sources, const HdlNetlist *written,
                         const Runner *runner, GError **error) {
    g_autoptr(Evaluator) evaluator = evaluator_new(module->net);
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    g_autoptr(PortValues) values = values_new(module->net);
    g_autoptr(Boundary) boundary = boundary_of(module->net);
    g_auto(Stimulus) stimulus = stimulus_new(module->net);
    Explorer explorer = {module, evaluator, random, values, stimulus};
    g_auto(Difference) difference = {0};
    if (!choose_states(&explorer, runner->job, error) ||
        !hdl_compare(&(HdlComparison){sources, written, boundary, 0}, &stimulus, runner,
                     &difference, error))
        return false;
    return !difference.summary ||
           fail_input(error, "%s. %s", difference.summary, difference.detail);
}
