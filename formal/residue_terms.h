/* A heap's size modulo a number, as a term that Z3 can reason about at 64 bits. */
#pragma once

#include "contract/check.h"
#include "formal/heap_terms.h"

/* A term of `width` bits for each heap on `board`; free the array with g_free. `width` holds
 * twice the modulus. That each is below the modulus, as it is made to be, is added to `lemmas`. */
Z3_ast *residue_terms(const HeapTerms *heaps, uint32_t modulus, int width, GPtrArray *lemmas,
                      Check *check);
