#pragma once

#include "core/compose/format_record.h"

namespace reprowire::compose {

FormatRecord someIpFormat();

} // namespace reprowire::compose
