#pragma once

#include "core/types/definitions.h"

#include <pugixml.hpp>

#include <deque>

namespace reprowire::types {

/// An XML element. Names are compared without their prefix, since files use prefixes that they never declare.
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
    /// A whole number: decimal, also as "1.0", hex or binary, and maybe negative.
    std::optional<u64> number() const;
    bool isTrue() const { return text() == "true" || text() == "1"; }
    Element operator[](std::string_view tag) const;
    /// The first descendant with that tag.
    Element find(std::string_view tag) const;
    std::vector<Element> findAll(std::string_view tag) const;
    std::vector<Element> children() const;
    Element parent() const { return Element(node().parent()); }
    pugi::xml_node node() const { return pugi::xml_node(m_node); }

private:
    /// Elements are keys of large maps, and pugixml's own comparison is a call into the library.
    pugi::xml_node_struct* m_node = nullptr;
};

class XmlFiles {
public:
    /// Gives the root, or says in `to` what is wrong.
    Element add(Source source, Definitions& to);
    Origin originOf(const Element& element) const;

private:
    struct File {
        explicit File(Source read) : source(std::move(read)) {}

        Source source;
        std::vector<std::size_t> lineEnds{};
        pugi::xml_document document{};

        int lineAt(std::ptrdiff_t offset) const;
    };
    std::deque<File> m_files;
};

} // namespace reprowire::types
