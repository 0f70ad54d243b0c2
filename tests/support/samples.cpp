#include "tests/support/samples.h"

#include "core/types/loading.h"
#include "core/util/text.h"
#include "core/wire/encoder.h"
#include "core/wire/value_json.h"
#include "tests/support/drafts.h"
#include "tests/support/handmade.h"

#include <nlohmann/json.hpp>

namespace reprowire::test {

using Json = nlohmann::ordered_json;
using Kind = types::Type::Kind;

namespace {

Json valueOfBits(const types::Type& type, u64 bits)
{
    for (const auto& [value, name] : type.enumerators) {
        if (value == bits)
            return name;
    }
    if (type.character)
        return std::string(1, static_cast<char>(bits));
    return type.kind == Kind::Boolean  ? Json(bits != 0)
           : type.kind == Kind::Signed ? Json(static_cast<i64>(bits))
                                       : Json(bits);
}

Json randomNumber(const types::Type& type, std::mt19937& random)
{
    const u64 bits = u64{random()} << 32 | random();
    if (!type.enumerators.empty())
        return type.enumerators[bits % type.enumerators.size()].second;
    if (!type.bits.empty())
        return type.bits[bits % type.bits.size()].mask;
    if (type.kind == Kind::Float)
        return static_cast<double>(bits % 20'000) / 4 - 2000;
    const u32 unused = 64 - 8 * type.size;
    return valueOfBits(type, type.character               ? 'a' + bits % 26
                             : type.kind == Kind::Boolean ? bits % 2
                             : type.kind == Kind::Signed  ? static_cast<u64>(static_cast<i64>(bits) >> unused)
                                                          : bits >> unused);
}

} // namespace

const index::LoadedDefinitionsPtr& recordedTypes()
{
    static const index::LoadedDefinitionsPtr loadedDefinitions =
        std::make_shared<index::LoadedDefinitions>(types::load({sourcePath("tests/data/idl").toStdString()}).value());
    return loadedDefinitions;
}

const rtps::SampleType& typeOf(const index::LoadedDefinitionsPtr& loadedDefinitions, const std::string& name)
{
    const Result<rtps::SampleTypes> found = requireTypes(index::LoadedDefinitions::ddsTypesOf(loadedDefinitions), name);
    if (!found)
        qFatal("%s", found.error().c_str());
    return *found->front();
}

compose::Draft dataOf(const index::LoadedDefinitionsPtr& loadedDefinitions, const std::string& type,
                      const std::string& keys, const std::string& more)
{
    return scenarioOf(fmt::format("types: [{}]\nsteps:\n- send: {{rtps: {{submessages: [DATA: {{{} payload: {{type: "
                                  "\"{}\", {}}}}}]}}}}",
                                  loadedDefinitions ? loadedDefinitions->definitions().paths.front() : "", more, type,
                                  keys))
        .steps.front()
        ->message;
}

Bytes payloadOf(const compose::Draft& data)
{
    Bytes bytes;
    appendBytes(*findFirst(data.tree(), "rtps.payload"), bytes);
    return bytes;
}

std::string sampleValue(const index::LoadedDefinitionsPtr& loadedDefinitions, const std::string& type, ByteView payload,
                        rtps::VendorId sender, bool keyOnly)
{
    const rtps::SampleTypes types = findTypes(index::LoadedDefinitions::ddsTypesOf(loadedDefinitions), type);
    const rtps::SampleDecoder decoder = rtps::SampleDecoder::choose(types, payload, sender, keyOnly);
    return decoder && decoder.fits(payload)
               ? jsonOf(decoder.tree(payload)).dump(-1, ' ', false, Json::error_handler_t::replace)
               : "null";
}

Json randomValue(const types::Type& type, std::mt19937& random, int depth)
{
    if (type.isNumber())
        return randomNumber(type, random);
    if (type.kind == Kind::String)
        return std::string(random() % (std::min(type.most ? type.most : 9U, 9U) + 1),
                           static_cast<char>('a' + random() % 26));
    const auto inner = [&](const types::Member& member) {
        return randomValue(member.type->resolved(), random, depth + 1);
    };
    Json value = type.kind == Kind::Array ? Json::array() : Json::object();
    if (type.kind == Kind::Array) {
        for (auto count = type.size ? type.size : depth > 5 ? 0 : random() % 4; count > 0; --count)
            value.push_back(inner(type.members.front()));
    } else if (type.kind == Kind::Union) {
        const types::Member& chosen = type.members[random() % type.members.size()];
        value = {{"_d", valueOfBits(*type.discriminator, chosen.labels.empty() ? 99 : chosen.labels.back())},
                 {chosen.name, inner(chosen)}};
    } else {
        for (const types::Member& member : type.members)
            value[member.name] = member.optional && random() % 2 ? Json() : inner(member);
    }
    return value;
}

Traffic samplesOnTheWire(const std::vector<Bytes>& payloads, const std::string& qos)
{
    Traffic traffic;
    traffic.udp(0, {1, 7410}, {2, 7410},
                rtps_hex::message(1, rtps_hex::participant(1, 1) + rtps_hex::endpoint(1, true, "T", false, qos)));
    for (const Bytes& payload : payloads) {
        const std::size_t number = traffic.frames.size();
        traffic.udp(0.1 * static_cast<double>(number), {1, 7411}, {2, 7411},
                    rtps_hex::message(1, fmt::format("1504 {:04x} 0000 0010 00000000 00000103 {:016x} {}",
                                                     20 + payload.size(), number, toHex(payload))));
    }
    return traffic;
}

} // namespace reprowire::test
