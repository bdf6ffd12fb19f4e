#include "base/text.h"
#include "cli/command.h"
#include "flow/certificate.h"

static bool run(const Invocation *call, Result *result, GError **error) {
    const char *path = g_str_equal(call->operands[0], "-") ? "/dev/stdin" : call->operands[0];
    job_progress(call->job, "checking the certificate");
    g_autofree char *text = text_read(path, GRAPH_MOST_MEGABYTES, error);
    if (!text)
        return false;
    const GameType *const *type = game_table;
    while (!(*type)->check ||
           ((*type)->is_certificate && !(*type)->is_certificate(text, strlen(text)))) {
        type++;
        g_assert(*type); /* the last checker takes any file */
    }
    return (*type)->check(path, text, result, error);
}

const Command check_command = {
    .name = "check",
    .operands = "CERTIFICATE.json",
    .summary = "validate the certificate of a solved game, or of a subtraction game",
    .example =
        "plygate derive subtraction --moves 2,3,5 --json >game.json && plygate check game.json",
    .least = 1,
    .most = 1,
    .run = run,
};
