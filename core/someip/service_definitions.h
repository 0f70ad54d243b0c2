#pragma once

#include "core/someip/e2e.h"
#include "core/someip/header.h"
#include "core/someip/payload_layout.h"
#include "core/types/member_names.h"

#include <mutex>

namespace reprowire::someip {

/// Finds the definition of a message. It never changes, so any thread may use it.
class ServiceDefinitions {
public:
    struct OperationMatch {
        const types::Service* service = nullptr;
        const types::Operation* operation = nullptr;
    };
    struct Choice : OperationMatch {
        /// Null if the arguments of such a message are not known.
        const PayloadLayout* layout = nullptr;
        const E2eHeader* e2e = nullptr;
        /// Whether the definition is for another major version than the message's.
        bool ofOtherVersion = false;
        /// Why there is no layout although the operation is defined. It points into the definitions.
        std::string_view notDecoded{};
    };

    explicit ServiceDefinitions(types::Definitions definitions);

    const types::Definitions& definitions() const { return m_definitions; }
    /// The methods, events and types that two files define differently.
    const std::vector<types::Definitions::Remark>& conflicts() const { return m_conflicts; }
    const types::MemberNames& memberNames() const { return m_memberNames; }
    /// These three return an empty name if no file gives one.
    std::string_view serviceName(u16 service) const;
    std::string_view operationName(u16 service, u16 id) const;
    std::string_view eventgroupName(u16 service, u16 group) const;
    const types::Protection* protectionOf(const Header& header) const;

    /// If there are several definitions, this takes the first that fits the message, or else the first of all. An empty
    /// `message` fits every definition. The result points into this object.
    Choice choose(const Header& header, ByteView message) const;
    /// Says why the payload does not fit the definition. Empty if it fits.
    static std::string mismatchOf(const Choice& choice, ByteView message);
    /// Like `mismatchOf`. It also finds array lengths that count elements, which only leave bytes over.
    std::string problemOf(const Choice& choice, const Header& header, ByteView message) const;
    /// Names a change of the settings that would make the payload fit, such as "in the other byte order". Empty if none
    /// of the changes that are tried helps.
    std::string_view remedyFor(const Choice& choice, const Header& header, ByteView message) const;

private:
    using Key = std::pair<u16, u16>;

    const PayloadLayout* layoutOf(const types::Operation& operation, const Header& header,
                                  bool countsElements = false) const;
    /// `operation` may be null.
    const types::Protection* protectionOf(const types::Operation* operation, const Header& header) const;
    const E2eHeader* e2eHeaderOf(const types::Protection* protection) const;
    void addE2eHeader(const types::Protection& protection);
    void noteConflicts(const std::vector<OperationMatch>& entries);

    types::Definitions m_definitions;
    std::map<Key, std::vector<OperationMatch>> m_entries;
    std::map<u16, std::string_view> m_names;
    std::map<const types::Protection*, std::shared_ptr<const E2eHeader>> m_e2e;
    types::MemberNames m_memberNames;
    std::vector<types::Definitions::Remark> m_conflicts;
    mutable std::mutex m_mutex;
    /// Each layout is made when it is first needed, because a project can have thousands of methods.
    mutable std::map<std::tuple<const types::Operation*, const types::Type*, bool>,
                     std::shared_ptr<const PayloadLayout>>
        m_layouts;
};

using ServiceDefinitionsPtr = std::shared_ptr<const ServiceDefinitions>;

} // namespace reprowire::someip
