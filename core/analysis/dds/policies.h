#pragma once

#include "core/analysis/analysis_result.h"
#include "core/rtps/qos_matching.h"

namespace reprowire::analysis::dds {

using rtps::EndpointQos;
using rtps::QosConflict;

/// "the reader asks for reliability RELIABLE, the writer offers BEST_EFFORT (the default)"
std::string explain(const QosConflict& conflict, const EndpointQos& writer, const EndpointQos& reader);
/// Every policy; a side that is null stays empty.
std::vector<QosRow> compareQos(const EndpointQos* writer, const EndpointQos* reader,
                               const std::vector<QosConflict>& conflicts);

} // namespace reprowire::analysis::dds
