/* The wrappers that --emit and --interface choose. */
#pragma once

#include "core/outputs.h"
#include "verify/wrapper.h"

extern const Option opt_interface;

/* The chosen wrappers, of `const Wrapper *`. */
GPtrArray *wrappers_choose(const Options *options, GError **error);

/* The check of that name, which some wrapper has. */
const WrapperCheck *wrapper_check_named(const char *name);

/* Their files, of FolderFile. A file that two of them need is there once. */
GArray *wrappers_make(const GPtrArray *wrappers, const Core *core, uint32_t seed, GError **error);
