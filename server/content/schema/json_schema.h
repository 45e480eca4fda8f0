#pragma once

#include "server/content/json/node.h"
#include "server/content/schema/form.h"

/* A JSON Schema, of draft 7, for files of that form. The caller puts it. */
Json *json_schema_of(const Form *form);
