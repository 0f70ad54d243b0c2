#include "core/types/arxml/model.h"

namespace reprowire::types::arxml {

namespace {

constexpr int deepest = 64;

} // namespace

ElementIndex::ElementIndex(const std::vector<Element>& roots)
{
    for (const Element& root : roots)
        addPackages(root, "", 0);
}

const std::vector<Element>& ElementIndex::withTag(std::string_view tag) const
{
    static const std::vector<Element> none;
    const auto found = m_byTag.find(tag);
    return found == m_byTag.end() ? none : found->second;
}

Element ElementIndex::target(const Element& reference)
{
    const std::string_view path = reference.text();
    if (const Element known = path.empty() ? Element() : lookUp(path, reference))
        return known;
    for (std::string_view outer = path; outer.find('/', 1) != std::string_view::npos;) {
        outer = outer.substr(0, outer.rfind('/'));
        const auto [first, last] = m_byPath.equal_range(outer);
        for (const auto& [name, element] : std::vector<std::pair<std::string_view, Element>>(first, last)) {
            if (element.parent().parent().tag() == "AR-PACKAGE" && m_indexedInside.insert(element).second)
                addInner(element, outer, 0);
        }
        if (const Element found = first != last ? lookUp(path, reference) : Element())
            return found;
    }
    return {};
}

std::string_view ElementIndex::add(std::string_view path, std::string_view name, const Element& element)
{
    const std::size_t size = path.size() + 1 + name.size();
    auto* whole = static_cast<char*>(m_memory.allocate(size, 1));
    whole[path.copy(whole, path.size())] = '/';
    name.copy(whole + path.size() + 1, name.size());
    return m_byPath.emplace(std::string_view(whole, size), element)->first;
}

void ElementIndex::addPackages(const Element& parent, const std::string& path, int depth)
{
    for (const Element& package : depth < deepest ? parent["AR-PACKAGES"].children() : std::vector<Element>()) {
        const std::string own = path + '/' + std::string(package.name());
        for (const Element& element : package["ELEMENTS"].children()) {
            add(own, element.name(), element);
            m_byTag[element.tag()].push_back(element);
        }
        addPackages(package, own, depth + 1);
    }
}

void ElementIndex::addInner(const Element& parent, std::string_view path, int depth)
{
    for (const Element& child : depth < deepest ? parent.children() : std::vector<Element>()) {
        const std::string_view name = child.name();
        addInner(child, name.empty() ? path : add(path, name, child), depth + 1);
    }
}

Element ElementIndex::lookUp(std::string_view path, const Element& from) const
{
    Element found;
    for (auto entry = m_byPath.lower_bound(path); entry != m_byPath.end() && entry->first == path; ++entry) {
        if (!found || entry->second.node().root() == from.node().root())
            found = entry->second;
    }
    return found;
}

Layout layoutOf(const Element& properties)
{
    // The Classic platform has these tags in the plural.
    const auto width = [&](const std::string& what) {
        return narrowed<u8>(std::max(properties["SIZE-OF-" + what + "-FIELD"].number(),
                                     properties["SIZE-OF-" + what + "-FIELDS"].number()));
    };
    const auto flag = [&](std::string_view tag) {
        return properties[tag] ? std::optional(properties[tag].isTrue()) : std::nullopt;
    };
    Layout layout{.arrayLength = width("ARRAY-LENGTH"),
                  .stringLength = width("STRING-LENGTH"),
                  .structLength = width("STRUCT-LENGTH"),
                  .unionLength = width("UNION-LENGTH"),
                  .selector = width("UNION-TYPE-SELECTOR"),
                  .legacyStrings = flag("IMPLEMENTS-LEGACY-STRING-SERIALIZATION"),
                  .dynamicLength = flag("IS-DYNAMIC-LENGTH-FIELD-SIZE")};
    if (const Element order = properties["BYTE-ORDER"])
        layout.order = order.text() == "MOST-SIGNIFICANT-BYTE-LAST" ? ByteOrder::Little : ByteOrder::Big;
    if (const u64 bits = properties["ALIGNMENT"].number().value_or(0); bits >= 8)
        layout.alignment = narrowed<u8>(bits / 8);
    if (properties["STRING-ENCODING"].text().starts_with("UTF-16"))
        layout.encoding = layout.order == ByteOrder::Little ? wire::TextCoding::Encoding::Utf16Le
                                                            : wire::TextCoding::Encoding::Utf16Be;
    return layout;
}

} // namespace reprowire::types::arxml
