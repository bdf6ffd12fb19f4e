/* Yosys finds the file of a $readmemh beside the source that names it, but a simulator looks only
 * in its working folder. So simulations run in a folder of their own, with copies of the files that
 * Yosys has read. Whatever a design writes there harms no other file. */
#pragma once

#include "hdl/sources.h"

/* That folder, and the way back from it. Its depth leaves room for "../data/table.hex". */
#define SIMULATION_FOLDER "simulation/1/2/3"
#define FROM_SIMULATION "../../../../"

/* Makes the folder, and copies the data files of elaborated sources there. `sources` may be NULL.
 */
bool data_files_copy(const Sources *sources, const Runner *runner, GError **error);

/* As tool_run, in that folder. `log` is in the runner's own folder. */
bool data_files_run(const Runner *runner, const char *const *argv, const char *log, int *status,
                    GError **error);
