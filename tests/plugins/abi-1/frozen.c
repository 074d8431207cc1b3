// Uses every part of version 1 of the ABI, and reports what it got. It is built against the frozen
// header beside it, and writes its plans as version 1 spells them.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "puzzled.h"

typedef struct {
    char text[512];
    size_t length;
} Text;

typedef struct {
    Text options;
    size_t sent;
    PuzzledGrid grid;
} Play;

static PuzzledBytes bytes(const char *text) {
    return (PuzzledBytes){(const uint8_t *)text, strlen(text)};
}

static bool append(void *context, PuzzledBytes more) {
    Text *text = context;
    if (text->length + more.len >= sizeof text->text) return false;
    memcpy(text->text + text->length, more.data, more.len);
    text->length += more.len;
    return true;
}

static void *begin(PuzzledBytes options, PuzzledSink error) {
    (void)error;
    Play *play = calloc(1, sizeof *play);
    if (play) append(&play->options, options);
    return play;
}

static float detect(void *play, PuzzledImage frame, const PuzzledHostTable *host, PuzzledSink error) {
    (void)error;
    const PuzzledVisionExtension *vision = host->extension(host->context, bytes(PUZZLED_VISION_EXTENSION));
    host->log(host->context, 1, bytes("looking"));
    return vision->find_grids(host->context, frame, &((Play *)play)->grid, 1) ? 1 : 0;
}

// It reads the first cell of a sudoku, and clicks the third until it hears of a click.
static bool plan(void *state, PuzzledImage frame, const PuzzledHostTable *host, PuzzledSink reply) {
    Play *play = state;
    void *context = host->context;
    const PuzzledVisionExtension *vision = host->extension(context, bytes(PUZZLED_VISION_EXTENSION));
    const PuzzledOptionsExtension *options = host->extension(context, bytes(PUZZLED_OPTIONS_EXTENSION));
    const PuzzledSettingsExtension *settings = host->extension(context, bytes(PUZZLED_SETTINGS_EXTENSION));

    PuzzledRect first = play->grid.cells[0];
    size_t start = (size_t)first.y * frame.stride + (size_t)first.x * 4;
    PuzzledImage cell = {{frame.pixels.data + start, frame.pixels.len - start},
                         (size_t)first.width, (size_t)first.height, frame.stride};
    PuzzledDigitOdds odds;
    PuzzledNumber number;
    if (!host->read_digits(context, &cell, 1, &odds, reply)) return false;
    if (!vision->read_numbers(context, &cell, 1, &number, reply)) return false;
    int digit = 0;
    for (int other = 0; other < 10; other++) digit = odds[other] > odds[digit] ? other : digit;

    Text cache = {0}, table = {0}, word = {0};
    bool flag = false;
    double size = 0;
    host->cache_dir(context, (PuzzledSink){&cache, append});
    settings->settings(context, (PuzzledSink){&table, append});
    options->flag(context, bytes("flag"), &flag);
    options->number(context, bytes("size"), &size);
    options->text(context, bytes("word"), (PuzzledSink){&word, append});

    char json[4096];
    snprintf(json, sizeof json,
             "{\"status\":\"%s\",\"bounds\":[0,0,%zu,%zu],\"board\":\"sent %zu\",\"message\":\"frozen\","
             "\"cells\":[{\"rect\":[%d,%d,%d,%d],\"row\":0,\"column\":0,\"label\":null,\"fixed\":true}],"
             "\"moves\":[{\"do\":\"click\",\"at\":{\"x\":%d,\"y\":%d},\"button\":\"left\",\"count\":1},"
             "{\"do\":\"look\"},{\"do\":\"press\",\"key\":\"left\"},"
             "{\"do\":\"drag\",\"from\":{\"x\":1,\"y\":1},\"to\":{\"x\":2,\"y\":2}},"
             "{\"do\":\"gesture\",\"name\":\"turn\",\"at\":{\"x\":1,\"y\":1}}],"
             "\"shapes\":[{\"draw\":\"outline\",\"quad\":[[0,0],[9,0],[9,9],[0,9]]},"
             "{\"draw\":\"text\",\"quad\":[[0,0],[9,0],[9,9],[0,9]],\"text\":\"1\",\"height\":0.5},"
             "{\"draw\":\"patch\",\"quads\":[[[0,0],[9,0],[9,9],[0,9]]],\"colour\":[1,2,3]}],"
             "\"pending\":false,\"tentative\":false,\"extra\":{\"got\":{\"shape\":[%zu,%zu],\"digit\":%d,"
             "\"number\":%d,\"colour\":%d,\"cache\":\"%s\",\"late\":%d,\"settings\":%s,\"options\":%s,"
             "\"typed\":[%d,%d,\"%s\",%d,%d]}}}",
             play->sent ? "solved" : "solvable", frame.width, frame.height, play->sent, first.x, first.y,
             first.width, first.height, play->grid.cells[2].x + 5, first.y + 5, play->grid.rows,
             play->grid.columns, digit, number.value, vision->colour(context, frame, first), cache.text,
             host->out_of_time(context), table.text, play->options.text, flag, (int)size, word.text,
             options->flag(context, bytes("none"), &flag), options->flag(context, bytes("word"), &flag));
    return reply.write(reply.context, bytes(json));
}

static void sent(void *play, size_t count) {
    ((Play *)play)->sent += count;
}

// Copies its input to its output, and its last argument to its errors.
static uint8_t run(const PuzzledBytes *arguments, size_t count, PuzzledSource input, PuzzledSink output,
                   PuzzledSink errors, const PuzzledHostTable *host) {
    uint8_t buffer[64];
    ptrdiff_t length = input.read(input.context, buffer, sizeof buffer);
    output.write(output.context, (PuzzledBytes){buffer, (size_t)length});
    errors.write(errors.context, arguments[count - 1]);
    return !host->out_of_time(host->context);
}

static const void *extension(PuzzledBytes name) {
    static const PuzzledProgressExtension progress = {sent};
    static const PuzzledCommandExtension command = {run};
    Text text = {0};
    append(&text, name);
    if (!strcmp(text.text, PUZZLED_PROGRESS_EXTENSION)) return &progress;
    return strcmp(text.text, PUZZLED_COMMAND_EXTENSION) ? NULL : &command;
}

const PuzzledEntry puzzled_plugin_frozen = {PUZZLED_VERSION, begin, detect, plan, free, extension};
