/* The places where logic would be left out of the measurement, and the options that accept each. */
#pragma once

#include "depth/design.h"

typedef enum {
    CUT_UNDRIVEN,
    CUT_OPEN_PIN,
    CUT_NARROWED,
    CUT_LATCH,
    CUT_EMPTY_MODULE,
    CUT_OUT_OF_RANGE,
    CUT_MISSING_WORD,
    CUT_EMPTY_MEMORY
} CutKind;

typedef struct CutList CutList;

CutList *cut_list_new(Design *design);
void cut_list_free(CutList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CutList, cut_list_free)

/* Whether a --cut matches the wire or this bit of it. The design then lists the bit. */
bool cut_list_accepts(CutList *list, const char *wire, const char *bit);

/* Notes a cut that is not accepted, once for each name. `place` may be NULL. */
void cut_list_refuse(CutList *list, CutKind kind, const char *name, const char *place);

/* The name of a refused wire or pin that nothing drives; or NULL. */
const char *cut_list_first_undriven(const CutList *list);

/* Adds a line under the cuts that have been refused. */
void cut_list_remark(CutList *list, const char *remark);

/* Bad input if a cut was refused, or if a --cut has matched nothing. */
bool cut_list_check(const CutList *list, GError **error);

/* Bad input if a --black-box names no module at which the design's paths are cut. */
bool cut_list_check_boxes(const Design *design, GError **error);
