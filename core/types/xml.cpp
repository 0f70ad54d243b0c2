#include "core/types/xml.h"

#include "core/util/text.h"
#include "core/wire/value_text.h"

#include <QByteArray>

namespace reprowire::types {

namespace {

std::string_view withoutPrefix(std::string_view name)
{
    return name.substr(name.find(':') + 1);
}

} // namespace

std::string_view Element::tag() const
{
    return withoutPrefix(node().name());
}

std::string_view Element::text() const
{
    return trimmed(node().child_value());
}

std::string_view Element::attribute(std::string_view name) const
{
    for (const pugi::xml_attribute& one : node().attributes()) {
        if (withoutPrefix(one.name()) == name)
            return one.value();
    }
    return {};
}

std::optional<u64> Element::number() const
{
    std::string_view digits = text();
    if (const std::size_t last = digits.find_last_not_of('0'); last != std::string_view::npos && digits[last] == '.')
        digits = digits.substr(0, last);
    if (digits.empty())
        return std::nullopt;
    const Result<u64> size = wire::parseUnsigned(digits.substr(digits.starts_with('-') ? 1 : 0));
    return !size ? std::nullopt : std::optional(digits.starts_with('-') ? 0 - *size : *size);
}

std::optional<double> Element::real() const
{
    bool isNumber = false;
    const double value = QByteArray::fromStdString(std::string(text())).toDouble(&isNumber);
    if (isNumber)
        return value;
    const std::optional<u64> integer = number();
    return integer ? std::optional(static_cast<double>(*integer)) : std::nullopt;
}

Element Element::ancestorWith(std::string_view tag) const
{
    Element outer = parent();
    while (outer && !outer[tag])
        outer = outer.parent();
    return outer;
}

Element Element::operator[](std::string_view tag) const
{
    return Element(node().find_child([&](pugi::xml_node child) { return withoutPrefix(child.name()) == tag; }));
}

Element Element::find(std::string_view tag) const
{
    return Element(node().find_node([&](pugi::xml_node child) { return withoutPrefix(child.name()) == tag; }));
}

std::vector<Element> Element::findAll(std::string_view tag) const
{
    std::vector<Element> found;
    node().find_node([&](pugi::xml_node child) {
        if (withoutPrefix(child.name()) == tag)
            found.emplace_back(child);
        return false;
    });
    return found;
}

std::vector<Element> Element::children() const
{
    std::vector<Element> found;
    for (const pugi::xml_node& child : node()) {
        if (child.type() == pugi::node_element)
            found.emplace_back(child);
    }
    return found;
}

Element XmlFiles::add(SourceFile source, Definitions& to)
{
    XmlFile& file = m_files.emplace_back(std::move(source));
    std::string& text = file.source.text;
    for (std::size_t end = 0; (end = text.find('\n', end)) != std::string::npos; ++end)
        file.lineEnds.push_back(end);
    const pugi::xml_parse_result parsed = file.document.load_buffer_inplace(
        text.data(), text.size(), pugi::parse_escapes | pugi::parse_cdata | pugi::parse_embed_pcdata,
        pugi::encoding_utf8);
    if (!parsed)
        to.skipFile({file.source.path, file.lineAt(parsed.offset)},
                    phrase("this is not valid XML: {}", std::string_view(parsed.description())));
    return parsed ? Element(file.document.document_element()) : Element();
}

Origin XmlFiles::originOf(const Element& element) const
{
    const pugi::xml_node root = element.node().root();
    for (const XmlFile& file : m_files) {
        if (file.document.root() == root)
            return {file.source.path, file.lineAt(element.node().offset_debug())};
    }
    return {};
}

int XmlFiles::XmlFile::lineAt(std::ptrdiff_t offset) const
{
    return static_cast<int>(std::lower_bound(lineEnds.begin(), lineEnds.end(), static_cast<std::size_t>(offset)) -
                            lineEnds.begin()) +
           1;
}

} // namespace reprowire::types
