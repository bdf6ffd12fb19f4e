/* Mends two limits of Yosys's arrays, in the text. It cannot elaborate an array of wires with a
 * negative bound. And where it turns an array into registers it drops the high bits of an index, so
 * that an index past the end wraps around, while a simulator reads X.
 *
 * Both functions keep every line in its place, and give NULL if there is nothing to change. The
 * result is always compared in simulation with the original. */
#pragma once

/* Verilog in which each array with a negative bound starts at 0, with its indices shifted. */
char *array_bounds_rebase(const char *code);

/* The same, and each index of an array is X while it is outside the declared range. */
char *array_bounds_guard(const char *code);
