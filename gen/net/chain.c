/* The words are paired along a chain of LUTs. The chain's input selects a word within a pair. Each
 * link passes that bit on, until the link of the chosen pair replaces it with the selected data
 * bit. A link is one LUT: the incoming bit, the pair's select and two data bits. */
#include "net/chain.h"

enum { LINKS = 8 }; /* in one chain; the chains end in an OR */

static Bus chain(Net *net, Bus chosen, Wire odd, const Bus *words, int count) {
    Bus carried = bus_repeat(net, odd, words[0].width);
    for (int link = 0; link < chosen.width; link++) {
        const Bus even = words[2 * link], next = words[MIN(2 * link + 1, count - 1)];
        for (int k = 0; k < carried.width; k++) {
            Wire read = net_mux(net, carried.bit[k], next.bit[k], even.bit[k]);
            carried.bit[k] = net_mux(net, chosen.bit[link], read, carried.bit[k]);
        }
    }
    return carried;
}

Selection bus_select_chained(Net *net, Bus wanted, const Bus *words) {
    int pairs = (wanted.width + 1) / 2, chains = (pairs + LINKS - 1) / LINKS;
    Bus chosen = bus_new(net, pairs), odd = bus_new(net, pairs);
    Wire found = WIRE_0;
    for (int j = 0; j < pairs; j++) {
        Wire either = net_any(net, bus_slice(wanted, 2 * j, MIN(2, wanted.width - 2 * j)));
        chosen.bit[j] = net_and(net, either, net_not(net, found));
        odd.bit[j] = net_and(net, chosen.bit[j], net_not(net, wanted.bit[2 * j]));
        found = net_or(net, found, either);
    }
    Selection selection = {found, bus_new(net, index_width(wanted.width)),
                           bus_new(net, words[0].width)};
    Bus *ends = net_alloc(net, chains * sizeof(Bus)), entering = bus_new(net, chains);
    for (int c = 0; c < chains; c++) {
        int start = c * LINKS, links = MIN(LINKS, pairs - start);
        entering.bit[c] = net_any(net, bus_slice(odd, start, links));
        ends[c] = chain(net, bus_slice(chosen, start, links), entering.bit[c], words + 2 * start,
                        wanted.width - 2 * start);
    }
    for (int k = 0; k < selection.word.width; k++)
        selection.word.bit[k] = net_any(net, bus_column(net, ends, chains, k));
    selection.index.bit[0] = net_any(net, entering);
    for (int k = 1; k < selection.index.width; k++) {
        Bus with_bit = {0};
        for (int j = 0; j < pairs; j++)
            if (j >> (k - 1) & 1)
                bus_push(net, &with_bit, chosen.bit[j]);
        selection.index.bit[k] = net_any(net, with_bit);
    }
    return selection;
}
