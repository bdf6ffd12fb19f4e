#include "games/line/patterns.h"

#include "games/line/learn/learn.h"

PlygateLaw *line_learn_patterns(Job *job, LineStrategy *strategy) {
    Guarantee guarantee = strategy->base.promise.guarantee;
    g_autoptr(Measures) measures = measures_new(strategy->game->bitboard);
    strategy->ordering =
        order_measures(job, strategy->move_table, measures, guarantee, strategy->without);
    return learn_law(job, strategy->move_table, measures, &strategy->ordering, guarantee);
}

PlygateLaw *line_other_law(Job *job, const LineStrategy *strategy, unsigned without) {
    LineStrategy other = *strategy;
    other.without |= without;
    return line_learn_patterns(job, &other);
}
