#include "core/rtps/type_resolver.h"

#include "core/rtps/connext.h"
#include "core/rtps/ros.h"
#include "core/rtps/security.h"
#include "core/rtps/wire_types.h"

namespace reprowire::rtps {

const SampleTypes& TypeResolver::typesOf(const Submessage& data)
{
    if (m_revision != m_discoveryDatabase.revision() && !m_known.empty()) {
        m_known.clear();
        m_recent.clear();
    }
    m_revision = m_discoveryDatabase.revision();
    return m_recent.at(data.writer, [&]() -> SampleTypes& {
        const auto [entry, added] = m_known.try_emplace(data.writer);
        if (added && entity::isUser(data.writer.entity))
            entry->second = lookUp(data);
        return entry->second;
    });
}

SampleTypes TypeResolver::typesNamed(const std::string& name) const
{
    // The capture keeps the installed types, so that each new resolver does not read their files again.
    const bool isDefined = m_ddsTypes && !m_ddsTypes->find(name).empty();
    return isDefined ? findTypes(m_ddsTypes, name) : m_discoveryDatabase.types().installed(name);
}

SampleTypes TypeResolver::lookUp(const Submessage& data) const
{
    const DiscoveryDatabase::DiscoveredEndpoint* endpoint = m_discoveryDatabase.endpointOf(data);
    auto bound = m_bindings.find(data.writer.text());
    if (bound == m_bindings.end() && endpoint)
        bound = m_bindings.find(endpoint->topic);
    if (bound == m_bindings.end() && endpoint)
        bound = m_bindings.find(ros::topicName(endpoint->topic));
    if (bound != m_bindings.end()) {
        SampleTypes types = typesNamed(bound->second);
        for (const auto& type : types.empty() ? m_discoveryDatabase.types().all() : SampleTypes()) {
            if (type->name == bound->second)
                types.push_back(type);
        }
        return types;
    }
    SampleTypes types = endpoint ? typesNamed(endpoint->type) : SampleTypes();
    const bool isOpen = endpoint && (types.empty() || types.front()->isFallback());
    if (auto described = isOpen ? m_discoveryDatabase.types().complete(*endpoint->typeIds) : nullptr)
        types = {std::move(described)};
    return types;
}

SampleDecoder TypeResolver::readForEditing(const Submessage& data)
{
    ByteView payload = data.payload;
    const SampleDecoder decoder = read(data, payload);
    return payload.data() == data.payload.data() ? decoder : SampleDecoder();
}

SampleDecoder TypeResolver::read(const Submessage& data, ByteView& payload)
{
    const SampleTypes& types = typesOf(data);
    if (types.empty() || !data.standardPayload || payload.size() < encapsulationSize ||
        isProtected(m_discoveryDatabase, data, payload))
        return {};
    if (connext::isCompressed(payload) && vendor::familyOf(data.vendor) == vendor::Family::Rti) {
        m_uncompressed = connext::uncompressed(payload);
        payload = m_uncompressed;
    }
    return SampleDecoder::choose(types, payload, data.vendor, data.content == Submessage::Content::Key);
}

} // namespace reprowire::rtps
