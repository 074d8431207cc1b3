// A plugin that claims every window and misbehaves in the way that -DFAULT names.

#include <signal.h>
#include <unistd.h>

#include "puzzled_kit.h"

enum Fault {
    NONE, SEGFAULT, HANG, HANG_IN_DETECT, ALLOCATE, RESERVE, PRINT, GARBAGE, NOISE_ON_CHANNEL,
    MILLION_MOVES, TOO_MANY_MOVES, CLICK_OUTSIDE, OTHER_VERSION, NOT_A_NUMBER, FICKLE,
};

static void *volatile kept;

static void *begin(PuzzledBytes options, PuzzledSink error) {
    (void)options, (void)error;
    return malloc(1);
}

static float detect(void *play, PuzzledImage frame, const PuzzledHostTable *host, PuzzledSink error) {
    (void)play, (void)frame, (void)host, (void)error;
    static int calls;
    while (FAULT == HANG_IN_DETECT) pause();
    if (FAULT == NOT_A_NUMBER) return strtof("nan", NULL);
    return FAULT == FICKLE ? 1.0f / (float)++calls : 1;
}

static bool plan(void *play, PuzzledImage frame, const PuzzledHostTable *host, PuzzledSink reply) {
    (void)play, (void)host;
    PuzzledPlan answer = {0};
    PuzzledGrid grid = {1, 1, {{0, 0, (int32_t)frame.width, (int32_t)frame.height}}};
    int clicks = 0;
    switch ((enum Fault)FAULT) {
    case SEGFAULT: raise(SIGSEGV), raise(SIGSEGV); break;
    case HANG: for (;;) pause();
    case ALLOCATE: for (;;) kept = memset(malloc(1 << 20), 1, 1 << 20);
    case RESERVE: for (;;) kept = malloc(1 << 24);
    case PRINT: puts("{\"status\": \"chatter\"}"); break;
    case GARBAGE: return puzzled_say(reply, "\xff{]");
    case NOISE_ON_CHANNEL:
        for (int file = 3; file < 9; file++) kept = (void *)write(file, "\xff\xff\xff\xff\xff", 5);
        break;
    case MILLION_MOVES: clicks = 1000000; break;
    case TOO_MANY_MOVES: clicks = 10001; break;
    case CLICK_OUTSIDE: puzzled_click(&answer, (PuzzledRect){(int32_t)frame.width, 9, 9, 9}, "left"); break;
    default: break;
    }
    while (clicks-- > 0) puzzled_click(&answer, grid.cells[0], "left");
    if (!answer.moves.text) return puzzled_reply(&answer, "no_puzzle", reply);
    puzzled_grid(&answer, &grid);
    puzzled_board(&answer, "anything");
    return puzzled_reply(&answer, "solvable", reply);
}

const PuzzledEntry puzzled_plugin_unruly = {
    FAULT == OTHER_VERSION ? 99 : PUZZLED_VERSION, begin, detect, plan, free, NULL};
