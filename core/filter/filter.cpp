#include "core/filter/filter.h"

#include "core/filter/expression.h"
#include "core/util/text.h"
#include "core/wire/text_coding.h"

namespace reprowire::filter {

bool Filter::namesOtherFrames() const
{
    return std::ranges::any_of(m_names,
                               [](const wire::FieldNamePtr& name) { return net::isOfOtherFrames(name->name); });
}

Checked<Filter> Filter::compile(std::string_view text, const KnownMembers& members)
{
    Filter filter;
    if (trimmed(text).empty())
        return filter;
    filter.m_text = text;
    CompileContext context{members};
    return parse(text)
        .and_then([&](const Syntax& syntax) { return filter::compile(syntax, context); })
        .map([&](Expression expression) {
            filter.m_resultLists = planLookups(expression, context.names);
            filter.m_expression = std::make_shared<Expression>(std::move(expression));
            filter.m_names = std::move(context.names);
            return filter;
        });
}

std::string filterFor(const wire::Node& node)
{
    constexpr std::size_t longestValue = 1024;
    const wire::Field& field = *node.field;
    const wire::Value value = node.value();
    if (field.name == "value.#emheader")
        return "value or dds.xtypes";
    if (field.name.starts_with("value.#"))
        return "value";
    const bool isEmpty = node.isGroup() ? node.size == 0 && node.children.empty()
                                        : field.type == wire::FieldType::Blob && value.bytes.empty();
    // The name alone does not find what is empty. The length of a group may include the bytes that follow it.
    if (isEmpty && !wire::isValueName(field.name))
        return fmt::format("len({}) {} 0", field.name, node.isGroup() ? ">=" : "==");
    if (isEmpty || node.isGroup())
        return std::string(field.name);
    if (field.type == wire::FieldType::Character)
        return fmt::format("{} == {}", field.name, value.bits);
    if (field.traits.coding)
        return fmt::format("{} == {}", field.name, stringLiteral(field.traits.coding->decode(value.bytes)));
    if (wire::isValueName(field.name) && field.type == wire::FieldType::Blob)
        return fmt::format("{}[0:] == {}", field.name, toHex(value.bytes));
    if (wire::isText(field.type))
        return fmt::format("{} == {}", field.name, stringLiteral(asText(comparable(field, value).bytes)));
    if (const std::string_view name = field.nameOf(value.bits); field.type >= wire::FieldType::NtpTime && !name.empty())
        return fmt::format("{} == {}", field.name, stringLiteral(name));
    if (value.bytes.size() > longestValue)
        return fmt::format("{}[0:{}] == {}", field.name, longestValue, toHex(value.bytes.first(longestValue)));
    return fmt::format("{} == {}", field.name, wire::plainText(field, value));
}

std::string conversationFilter(const net::Flow& flow)
{
    return fmt::format("{0}.addr == {1} and {0}.addr == {2} and {3}.port == {4} and {3}.port == {5}",
                       flow.source.address.isV4() ? "ip" : "ipv6", flow.source.address.text(),
                       flow.destination.address.text(), flow.transport == net::Transport::Tcp ? "tcp" : "udp",
                       flow.source.port, flow.destination.port);
}

std::string stringLiteral(std::string_view text)
{
    return '"' + QByteArray::fromStdString(printable(text)).replace('"', "\\\"").toStdString() + '"';
}

std::string explain(const FilterError& error, std::string_view text)
{
    constexpr std::size_t context = 60;
    const std::size_t from = error.begin - std::min(error.begin, context);
    const std::size_t marked = std::clamp<std::size_t>(error.end - error.begin, 1, context);
    return fmt::format("{}\n    {}\n    {}{}", error.text, printable(text.substr(from, error.begin - from + context)),
                       std::string(printable(text.substr(from, error.begin - from)).size(), ' '),
                       std::string(marked, '^'));
}

} // namespace reprowire::filter
