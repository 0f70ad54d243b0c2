#include "core/compose/defined.h"

#include "core/compose/templates.h"
#include "core/compose/value_edits.h"
#include "core/someip/message.h"
#include "core/types/loading.h"
#include "core/wire/text.h"

namespace reprowire::compose {

using someip::MessageType;

namespace {

void makeCounterCount(wire::Node& tree, const types::Protection& protection)
{
    wire::Node* header = findFirst(tree, "someip.e2e");
    for (wire::Node& field : header ? std::span(header->children) : std::span<wire::Node>()) {
        const bool nibble = field.field->name == "value.e2e.counter_byte";
        if (!nibble && field.field->name != "value.e2e.counter")
            continue;

        wire::Variation counting{.part = nibble ? field.field->traits.bits.front() : nullptr};
        if (nibble && (protection.profile == 1 || protection.profile == 11))
            counting.to = 14;
        field.variation = std::make_shared<wire::Variation>(counting);
    }
}

} // namespace

std::vector<MessageType> messageTypesOf(const types::Operation& operation)
{
    if (operation.isEvent())
        return {MessageType::Notification};
    if (operation.kind == types::Operation::Kind::FireAndForget)
        return {MessageType::FireAndForget};
    if (operation.error)
        return {MessageType::Request, MessageType::Response, MessageType::Error};
    return {MessageType::Request, MessageType::Response};
}

Scenario scenarioFor(const index::CatalogPtr& catalog, someip::Catalog::Entry entry, MessageType type)
{
    const Template& example = templateNamed(type == MessageType::Notification ? "Notification" : "Request");
    Draft plain = example.step.message;
    const std::array<std::pair<std::string_view, u64>, 5> header{
        {{"someip.serviceid", entry.service->id},
         {"someip.methodid", entry.operation->id},
         {"someip.interfaceversion", entry.service->major.value_or(1)},
         {"someip.messagetype", static_cast<u8>(type)},
         {"someip.returncode", type == MessageType::Error}}};
    for (const auto& [name, value] : header)
        plain = withNamed(plain, name, std::to_string(value)).value_or(plain);
    const Grammar grammar(Format::SomeIp, catalog);
    wire::Node tree = withNamed(plain, "someip.payload", "").value_or(plain).tree();
    const someip::Catalog::Choice choice = catalog->choose(someip::readHeader(plain.bytes()), {});
    if (choice.plan || choice.e2e)
        tree.children.front().children.back() = {choice.plan ? &someip::valuesGroup() : &someip::E2eHeader::group};
    tree = rewalk(grammar, tree);
    if (const types::Protection* protection = catalog->protectionOf(someip::readHeader(plain.bytes())))
        makeCounterCount(tree, *protection);

    Link link = example.link;
    if (!entry.service->ports.empty()) {
        const auto [overTcp, port] = entry.service->ports.front();
        link = {.name = fmt::format("{}_{}", overTcp ? "tcp_to" : "to", port),
                .kind = overTcp ? Link::Kind::TcpClient : Link::Kind::Udp,
                .address = fmt::format("127.0.0.1:{}", port)};
    }
    const Step step{.via = link.name, .message = {grammar, std::move(tree)}};
    return {.links = {link}, .steps = {std::make_shared<Step>(step)}, .types = catalog->definitions().paths};
}

Grammar grammarFor(Format format, ByteView message, const index::CatalogPtr& catalog)
{
    if (!catalog || format != Format::SomeIp || message.size() < someip::headerSize)
        return format;
    const someip::Header header = someip::readHeader(message);
    const someip::Catalog::Choice choice = catalog->choose(header, message);
    return {format, !header.isSegment() && (choice.plan || choice.e2e) ? catalog : nullptr};
}

std::string firstDescriptionOf(ByteView message)
{
    const someip::Header header = someip::readHeader(message);
    const bool isEvent = header.kind() == MessageType::Notification;
    return fmt::format("reprowire_types: 1\nservices:\n  Service{0:04x}:\n    id: 0x{0:04x}\n    major: {1}\n"
                       "    {2}s:\n      {2}{3:04x}:\n        id: 0x{3:04x}\n{4}        {5}:\n{6}",
                       header.service, header.interfaceVersion, isEvent ? "event" : "method", header.method,
                       header.kind() == MessageType::FireAndForget ? "        fire_and_forget: true\n" : "",
                       header.kind() == MessageType::Error ? "error"
                       : isEvent || header.isAnswer()      ? "out"
                                                           : "in",
                       message.size() > someip::headerSize ? "          first: uint8\n" : "");
}

Result<std::string> readByDescription(const std::string& text, ByteView message)
{
    const auto catalog = std::make_shared<index::Catalog>(types::loadOwn({"", text}));
    if (const auto& skipped = catalog->definitions().skipped; !skipped.empty())
        return failure("{}{}", skipped.front().origin.line ? fmt::format("line {}: ", skipped.front().origin.line) : "",
                       skipped.front().text);
    const someip::Header header = someip::readHeader(message);
    const someip::Catalog::Choice choice = catalog->choose(header, message);
    if (!choice.plan)
        return failure("it describes no arguments for this message, 0x{:04x} of service 0x{:04x}", header.method,
                       header.service);
    const wire::Node tree = decodeTree({Format::SomeIp, catalog}, message);
    std::string reading;
    for (const wire::Node& part : tree.children.front().children) {
        if (part.field == &someip::E2eHeader::group || part.field->name == "value")
            reading += outline(part);
        else if (part.field == &wire::Cursor::extra)
            reading += fmt::format("\nNot described yet, {}:\n{}\n", counted(part.bytes.size(), "byte"),
                                   toHex(clip(part.bytes, 0, 1024)));
    }
    return reading + someip::Catalog::mismatchOf(choice, message);
}

} // namespace reprowire::compose
