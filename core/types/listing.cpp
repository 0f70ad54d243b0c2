#include "core/types/listing.h"

#include "core/wire/text.h"

namespace reprowire::types {

namespace {

std::string membersText(const Type& type)
{
    std::vector<std::string> parts;
    for (const Member& member : type.members)
        parts.push_back(fmt::format("{}{} {}{}", member.id ? fmt::format("{}: ", *member.id) : "", member.type->text(),
                                    printable(member.name), member.optional && type.tagged ? "?" : ""));
    return joined(parts, ", ");
}

std::string signatureOf(const Operation& operation)
{
    std::vector<std::string> sides;
    for (const TypePtr& side :
         {operation.in, operation.kind == Operation::Kind::FireAndForget ? nullptr : operation.out}) {
        if (side)
            sides.push_back('(' + membersText(*side) + ')');
    }
    return joined(sides, " -> ") + (operation.error ? " error (" + membersText(*operation.error) + ')' : "");
}

} // namespace

std::string_view kindName(Operation::Kind kind)
{
    constexpr std::array names{"method", "fire-and-forget", "event", "getter", "setter", "notifier"};
    return names[static_cast<std::size_t>(kind)];
}

std::string lineOf(const Operation& operation)
{
    return fmt::format("0x{:04x} {} {} {}", operation.id, kindName(operation.kind), printable(operation.name),
                       signatureOf(operation));
}

std::string eventgroupLine(u16 id, std::string_view name)
{
    return fmt::format("0x{:04x} eventgroup {}", id, printable(name));
}

std::string skippedLine(const Definitions::Remark& remark)
{
    return fmt::format("{}: skipped {}", remark.origin.text(), remark.text);
}

std::string headingOf(const Service& service)
{
    std::string text =
        fmt::format("{}{}0x{:04x}", printable(service.name), service.name.empty() ? "" : " ", service.id);
    if (service.major)
        text += fmt::format(" v{}.{}", *service.major, service.minor);
    for (const auto& [reliable, port] : service.ports)
        text += fmt::format(", {} {}", reliable ? "TCP" : "UDP", port);
    return text;
}

std::string outlineOf(const Type& type)
{
    Type bare = type;
    bare.name.clear();
    std::vector<std::string> names;
    for (const auto& [value, name] : type.enumerators)
        names.push_back(fmt::format("{}={}", printable(name), static_cast<i64>(value)));
    for (const Type::BitRange& range : type.bits)
        names.push_back(fmt::format("{}=0x{:x}", printable(range.name), range.mask));
    const std::string inside =
        type.kind == Type::Kind::Struct || type.kind == Type::Kind::Union ? membersText(type) : joined(names, ", ");
    return inside.empty() ? bare.text() : fmt::format("{} {{{}}}", bare.text(), inside);
}

} // namespace reprowire::types
