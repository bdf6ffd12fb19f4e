/* What a command found, for a person and for a script. The CLI prints one of the two. */
#pragma once

#include "base/error.h"
#include "base/json.h"

typedef struct {
    GString *text;
    json_t *json; /* an object */
    ExitStatus status;
    GString *more_json; /* NULL; or further members of `json`, as text, each after a comma */
} Result;

#define result_say(result, ...) g_string_append_printf((result)->text, __VA_ARGS__)

/* Reports a failed limit, and keeps the measurements in the output. */
static inline void result_fail(Result *result, const char *cause) {
    result_say(result, "Failed: %s.\n", cause);
    json_put(result->json, "ok", json_false());
    json_put(result->json, "error", json_string(cause));
    result->status = EXIT_FAILED;
}
