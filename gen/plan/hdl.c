#include "plan/hdl.h"

#include <stddef.h>

SourcePlan source_plan_default(SourceRole role) {
    static char *const empty[] = {NULL};
    return (SourcePlan){.role = role,
                        .params = empty,
                        .defines = empty,
                        .includes = empty,
                        .black_boxes = empty,
                        .vhdl_library = "work",
                        .library_files = empty,
                        .library_folders = empty,
                        .library_endings = empty,
                        .lists = empty};
}
