#pragma once

#include "core/analysis/evidence.h"
#include "core/rtps/type_resolver.h"

#include <deque>

namespace reprowire::analysis::dds {

/// The samples of one key.
struct Instance {
    /// As its writer hashes the key. Another stack may use the second form.
    rtps::Guid hash{};
    std::optional<rtps::Guid> otherHash{};
    /// Printable; empty until a type tells it.
    std::string key{};
    u64 samples = 0;
    u64 disposals = 0;
    u64 unregistrations = 0;
    /// Of the latest sample.
    u32 status = 0;
    Moment last{};

    /// Its key, or else its hash.
    std::string name() const { return key.empty() ? "hash " + hash.text() : key; }
};

/// What one writer's samples hold.
class Samples {
public:
    static constexpr std::size_t mostInstances = 100'000;

    /// Takes each sample once. Gives its instance, if it has one that can be told.
    const Instance* add(const Moment& at, const rtps::Submessage& data, rtps::TypeResolver& typeResolver);

    std::deque<Instance> instances;
    /// The type that they were last read with, and where it is from.
    std::shared_ptr<const rtps::SampleType> type;
    Evidence mismatches;
    /// Of the first.
    std::string mismatch;

private:
    Instance* instanceOf(const rtps::Submessage& data, const rtps::SampleDecoder& decoder,
                         const rtps::cdr::KeyValues& key);

    std::unordered_map<rtps::Guid, Instance*, net::Hash> m_byHash;
};

} // namespace reprowire::analysis::dds
