#include "core/compose/defined.h"

#include "core/compose/templates.h"
#include "core/compose/value_edits.h"
#include "core/someip/message.h"
#include "core/types/loading.h"
#include "core/util/text.h"

namespace reprowire::compose {

using someip::MessageType;

namespace {

void incrementE2eCounter(wire::Node& tree, const types::Protection& protection)
{
    wire::Node* header = findFirst(tree, "someip.e2e");
    for (wire::Node& field : header ? std::span(header->children) : std::span<wire::Node>()) {
        const bool nibble = field.field->name == "value.e2e.counter_byte";
        if (!nibble && field.field->name != "value.e2e.counter")
            continue;

        wire::Variation counter{.part = nibble ? field.field->traits.bits.front() : nullptr};
        if (nibble && (protection.profile == 1 || protection.profile == 11))
            counter.to = 14; // Profiles 1 and 11 reserve the counter value 15.
        field.variation = std::make_shared<wire::Variation>(counter);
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

Scenario scenarioFor(const index::LoadedDefinitionsPtr& loadedDefinitions,
                     someip::ServiceDefinitions::OperationMatch entry, MessageType type)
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
    const MessageFormat messageFormat(Format::SomeIp, loadedDefinitions);
    wire::Node tree = withNamed(plain, "someip.payload", "").value_or(plain).tree();
    const someip::ServiceDefinitions::Choice choice = loadedDefinitions->choose(someip::readHeader(plain.bytes()), {});
    if (choice.layout || choice.e2e)
        tree.children.front().children.back() = {choice.layout ? &someip::valuesGroup() : &someip::E2eHeader::group};
    tree = rewalk(messageFormat, tree);
    if (const types::Protection* protection = loadedDefinitions->protectionOf(someip::readHeader(plain.bytes())))
        incrementE2eCounter(tree, *protection);

    Link link = example.link;
    if (!entry.service->ports.empty()) {
        const auto [overTcp, port] = entry.service->ports.front();
        link = {.name = fmt::format("{}_{}", overTcp ? "tcp_to" : "to", port),
                .kind = overTcp ? Link::Kind::TcpClient : Link::Kind::Udp,
                .address = fmt::format("127.0.0.1:{}", port)};
    }
    const Step step{.via = link.name, .message = {messageFormat, std::move(tree)}};
    return {.links = {link}, .steps = {std::make_shared<Step>(step)}, .types = loadedDefinitions->definitions().paths};
}

MessageFormat messageFormatFor(Format format, ByteView message, const index::LoadedDefinitionsPtr& loadedDefinitions)
{
    if (!loadedDefinitions || format != Format::SomeIp || message.size() < someip::headerSize)
        return format;
    const someip::Header header = someip::readHeader(message);
    const someip::ServiceDefinitions::Choice choice = loadedDefinitions->choose(header, message);
    return {format, !header.isSegment() && (choice.layout || choice.e2e) ? loadedDefinitions : nullptr};
}

std::string firstDescriptionOf(ByteView message)
{
    const someip::Header header = someip::readHeader(message);
    const bool isEvent = header.kind() == MessageType::Notification;
    std::string_view argumentsKey = isEvent || header.isAnswer() ? "out" : "in";
    if (header.kind() == MessageType::Error)
        argumentsKey = "error";
    return fmt::format("reprowire_types: 1\nservices:\n  Service{0:04x}:\n    id: 0x{0:04x}\n    major: {1}\n"
                       "    {2}s:\n      {2}{3:04x}:\n        id: 0x{3:04x}\n{4}        {5}:\n{6}",
                       header.service, header.interfaceVersion, isEvent ? "event" : "method", header.method,
                       header.kind() == MessageType::FireAndForget ? "        fire_and_forget: true\n" : "",
                       argumentsKey, message.size() > someip::headerSize ? "          first: uint8\n" : "");
}

Result<std::string> readByDescription(const std::string& text, ByteView message)
{
    const auto loadedDefinitions = std::make_shared<index::LoadedDefinitions>(types::loadOwn({"", text}));
    if (const auto& skipped = loadedDefinitions->definitions().skipped; !skipped.empty())
        return skipped.front().origin.line ? failure("line {}: {}", skipped.front().origin.line, skipped.front().text)
                                           : tl::make_unexpected(skipped.front().text);
    const someip::Header header = someip::readHeader(message);
    const someip::ServiceDefinitions::Choice choice = loadedDefinitions->choose(header, message);
    if (!choice.layout)
        return failure("the definition describes no arguments for message 0x{:04x} of service 0x{:04x}", header.method,
                       header.service);
    const wire::Node tree = decodeTree({Format::SomeIp, loadedDefinitions}, message);
    std::string fields;
    for (const wire::Node& part : tree.children.front().children) {
        if (part.field == &someip::E2eHeader::group || part.field->name == "value")
            fields += outline(part);
        else if (part.field == &wire::Cursor::extra)
            fields += fmt::format("\n{}\n{}\n", phrase("Not described yet, {}:", counted(part.bytes.size(), "byte")),
                                  toHex(clip(part.bytes, 0, 1024)));
    }
    return fields + someip::ServiceDefinitions::mismatchOf(choice, message);
}

} // namespace reprowire::compose
