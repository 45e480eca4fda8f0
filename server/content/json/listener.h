/* Overhearing what readers ask of their nodes, so that a test can hold schema/ against it. */
#pragma once

#include "server/content/json/node.h"

typedef enum Asking { ASK_KEY, ASK_REQUIRED, ASK_BOOL, ASK_WHOLE, ASK_REAL, ASK_CHOICE } Asking;

typedef struct Question {
    Asking asking;
    Node node;
    double min, max, fallback;
    const char *const *choices;
} Question;

/* NULL outside that test. */
extern _Thread_local void (*node_listener)(Question question);

#define NODE_OVERHEAR(...) (node_listener ? node_listener((Question){__VA_ARGS__}) : (void)0)

typedef struct NodeTurn {
    const char *key; /* NULL for an element of a list */
    size_t index;
} NodeTurn;

typedef ARRAY(NodeTurn) NodePath;

/* Appends the way from the file's root to the node. */
void node_path(Node node, NodePath *path);
