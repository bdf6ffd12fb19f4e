#include "games/line/plan.h"

#include "games/line/options.h"
#include "hdl/options.h"
#include "solve/grade.h"

/* Whether solving takes only seconds. */
static bool is_quick_to_solve(const Board *board) {
    enum { MOST_ARRANGEMENTS = 1 << 24 };
    return board_is_plain(board) ? board_suits_patterns(board)
                                 : board_free_cells(board) <= BITBOARD_MOST_PLACES &&
                                       board_arrangements(board) <= MOST_ARRANGEMENTS;
}

static bool law_suits_board(const Options *options, LawName name, const Board *board,
                            GError **error) {
    if (name == LAW_DERIVED || name == LAW_LOOKAHEAD || board_is_plain(board))
        return true;
    return fail_input(error, "--law %s: it is not made for %s; expected derived or lookahead",
                      option_text(options, &opt_law),
                      board->gravity  ? "gravity"
                      : board->misere ? "misere play"
                                      : "a side with two turns running");
}

static bool read_without(const Options *options, Strategy *strategy, GError **error) {
    if (strategy->name != LAW_DERIVED)
        return options_forbid(options, OPTIONS(&opt_without),
                              "a named law; it is for --law derived", NULL, error);
    if (!board_suits_patterns(strategy->board))
        return options_forbid(options, OPTIONS(&opt_without),
                              "this game, whose law is a decision tree without measures", NULL,
                              error);
    return option_choices(options, &opt_without, &strategy->without, error);
}

static bool needs_table(const Options *options, const Strategy *strategy) {
    if (strategy->name == LAW_DERIVED)
        return true;
    if (option_given(options, &opt_dut))
        return strategy->promise.guarantee > GUARANTEE_LEGAL || option_given(options, &opt_plays) ||
               is_quick_to_solve(strategy->board);
    /* A named law is graded wherever that is quick. */
    return strategy->name != LAW_LOOKAHEAD && board_suits_patterns(strategy->board) &&
           (strategy->name < LAW_THREAT || option_given(options, &opt_guarantee) ||
            option_given(options, &opt_plays) || option_given(options, &opt_optimize));
}

static void append_word(GString *command, const char *word) {
    g_autofree char *quoted = g_shell_quote(word);
    bool plain = g_regex_match_simple("^[\\w.,=/+-]+\\z", word, G_REGEX_RAW, 0);
    g_string_append_printf(command, " %s", plain ? word : quoted);
}

/* The game and the user's core as they were given, without the promise. */
static GString *command_without_promise(const Request *request) {
    GString *command = g_string_new("plygate verify");
    append_word(command, request->argument);
    g_autofree const Option **all = game_options(game_named(request->argument));
    option_list_merge(&all, OPTIONS(&opt_dut, SOURCE_OPTIONS, ADAPTER_OPTIONS, MACHINE_OPTIONS), 0);
    for (OptionList option = all; *option; option++) {
        if (!option_given(request->options, *option) ||
            option_listed(OPTIONS(&opt_guarantee, &opt_plays), *option))
            continue;
        for (char *const *text = option_texts(request->options, *option); *text; text++) {
            g_string_append_printf(command, " --%s", (*option)->name);
            if (!option_is_flag(*option))
                append_word(command, *text);
        }
    }
    return command;
}

/* A user's core is never judged by less than was asked. */
static bool solve_or_advise(const Request *request, Strategy *strategy, GError **error) {
    if (!option_given(request->options, &opt_dut))
        return strategy_solve(request->job, strategy, error);
    g_autoptr(GString) command = command_without_promise(request);
    if (!option_given(request->options, &opt_guarantee) && !is_quick_to_solve(strategy->board))
        return fail_input(error,
                          "solving this board takes minutes at best, so say what to judge: "
                          "--guarantee strong, --guarantee legal, or a lookahead with --plies D. "
                          "For example: %s --guarantee legal",
                          command->str);
    g_autofree char *promise = promise_name(strategy->promise);
    g_autofree char *advice = g_strdup_printf(
        "so your core cannot be judged `%s`. Ask for --guarantee legal, or for a lookahead "
        "with --plies D: %s --guarantee legal",
        promise, command->str);
    return strategy_solve_advising(request->job, strategy, advice, error);
}

Strategy *plan_strategy(const Request *request, Board *board, GError **error) {
    const Options *options = request->options;
    LawName asked = (LawName)option_number(options, &opt_law);
    /* A user's core needs no law, and lookahead without plies is the cheapest. */
    LawName name = option_given(options, &opt_dut) ? LAW_LOOKAHEAD : asked;
    g_autoptr(Strategy) strategy = strategy_new(request->job, board, name, (Promise){0});
    if (!read_promise(options, asked == LAW_LOOKAHEAD, GUARANTEE_STRONG, &strategy->promise,
                      error) ||
        !law_suits_board(options, name, board, error) || !read_without(options, strategy, error))
        return NULL;
    bool done = needs_table(options, strategy)
                    ? solve_or_advise(request, strategy, error)
                    : options_forbid(options, OPTIONS(&opt_plays), "a game that is not solved",
                                     NULL, error);
    return done ? g_steal_pointer(&strategy) : NULL;
}

/* `fastest` is claimed only where it is asked for. */
static bool measure(Job *job, const Strategy *strategy, const Net *net, Guarantee *best,
                    GError **error) {
    *best = guarantee_by_construction(strategy);
    if (!strategy->table)
        return true;
    g_auto(CircuitPlayer) player = circuit_player_new(strategy->rules, net);
    g_auto(Grade) grade = {0};
    if (!grade_player(job, strategy->table, circuit_player(&player), strategy->promise, &grade,
                      error))
        return false;
    if (grade.as[PLYGATE_FIRST].undecided || grade.as[PLYGATE_SECOND].undecided)
        return fail_undecided(
            error, "the law's games pass through too many positions to decide its guarantee");
    *best = CLAMP(grade_held(&grade) - 1, GUARANTEE_LEGAL,
                  (int)MAX(strategy->promise.guarantee, GUARANTEE_STRONG));
    return true;
}

static bool settle_guarantee(const Request *request, Strategy *strategy, const Net *net,
                             GError **error) {
    const char *law = option_text(request->options, &opt_law);
    Guarantee *asked = &strategy->promise.guarantee, best = guarantee_by_construction(strategy);
    bool given = option_given(request->options, &opt_guarantee);
    if (given && (*asked <= best || (request->judging && strategy->table &&
                                     !option_given(request->options, &opt_optimize))))
        return true;
    if ((given || strategy->name < LAW_THREAT) &&
        !measure(request->job, strategy, net, &best, error))
        return false;
    if (!given)
        *asked = best;
    if (*asked <= best)
        return true;
    if (!strategy->table)
        return fail_input(error,
                          "--guarantee %s: --law %s is known to be %s on this board; more can be "
                          "decided only up to %d free cells",
                          guarantee_names[*asked], law, guarantee_names[best],
                          SOLUTION_MOST_PLACES);
    return fail_input(error,
                      "--guarantee %s: --law %s is only %s on this board; `plygate verify` shows "
                      "why, and --law derived has any guarantee",
                      guarantee_names[*asked], law, guarantee_names[best]);
}

Net *plan_circuit(const Request *request, Strategy *strategy, GError **error) {
    if (option_given(request->options, &opt_dut))
        strategy->policy = policy_new(strategy->rules, 0);
    else if (!strategy_make_law(request->job, strategy, error))
        return NULL;
    job_progress(request->job, "building the circuit");
    g_autoptr(Net) net =
        strategy_circuit(strategy, (Arch)option_number(request->options, &opt_arch), error);
    bool named = strategy->name != LAW_DERIVED && strategy->name != LAW_LOOKAHEAD;
    return net && (!named || settle_guarantee(request, strategy, net, error))
               ? g_steal_pointer(&net)
               : NULL;
}
