#pragma once

#include "core/analysis/records.h"
#include "core/rtps/type_resolver.h"

#include <deque>
#include <unordered_map>

namespace reprowire::analysis::dds {

/// The type and the instances of one writer's samples.
class SampleContents {
public:
    static constexpr std::size_t mostInstances = 100'000;

    /// Call this once for each sample. It returns the sample's instance, or null if that is unknown.
    const InstanceRecord* add(const Moment& at, const rtps::Submessage& data, rtps::TypeResolver& typeResolver)
    {
        return !data.keyHash && untypedAt == typeResolver.revision() ? nullptr : decode(at, data, typeResolver);
    }

    /// The last revision of the discovery database that gave no type for the writer.
    std::optional<u64> untypedAt;
    std::deque<InstanceRecord> instances;
    /// The type with which the last sample was decoded.
    std::shared_ptr<const rtps::SampleType> type;
    Evidence mismatches;
    /// The decoder's description of the first sample that does not fit.
    std::string firstMismatch;

private:
    const InstanceRecord* decode(const Moment& at, const rtps::Submessage& data, rtps::TypeResolver& typeResolver);
    InstanceRecord* instanceOf(const rtps::Submessage& data, const rtps::SampleDecoder& decoder,
                               const rtps::cdr::KeyValues& key);

    std::unordered_map<rtps::Guid, InstanceRecord*, net::Hash> m_byHash;
};

} // namespace reprowire::analysis::dds
