#pragma once

#include "core/compose/format_record.h"

namespace reprowire::compose {

FormatRecord rtpsFormat();

} // namespace reprowire::compose
