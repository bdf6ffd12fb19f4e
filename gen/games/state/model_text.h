/* A game whose core has the ports `state`, `valid` and `move`, as the file that plygate/model.h
 * opens. */
#pragma once

#include "net/net.h"
#include "plygate/search.h"
#include "rules/promise.h"
#include "rules/rules.h"

/* How a core made from a rules module chooses its move.
 *
 * Lookahead at the state leaves the candidates, as plygate/search.h defines them; here a move after
 * which the side to move has no legal move ends the game at once, lost for that side.
 *
 * Then the state is folded. For each of the first `folds` images in the port `symmetries`, in turn:
 * if that image of the current state is lower as a number, it takes the state's place, and
 * candidate m becomes candidate move_image[fold * moves + m].
 *
 * The tree's features are the folded state's bits, then its `signals`, then the folded candidates.
 * The move that the tree and the order choose among those is unfolded again. */
typedef struct {
    PlygateSearch search; /* `moves` is 2 to the width of `move` */
    int folds;
    const uint16_t *move_image;
    bool scored; /* the text is part of a search core's file, which has the port `score` too */
} ModulePlay;

/* `module` is as in games/verilog/module.h. `starts` has a state in each element. */
GString *module_model_text(const Net *module, const GArray *starts, Promise promise,
                           ModulePlay play);

/* The states of these rules are the numbers below `nodes`, and the moves of each are numbered from
 * 0 without gaps. `choice` is the core's move at each, or NO_MOVE. If `choice` is NULL, the
 * model plays each node's first move. */
GString *graph_model_text(const Rules *rules, uint32_t nodes, Promise promise, const Move *choice);
