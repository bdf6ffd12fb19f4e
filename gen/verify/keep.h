/* --keep: copies the working files of `verify` to a folder of the user's. */
#pragma once

#include "verify/context.h"
#include "verify/verify.h"

bool keep_files(const VerifyContext *context, const VerifyPlan *plan, bool passed, GError **error);
