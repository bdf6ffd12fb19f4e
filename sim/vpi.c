/* plygate's reference models as system functions of Icarus (docs/guides/test-benches.md). */
#include "plygate/model.h"

#include <stdlib.h>
#include <string.h>
#include <vpi_user.h>

enum { MOST_MODELS = 256, MOST_ARGUMENTS = 5, CELL_WORDS = 8, STATE_WORDS = 4 };

typedef enum { HEAP_GAME, LINE_GAME, STATE_GAME } GameKind;

typedef struct {
    PlygateModel *model;
    vpiHandle argument[MOST_ARGUMENTS];
    int count;
    uint32_t *value[MOST_ARGUMENTS]; /* as wide as the argument, and at least as the game needs */
    int length[MOST_ARGUMENTS];      /* of each value, up to its highest 1 */
    bool unknown;                    /* some bit is X or Z */
} Call;

typedef struct {
    const char *name, *usage;
    int least, most;  /* arguments */
    unsigned outputs; /* a bit for each argument that is set, and not read */
    GameKind kind;
    int (*run)(const Call *call);
} Function;

static PlygateModel *models[MOST_MODELS + 1]; /* by handle; 0 is none */
static int opened;

static int stop(const char *name, const char *subject, const char *cause) {
    vpiHandle call = vpi_handle(vpiSysTfCall, NULL);
    vpi_printf("ERROR: %s:%d: %s: %s%s%s\n", vpi_get_str(vpiFile, call),
               (int)vpi_get(vpiLineNo, call), name, subject, *subject ? ": " : "", cause);
    vpip_set_return_value(1);
    vpi_control(vpiFinish, 1);
    return 0;
}

static int open_model(const Call *call) {
    s_vpi_value path = {.format = vpiStringVal};
    const char *cause = "256 models are open already";
    vpi_get_value(call->argument[0], &path);
    if (opened == MOST_MODELS ||
        !(models[opened + 1] = plygate_model_open(path.value.str, &cause))) {
        char *kept = strdup(path.value.str); /* the next VPI call may overwrite it */
        stop("$plygate_open", kept ? kept : "", cause);
        free(kept);
        return 0;
    }
    return ++opened;
}

/* The optional last argument of a line game's functions. */
static bool side_at(const Call *call, int index) {
    return call->count <= index || call->length[index] > 0;
}

static int line_move(const Call *call) {
    return call->unknown ? -1
                         : plygate_model_line_move(call->model, call->value[1], call->value[2],
                                                   side_at(call, 3));
}

static int line_allows(const Call *call) {
    return !call->unknown && call->length[3] <= plygate_model_cells(call->model) &&
           plygate_model_line_allows(call->model, call->value[1], call->value[2], side_at(call, 4),
                                     call->value[3]);
}

static void assign_vector(vpiHandle variable, const uint32_t *vector, int count) {
    s_vpi_vecval *words = calloc(vpi_get(vpiSize, variable) / 32 + count, sizeof *words);
    if (!words)
        return;
    for (int w = 0; w < count; w++)
        words[w].aval = (PLI_INT32)vector[w];
    vpi_put_value(variable, &(s_vpi_value){vpiVectorVal, .value.vector = words}, NULL, vpiNoDelay);
    free(words);
}

static void assign(vpiHandle variable, uint64_t number) {
    assign_vector(variable, (uint32_t[]){(uint32_t)number, (uint32_t)(number >> 32)}, 2);
}

static bool holds(vpiHandle variable, uint64_t number) {
    int width = vpi_get(vpiSize, variable);
    return width >= 64 || number >> width == 0;
}

static int heap_move(const Call *call) {
    PlygateHeapMove move = plygate_model_heap_move(call->model, call->value[1]);
    if (!call->unknown &&
        !(holds(call->argument[2], move.heap) && holds(call->argument[3], move.size)))
        return stop("$plygate_heap_move", "", "`heap` or `size` is too narrow for the move");
    assign(call->argument[2], move.heap);
    assign(call->argument[3], move.size);
    return !call->unknown && move.valid;
}

static int heap_winning(const Call *call) {
    return !call->unknown && plygate_model_heap_winning(call->model, call->value[1]);
}

static int heap_allows(const Call *call) {
    PlygateHeapMove move = {call->length[2] > 0, call->value[3][0],
                            call->value[4][0] | (uint64_t)call->value[4][1] << 32};
    return !call->unknown && call->length[3] <= 32 && call->length[4] <= 64 &&
           plygate_model_heap_allows(call->model, call->value[1], move);
}

static int state_move(const Call *call) {
    return call->unknown ? -1 : plygate_model_state_move(call->model, call->value[1]);
}

static int state_allows(const Call *call) {
    return !call->unknown && call->length[3] <= 32 &&
           plygate_model_state_allows(call->model, call->value[1], call->length[2] > 0,
                                      call->value[3][0]);
}

static int state_next(const Call *call) {
    uint32_t next[STATE_WORDS] = {0};
    if (vpi_get(vpiSize, call->argument[3]) < plygate_model_state_bits(call->model))
        return stop("$plygate_state_next", "", "`next` is narrower than the model's state");
    bool legal = !call->unknown && call->length[2] <= 32 &&
                 plygate_model_state_next(call->model, call->value[1], call->value[2][0], next);
    assign_vector(call->argument[3], next, STATE_WORDS);
    return legal;
}

static int line_is_live(const Call *call) {
    return call->unknown ? 0
                         : (int)plygate_model_line_is_live(call->model, call->value[1],
                                                           call->value[2], side_at(call, 3));
}

static int line_winner(const Call *call) {
    return call->unknown ? -1
                         : (int)plygate_model_line_winner(call->model, call->value[1],
                                                          call->value[2], side_at(call, 3));
}

static int line_value(const Call *call) {
    return call->unknown ? PLYGATE_VALUE_UNKNOWN
                         : (int)plygate_model_line_value(call->model, call->value[1],
                                                         call->value[2], side_at(call, 3));
}

static int heap_is_live(const Call *call) {
    return call->unknown ? 0 : (int)plygate_model_heap_is_live(call->model, call->value[1]);
}

static int heap_winner(const Call *call) {
    return call->unknown ? -1 : (int)plygate_model_heap_winner(call->model, call->value[1]);
}

static int heap_value(const Call *call) {
    return call->unknown ? PLYGATE_VALUE_UNKNOWN
                         : (int)plygate_model_heap_value(call->model, call->value[1]);
}

static int state_is_live(const Call *call) {
    return call->unknown ? 0 : (int)plygate_model_state_is_live(call->model, call->value[1]);
}

static int state_result(const Call *call) {
    return call->unknown ? -1 : (int)plygate_model_state_result(call->model, call->value[1]);
}

static int state_value(const Call *call) {
    return call->unknown ? PLYGATE_VALUE_UNKNOWN
                         : (int)plygate_model_state_value(call->model, call->value[1]);
}

static int line_allowed(const Call *call) {
    uint32_t mask[CELL_WORDS] = {0};
    if (vpi_get(vpiSize, call->argument[3]) < plygate_model_cells(call->model))
        return stop("$plygate_line_allowed", "", "`mask` needs a bit for each cell");
    int count = call->unknown ? -1
                              : plygate_model_line_allowed(call->model, call->value[1],
                                                           call->value[2], side_at(call, 4), mask);
    assign_vector(call->argument[3], mask, CELL_WORDS);
    return count;
}

static int state_allowed(const Call *call) {
    int moves = 1 << plygate_model_move_bits(call->model), words = (moves + 31) / 32;
    if (vpi_get(vpiSize, call->argument[2]) < moves)
        return stop("$plygate_state_allowed", "", "`mask` needs a bit for each value of `move`");
    uint32_t *mask = calloc(words, sizeof *mask);
    if (!mask)
        return stop("$plygate_state_allowed", "", "out of memory");
    int count = call->unknown ? -1 : plygate_model_state_allowed(call->model, call->value[1], mask);
    assign_vector(call->argument[2], mask, words);
    free(mask);
    return count;
}

static Function functions[] = {
    {"$plygate_open", "expected (path)", 1, 1, 0, HEAP_GAME, open_model},
    {"$plygate_line_move", "expected (model, mine, theirs[, side])", 3, 4, 0, LINE_GAME, line_move},
    {"$plygate_line_allows", "expected (model, mine, theirs, move[, side])", 4, 5, 0, LINE_GAME,
     line_allows},
    {"$plygate_heap_move", "expected (model, board, heap, size)", 4, 4, 1 << 2 | 1 << 3, HEAP_GAME,
     heap_move},
    {"$plygate_heap_winning", "expected (model, board)", 2, 2, 0, HEAP_GAME, heap_winning},
    {"$plygate_heap_allows", "expected (model, board, valid, heap, size)", 5, 5, 0, HEAP_GAME,
     heap_allows},
    {"$plygate_state_move", "expected (model, state)", 2, 2, 0, STATE_GAME, state_move},
    {"$plygate_state_allows", "expected (model, state, valid, move)", 4, 4, 0, STATE_GAME,
     state_allows},
    {"$plygate_state_next", "expected (model, state, move, next)", 4, 4, 1 << 3, STATE_GAME,
     state_next},
    {"$plygate_line_is_live", "expected (model, mine, theirs[, side])", 3, 4, 0, LINE_GAME,
     line_is_live},
    {"$plygate_line_winner", "expected (model, mine, theirs[, side])", 3, 4, 0, LINE_GAME,
     line_winner},
    {"$plygate_line_value", "expected (model, mine, theirs[, side])", 3, 4, 0, LINE_GAME,
     line_value},
    {"$plygate_heap_is_live", "expected (model, board)", 2, 2, 0, HEAP_GAME, heap_is_live},
    {"$plygate_heap_winner", "expected (model, board)", 2, 2, 0, HEAP_GAME, heap_winner},
    {"$plygate_heap_value", "expected (model, board)", 2, 2, 0, HEAP_GAME, heap_value},
    {"$plygate_state_is_live", "expected (model, state)", 2, 2, 0, STATE_GAME, state_is_live},
    {"$plygate_state_result", "expected (model, state)", 2, 2, 0, STATE_GAME, state_result},
    {"$plygate_state_value", "expected (model, state)", 2, 2, 0, STATE_GAME, state_value},
    {"$plygate_line_allowed", "expected (model, mine, theirs, mask[, side])", 4, 5, 1 << 3,
     LINE_GAME, line_allowed},
    {"$plygate_state_allowed", "expected (model, state, mask)", 3, 3, 1 << 2, STATE_GAME,
     state_allowed},
};

/* False if memory runs out. */
static bool read_vector(Call *call, int index, int least_bits) {
    vpiHandle argument = call->argument[index];
    s_vpi_value value = {.format = vpiVectorVal};
    int width = vpi_get(vpiSize, argument);
    int words = (width > least_bits ? width : least_bits) / 32 + 2;
    uint32_t *vector = call->value[index] = calloc(words, sizeof *vector);
    vpi_get_value(argument, &value);
    for (int w = 0; vector && 32 * w < width; w++) {
        uint32_t mask = width - 32 * w >= 32 ? UINT32_MAX : (UINT32_C(1) << (width - 32 * w)) - 1;
        vector[w] = (uint32_t)value.value.vector[w].aval & mask;
        call->unknown |= ((uint32_t)value.value.vector[w].bval & mask) != 0;
        if (vector[w])
            call->length[index] = 32 * (w + 1) - __builtin_clz(vector[w]);
    }
    return vector != NULL;
}

static GameKind kind_of(const PlygateModel *model) {
    if (plygate_model_state_bits(model) > 0)
        return STATE_GAME;
    return plygate_model_cells(model) > 0 ? LINE_GAME : HEAP_GAME;
}

static int run_on_model(const Function *function, Call *call) {
    s_vpi_value handle = {.format = vpiIntVal};
    vpi_get_value(call->argument[0], &handle);
    if (handle.value.integer < 1 || handle.value.integer > opened)
        return stop(function->name, "", "the first argument is not from $plygate_open");
    PlygateModel *model = call->model = models[handle.value.integer];
    if (function->kind != kind_of(model))
        return stop(function->name, "", "the model is of another kind of game");
    int bits = plygate_model_cells(model) + plygate_model_heaps(model) * plygate_model_bits(model) +
               plygate_model_state_bits(model);
    if (vpi_get(vpiSize, call->argument[1]) < bits)
        return stop(function->name, "",
                    function->kind == STATE_GAME ? "the state is narrower than the model's"
                                                 : "the board is narrower than the model's");
    bool whole = true;
    for (int i = 1; i < call->count; i++)
        if (!(function->outputs >> i & 1))
            whole &= read_vector(call, i, bits);
    int result = whole ? function->run(call) : stop(function->name, "", "out of memory");
    for (int i = 0; i < MOST_ARGUMENTS; i++)
        free(call->value[i]);
    return result;
}

/* A continuous assignment may run before the block that opens the model. Icarus passes its
 * arguments as constants. A variable that is still X is a statement's, whose bench has not opened
 * the model: that stays an error, as `if (!allows)` would let an X pass. */
static bool awaits_model(vpiHandle handle) {
    s_vpi_value value = {.format = vpiBinStrVal};
    if (vpi_get(vpiType, handle) != vpiConstant)
        return false;
    vpi_get_value(handle, &value);
    return strpbrk(value.value.str, "xz") != NULL;
}

static PLI_INT32 call_function(PLI_BYTE8 *data) {
    const Function *function = (const Function *)data;
    vpiHandle self = vpi_handle(vpiSysTfCall, NULL), list = vpi_iterate(vpiArgument, self);
    Call call = {0};
    for (vpiHandle argument = NULL; list && (argument = vpi_scan(list)); call.count++)
        if (call.count < MOST_ARGUMENTS)
            call.argument[call.count] = argument;
    s_vpi_vecval all_x = {.aval = -1, .bval = -1};
    s_vpi_value result = {.format = vpiIntVal};
    if (call.count < function->least || call.count > function->most)
        stop(function->name, "", function->usage);
    else if (function->run == open_model)
        result.value.integer = open_model(&call);
    else if (awaits_model(call.argument[0]))
        result = (s_vpi_value){.format = vpiVectorVal, .value.vector = &all_x};
    else
        result.value.integer = run_on_model(function, &call);
    vpi_put_value(self, &result, NULL, vpiNoDelay);
    return 0;
}

static void register_functions(void) {
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        vpi_register_systf(&(s_vpi_systf_data){.type = vpiSysFunc,
                                               .sysfunctype = vpiIntFunc,
                                               .tfname = functions[i].name,
                                               .calltf = call_function,
                                               .user_data = (PLI_BYTE8 *)&functions[i]});
}

void (*vlog_startup_routines[])(void) = {register_functions, NULL};
