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
    const std::string whole = absolutePathOf(reference);
    const std::string_view path = whole;
    if (const Element known = lookUp(path, reference);
        path.empty() || (known && known.tag() == reference.attribute("DEST")))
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
    return lookUp(path, reference);
}

Result<Element> ElementIndex::require(const Element& reference)
{
    if (const Element found = target(reference))
        return found;
    if (!reference.text().empty() && !absolutePathOf(reference).starts_with('/'))
        return failure("it refers to {}, which is no path from the root, such as /Types/Speed",
                       printable(reference.text()));
    return reference ? failure("it refers to {}, which is in none of the loaded files", printable(reference.text()))
                     : failure("one of its references is missing");
}

std::vector<Element> ElementIndex::inside(std::initializer_list<std::string_view> holders, std::string_view tag) const
{
    std::vector<Element> all;
    for (const std::string_view holder : holders) {
        for (const Element& top : withTag(holder))
            std::ranges::copy(top.findAll(tag), std::back_inserter(all));
    }
    return all;
}

/// A relative path starts at a REFERENCE-BASE of one of the enclosing packages.
std::string ElementIndex::absolutePathOf(const Element& reference)
{
    const std::string_view path = reference.text();
    const std::string_view label = reference.attribute("BASE");
    for (Element package = reference;
         !path.empty() && !path.starts_with('/') && (package = package.ancestorWith("REFERENCE-BASES"));) {
        for (const Element& base : package["REFERENCE-BASES"].children()) {
            if (label.empty() ? base["IS-DEFAULT"].isTrue() : base["SHORT-LABEL"].text() == label)
                return fmt::format("{}/{}", base["PACKAGE-REF"].text(), path);
        }
    }
    return std::string(path);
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
    const auto rankOf = [&](const Element& one) {
        return std::pair(one.tag() == from.attribute("DEST"), one.node().root() == from.node().root());
    };
    Element found;
    for (auto entry = m_byPath.lower_bound(path); entry != m_byPath.end() && entry->first == path; ++entry) {
        if (!found || rankOf(entry->second) > rankOf(found))
            found = entry->second;
    }
    return found;
}

} // namespace reprowire::types::arxml
