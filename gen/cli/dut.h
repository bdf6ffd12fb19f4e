/* The options by which a command takes a user's core in place of a generated one. */
#pragma once

#include "hdl/adapter.h"

#define DUT_OPTIONS &opt_dut, SOURCE_OPTIONS, ADAPTER_OPTIONS

/* Refuses those that suit only the other kind of core. */
bool dut_check_options(const Options *options, GError **error);
