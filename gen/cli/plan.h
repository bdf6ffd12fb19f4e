/* Turns a command's options into a Plan, and refuses those that do not go together. */
#pragma once

#include "cli/command.h"

/* `operand` is GAME. The plan borrows from it and from the call's options. */
bool plan_read(const Invocation *call, const char *operand, Purpose purpose, Plan *plan,
               GError **error);

/* For `trace` and `sweep`, which only some games have: the refusal says that they have `what`. */
bool plan_read_game(const Invocation *call, const char *what, Plan *plan, GError **error);

/* "plygate COMMAND GAME", and the options of `list` that were given, quoted for a shell. */
GString *command_line(const char *command, const char *game, const Options *options,
                      OptionList list);
