/* A generated core: its net, the game that it plays, and what it promises.
 *
 * A family embeds a Core as the first member of its own struct, and gives it a CoreClass: the
 * reference model and the specifications against which game-blind code then tests it. */
#pragma once

#include "base/options.h"
#include "core/check.h"
#include "emit/target.h"
#include "solve/table.h"

/* Where a sample stands in its list. A clocked core starts afresh at index 0. */
typedef struct {
    GRand *random;
    size_t index, count;
} Sampling;

/* A game's rules in behavioural Verilog. verify/allowed.c gives the ports that they stand behind.
 */
typedef struct {
    const char *file; /* in rtl/ */
    GString *body;    /* any declarations, then "MODULE #(...) spec (" and its own connections */
    int state_bits;
    Move moves;
    bool same_states; /* as the core's Rules have, whose starts then stand for `opening` */
} RulesSpecification;

/* A user's own rules module, which the simulators and the test bench run beside the core. Its
 * states are those of the core's Rules. */
typedef struct {
    const char *path, *text;
    bool systemverilog;
    const char *instance; /* its name and parameters, which the name of an instance may follow */
    char *const *modules; /* every name that the file takes */
} RulesSource;

typedef struct {
    /* Sets the inputs, which come zeroed, to one of the family's corner cases. Where it gives
     * false, or is NULL, the sample comes from random play and noise. */
    bool (*sample)(const Core *core, const Sampling *sampling, PortValues *values);

    /* Sets the outputs that the reference model gives, after one clock if there is one. False where
     * they are unspecified. Under `any_good_move` they are what `accepts` needs. */
    bool (*answer)(const Core *core, PortValues *values);

    /* Under `any_good_move`: whether the outputs of `got` are as good as those from `answer`. */
    bool (*accepts)(const Core *core, const PortValues *got, const PortValues *expected);

    /* The same in Verilog, on each output port P, and case_P for each port of `expected`. */
    void (*condition)(const Core *core, const Cases *cases, GString *declarations,
                      GString *expression);

    /* For a core with a `specification`: appends "MODULE #(...) spec (" and any connections of its
     * own. That module has the ports of the circuit, and an output `assumed`. */
    void (*specify)(const Core *core, GString *instance);

    /* For one with neither that nor a `source`. `body` comes empty. */
    void (*specify_rules)(const Core *core, RulesSpecification *specification);

    /* For a game too large to list: proves the whole law symbolically, and concludes the check. A
     * register R is cut in `circuit` into the input R_q and the output R_d. Where this is NULL,
     * core/law.h proves the promise from the rules. */
    void (*prove)(const Core *core, const Net *circuit, Check *check);

    /* What the family adds to that proof: optionally where there is no table, and for rules without
     * gates, that the outputs are safe on every input. False if it concludes the check, or adds
     * faults to one that has failed. */
    bool (*prove_more)(const Core *core, const Net *circuit, Check *check);

    ShowValues show;

    /* The text that plygate/model.h opens. */
    GString *(*model_file)(const Core *core);

    /* The game's rules as a module of their own; see wrap/referee.h. */
    const struct RefereeClass *referee;

    /* Optional: appends sections to the HTML report, with pictures of the board and the law. */
    void (*illustrate)(const Core *core, GString *page);

    /* For `play`, and optional. The first says the rules, and sets the position to begin at. The
     * second ends the sentence on the core's move, and may add one with its reason. */
    bool (*set_up)(const Core *core, const Options *options, uint64_t *state, GString *text,
                   GError **error);
    void (*explain)(const Core *core, const PortValues *values, GString *text);

    /* Optional: frees what the family has added to the struct, the rules and the table included. */
    void (*clear)(Core *core);
} CoreClass;

typedef struct GoodMoves GoodMoves;

struct Core {
    const CoreClass *class;
    const Rules *rules;
    const Table *table; /* that its promise is to be proved from; or NULL */
    Promise promise;
    bool any_good_move; /* it may make any move that the promise allows, and not just the model's */
    bool live_only;     /* it may answer anything on an input that is no live position */
    bool judges_user;   /* it only lends its ports and its judgement to a user's own core */
    GoodMoves *good;    /* what its last output, `good`, must be; NULL if it has none */

    Net *gates;           /* in plain gates, and not pipelined */
    Net *emitted;         /* what is emitted in its place, with LUTs or stages; or NULL */
    const Target *target; /* how LUTs are written */
    bool mapped;          /* `emitted` is in LUTs */
    int latency;
    bool held;            /* the inputs stay steady for that long */
    int items, item_bits; /* of the board, for a user's core that has them in another order; or 0 */

    const char *stored; /* the path of a generated core that is checked as it is on disk; or NULL */

    RulesSource source;        /* with a NULL path where there is none */
    const char *specification; /* the file in rtl/ that gives its outputs; or NULL */
    const char *assumption;    /* what the checks assume of the inputs, or NULL */
    size_t most_samples;       /* what the reference model answers in a few seconds; 0: no limit */

    /* Output only: nothing reads these back. */
    char *module;
    char *command;
    GString *notes; /* for the file's header: the guarantee and the ports' meaning */
    json_t *facts;  /* the game's own fields of the report */
};

/* Allocates the family's struct of `size` bytes, zeroed but for the Core, which promises `strong`.
 */
void *core_new(const CoreClass *class, size_t size);
void core_free(Core *core);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Core, core_free)

static inline const Net *core_emitted(const Core *core) {
    return core->emitted ? core->emitted : core->gates;
}

/* The emitted net in plain gates. */
Net *core_expanded(const Core *core);

/* A net with the core's ports but for `good`. */
const Net *core_plain_ports(const Core *core);

static inline bool core_is_clocked(const Core *core) {
    return net_is_clocked(core->gates) || core->latency > 0;
}

/* As CoreClass has `answer`, on values whose outputs may be anything. */
bool core_answer(const Core *core, PortValues *values);
bool core_accepts(const Core *core, const PortValues *got, const PortValues *expected);

/* The rules as gates take in boards that play cannot reach, where a user's core owes nothing but a
 * safe move. Whether the reference model, which knows those boards, excuses an answer for that. */
bool core_excuses(const Core *core, const PortValues *values);

/* A check of this core that has not begun. */
Check core_check(const Core *core, const char *name, Job *job, gint64 deadline);

json_t *core_report(const Core *core);
GString *core_verilog(const Core *core);

/* Every input if there are at most `most_exhaustive`; else about `samples`, fewer on wide inputs.
 */
Cases *core_cases(const Core *core, size_t most_exhaustive, size_t samples, uint32_t seed);

/* The cases of the emitted test bench. */
Cases *core_bench_cases(const Core *core, uint32_t seed);

/* A test bench of these cases. */
GString *core_bench(const Core *core, const Cases *cases);
