#pragma once

#include "core/analysis/services/scene.h"
#include "core/someip/catalog.h"

namespace reprowire::analysis::services {

/// Checks messages against their definitions and their E2E protection.
class PayloadWatch {
public:
    explicit PayloadWatch(someip::CatalogPtr catalog) : m_catalog(std::move(catalog)) {}

    void add(const Place& place, const someip::Message& message);
    u64 e2eChecked() const { return m_e2eChecked; }
    void report(Survey& survey) const;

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

    void checkProtection(const Place& place, const someip::Message& message, const types::Protection& protection);
    static Fault& note(std::map<Key, Fault>& faults, const Place& place, const someip::Header& header);

    someip::CatalogPtr m_catalog;
    std::map<Key, Fault> m_mismatches;
    std::map<Key, Fault> m_failures;
    /// By flow, service and method. Absent after a message that failed.
    std::map<std::tuple<u32, u16, u16>, std::optional<u32>> m_counters;
    u64 m_e2eChecked = 0;
};

} // namespace reprowire::analysis::services
