#include "cli/arguments.h"
#include "cli/help.h"
#include "cli/memory.h"
#include "cli/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static void say_version(GString *text) {
    g_string_append(text, "plygate " PLYGATE_VERSION "\n");
}

static const struct {
    const char *word;
    void (*say)(GString *text);
} notices[] = {{"--help", help_overview}, {"-h", help_overview},
               {"help", help_overview},   {"--version", say_version},
               {"--man", help_man_page},  {"--completion", help_completion}};

static const Command *find_command(const char *name, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (const Command *const *command = command_table; *command; command++) {
        if (name && strcmp(name, (*command)->name) == 0)
            return *command;
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", (*command)->name);
    }
    if (name)
        fail_input(error, "unknown command '%s': expected one of %s", name, known->str);
    else
        fail_input(error, "expected a command: %s; see plygate --help", known->str);
    return NULL;
}

/* Help is text even with --json. */
static bool dispatch(Job *job, char **arguments, Result *result, bool *json, GError **error) {
    if (g_strcmp0(arguments[0], "help") == 0 && arguments[1] && arguments[1][0] != '-')
        return dispatch(job, (char *[]){arguments[1], "--help", NULL}, result, json, error);
    for (size_t i = 0; i < G_N_ELEMENTS(notices); i++)
        if (g_strcmp0(arguments[0], notices[i].word) == 0) {
            notices[i].say(result->text);
            *json = false;
            return true;
        }
    const Command *command = find_command(arguments[0], error);
    g_auto(GStrv) words = g_strdupv(arguments);
    g_auto(Options) options = {0};
    if (!command || !arguments_parse(command, &words, &options, error))
        return false;
    *json = option_given(&options, &opt_json);
    watch_prepare(job, *json);
    Invocation call = {command, job, words + 1, &options};
    if (option_given(&options, &opt_help)) {
        help_command(command, result->text);
        return true;
    }
    prepare_files(&call);
    return command_limit_derivation(&call, error) && command->run(&call, result, error);
}

/* The next file to be opened would take the place of a closed standard stream. The stand-in is
 * empty, and writing to it still fails. */
static void fill_closed_streams(void) {
    int descriptor = open("/dev/null", O_RDONLY);
    while (descriptor >= 0 && descriptor <= STDERR_FILENO)
        descriptor = open("/dev/null", O_RDONLY);
    if (descriptor >= 0)
        close(descriptor);
}

static bool print_json(const json_t *object, const GString *more) {
    static const char ending[] = "\n}\n";
    g_autofree char *dump = json_to_text(object);
    if (more)
        dump[strlen(dump) - strlen(ending)] = 0;
    return fputs(dump, stdout) >= 0 &&
           (!more || (fputs(more->str, stdout) >= 0 && fputs(ending, stdout) >= 0));
}

int main(int argc, char **argv) {
    static Job job;
    fill_closed_streams();
    bool json = g_strv_contains((const char *const *)argv, "--json");
    watch_prepare(&job, json);
    memory_catch_exhaustion();
    job_reserve_memory(&job);
    watch_start(&job);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(json_t) object = json_object();
    g_autoptr(GError) error = NULL;
    Result result = {text, object, EXIT_HOLDS};
    bool done = dispatch(&job, argv + (argc > 0), &result, &json, &error);
    watch_finish(&job);
    if (!done) {
        (void)fprintf(stderr, "plygate: %s\n", error->message);
        result.status = error_status(error);
        g_string_truncate(text, 0);
        json_object_clear(object);
        json_put(object, "ok", json_false());
        json_put(object, "error", json_take_string(g_utf8_make_valid(error->message, -1)));
    }
    g_autoptr(GString) more = result.more_json;
    if (!(json ? print_json(object, done ? more : NULL) : fputs(text->str, stdout) >= 0) ||
        fflush(stdout) != 0) {
        (void)fprintf(stderr, "plygate: cannot write the output: %s\n", g_strerror(errno));
        return EXIT_BAD_INPUT;
    }
    return (int)result.status;
}
