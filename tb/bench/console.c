/* Prints the top level that `plygate fpga --board` puts around a core, for a chip without a board.
 *
 *     bench_console "GAME OPTIONS..." */
#include "fpga/top.h"
#include "unit/support.h"

#include <stdio.h>

int main(int argc, char **argv) {
    g_assert_cmpint(argc, ==, 2);
    g_autoptr(Core) core = core_from_words(argv[1]);
    GError *error = NULL;
    bool tied = false;
    g_autoptr(GString) top = top_emit(core, true, 1, &tied, &error);
    g_assert_no_error(error);
    return fputs(top->str, stdout) == EOF;
}
