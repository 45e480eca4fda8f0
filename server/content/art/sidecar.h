/* The JSON file beside a picture, which says how to cut it up and stand it in the world. */
#pragma once

#include "protocol/model/art.h"
#include "server/content/json/node.h"

/* What holds for a picture of known size that has no sidecar. */
void sidecar_defaults(ArtInfo *info);

/* Whatever is faulty is reported and keeps its default, so the result is always fit to send. */
void sidecar_read(Node root, ArtInfo *info);
