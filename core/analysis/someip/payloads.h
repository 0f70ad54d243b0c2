#pragma once

#include "core/analysis/someip/reporter.h"
#include "core/someip/service_definitions.h"

namespace reprowire::analysis::someip {

/// Checks messages against their definitions and their E2E protection.
class PayloadWatch {
public:
    explicit PayloadWatch(someip::ServiceDefinitionsPtr loadedDefinitions)
        : m_loadedDefinitions(std::move(loadedDefinitions))
    {
    }

    void add(const FrameContext& place, const someip::Message& message);
    u64 e2eChecked() const { return m_e2eChecked; }
    void report(ReportBuilder& builder) const;

private:
    struct Key {
        u16 service = 0;
        u16 method = 0;
        net::Endpoint sender{};
        auto operator<=>(const Key&) const = default;
    };
    struct Fault {
        /// Of the first.
        std::string text{};
        Evidence evidence{};
        /// The key of its item in the System view.
        std::string about{};
    };

    void checkProtection(const FrameContext& place, const someip::Message& message,
                         const types::Protection& protection);
    static Fault& note(std::map<Key, Fault>& faults, const FrameContext& place, const someip::Header& header);

    someip::ServiceDefinitionsPtr m_loadedDefinitions;
    std::map<Key, Fault> m_mismatches;
    std::map<Key, Fault> m_failures;
    /// By flow, service and method. Absent after a message that failed.
    std::map<std::tuple<u32, u16, u16>, std::optional<u32>> m_counters;
    u64 m_e2eChecked = 0;
};

} // namespace reprowire::analysis::someip
