/* Reads a rules module through Yosys, and checks it. */
#pragma once

#include "games/verilog/module.h"

/* Uses the job's scratch folder, and drops it again. */
Module *module_read(Job *job, const GamePlan *plan, GError **error);
