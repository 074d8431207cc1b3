// Solves Flip, from Simon Tatham's Portable Puzzle Collection: light every square, where a click flips
// the squares that its small diagram shows. That covers the crosses and the random patterns alike.

#include "puzzled_kit.h"

enum { MOST_GRIDS = 4, MOST_CELLS = 1024, TOLERANCE = 12 };

typedef struct {
    PuzzledGrid grids[MOST_GRIDS];
    const PuzzledGrid *grid;
    size_t count;
    // 'o' for each lit square, and '.' for each dark one.
    char board[MOST_CELLS + 1];
    // An equation for each square, modulo 2: the clicks that flip it, then whether it must flip.
    bool equations[MOST_CELLS][MOST_CELLS + 1];
} Flip;

// A diagram is a filled box for the square itself, with a hollow one for each neighbour that flips.
// They are all in the colour of the grid's lines.
static bool read_square(Flip *flip, size_t cell, PuzzledImage frame, const PuzzledHostTable *host) {
    const PuzzledGrid *grid = flip->grid;
    PuzzledRect square = grid->cells[cell];
    int32_t ground = puzzled_colour(host, frame, square);
    int32_t line = puzzled_pixel(frame, square.x - 1, square.y);
    int32_t pitch = square.width + 1, unit = pitch < 16 ? 1 : pitch / 16;
    int32_t x = square.x - 1 + pitch / 2, y = square.y - 1 + pitch / 2;
    // The keyboard's cursor recolours one diagram.
    int32_t ink = puzzled_pixel(frame, x, y);
    if (puzzled_is_near(ink, ground, TOLERANCE) || puzzled_is_near(line, ground, TOLERANCE)) return false;
    flip->board[cell] = puzzled_brightness(ground) > puzzled_brightness(line) ? 'o' : '.';
    flip->equations[cell][flip->count] = flip->board[cell] == '.';

    int neighbours = 0;
    for (int down = -1; down <= 1; down++) {
        for (int across = -1; across <= 1; across++) {
            // The outermost point of a neighbour's box belongs to no other box.
            int32_t outer = puzzled_pixel(frame, x + 3 * unit * across, y + 3 * unit * down);
            int32_t middle = puzzled_pixel(frame, x + 2 * unit * across, y + 2 * unit * down);
            bool is_own = !down && !across;
            if (!is_own && !puzzled_is_near(middle, ground, TOLERANCE)) return false;
            if (puzzled_is_near(outer, ground, TOLERANCE)) continue;
            size_t row = cell / grid->columns + (size_t)down, column = cell % grid->columns + (size_t)across;
            if (!puzzled_is_near(outer, ink, TOLERANCE) || row >= grid->rows || column >= grid->columns) {
                return false;
            }
            flip->equations[row * grid->columns + column][cell] = true;
            neighbours += !is_own;
        }
    }
    return neighbours > 0;
}

static bool read_board(Flip *flip, PuzzledImage frame, const PuzzledHostTable *host) {
    size_t found = puzzled_find_grids(host, frame, flip->grids, MOST_GRIDS);
    for (flip->grid = flip->grids; flip->grid < flip->grids + found; flip->grid++) {
        flip->count = flip->grid->rows * flip->grid->columns;
        memset(flip->equations, 0, flip->count * sizeof flip->equations[0]);
        size_t cell = 0;
        while (cell < flip->count && read_square(flip, cell, frame, host)) cell++;
        flip->board[cell] = '\0';
        if (cell == flip->count) return true;
    }
    return false;
}

// Gauss-Jordan elimination. A click that is free to choose is not made, so the answer to a half-played
// board is the rest of the same answer.
static bool solve(Flip *flip, bool *clicks) {
    size_t count = flip->count, pivot_of[MOST_CELLS];
    bool is_pivot[MOST_CELLS] = {false};
    for (size_t click = 0; click < count; click++) {
        size_t pivot = 0;
        while (pivot < count && (is_pivot[pivot] || !flip->equations[pivot][click])) pivot++;
        pivot_of[click] = pivot;
        if (pivot == count) continue;
        is_pivot[pivot] = true;
        for (size_t other = 0; other < count; other++) {
            if (other == pivot || !flip->equations[other][click]) continue;
            for (size_t term = click; term <= count; term++) {
                flip->equations[other][term] ^= flip->equations[pivot][term];
            }
        }
    }
    for (size_t cell = 0; cell < count; cell++) {
        if (!is_pivot[cell] && flip->equations[cell][count]) return false;
        clicks[cell] = pivot_of[cell] < count && flip->equations[pivot_of[cell]][count];
    }
    return true;
}

static void *begin(PuzzledBytes options, PuzzledSink error) {
    (void)options;
    Flip *flip = calloc(1, sizeof *flip);
    if (!flip) puzzled_say(error, "it ran out of memory");
    return flip;
}

static float detect(void *flip, PuzzledImage frame, const PuzzledHostTable *host, PuzzledSink error) {
    (void)error;
    return read_board(flip, frame, host) ? 1.0f : 0.0f;
}

static bool plan(void *state, PuzzledImage frame, const PuzzledHostTable *host, PuzzledSink reply) {
    Flip *flip = state;
    PuzzledPlan answer = {0};
    bool clicks[MOST_CELLS];
    if (!read_board(flip, frame, host)) return puzzled_reply(&answer, "no_puzzle", reply);
    puzzled_grid(&answer, flip->grid);
    puzzled_board(&answer, flip->board);
    if (!solve(flip, clicks)) {
        puzzled_message(&answer, "no set of clicks lights every square");
        return puzzled_reply(&answer, "no_solution", reply);
    }
    for (size_t cell = 0; cell < flip->count; cell++) {
        if (!clicks[cell]) continue;
        puzzled_click(&answer, flip->grid->cells[cell], "left");
        puzzled_draw_outline(&answer, flip->grid->cells[cell]);
    }
    return puzzled_reply(&answer, strchr(flip->board, '.') ? "solvable" : "solved", reply);
}

PUZZLED_EXPORT(flip, begin, detect, plan, free, NULL);
