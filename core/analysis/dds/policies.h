#pragma once

#include "core/analysis/analysis_result.h"
#include "core/rtps/announcement.h"

namespace reprowire::analysis::dds {

/// One end of a pair.
struct Party {
    const rtps::Announcement& said;
    rtps::Guid guid;
    rtps::VendorId vendor;
    /// Stands for the minimal form of its type; 0 if it announces none.
    std::size_t minimalType;
};

/// What the traffic shows of a pair.
struct Conduct {
    bool writerAccepts = false;
    bool readerAccepts = false;
    /// If they had matched, the capture would show it.
    bool visible = false;
};

/// A rule of the standard that a pair breaks, or one that a stack applies beyond it.
struct Conflict {
    /// As the report names it.
    std::string_view reason;
    bool writerRefuses = true;
    bool readerRefuses = true;
    bool breaksStandard = true;
};

std::vector<Conflict> conflictsOf(const Party& writer, const Party& reader, const Conduct& conduct);
/// "the reader asks for reliability RELIABLE, the writer offers BEST_EFFORT (the default)"
std::string explain(const Conflict& conflict, const Party& writer, const Party& reader);
/// Every policy; a side that is null stays empty.
std::vector<QosRow> compareQos(const Party* writer, const Party* reader, const std::vector<Conflict>& conflicts);
bool isReliable(const rtps::Announcement& endpoint, bool isWriter);

} // namespace reprowire::analysis::dds
