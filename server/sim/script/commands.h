/* What each script command does. A command is a handler in one of the tables below. */
#pragma once

#include "server/content/script/script.h"
#include "server/sim/core/state.h"

void command_run(Player *player, const Op *op);

typedef void (*Handler)(Player *player, const Op *op);

/* By opcode, one table to a file. */
extern const Handler TEXT_COMMANDS[OPCODE_COUNT], FLOW_COMMANDS[OPCODE_COUNT],
    CHECK_COMMANDS[OPCODE_COUNT], STATE_COMMANDS[OPCODE_COUNT];

/* The handler of an opcode, or NULL if no table has one. */
Handler command_handler(const Session *session, Opcode code);

/* The values of arguments, for handlers. */

/* 0 if the argument was left out. */
int32_t number_at(const Player *player, const Op *op, size_t index);
Vec3 position_at(const Player *player, const Op *op, size_t index);

/* The id of a player or entity on the map, or 0. */
int32_t entity_id_at(const Player *player, const Op *op, size_t index);

/* These return NULL, having stopped the script, if there is no such thing. */
const Script *line_of(Player *player, const Argument *reference);
const ItemDef *item_of(Player *player, const Op *op);

Container *container_of(Player *player, const Op *op);

/* Clears the box, and runs the op's first line instead of the rest of the script. */
void redirect_to_line(Player *player, const Op *op);

/* A label's text, with its spliced values but none of its other commands. */
const char *label_text(Player *player, const Argument *label, Arena *arena);
