#include "core/peers/dds/serializing.h"

#include "core/compose/keys.h"
#include "core/peers/peer_role.h"
#include "core/peers/varying_message.h"
#include "core/wire/value_json.h"

#include <nlohmann/json.hpp>

namespace reprowire::peers::dds {

Bytes serializedPayload(const rtps::cdr::CdrLayout& layout, const rtps::cdr::CdrEncoding& encoding,
                        const nlohmann::ordered_json& value)
{
    wire::Node tree = readUserPart([&](wire::Cursor& cursor) { rtps::walkSamplePayload(cursor, layout, encoding); },
                                   yaml::Item().add(compose::keyOf(*layout.root->group), itemOf(value)),
                                   rtps::makeSampleHeader({}, encoding.encapsulation()));
    return encoded(tree);
}

Bytes serializedPayload(rtps::xtypes::Structure structure, const nlohmann::ordered_json& value)
{
    const rtps::cdr::CdrLayout& layout = rtps::xtypes::layoutOf(structure);
    return serializedPayload(layout, {.xcdr2 = true, .top = layout.usual.top}, value);
}

Bytes serializedValue(rtps::xtypes::Structure structure, const nlohmann::ordered_json& value)
{
    const Bytes payload = serializedPayload(structure, value);
    const u8 padding = payload[rtps::encapsulationSize - 1];
    return {payload.begin() + rtps::encapsulationSize, payload.end() - padding};
}

std::optional<rtps::Guid> keyHashOf(const rtps::SampleDecoder& decoder, ByteView payload)
{
    rtps::cdr::KeyValues key;
    if (!decoder || !decoder.type->layout().isKeyed || !decoder.fits(payload, &key))
        return std::nullopt;
    return rtps::Guid::from(decoder.hashOf(key));
}

CacheChange transcoded(CacheChange change, const rtps::SampleDecoder& from, const rtps::SampleDecoder& to)
{
    const nlohmann::ordered_json value = wire::jsonOf(from.tree(change.payload));
    if (value.is_null())
        throw StepError{phrase("it does not fit its own type")};
    change.payload = serializedPayload(to.type->layout(), to.encoding, value);
    change.keyHash = keyHashOf(to, change.payload);
    return change;
}

} // namespace reprowire::peers::dds
