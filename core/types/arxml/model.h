#pragma once

#include "core/types/type_cache.h"
#include "core/types/xml.h"

#include <memory_resource>
#include <set>

namespace reprowire::types::arxml {

/// The elements of a set of ARXML files, by path and by tag.
class Index {
public:
    explicit Index(const std::vector<Element>& roots);

    /// The elements of packages.
    const std::vector<Element>& withTag(std::string_view tag) const;
    /// What a reference names; in its own file if that has it.
    Element target(const Element& reference);

private:
    std::string_view add(std::string_view path, std::string_view name, const Element& element);
    void addPackages(const Element& parent, const std::string& path, int depth);
    void addInner(const Element& parent, std::string_view path, int depth);
    Element lookUp(std::string_view path, const Element& from) const;

    std::pmr::monotonic_buffer_resource m_memory;
    /// Ordered, since references mostly name their neighbours, which a tree keeps in the cache.
    std::pmr::multimap<std::string_view, Element> m_byPath{&m_memory};
    std::map<std::string_view, std::vector<Element>> m_byTag;
    /// The inside of an element is indexed only when something refers to it.
    std::pmr::set<Element> m_opened{&m_memory};
};

/// Turns application and implementation data types into types.
class Types {
public:
    explicit Types(Index& index);

    Result<TypePtr> typeOf(const Element& datatype);
    /// Of a data prototype, with its Data ID.
    Result<Member> memberOf(const Element& prototype);
    Result<TypePtr> argumentsOf(const Element& operation, std::string_view direction);

private:
    Result<TypePtr> referred(const Element& reference);
    Result<TypePtr> build(const Element& datatype);
    Result<TypePtr> record(const Element& datatype, const std::vector<Element>& parts, bool isUnion);
    Result<TypePtr> array(const Element& datatype);
    Result<TypePtr> text(const Element& datatype);
    Result<TypePtr> value(const Element& datatype);
    Result<TypePtr> withNames(const Element& datatype, const TypePtr& plain);

    Index& m_index;
    TypeCache<Element> m_memo;
    std::map<Element, Element> m_implementations;
    std::map<Element, u32> m_dataIds;
};

/// Reads the transformation properties of both platforms.
Layout layoutOf(const Element& properties);

void addAdaptiveServices(Index& index, Types& types, const XmlFiles& files, Definitions& to);
void addClassicServices(Index& index, Types& types, const XmlFiles& files, Definitions& to);

} // namespace reprowire::types::arxml
