#include "hdl/options.h"

const Option opt_dut = {
    .name = "dut",
    .value = "FILE...",
    .help = "your own core, in place of a generated one",
    .form = OPTION_REPEATED,
};

const Option opt_black_box = {
    .name = "black-box",
    .value = "MODULE",
    .help = "cut paths at this module, which then needs no source",
    .form = OPTION_REPEATED,
};

const Option opt_top = {
    .name = "top",
    .value = "NAME",
    .help = "the top module of your files, where there is doubt",
};

const Option opt_param = {
    .name = "param",
    .value = "NAME=VALUE",
    .help = "set a parameter of that module",
    .form = OPTION_REPEATED,
};

const Option opt_define = {
    .name = "define",
    .letter = 'D',
    .value = "NAME[=VALUE]",
    .help = "define a macro",
    .form = OPTION_REPEATED,
};

const Option opt_include = {
    .name = "include",
    .letter = 'I',
    .value = "DIR",
    .help = "look for included files there too",
    .form = OPTION_REPEATED,
};

const Option opt_sv = {
    .name = "sv",
    .help = "read .v files as SystemVerilog",
};

const Option opt_library = {
    .name = "library",
    .value = "NAME",
    .help = "the library into which the VHDL files are compiled",
    .fallback = "work",
};

static const char *const standard_names[] = {"93", "08"};

const Option opt_std = {
    .name = "std",
    .choices = CHOICES(standard_names),
    .help = "the standard of the VHDL files",
    .fallback = "08",
};

const Option opt_file_list = {
    .name = "file-list",
    .letter = 'f',
    .value = "LIST",
    .help = "read the files, +incdir+ and +define+ of this list",
    .form = OPTION_REPEATED,
};

const Option opt_port = {
    .name = "port",
    .value = "OURS=THEIRS",
    .help = "--dut: its name for a port; `winning=` does without that output",
    .form = OPTION_REPEATED,
};

const Option opt_tie = {
    .name = "tie",
    .value = "PORT=NUMBER",
    .help = "--dut: hold a further input, such as a reset",
    .form = OPTION_REPEATED,
};

const Option opt_reverse = {
    .name = "reverse",
    .help = "--dut: cell 0 or heap 0 is in the highest bits of a board or mask",
};

static const char *const move_names[] = {[MOVE_ONE_HOT] = "one-hot",
                                         [MOVE_INDEX] = "index",
                                         [MOVE_INDEX_FROM_1] = "index1",
                                         [MOVE_BOARD] = "board"};

const Option opt_move = {
    .name = "move",
    .choices = CHOICES(move_names),
    .help = "--dut: the move as a mask, a number from 0 or 1, or the next board",
    .fallback = "one-hot",
};

const Option opt_latency = {
    .name = "latency",
    .value = "L",
    .help = "--dut: clocks from steady inputs to the answer",
    .fallback = "0",
    .least = 0,
    .most = 256,
};

const Option opt_cells = {
    .name = "cells",
    .value = "PORT",
    .help = "--dut: the board is this one vector, with a code for each cell",
};

const Option opt_encoding = {
    .name = "encoding",
    .value = "CODES",
    .help = "--dut: the codes of --cells, as in empty=0,mine=2,theirs=1",
};

const Option opt_reset = {
    .name = "reset",
    .value = "PORT=LEVEL",
    .help = "--dut: a reset that is active at that level, applied once",
};

const Option opt_go = {
    .name = "go",
    .value = "PORT",
    .help = "--dut: the input that asks for a move, high for one edge",
};

const Option opt_done = {
    .name = "done",
    .value = "PORT",
    .help = "--dut: the output that is high while the answer stands",
};

const Option opt_max_cycles = {
    .name = "max-cycles",
    .value = "N",
    .help = "--dut: the edges that a move may take, from the one that sees --go",
    .fallback = "10000",
    .least = 1,
    .most = 100000000,
};

const Option opt_rules_top = {
    .name = "rules-top",
    .value = "NAME",
    .help = "rules module: the top module, if the file has several",
};

const Option opt_rules_param = {
    .name = "rules-param",
    .value = "NAME=VALUE",
    .help = "rules module: set one of its parameters",
    .form = OPTION_REPEATED,
};
