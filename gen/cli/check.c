#include "base/text.h"
#include "cli/plan.h"
#include "flow/certificate.h"
#include "search/book_check.h"
#include "search/book_file.h"

extern const Command verify_command;

/* Only a built-in game, since a book should not choose which files are read. */
static bool can_check(const char *path, const BookHeader *header, GError **error) {
    const GameType *type = game_type_of(header->game);
    if (type && !type->recognise && header->finished)
        return true;
    g_autofree char *game = text_printable(header->game);
    g_autoptr(GString) command =
        command_line(header->finished ? "verify" : "derive", game, NULL, NULL);
    command_append_word(g_string_append(command, " --book"), path);
    return fail_input(error, "%s: %s:\n  %s%s", path,
                      header->finished
                          ? "the book's game is not built in. Name its file to check it"
                          : "the book is unfinished. This goes on with it",
                      command->str, header->finished ? " --checks law" : "");
}

static void say_verdict(const Check *check, Result *result) {
    json_put(result->json, "ok", json_boolean(check->status == CHECK_PROVED));
    json_put(result->json, "cases", json_integer((json_int_t)check->cases));
    if (check->status == CHECK_PROVED) {
        result_say(result, "Proved: %s.\n", check->detail);
        json_put(result->json, "detail", json_string(check->detail));
        return;
    }
    result_fail(result, check->detail);
    if (check->counterexample) {
        json_object_set(result->json, "counterexample", check->counterexample);
        result_say(result, "%s", json_text_at(check->counterexample, "text"));
    }
    result->status = check->status == CHECK_FAILED ? EXIT_FAILED : EXIT_UNDECIDED;
}

static bool check_book(Job *job, const char *path, Result *result, GError **error) {
    g_auto(Options) options = {0};
    options_set_unchecked(&options, &opt_book, path);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return fail_input(error, "%s: a book is read only from a plain file", path);
    g_autoptr(BookHeader) header = book_header_read(path, error);
    g_auto(Plan) plan = {0};
    if (!header || !can_check(path, header, error) ||
        !plan_read(&(Invocation){&verify_command, job, .options = &options}, header->game,
                   PURPOSE_VERIFY, &plan, error))
        return false;
    g_autoptr(Core) core = flow_contract(&(Request){job, &plan}, error);
    if (!core)
        return false;
    Check check = contract_check(core->contract, "book", job, G_MAXINT64);
    book_check(core->contract, search_design(core->contract), (BookSample){0}, &check);
    say_verdict(&check, result);
    check_clear(&check);
    return true;
}

static bool run(const Invocation *call, Result *result, GError **error) {
    const char *path = g_str_equal(call->operands[0], "-") ? "/dev/stdin" : call->operands[0];
    job_progress(call->job, "checking the certificate");
    g_autofree char *text = text_read(path, GRAPH_MOST_MEGABYTES, error);
    if (!text)
        return false;
    if (book_is_text_of_one(text))
        return check_book(call->job, path, result, error);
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
    .operands = "CERTIFICATE.json | FILE.book",
    .summary = "validate the certificate of a solved or subtraction game, or an opening book",
    .example =
        "plygate derive subtraction --moves 2,3,5 --json >game.json && plygate check game.json",
    .least = 1,
    .most = 1,
    .run = run,
};
