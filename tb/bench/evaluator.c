/* Millions of vectors a second from each of the search's kernels, on every input of tic-tac-toe's
 * mapped core. */
#include "optimize/game_relation.h"
#include "unit/support.h"

#include <stdio.h>

enum { PASSES = 2000 };

int main(void) {
    g_autoptr(Core) core = core_from_words("tictactoe --optimize speed --effort 0 --target ice40");
    g_autoptr(Luts) luts =
        luts_from_net(core->circuit.emitted, 4, (int)net_size(core->circuit.emitted));
    g_autoptr(GameRelation) relation = game_relation_new((GameScope){
        solution_list(core->contract->solution), core->contract->promise, .anywhere = true});
    g_autoptr(Simulator) simulator = simulator_new(luts);
    const Rows *rows = &relation->relation.rows;
    size_t blocks = rows->blocks / STRETCH_BLOCKS * STRETCH_BLOCKS;
    for (int k = 0; (simulator->kernel = kernel_at(k)); k++) {
        gint64 start = g_get_monotonic_time();
        for (int pass = 0; pass < PASSES; pass++)
            for (size_t first = 0; first < blocks; first += STRETCH_BLOCKS)
                if (simulator_judge(simulator, luts, rows, first, STRETCH_BLOCKS))
                    return 1;
        printf("%s %.0f\n", simulator->kernel->name,
               (double)(PASSES * blocks * BLOCK_ROWS) / (double)(g_get_monotonic_time() - start));
    }
    return 0;
}
