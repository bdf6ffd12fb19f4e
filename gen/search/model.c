#include "search/model.h"

GString *search_model_text(const Contract *contract) {
    return g_string_new(contract->module);
}

uint32_t search_model_answer(const Contract *contract, PortValues *values, uint32_t most) {
    return contract && values ? most : 0;
}
