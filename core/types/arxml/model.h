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
    /// All elements with this tag that lie inside the direct elements with one of the tags `holders`.
    std::vector<Element> inside(std::initializer_list<std::string_view> holders, std::string_view tag) const;
    /// The element that a reference names. If several have that path, the tag in DEST decides, and then the reference's
    /// own file is preferred.
    Element target(const Element& reference);
    /// Like `target`, but a missing element is an error that names the path.
    Result<Element> require(const Element& reference);

private:
    std::string_view add(std::string_view path, std::string_view name, const Element& element);
    void addPackages(const Element& parent, const std::string& path, int depth);
    void addInner(const Element& parent, std::string_view path, int depth);
    static std::string absolutePathOf(const Element& reference);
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
    DataTypes(ElementIndex& index, const XmlFiles& files, Definitions& to);

    Result<TypePtr> typeOf(const Element& datatype);
    /// What an application type has become as a part of a mapped record or array. Null if it is no such part.
    TypePtr typeInsideRecord(const Element& datatype) const;
    /// The member that a data prototype describes, with its TLV Data ID if it has one.
    /// `implementation` is what the map of an enclosing type gives for this member, or null.
    Result<Member> memberOf(const Element& prototype, const TypePtr& implementation = nullptr);
    Result<TypePtr> argumentsOf(const Element& operation, std::string_view direction);
    /// The number that a SW-BASE-TYPE stands for.
    Result<TypePtr> baseType(const Element& reference);
    /// Adds the names, the scaling and the unit of a SW-DATA-DEF-PROPS-CONDITIONAL to a number.
    Result<TypePtr> withMeaning(const Element& properties, const TypePtr& number);

private:
    Result<TypePtr> referred(const Element& reference, const TypePtr& implementation = nullptr);
    Result<TypePtr> implementationOf(const Element& datatype);
    Result<TypePtr> build(const Element& datatype, const TypePtr& implementation);
    Result<TypePtr> record(const Element& datatype, const std::vector<Element>& parts, bool isUnion,
                           const TypePtr& implementation = nullptr);
    Result<TypePtr> array(const Element& datatype, const TypePtr& implementation);
    Result<TypePtr> text(const Element& datatype, const TypePtr& implementation);
    Result<TypePtr> value(const Element& datatype);

    ElementIndex& m_index;
    const XmlFiles& m_files;
    Definitions& m_to;
    TypeCache<std::pair<Element, TypePtr>> m_cache;
    std::multimap<Element, Element> m_implementations;
    std::map<Element, TypePtr> m_typesInsideRecords;
    std::set<Element> m_nonLinearMethods;
    std::map<Element, u32> m_dataIds;
};

void addAdaptiveServices(ElementIndex& index, DataTypes& types, const XmlFiles& files, Definitions& to);
void addClassicServices(ElementIndex& index, DataTypes& types, const XmlFiles& files, Definitions& to);

} // namespace reprowire::types::arxml
