#pragma once

#include "core/analysis/display_names.h"

namespace reprowire::analysis {

/// One value of a record, as it is written out: a line in the Properties panel, and a key in the JSON report.
/// Properties are only for output. Logic reads the record itself.
struct Property {
    using Value = std::variant<std::monostate, bool, i64, double, std::string, std::vector<std::string>, Ranges>;

    /// The JSON key and value, which are never translated. A property with no key is left out of the JSON.
    std::string_view key;
    /// The label is translated. A property with no label or no text is not shown to people.
    std::string_view label;
    Value value{};
    /// The text is printable.
    std::string text{};
};
using Properties = std::vector<Property>;

Properties propertiesOf(const RecordRef& record, const DisplayNames& names);
/// The measured values of a stream.
Properties figuresOf(const StreamRecord& stream);
/// The stream whose figures belong to a record; null if it has none.
const StreamRecord* streamOf(const RecordRef& record);

/// The English names of the states, which are also their values in the JSON report.
std::string_view stateName(const InstanceRecord& instance);
std::string_view stateName(ServiceRecord::State state);
std::string_view stateName(SubscriberRecord::State state);

/// These give an empty text for an absent value.
std::string rateText(std::optional<double> perSecond);
std::string bandwidthText(std::optional<double> bytesPerSecond);
std::string optionalDurationText(std::optional<Nanoseconds> duration);
/// "3 (5, 7–8)" or "none"
std::string numbersText(const RangeSet& numbers);

} // namespace reprowire::analysis
