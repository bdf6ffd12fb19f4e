/* Z3's proof that the sides with a pairing never lose. */
#pragma once

#include "contract/contract.h"

/* As GameClass has `prove_more`. A law without a pairing has nothing more to prove. */
bool pairing_prove(const Contract *contract, const Net *circuit, Check *check);
