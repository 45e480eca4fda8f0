/* Range checks on what a server sends, so that no number can overflow the movement step or index
 * outside an array. The decoders have already checked the form. */
#pragma once

#include "base/error.h"
#include "protocol/model/blueprint.h"

bool bounds_check_event(const Event *event, Error *error);
bool bounds_check_blueprint(const Blueprint *blueprint, Error *error);
bool bounds_check_view(const View *view, Error *error);
