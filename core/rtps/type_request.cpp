#include "core/rtps/building.h"
#include "core/rtps/dds_type_registry.h"
#include "core/rtps/payload.h"
#include "core/rtps/xtypes.h"
#include "core/wire/value_text.h"

#include <nlohmann/json.hpp>

// The members here are those of `Request` in the IDL of xtypes.cpp, in the order of their declaration.
namespace reprowire::rtps {

using namespace wire;

namespace {

Node octetsMember(const auto& member, ByteView octets)
{
    return groupNode(*member.group, {leafNode(*member.bytes[0], octets)});
}

/// A type id that can be looked up is a kind and a hash.
Result<Node> hashedTypeId(const auto& idUnion, const std::string& text)
{
    const nlohmann::json id = nlohmann::json::parse(text);
    const Field& kind = *idUnion.discriminators.back()->number;
    return parseValue(kind, id.at("_d").get<std::string>()).map([&](const OwnedValue& value) {
        return groupNode(*idUnion.group,
                         {leafNode(kind, value.bits), octetsMember(*idUnion.parts.back(), id.at("hash").get<Bytes>())});
    });
}

} // namespace

Result<Bytes> makeTypeRequest(const Guid& requestWriter, u32 number, const GuidPrefix& participant,
                              const std::vector<std::string>& typeIds)
{
    const SampleTypes types = findTypes(nullptr, xtypes::requestTypeName);
    const auto& request = *types.front()->layout().root;
    const auto& identity = *request.parts[0];
    const auto& instance = *request.parts[1];
    const auto& call = *request.parts[2];
    const auto& getTypes = *call.parts[0];
    const auto& idList = *getTypes.parts[0];

    Nodes ids;
    for (const std::string& text : typeIds) {
        Result<Node> id = hashedTypeId(*idList.parts[0], text);
        if (!id)
            return tl::make_unexpected(id.error());
        ids.push_back(std::move(*id));
    }
    const std::string instanceName = "dds.builtin.TOS." + Guid{participant, entity::participant}.text();
    Nodes payload = makeSampleHeader(xtypes::requestTypeName, {});
    payload.push_back(
        groupNode(*request.group,
                  {groupNode(*identity.group, {octetsMember(*identity.parts[0], requestWriter.octets()),
                                               leafNode(*identity.parts[2]->number, number)}),
                   groupNode(*instance.group, {textNode(*instance.bytes[0], instanceName)}),
                   groupNode(*call.group, {groupNode(*getTypes.group, {groupNode(*idList.group, std::move(ids))})})}));
    Node tree = buildTree({groupNode(payloadGroup, std::move(payload))},
                          [](Cursor& cursor) { walkSamplePayload(cursor, nullptr, Submessage::Content::Sample); });
    return encodedBytes(tree);
}

} // namespace reprowire::rtps
