/* The questions that a state machine may be asked, and which answers are right. */
#pragma once

#include "contract/contract.h"

enum { MACHINE_MOST_POSITIONS = 1 << 18 };

/* One line of a script: a question, or a clock cycle without `go`, in which the inputs show it. */
typedef struct {
    uint32_t place; /* among the cases */
    bool idle;
} Step;

typedef struct {
    const Contract *contract;
    Cases *cases;         /* the live positions; then other inputs, with the model's answers */
    GHashTable *by_input; /* a case's input bytes, to its place plus 1 */
    GArray *script;       /* of Step */

    size_t live, starts;      /* the starts come first */
    const PositionList *list; /* NULL, as are the fields below, if no positions are listed */
    GArray *states;
    GArray *entries;      /* of uint32_t */
    GArray *twins;        /* of size_t: an earlier place with the same inputs, plus 1; or 0 */
    GHashTable *by_state; /* a state's bytes, to its place plus 1 */
} Questions;

/* No cases, and an empty script. */
Questions questions_none(const Contract *contract);

/* The live positions, if the game is solved and has few enough, and an empty script. */
Questions questions_new(const Contract *contract);
void questions_clear(Questions *questions);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Questions, questions_clear)

/* Adds finished boards and sample inputs, and scripts every case in order. Then come thousands in
 * random order, each followed by questions that differ from it in one field, with idle gaps. */
void questions_write_script(Questions *questions, uint32_t seed);

/* The index of a live position, or `live` if the state is not one. */
size_t questions_place(const Questions *questions, const uint64_t *state);

/* Whether these inputs are a listed position at which the core is to move. */
bool questions_is_live(const Questions *questions, const PortValues *values);

/* Whether a core may be asked these inputs. If so, and they are no listed position, the outputs are
 * set to the reference model's. */
bool questions_admit(const Questions *questions, PortValues *values);

typedef enum {
    ANSWER_WRONG,
    ANSWER_DEPENDS, /* on the rest of the game, as under `weak` */
    ANSWER_RIGHT,   /* a core that gives only such answers keeps its promise */
} AnswerGrade;

/* Grades an answer by the solved game at a live position, and by the reference model elsewhere.
 * `admitted` comes from questions_admit. */
AnswerGrade questions_grade(const Questions *questions, const PortValues *got,
                            const PortValues *admitted);

/* The move that the outputs name at a live position. */
Move questions_move(const Questions *questions, size_t place, const PortValues *got);
