/* The rows of `verify` for a search core. */
#pragma once

#include "search/design.h"
#include "verify/wrapper.h"

extern const WrapperCheck search_checks[];

/* The emitted step logic against the game's rules in behavioural Verilog, by ABC. */
bool search_check_step(VerifyContext *context, Check *check, GError **error);

/* That `done` comes in time and the move is legal, by induction in Yosys. */
bool search_check_bound(VerifyContext *context, Check *check, GError **error);

/* That the guarantee holds with the book that the file's memory contains. */
bool search_check_book(VerifyContext *context, Check *check, GError **error);
