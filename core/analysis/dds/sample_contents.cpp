#include "core/analysis/dds/sample_contents.h"

namespace reprowire::analysis::dds {

const InstanceRecord* SampleContents::decode(const Moment& at, const rtps::Submessage& data,
                                             rtps::TypeResolver& typeResolver)
{
    if (!data.keyHash && typeResolver.typesOf(data).empty()) {
        untypedAt = typeResolver.revision();
        return nullptr;
    }
    ByteView payload = data.payload;
    const rtps::SampleDecoder decoder = data.cut ? rtps::SampleDecoder() : typeResolver.read(data, payload);
    if (decoder && type.get() != decoder.type) {
        const rtps::SampleTypes& types = typeResolver.typesOf(data);
        type = *std::find_if(types.begin(), types.end(), [&](const auto& one) { return one.get() == decoder.type; });
    }
    rtps::cdr::KeyValues key;
    if (decoder && !decoder.fits(payload, &key)) {
        if (!mismatches)
            firstMismatch = decoder.explainMismatch(payload);
        mismatches.add(at);
        key.clear();
    }
    InstanceRecord* instance = data.keyHash || !key.empty() ? instanceOf(data, decoder, key) : nullptr;
    if (!instance)
        return nullptr;
    if (instance->key.empty() && instance->samples == 0 && !typeResolver.typesOf(data).empty())
        instance->key = rtps::cdr::textOf(typeResolver.typesOf(data).front()->layout(), instance->hash.octets());
    instance->samples += data.removes() ? 0U : 1U;
    instance->disposals += (data.status & rtps::Announcement::disposed) != 0 ? 1U : 0U;
    instance->unregistrations += (data.status & rtps::Announcement::unregistered) != 0 ? 1U : 0U;
    // A disposed instance stays disposed when it is unregistered.
    instance->status = data.removes() ? instance->status | data.status : 0;
    instance->last = at;
    return instance;
}

InstanceRecord* SampleContents::instanceOf(const rtps::Submessage& data, const rtps::SampleDecoder& decoder,
                                           const rtps::cdr::KeyValues& key)
{
    const rtps::Guid hash = data.keyHash ? *data.keyHash : rtps::Guid::from(decoder.hashOf(key));
    const auto known = m_byHash.find(hash);
    if (known == m_byHash.end() && instances.size() == mostInstances)
        return nullptr;
    InstanceRecord& instance =
        known != m_byHash.end() ? *known->second : *(m_byHash[hash] = &instances.emplace_back(InstanceRecord{hash}));
    if (key.empty() || (!instance.key.empty() && instance.samples > 0))
        return &instance;
    instance.key = rtps::cdr::textOf(key);
    for (const bool xcdr2 : {false, true}) {
        if (const auto form = rtps::Guid::from(rtps::cdr::hashOf(decoder.type->layout(), key, xcdr2));
            m_byHash.emplace(form, &instance).second)
            instance.otherHash = form;
    }
    return &instance;
}

} // namespace reprowire::analysis::dds
