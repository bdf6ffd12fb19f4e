/* Random graphs with cycles and second turns, against a plain fixed-point iteration. */
#include "support.h"

#include "base/text.h"
#include "flow/certificate.h"
#include "games/graph/read.h"
#include "solve/table.h"

#include <glib/gstdio.h>

enum { MOST_NODES = 24, MOST_MOVES = 4, GRAPHS = 400, MUTANTS = 50 };

typedef struct {
    int nodes;
    struct {
        Outcome mover, result; /* the mover as the outcome that it wants */
        int moves, to[MOST_MOVES];
    } at[MOST_NODES];
    Outcome value[MOST_NODES];
    int rank[MOST_NODES];
} Model;

static Outcome opposite(Outcome won) {
    return won == OUTCOME_FIRST ? OUTCOME_SECOND : OUTCOME_FIRST;
}

/* Who has won, given what the rounds so far have settled. */
static Outcome winner(const Model *model, int n) {
    int good = 0, bad = 0;
    for (int m = 0; m < model->at[n].moves; m++) {
        good += model->value[model->at[n].to[m]] == model->at[n].mover;
        bad += model->value[model->at[n].to[m]] == opposite(model->at[n].mover);
    }
    return model->at[n].result         ? model->at[n].result
           : good                      ? model->at[n].mover
           : bad == model->at[n].moves ? opposite(model->at[n].mover)
                                       : OUTCOME_DRAW;
}

/* Round k settles the nodes that are won in k plies. */
static void iterate(Model *model) {
    for (int n = 0; n < model->nodes; n++) {
        model->value[n] = OUTCOME_DRAW;
        model->rank[n] = 0;
    }
    for (int round = 0; round < model->nodes; round++) {
        Model before = *model;
        for (int n = 0; n < model->nodes; n++)
            if (before.value[n] == OUTCOME_DRAW && winner(&before, n) != OUTCOME_DRAW) {
                model->value[n] = winner(&before, n);
                model->rank[n] = round;
            }
    }
}

static Model random_model(GRand *rng) {
    Model model = {.nodes = g_rand_int_range(rng, 1, MOST_NODES + 1)};
    for (int n = 0; n < model.nodes; n++) {
        int kind = g_rand_int_range(rng, 0, 20);
        model.at[n].mover = g_rand_boolean(rng) ? OUTCOME_FIRST : OUTCOME_SECOND;
        model.at[n].result = kind <= OUTCOME_DRAW ? (Outcome)kind : OUTCOME_OPEN;
        model.at[n].moves = kind <= OUTCOME_DRAW ? 0 : g_rand_int_range(rng, 1, MOST_MOVES + 1);
        for (int m = 0; m < model.at[n].moves; m++)
            model.at[n].to[m] = g_rand_int_range(rng, 0, model.nodes);
    }
    iterate(&model);
    return model;
}

static Graph *graph_from_model(const Model *model) {
    g_autoptr(json_t) nodes = json_array();
    for (int n = 0; n < model->nodes; n++) {
        json_t *moves = json_array();
        for (int m = 0; m < model->at[n].moves; m++)
            json_push(moves, json_sprintf("n%d", model->at[n].to[m]));
        Outcome result = model->at[n].result;
        json_push(nodes,
                  json_pack("{s:o, s:s, s:o}", "name", json_sprintf("n%d", n),
                            result ? "result" : "turn",
                            outcome_names[result ? result : model->at[n].mover], "moves", moves));
    }
    g_autoptr(json_t) object = json_pack("{s:O, s:[s]}", "nodes", nodes, "start", "n0");
    g_autofree char *text = json_to_text(object);
    Graph *graph = graph_from_text("random.json", text, NULL);
    g_assert_nonnull(graph);
    return graph;
}

static GraphCertificate *written_certificate(const Graph *graph, const PositionList *list) {
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "certificate.json", NULL);
    g_autoptr(GString) said = g_string_new(NULL);
    g_autoptr(json_t) json = json_object();
    g_assert_true(certificate_write(&(Request){&test_job, &(Plan){.certificate = path}}, list,
                                    &(NodeNames){graph->name, graph->starts}, &(Result){said, json},
                                    NULL));
    g_autofree char *text = text_read(path, 1, NULL);
    g_autofree char *manifest = g_build_filename(folder, ".plygate-files", NULL);
    g_assert_cmpint(g_unlink(path) | g_unlink(manifest) | g_rmdir(folder), ==, 0);
    GraphCertificate *certificate = graph_certificate_from_text(path, text, NULL);
    g_assert_nonnull(certificate);
    return certificate;
}

static bool passes(const GraphCertificate *certificate) {
    g_autoptr(GString) said = g_string_new(NULL);
    g_autoptr(json_t) json = json_object();
    Result result = {said, json};
    graph_certificate_check(certificate, &result);
    return result.status == EXIT_HOLDS;
}

/* The claims are the model's values, and in the won regions the ranks fall along every move that
 * the strategy leaves open. */
static bool is_true(const Model *model, const NodeClaim *claim) {
    for (int n = 0; n < model->nodes; n++) {
        Outcome value = model->value[n];
        if (claim[n].won_by[PLYGATE_FIRST] != (value == OUTCOME_FIRST) ||
            claim[n].won_by[PLYGATE_SECOND] != (value == OUTCOME_SECOND))
            return false;
        int followed = 0;
        for (int m = 0; value != OUTCOME_DRAW && m < model->at[n].moves; m++) {
            int to = model->at[n].to[m];
            if (value == model->at[n].mover && (uint32_t)to != claim[n].strategy)
                continue;
            if (model->value[to] != value || MAX(claim[to].rank, 0) >= claim[n].rank)
                return false;
            followed++;
        }
        if (value != OUTCOME_DRAW && model->at[n].moves && !followed)
            return false;
    }
    return true;
}

static void mutate(GRand *rng, int nodes, NodeClaim *claim) {
    int kind = g_rand_int_range(rng, 0, 3);
    if (kind == 0) {
        claim->won_by[0] = g_rand_boolean(rng);
        claim->won_by[1] = g_rand_boolean(rng);
    }
    if (kind == 1 || g_rand_boolean(rng))
        claim->strategy = (uint32_t)g_rand_int_range(rng, -1, nodes);
    if (kind == 2 || g_rand_boolean(rng))
        claim->rank = g_rand_int_range(rng, -1, nodes);
}

static void try_mutants(GRand *rng, const Model *model, GraphCertificate *certificate,
                        int *verdicts) {
    for (int trial = 0; trial < MUTANTS; trial++) {
        g_autofree NodeClaim *claims = g_memdup2(certificate->at, model->nodes * sizeof *claims);
        for (int changes = 1 + trial % 2; changes > 0; changes--)
            mutate(rng, model->nodes, &claims[g_rand_int_range(rng, 0, model->nodes)]);
        bool passed = passes(&(GraphCertificate){certificate->graph, claims});
        g_assert_cmpint(passed, ==, is_true(model, claims));
        verdicts[passed]++;
    }
}

static void random_graphs(void) {
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    int verdicts[2] = {0}, cyclic = 0;
    for (int trial = 0; trial < GRAPHS; trial++) {
        Model model = random_model(rng);
        g_autoptr(Graph) graph = graph_from_model(&model);
        Graph whole = graph_from_anywhere(graph);
        g_autoptr(Solution) solution = solve(&test_job, &whole.rules, "", NULL);
        const Table *table = solution_list(solution)->table;
        g_assert_cmpuint(table->entries, ==, model.nodes);
        for (int n = 0; n < model.nodes; n++) {
            g_assert_cmpint(table->label[n].outcome, ==, model.value[n]);
            g_assert_cmpuint(table->rank[n], ==, model.rank[n]);
        }
        cyclic += table->cyclic;
        g_autoptr(GraphCertificate) certificate =
            written_certificate(graph, solution_list(solution));
        g_assert_true(passes(certificate));
        g_assert_true(is_true(&model, certificate->at));
        try_mutants(rng, &model, certificate, verdicts);
    }
    g_assert_cmpint(cyclic, >, GRAPHS / 2);
    g_assert_cmpint(MIN(verdicts[false], verdicts[true]), >, GRAPHS);
}

static void a_person_names_a_node_or_a_move(void) {
    g_autoptr(Graph) graph = graph_from_text(
        "g.json",
        "{\"nodes\": [{\"name\": \"a\", \"turn\": \"first\", \"moves\": [\"b\\u001b\", \"0\"]},"
        "{\"name\": \"0\", \"result\": \"draw\"}, {\"name\": \"b\\u001b\", \"turn\": \"second\", "
        "\"moves\": [\"0\", \"a\"]}]}",
        NULL);
    const Rules *rules = &graph->rules;
    uint64_t a = 0, b = 2, next = 0;
    g_autoptr(GString) text = g_string_new(NULL);
    rules->notation->draw(rules, &a, true, text);
    g_assert_nonnull(strstr(text->str, "0: b\\u001b\n"));
    g_assert_null(rules->notation->follow_person(rules, &a, " 0\n", &next));
    g_assert_cmpuint(next, ==, 1);
    g_assert_null(rules->notation->follow_person(rules, &b, "1", &next));
    g_assert_cmpuint(next, ==, 0);
    g_assert_nonnull(rules->notation->follow_person(rules, &a, "a", &next));
    g_assert_nonnull(rules->notation->follow_person(rules, &a, "2", &next));
    g_assert_true(rules->notation->follow_core(rules, &a, &(uint64_t){1}, &next, text));
    g_assert_cmpuint(next, ==, b);
    g_assert_false(rules->notation->follow_core(rules, &a, &(uint64_t){0}, &next, text));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/graphs/random", random_graphs);
    g_test_add_func("/graphs/notation", a_person_names_a_node_or_a_move);
    return g_test_run();
}
