/* The ways in which a core's answer can be wrong. */
#pragma once

typedef enum {
    /* The outputs name no legal move. */
    MISPLAY_NO_MOVE,
    MISPLAY_NOT_ONE_HOT,
    MISPLAY_OCCUPIED,
    MISPLAY_FLOATING, /* under gravity, above an empty square */
    MISPLAY_ILLEGAL,  /* in any other way */

    /* The move is legal, but breaks the promise. */
    MISPLAY_MISSED_WIN,
    MISPLAY_AVOIDABLE_LOSS,
    MISPLAY_LOST_VALUE,
    MISPLAY_DELAYED_WIN,
    MISPLAY_ENDLESS_WIN,

    MISPLAY_WRONG_WINNING, /* the output `winning` */
    MISPLAY_WRONG_OUTPUT,  /* anything else */
    MISPLAYS
} Misplay;
