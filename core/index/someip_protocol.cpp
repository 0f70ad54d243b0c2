#include "core/index/someip_protocol.h"

#include "core/index/loaded_definitions.h"
#include "core/index/row_reader.h"
#include "core/index/someip_rows.h"
#include "core/someip/summary.h"
#include "core/util/text.h"
#include "core/wire/tree_builder.h"
#include "core/wire/value_json.h"
#include "core/wire/value_summary.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace reprowire::index {
namespace {

void walkSomeIpMessage(wire::Cursor& cursor, const MessageContext& context, bool /*withValues*/)
{
    someip::walkMessage(cursor, context.settings.loadedDefinitions.get());
}

std::string summarizeSomeIp(wire::Cursor& cursor, const MessageContext& context)
{
    const LoadedDefinitions* definitions = context.settings.loadedDefinitions.get();
    const someip::Message message = someip::walkMessage(cursor);
    std::string text = someip::summarize(message, context.settings.services, definitions);
    if (!definitions || !message.hasWholeHeader || message.cut || message.segment || message.discovery)
        return text;
    // A second cursor decodes the values, so that a payload which does not fit is not taken for a malformed message.
    wire::ValueSummary values;
    wire::Cursor payload(message.bytes, &values);
    someip::walkMessage(payload, definitions);
    const std::string valuesText = values.hasValues() ? values.take() : "";
    return valuesText.empty() ? text : fmt::format("{}: {}", text, valuesText);
}

std::string_view someIpNameOf(ByteView message)
{
    const someip::Header header = someip::readHeader(message);
    if (header.isDiscovery())
        return "SOME/IP-SD";
    return header.isSegment() && header.hasKnownType() ? "SOME/IP-TP" : "SOME/IP";
}

/// An object with those of the keys "value", "physical" and "not_decoded" that apply.
nlohmann::ordered_json valuesOf(RowReader& reader, RowId id)
{
    nlohmann::ordered_json object = nlohmann::ordered_json::object();
    if (!reader.snapshot().settings->loadedDefinitions || reader.snapshot().row(id).protocol != Protocol::SomeIp)
        return object;
    wire::TreeBuilder builder(false, wire::TreeBuilder::mostNodes);
    reader.walk(id, builder, Layers::ofMessage());
    const wire::Node tree = builder.take();
    if (const wire::Node* reason = findFirst(tree, "someip.not_decoded"))
        object["not_decoded"] = asText(reason->bytes);
    const wire::Node* values = builder.isCut() ? nullptr : findFirst(tree, "value");
    if (nlohmann::ordered_json raw = values ? jsonOf(*values) : nlohmann::ordered_json(); values && !raw.is_null()) {
        object["value"] = std::move(raw);
        if (nlohmann::ordered_json physical = physicalJsonOf(*values); !physical.is_null())
            object["physical"] = std::move(physical);
    }
    return object;
}

void addSomeIpJson(nlohmann::ordered_json& object, RowReader& reader, RowId id)
{
    wire::Cursor cursor = reader.messageCursor(id);
    object.update(messageJson(someip::walkMessage(cursor)));
    object.update(valuesOf(reader, id));
}

std::vector<nlohmann::ordered_json> argumentValues(RowReader& reader, RowId id)
{
    std::vector<nlohmann::ordered_json> values;
    values.push_back(valuesOf(reader, id));
    return values;
}

/// Visits the SD messages that have an entry, other than a Find, for one of the services in `rows`.
void findSomeIpDiscovery(RowReader& reader, std::span<const RowId> rows, CancelToken& token,
                         const DiscoveryVisitor& visit)
{
    const Snapshot& snapshot = reader.snapshot();
    std::set<u16> services;
    for (const RowId id : rows) {
        if (const someip::Header header = someip::readHeader(reader.message(id)); !header.isDiscovery())
            services.insert(header.service);
    }
    for (RowId id = 0; id < snapshot.rowCount && !token.cancelled; ++id) {
        if (snapshot.row(id).protocol != Protocol::SomeIp)
            continue;
        wire::Cursor cursor(reader.message(id));
        const someip::Message message = someip::walkMessage(cursor);
        if (!message.discovery)
            continue;
        const net::Flow& flow = snapshot.flowOf(id);
        for (const someip::Entry& entry : message.discovery->entries) {
            if (!services.contains(entry.service) || entry.action() == someip::EntryAction::Find)
                continue;
            const bool isOffer = entry.action() == someip::EntryAction::Offer;
            const std::string receiver = isOffer ? "" : flow.destination.text();
            visit({id, fmt::format("{} {} {}", someip::describe(entry), flow.source.text(), receiver), isOffer});
        }
    }
}

} // namespace

/// It has no `lastingDiscovery`, because service discovery repeats its entries.
ProtocolRecord SomeIpRows::record()
{
    return {.protocol = protocol,
            .key = "someip",
            .name = "SOME/IP",
            .fieldPrefixes = {"someip", "someipsd"},
            .valuePrefixes = {"value"},
            .countText = [](u64 messages) { return counted(messages, "SOME/IP message"); },
            .walk = walkSomeIpMessage,
            .summarize = summarizeSomeIp,
            .nameOf = someIpNameOf,
            .makeWhole = someip::makeWhole,
            .addJson = addSomeIpJson,
            .payloadValues = argumentValues,
            .findDiscovery = findSomeIpDiscovery};
}

nlohmann::ordered_json valueOf(RowReader& reader, RowId id)
{
    return valuesOf(reader, id).value("value", nlohmann::ordered_json());
}

nlohmann::ordered_json messageJson(const someip::Message& message)
{
    const someip::Header& header = message.header;
    return {{"service", header.service},        {"method", header.method}, {"client", header.client},
            {"session", header.session},        {"type", header.type},     {"return_code", header.returnCode},
            {"payload", toHex(message.payload)}};
}

} // namespace reprowire::index
