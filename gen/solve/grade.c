#include "solve/grade.h"

#include "base/parallel.h"
#include "solve/budget.h"
#include "solve/table.h"

typedef struct {
    const PositionList *list;
    Player player;
    int plies;
    Grade *grade;
    GMutex lock;
} Grading;

static bool has_fault(Evaluation from, Evaluation to, int plies, FaultKind kind) {
    if (kind == FAULT_SHORTSIGHTED)
        return plies && !constraint_met(constraint_lookahead(from, plies), to);
    Value value = evaluated_for(from, from.turn), after = evaluated_for(to, from.turn);
    bool slow = value == VALUE_WON && (after < value || to.distance >= from.distance);
    return kind == FAULT_VALUE_LOSING ? after < value
           : kind == FAULT_SLOW       ? slow
                                      : slow && from.distance == 1;
}

static void merge_faults(const Rules *rules, Faults *into, const Faults *more) {
    if (more->count && (!into->count || more->entry < into->entry)) {
        g_free(into->state);
        into->entry = more->entry;
        into->state = g_memdup2(more->state, rules_state_bytes(rules));
    }
    into->count += more->count;
}

static void grade_batch(void *context, size_t batch) {
    Grading *grading = context;
    const PositionList *list = grading->list;
    g_auto(Visit) visit = list_visit(list, batch, grading->grade->plays);
    g_autofree Move *chosen = g_new(Move, visit.states->len);
    SideGrade found[2] = {0};
    grading->player.choose(grading->player.self, states_at(list->rules, visit.states, 0), chosen,
                           visit.states->len);
    for (size_t i = 0; i < visit.states->len; i++) {
        uint32_t entry = visit_entry(&visit, i);
        Evaluation from = visit_before(&visit, i);
        SideGrade *as = &found[from.turn];
        ptrdiff_t place = expansion_find(&visit.moves, i, chosen[i]);
        Evaluation to = place < 0 ? from : visit_after(&visit, place);
        as->positions++;
        for (FaultKind kind = 0; kind < FAULT_KINDS; kind++)
            if ((place < 0 || has_fault(from, to, grading->plies, kind)) &&
                as->faults[kind].count++ == 0)
                as->faults[kind] = (Faults){1, entry, states_at(list->rules, visit.states, i)};
    }
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&grading->lock);
    for (int side = 0; side < 2; side++) {
        grading->grade->as[side].positions += found[side].positions;
        for (FaultKind kind = 0; kind < FAULT_KINDS; kind++)
            merge_faults(list->rules, &grading->grade->as[side].faults[kind],
                         &found[side].faults[kind]);
    }
}

/* The player's games from every start; or, with `wins`, from every position that it has won. */
typedef struct {
    Record *record;  /* or NULL */
    PlayLine *worse; /* a game that ends worse than the table's value at its start; or NULL */
    uint32_t start;
} Trial;

static bool try_games(const Grading *grading, PlygateSide side, bool wins, Trial *trial,
                      GError **error) {
    const PositionList *list = grading->list;
    const Rules *rules = list->rules;
    g_autoptr(GArray) starts = rules_new_states(rules);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autofree uint64_t *images = g_new(uint64_t, (size_t)rules->symmetries * rules->words);
    /* These arrays and the record each hold every start, with room to double. */
    uint64_t most_starts = budget_bytes() / (4 * (rules_state_bytes(rules) + sizeof(uint32_t)));
    for (uint32_t entry = 0; entry < (wins ? list->entries : list->starts); entry++) {
        if (wins && (!list_evaluate(list, entry).live ||
                     evaluated_for(list_evaluate(list, entry), side) != VALUE_WON))
            continue;
        if (starts->len > most_starts)
            return true;
        g_array_append_vals(starts, images, list_class(list, entry, images));
        while (entries->len < starts->len)
            g_array_append_val(entries, entry);
    }
    if (!(trial->record = record_games(rules, grading->player, side, starts)))
        return true;
    if (!table_check(trial->record->table, error))
        return false;
    for (guint i = 0; !trial->worse && i < starts->len; i++) {
        trial->start = g_array_index(entries, uint32_t, i);
        if (record_value(trial->record, i) < evaluated_for(list_evaluate(list, trial->start), side))
            trial->worse = record_worst_game(trial->record, i);
    }
    return true;
}

/* A move that keeps every value is enough for `strong` unless play can repeat. If it can, and some
 * win comes no nearer, only the games from all won positions show whether they all end. */
static bool grade_side(const Grading *grading, PlygateSide side, GError **error) {
    SideGrade *as = &grading->grade->as[side];
    Trial from_starts = {0}, from_wins = {0};
    bool sound = try_games(grading, side, false, &from_starts, error);
    as->record = from_starts.record;
    as->shortfall = from_starts.worse;
    as->start = from_starts.start;
    if (!sound || as->faults[FAULT_ILLEGAL].count)
        return sound;
    bool strong = as->faults[FAULT_VALUE_LOSING].count == 0, slow = as->faults[FAULT_SLOW].count;
    if (strong && slow && !grading->list->table->ordered) {
        sound = try_games(grading, side, true, &from_wins, error);
        as->stall = from_wins.worse;
        as->stall_start = from_wins.start;
        as->undecided = !from_wins.record;
        strong = from_wins.record && !from_wins.worse;
        g_clear_pointer(&from_wins.record, record_free);
    }
    as->undecided |= !strong && !as->record;
    as->held = 1 + (strong                         ? (slow ? GUARANTEE_STRONG : GUARANTEE_FASTEST)
                    : as->record && !as->shortfall ? GUARANTEE_WEAK
                                                   : GUARANTEE_LEGAL);
    return sound;
}

bool grade_player(Job *job, const PositionList *list, Player player, Promise promise, Grade *grade,
                  GError **error) {
    Grading grading = {list, player, promise.plies, grade};
    *grade = (Grade){.plays = promise.plays};
    job_progress(job, "trying every live position");
    parallel_for(list_batches(list), grade_batch, &grading);
    job_progress(job, "playing every game");
    for (PlygateSide side = PLYGATE_SECOND; side <= PLYGATE_FIRST; side++)
        if (promise_binds(promise, side) && !grade_side(&grading, side, error))
            return false;
    return true;
}

void grade_clear(Grade *grade) {
    for (SideGrade *as = grade->as; as < grade->as + 2; as++) {
        for (FaultKind kind = 0; kind < FAULT_KINDS; kind++)
            g_clear_pointer(&as->faults[kind].state, g_free);
        g_clear_pointer(&as->record, record_free);
        g_clear_pointer(&as->shortfall, play_line_free);
        g_clear_pointer(&as->stall, play_line_free);
    }
}

int grade_held(const Grade *grade) {
    return grade->plays == PLYGATE_EITHER ? MIN(grade->as[0].held, grade->as[1].held)
                                          : grade->as[grade->plays].held;
}

Faults grade_faults(const Grade *grade, FaultKind kind) {
    Faults a = grade->as[0].faults[kind], b = grade->as[1].faults[kind];
    Faults first = !b.count || (a.count && a.entry < b.entry) ? a : b;
    first.count = a.count + b.count;
    return first;
}

PlygateSide grade_shortfall(const Grade *grade) {
    const PlayLine *second = grade->as[PLYGATE_SECOND].shortfall;
    const PlayLine *first = grade->as[PLYGATE_FIRST].shortfall;
    if (first && (!second || play_line_length(first) < play_line_length(second)))
        return PLYGATE_FIRST;
    return second ? PLYGATE_SECOND : PLYGATE_EITHER;
}
