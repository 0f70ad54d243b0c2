#include "core/types/listing.h"

#include "core/util/text.h"

namespace reprowire::types {

namespace {

std::string membersText(const Type& type)
{
    std::vector<std::string> parts;
    for (const Member& member : type.members)
        parts.push_back(lineOf(type, member));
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
    std::string line =
        fmt::format("0x{:04x} {} {} {}", operation.id, kindName(operation.kind), printable(operation.name),
                    operation.notDecoded.empty() ? signatureOf(operation) : "(not decoded)");
    if (operation.isAlternative)
        line += ", if the PDU starts with the last 8 bytes of the header";
    if (const std::optional<Protection>& protection = operation.protections[operation.protections[0] ? 0 : 1])
        line +=
            fmt::format(", E2E profile {} with Data ID 0x{:x}", profileName(protection->profile), protection->dataId);
    std::vector<std::string> groups;
    for (const u16 group : operation.isEvent() ? operation.eventgroups : std::set<u16>())
        groups.push_back(fmt::format("0x{:04x}", group));
    if (!groups.empty())
        line += ", in " + joined(groups, " and ");
    return operation.cycle && operation.isEvent() ? line + ", every " + durationText(*operation.cycle) : line;
}

std::string lineOf(const Type& holder, const Member& member)
{
    std::vector<std::string> labels;
    for (const u64 label : member.labels) {
        const auto& names = holder.discriminator->enumerators;
        const auto named =
            std::find_if(names.begin(), names.end(), [&](const auto& one) { return one.first == label; });
        labels.push_back(named == names.end() ? std::to_string(static_cast<i64>(label)) : printable(named->second));
    }
    if (member.isDefault)
        labels.emplace_back("default");
    if (member.id && labels.empty() &&
        (holder.tagged || holder.kind == Type::Kind::Union || holder.extensibility == Type::Extensibility::Mutable))
        labels.push_back(std::to_string(*member.id));
    const std::optional<wire::Scaling>& scaling = member.type->scaling;
    return fmt::format("{}{}{}{} {}{}{}", joined(labels, " or "), labels.empty() ? "" : ": ", member.key ? "key " : "",
                       member.type->text(), printable(member.name), member.optional ? "?" : "",
                       scaling && !scaling->unit.empty() ? " [" + printable(scaling->unit) + ']' : "");
}

std::string eventgroupLine(u16 id, std::string_view name)
{
    return fmt::format("0x{:04x} eventgroup {}", id, printable(name));
}

std::string skippedLine(const Definitions::Remark& remark)
{
    return phrase("{}: skipped {}", remark.origin.text(), remark.text);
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
    constexpr std::array extensibilities{"", "final ", "appendable ", "mutable "};
    const std::string head =
        extensibilities[static_cast<std::size_t>(type.extensibility)] + (type.character ? type.text() : bare.text());
    return inside.empty() ? head : fmt::format("{} {{{}}}", head, inside);
}

} // namespace reprowire::types
