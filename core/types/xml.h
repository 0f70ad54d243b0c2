#pragma once

#include "core/types/definitions.h"

#include <pugixml.hpp>

#include <deque>

namespace reprowire::types {

/// An XML element. Names are compared without their namespace prefix, because real files use prefixes that they never
/// declare.
class Element {
public:
    Element() = default;
    explicit Element(pugi::xml_node node) : m_node(node.internal_object()) {}

    explicit operator bool() const { return m_node != nullptr; }
    auto operator<=>(const Element& other) const { return std::compare_three_way()(m_node, other.m_node); }
    bool operator==(const Element&) const = default;

    std::string_view tag() const;
    std::string_view name() const { return (*this)["SHORT-NAME"].text(); }
    std::string_view text() const;
    std::string_view attribute(std::string_view name) const;
    /// The text as an integer. It may be decimal, hex or binary, negative, or written as "1.0".
    std::optional<u64> number() const;
    std::optional<double> real() const;
    bool isTrue() const { return text() == "true" || text() == "1"; }
    Element operator[](std::string_view tag) const;
    /// The first descendant with this tag.
    Element find(std::string_view tag) const;
    std::vector<Element> findAll(std::string_view tag) const;
    std::vector<Element> children() const;
    /// The nearest element above this one that has a child with this tag.
    Element ancestorWith(std::string_view tag) const;
    Element parent() const { return Element(node().parent()); }
    pugi::xml_node node() const { return pugi::xml_node(m_node); }

private:
    /// This is the raw pointer, because elements are the keys of large maps and comparing two `pugi::xml_node` calls
    /// into the library.
    pugi::xml_node_struct* m_node = nullptr;
};

class XmlFiles {
public:
    /// Parses a file and returns its root. If the XML is invalid, skips the file in `to` and returns a null element.
    Element add(SourceFile source, Definitions& to);
    Origin originOf(const Element& element) const;

private:
    struct XmlFile {
        explicit XmlFile(SourceFile read) : source(std::move(read)) {}

        SourceFile source;
        std::vector<std::size_t> lineEnds{};
        pugi::xml_document document{};

        int lineAt(std::ptrdiff_t offset) const;
    };
    std::deque<XmlFile> m_files;
};

} // namespace reprowire::types
