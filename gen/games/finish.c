#include "games/finish.h"

#include "core/law.h"
#include "core/recheck.h"
#include "games/all_moves.h"
#include "games/resume.h"
#include "pass/expand.h"
#include "pass/pipeline.h"
#include "pass/restart.h"

enum { MOST_PIPELINED_GATES = 1 << 22 }; /* gates times stages */

bool wants_mapping(const Options *options) {
    return option_given(options, &opt_optimize) ||
           option_number(options, &opt_target) != TARGET_GENERIC;
}

bool finish_check(const Options *options, GError **error) {
    if (!all_moves_check(options, error))
        return false;
    if (!option_given(options, &opt_optimize) &&
        !options_forbid(options, OPTIONS(&opt_effort, &opt_walkers, &opt_levels, &opt_resume),
                        "a core without --optimize", NULL, error))
        return false;
    if (option_number_or(options, &opt_optimize, AIM_AREA) == AIM_SPEED &&
        !options_forbid(options, OPTIONS(&opt_levels), "--optimize speed, which seeks the fewest",
                        NULL, error))
        return false;
    return option_number(options, &opt_arch) != ARCH_AC0 || !wants_mapping(options) ||
           fail_input(error,
                      "--arch ac0: --optimize and --target work on LUTs or gates of a few inputs, "
                      "which have no constant depth; use --arch fpga");
}

static bool is_better(const Target *target, const Net *net, const Net *than, int levels) {
    CellCount a = target_count(target, net), b = target_count(target, than);
    return lut_count_better((LutCount){a.cells, a.levels}, (LutCount){b.cells, b.levels}, levels);
}

static SearchPlan plan_search(const Options *options, const Core *core, const Runner *runner) {
    bool area = option_number_or(options, &opt_optimize, AIM_SPEED) == AIM_AREA;
    return (SearchPlan){
        .mapping = {runner, core->target->width,
                    area ? (int)option_number_or(options, &opt_levels, LEVELS_ANY) : LEVELS_FEWEST},
        .effort = (int)option_number(options, &opt_effort),
        .walkers = (int)option_number(options, &opt_walkers),
        .seed = (uint32_t)option_number(options, &opt_seed),
        .plain = core->gates};
}

/* Keeps the part's function on every input. */
static Net *map_part(const Request *request, const Core *core, const Net *part, GError **error) {
    Runner runner = {request->job, job_make_scratch(request->job, error), G_MAXINT64};
    if (!runner.folder)
        return NULL;
    SearchPlan plan = plan_search(request->options, core, &runner);
    job_progress(request->job, "ABC is mapping the good moves");
    Net *mapped = option_given(request->options, &opt_optimize)
                      ? search_map(&plan, part, error)
                      : abc_map(&plan.mapping, part, 1, error);
    job_drop_scratch(request->job);
    return mapped;
}

static Net *map(const Game *game, const Request *request, Core *core, GError **error) {
    const Options *options = request->options;
    bool resumes = option_given(options, &opt_resume);
    g_autoptr(Net) resumed = resumes ? resume_load(game, request, core, error) : NULL;
    const char *folder = resumes && !resumed ? NULL : job_make_scratch(request->job, error);
    if (!folder)
        return NULL;
    Runner runner = {request->job, folder, G_MAXINT64};
    SearchPlan plan = plan_search(options, core, &runner);
    plan.resumed = resumed;
    job_progress(request->job, "ABC is mapping the circuit");
    bool optimize = option_given(options, &opt_optimize);
    Net *mapped = !optimize        ? abc_map(&plan.mapping, core->gates, 1, error)
                  : game->optimize ? game->optimize(&plan, core, error)
                                   : search_map(&plan, core->gates, error);
    job_drop_scratch(request->job);
    /* The optimiser runs even with no effort, as it also tells the core what its moves may be. */
    if (mapped && resumed &&
        (plan.effort == 0 || !is_better(core->target, mapped, resumed, plan.mapping.levels)))
        net_swap(&mapped, &resumed);
    if (mapped)
        restart_flush_unknowns(&mapped, core->gates, core->target->width);
    int levels = mapped ? target_count(core->target, mapped).levels : 0;
    if (option_given(options, &opt_levels) && levels > plan.mapping.levels) {
        fail_check(
            error,
            "--levels %d: the shallowest circuit that was found has %d; more --effort may find one",
            plan.mapping.levels, levels);
        if (request->fewest_levels)
            *request->fewest_levels = levels;
        g_clear_pointer(&mapped, net_free);
    }
    return mapped;
}

/* A search knows the rows that it was given, so its result is held to the rules once more. */
static bool keeps_guarantee(Job *job, const Core *core, GError **error) {
    if (!core->any_good_move || !core->table)
        return true;
    Check check = core_check(core, "law", job, G_MAXINT64);
    law_prove(core, core->gates, &check);
    bool kept = check.status == CHECK_PROVED ||
                fail_check(error, "the circuit that was found fails its recheck: %s", check.detail);
    check_clear(&check);
    return kept;
}

void describe_mapping(const Request *request, Core *core) {
    const Options *options = request->options;
    CellCount count = target_count(core->target, core->emitted);
    json_put(core->facts, "luts", json_integer(count.cells));
    if (core->target->free_inverters)
        json_put(core->facts, "two_input_gates", json_integer(count.cells));
    json_put(core->facts, "lut_depth", json_integer(count.levels));
    json_put(core->facts, "target", json_string(option_text(options, &opt_target)));
    if (option_given(options, &opt_optimize))
        json_put(core->facts, "optimize", json_string(option_text(options, &opt_optimize)));
    if (request->job->stop_requested) {
        json_put(core->facts, "interrupted", json_true());
        g_string_append(core->notes,
                        "The search was interrupted, so the command gives another circuit.\n");
    }
}

static void replace(Net **net, Net *by) {
    g_clear_pointer(net, net_free);
    *net = by;
}

static bool can_pipeline(const Core *core, int stages, GError **error) {
    if (stages && net_is_clocked(core->gates))
        return fail_input(error,
                          "--pipeline %d: this core has registers of its own; expected one without",
                          stages);
    if ((uint64_t)stages * net_size(core->gates) > MOST_PIPELINED_GATES)
        return fail_input(
            error, "--pipeline %d: the core has %u gates; gates times stages may be up to %d",
            stages, net_size(core->gates), MOST_PIPELINED_GATES);
    return true;
}

bool finish_core(const Game *game, const Request *request, Core *core, GError **error) {
    job_lift_deadline(request->job); /* the derivation is over, and --effort bounds a search */
    const Options *options = request->options;
    int stages = (int)option_number(options, &opt_pipeline);
    bool all_moves = option_given(options, &opt_all_moves);
    if (!can_pipeline(core, stages, error) || (all_moves && !all_moves_suit(core, error)))
        return false;
    core->target = read_target(options);
    core->mapped = wants_mapping(options) && !core->stored;
    if (core->stored && game->optimize && option_given(options, &opt_optimize))
        game->optimize(NULL, core, NULL);
    if (core->mapped) {
        if (!(core->emitted = map(game, request, core, error)))
            return false;
        replace(&core->gates, expand_luts(core->emitted));
        if (!keeps_guarantee(request->job, core, error) ||
            !core_recheck(request->job, core, request->judging, error))
            return false;
    }
    if (all_moves &&
        !(all_moves_add(request, core, map_part, error) && can_pipeline(core, stages, error)))
        return false;
    if (stages) {
        job_progress(request->job, "cutting the circuit into stages");
        replace(&core->emitted, pipeline_net(core_emitted(core), stages));
        core->latency = stages;
        g_string_append_printf(
            core->notes,
            "Pipelined: it takes new inputs at each rising edge of `clk`. Latency: %d.\n", stages);
    }
    if (core->mapped)
        describe_mapping(request, core);
    return true;
}
