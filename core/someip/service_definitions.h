#pragma once

#include "core/someip/e2e.h"
#include "core/someip/header.h"
#include "core/someip/payload_layout.h"

#include <mutex>

namespace reprowire::someip {

/// Finds the definition of a message. It never changes, and any thread may ask.
class ServiceDefinitions {
public:
    struct Entry {
        const types::Service* service = nullptr;
        const types::Operation* operation = nullptr;
    };
    struct Choice : Entry {
        /// Null if the arguments of such a message are not known.
        const PayloadLayout* layout = nullptr;
        const E2eHeader* e2e = nullptr;
        /// It is the definition of another major version.
        bool ofOtherVersion = false;
    };

    explicit ServiceDefinitions(types::Definitions definitions);

    const types::Definitions& definitions() const { return m_definitions; }
    /// Two files define one method, event or type differently.
    const std::vector<types::Definitions::Remark>& conflicts() const { return m_conflicts; }
    /// These are empty if it has no name.
    std::string_view serviceName(u16 service) const;
    std::string_view operationName(u16 service, u16 id) const;
    std::string_view eventgroupName(u16 service, u16 group) const;
    const types::Protection* protectionOf(const Header& header) const;

    /// Of several definitions, the first that fits the message, or else the first. An empty `message` fits all.
    Choice choose(const Header& header, ByteView message) const;
    /// What is wrong with the payload; empty if it fits.
    static std::string mismatchOf(const Choice& choice, ByteView message);
    /// How the payload would fit, if in any way that is tried.
    std::string_view remedyFor(const Choice& choice, const Header& header, ByteView message) const;

private:
    using Key = std::pair<u16, u16>;

    const PayloadLayout* layoutOf(const types::Operation& operation, const Header& header) const;
    void noteConflicts(const std::vector<Entry>& entries);

    types::Definitions m_definitions;
    std::map<Key, std::vector<Entry>> m_entries;
    std::map<u16, std::string_view> m_names;
    std::map<Key, E2eHeader> m_e2e;
    std::vector<types::Definitions::Remark> m_conflicts;
    mutable std::mutex m_mutex;
    /// Made when first needed, since a large project has very many.
    mutable std::map<std::pair<const types::Operation*, const types::Type*>, PayloadLayout> m_layouts;
};

using ServiceDefinitionsPtr = std::shared_ptr<const ServiceDefinitions>;

} // namespace reprowire::someip
