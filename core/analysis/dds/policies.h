#pragma once

#include "core/analysis/records.h"

namespace reprowire::analysis {

/// One QoS policy of a writer beside that of a reader.
struct QosRow {
    struct Side {
        /// For the JSON report, always in English. It is empty if the policy does not apply to this side.
        std::string value{};
        /// The same value in the user's language.
        std::string text{};
        bool isDefault = false;
    };

    /// The English name, which is also the key in the JSON report.
    std::string_view policy;
    Side writer{};
    Side reader{};
    bool fails = false;
};

/// The QoS table of an endpoint, of a pair, or of a topic with one writer. The failing policies come first.
/// The table is empty for any other record, and if the capture lacks the announcements.
std::vector<QosRow> qosTableOf(const RecordRef& record);
/// One sentence that says what each side has, in the user's language.
std::string describeConflict(const rtps::QosConflict& conflict, const rtps::EndpointQos& writer,
                             const rtps::EndpointQos& reader);

} // namespace reprowire::analysis
