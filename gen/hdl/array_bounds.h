/* Works around two limits of Yosys's arrays by rewriting the source. Yosys cannot elaborate an
 * array of wires with a negative bound. And when it turns an array into registers, an index past
 * the end wraps around, whereas a simulator reads X.
 *
 * Both functions keep the line numbers, and return NULL if there is nothing to change. The result
 * is always compared with the original in simulation. */
#pragma once

/* Verilog in which each array with a negative bound starts at 0, with its indices shifted. */
char *array_bounds_rebase(const char *code);

/* The same, and each index of an array is X while it is outside the declared range. */
char *array_bounds_guard(const char *code);
