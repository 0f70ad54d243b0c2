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

    /// Calls `visit(key, value)` for each id that is set. The value is a number or a text.
    template <class Visit>
    void forEachId(const Visit& visit) const
    {
        const auto give = [&](std::string_view key, const auto& id) {
            if constexpr (requires { id->text(); }) {
                if (id)
                    visit(key, id->text());
            } else if (id) {
                visit(key, *id);
            }
        };
        give("writer", writer);
        give("reader", reader);
        give("topic", topic);
        give("participant", participant);
        give("service", service);
        give("instance", instance);
        give("method", method);
        give("host", host);
        give("eventgroup", eventgroup);
        give("client", client);
    }
    /// Whether no id that both have differs. Hosts and participants are not compared, because either may be one of two
    /// parties.
    bool agreesWith(const FindingSubject& other) const;
    bool operator==(const FindingSubject&) const = default;
};

FindingSubject subjectOf(const RecordRef& record);

using Sentences = std::vector<std::string>;

struct Finding {
    /// `Values` is a struct in the findings.h of its family, with a static member `rule` and a function `describe`.
    /// It may also have a function `distinction(record)`; see the member of that name.
    /// If a rule can fire twice for one record, `variant` tells the findings apart. Make it from ids, not from names.
    template <class Values>
    static Finding of(Values values, const RecordRef& record, Evidence evidence, std::string_view variant = {})
    {
        const auto describe = [](const Finding& finding, const DisplayNames& names) {
            return std::any_cast<const Values&>(finding.values).describe(finding, names);
        };
        std::string distinction;
        if constexpr (requires { values.distinction(record); })
            distinction = values.distinction(record);
        return {.rule = &Values::rule,
                .key = fmt::format("{}/{}/{}", Values::rule.id, keyOf(record), variant),
                .record = record,
                .subject = subjectOf(record),
                .values = std::move(values),
                .describeValues = describe,
                .evidence = std::move(evidence),
                .severity = Values::rule.severity,
                .distinction = std::move(distinction)};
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
    /// The rule's title in the user's language. A folded finding is marked as one.
    std::string title() const;
    /// The hosts of the record and of the subject.
    std::set<net::IpAddress> hosts() const;
    /// Whether the finding is folded under an earlier one, as a consequence or as a repeat.
    bool isFolded() const { return cause != nullptr || !repeatOf.empty(); }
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
    /// Findings with the same type of values are folded into one line, unless they differ in this text.
    std::string distinction{};
    /// Hosts that take part, besides those of the record and of the subject.
    std::vector<net::IpAddress> otherHosts{};
    /// The key of the finding that explains this one. A reporter that knows the cause may set it.
    std::string causeKey{};

    // `arrangeFindings` sets these four.
    /// The rule of that finding; null if there is none.
    const FindingRule* cause = nullptr;
    /// The key of the earlier finding that stands for this one, because they differ only in their topic or node.
    std::string repeatOf{};
    /// How many findings are repeats of this one, and how many are its consequences. They all follow it directly.
    u32 repeats = 0;
    u32 consequences = 0;

    /// The name of the step that the finding makes fail in a delivery; empty if there is none.
    std::string_view step{};

    /// The node that shows the finding in the System view, and the lanes of that node. Both may be empty.
    std::string nodeKey{};
    std::vector<LaneId> lanes{};
};

} // namespace reprowire::analysis
