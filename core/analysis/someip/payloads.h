#pragma once

#include "core/analysis/report_builder.h"
#include "core/analysis/someip/state.h"
#include "core/someip/service_definitions.h"

namespace reprowire::analysis::someip {

/// Checks messages against their definitions and their E2E protection.
class PayloadTracker {
public:
    explicit PayloadTracker(ServiceDefinitionsPtr definitions) : m_definitions(std::move(definitions)) {}

    void add(const FrameContext& frame, const Message& message);
    u64 e2eChecked() const { return m_e2eChecked; }
    void report(ReportBuilder& builder) const;

private:
    struct Key {
        u16 service = 0;
        u16 method = 0;
        net::Endpoint sender{};
        auto operator<=>(const Key&) const = default;
    };
    /// The wrong messages that one sender has sent for one method or event.
    template <class Problem>
    struct WrongMessages {
        Problem first{};
        TransportEndpoint server{};
        Evidence evidence{};
    };

    void checkProtection(const FrameContext& frame, const Message& message, const types::Protection& protection);
    /// Counts the message. For the first one of its key, this returns the problem for the caller to fill in.
    template <class Problem>
    static Problem* count(std::map<Key, WrongMessages<Problem>>& all, const FrameContext& frame, const Header& header);

    ServiceDefinitionsPtr m_definitions;
    std::map<Key, WrongMessages<PayloadProblem>> m_mismatches;
    std::map<Key, WrongMessages<E2eProblem>> m_e2eFailures;
    /// The last E2E counter for each flow, service and method. It is absent after a message that failed the check.
    std::map<std::tuple<u32, u16, u16>, std::optional<u32>> m_counters;
    u64 m_e2eChecked = 0;
};

} // namespace reprowire::analysis::someip
