#pragma once

#include "core/analysis/display_names.h"
#include "core/util/language.h"

#include <any>

namespace reprowire::analysis {

enum class Severity : u8 { Info, Warning, Error };

/// The id in reports: "note", "warning" or "error".
std::string_view severityName(Severity severity);

/// One kind of fault. All rules are in the table of rules.h.
struct FindingRule {
    /// What best shows such a finding.
    enum class Illustration : u8 { Timeline, Latency, QosTable };

    std::string_view id;
    Severity severity;
    /// The title and the advice are English. Whoever shows them passes them to `translated`.
    std::string_view title;
    std::string_view advice;
    Illustration illustration = Illustration::Timeline;
};

/// A reason to doubt a finding. Each is a constant beside the findings that use it.
struct Caveat {
    /// A whole English sentence.
    std::string_view sentence;
    /// With such a caveat there may be no fault at all, so the finding becomes a note.
    bool makesNote = true;
};

/// The ids of what a finding is about. These are the keys of `subject` in the JSON report.
struct FindingSubject {
    std::optional<rtps::Guid> writer{};
    std::optional<rtps::Guid> reader{};
    std::optional<std::string> topic{};
    std::optional<rtps::GuidPrefix> participant{};
    std::optional<u16> service{};
    std::optional<u16> instance{};
    std::optional<u16> method{};
    std::optional<net::IpAddress> host{};
    std::optional<u16> eventgroup{};
    std::optional<net::IpAddress> client{};

    bool operator==(const FindingSubject&) const = default;
};

FindingSubject subjectOf(const RecordRef& record);

using Sentences = std::vector<std::string>;

struct Finding {
    /// `Values` is a struct in the findings.h of its family, with a static member `rule` and a function `describe`.
    /// If a rule can fire twice for one record, `variant` tells the findings apart. Make it from ids, not from names.
    template <class Values>
    static Finding of(Values values, const RecordRef& record, Evidence evidence, std::string_view variant = {})
    {
        const auto describe = [](const Finding& finding, const DisplayNames& names) {
            return std::any_cast<const Values&>(finding.values).describe(finding, names);
        };
        return {.rule = &Values::rule,
                .key = fmt::format("{}/{}/{}", Values::rule.id, keyOf(record), variant),
                .record = record,
                .subject = subjectOf(record),
                .values = std::move(values),
                .describeValues = describe,
                .evidence = std::move(evidence),
                .severity = Values::rule.severity};
    }

    /// The record must be of this type.
    template <class Record>
    const Record& about() const
    {
        return *std::get<const Record*>(record);
    }
    /// Returns null if the values are of another type.
    template <class Values>
    const Values* valuesAs() const
    {
        return std::any_cast<Values>(&values);
    }
    void addCaveat(const Caveat& caveat);
    /// Says what is wrong and between whom, in the user's language. The caveats come last.
    Sentences sentences(const DisplayNames& names) const;

    const FindingRule* rule = nullptr;
    /// The identity. It is unique within a result, and the same in every language and while the capture grows.
    std::string key{};
    /// It is empty for a finding about the capture as a whole.
    RecordRef record{};
    FindingSubject subject{};
    std::any values{};
    Sentences (*describeValues)(const Finding& finding, const DisplayNames& names) = nullptr;
    Evidence evidence{};
    std::vector<const Caveat*> caveats{};
    Severity severity = Severity::Info;

    /// The node that shows the finding in the System view, and the lanes of that node. Both may be empty.
    std::string nodeKey{};
    std::vector<LaneId> lanes{};
};

} // namespace reprowire::analysis
