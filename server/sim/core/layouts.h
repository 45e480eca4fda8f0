/* The description of the live state, and how its links and definitions are named. */
#pragma once

#include "base/layout.h"

LayoutOf session_layout, map_layout, player_layout, entity_layout, op_name, script_layout;
LayoutOf entity_name, player_name, container_name, item_name, map_name, entity_def_name;
