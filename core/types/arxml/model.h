#pragma once

#include "core/types/type_cache.h"
#include "core/types/xml.h"

#include <memory_resource>
#include <set>

namespace reprowire::types::arxml {

/// Finds the elements of a set of ARXML files by path and by tag.
class ElementIndex {
public:
    explicit ElementIndex(const std::vector<Element>& roots);

    /// The direct elements of all packages that have this tag.
    const std::vector<Element>& withTag(std::string_view tag) const;
    /// The element that a reference names. If several files have that path, the reference's own file is preferred.
    Element target(const Element& reference);

private:
    std::string_view add(std::string_view path, std::string_view name, const Element& element);
    void addPackages(const Element& parent, const std::string& path, int depth);
    void addInner(const Element& parent, std::string_view path, int depth);
    Element lookUp(std::string_view path, const Element& from) const;

    std::pmr::monotonic_buffer_resource m_memory;
    /// This map is ordered because most references name a neighbouring path, whose tree nodes are then still in the CPU
    /// cache.
    std::pmr::multimap<std::string_view, Element> m_byPath{&m_memory};
    std::map<std::string_view, std::vector<Element>> m_byTag;
    /// The elements whose children have been indexed. That is done only when a reference points into an element.
    std::pmr::set<Element> m_indexedInside{&m_memory};
};

/// Converts application and implementation data types to the type model.
class DataTypes {
public:
    explicit DataTypes(ElementIndex& index);

    Result<TypePtr> typeOf(const Element& datatype);
    /// The member that a data prototype describes, with its TLV Data ID if it has one.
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

    ElementIndex& m_index;
    TypeCache<Element> m_cache;
    std::map<Element, Element> m_implementations;
    std::map<Element, u32> m_dataIds;
};

/// Reads the SOME/IP transformation properties of the Adaptive or the Classic platform.
Layout layoutOf(const Element& properties);

void addAdaptiveServices(ElementIndex& index, DataTypes& types, const XmlFiles& files, Definitions& to);
void addClassicServices(ElementIndex& index, DataTypes& types, const XmlFiles& files, Definitions& to);

} // namespace reprowire::types::arxml
