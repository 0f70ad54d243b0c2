#include "core/types/arxml/model.h"
#include "core/types/importers.h"

namespace reprowire::types {

void importArxml(const std::vector<Element>& roots, const XmlFiles& files, Definitions& to)
{
    arxml::ElementIndex index(roots);
    arxml::DataTypes types(index, files, to);
    // The members of a record that is mapped as a whole need no map of their own.
    std::vector<std::pair<Element, std::string>> unbuilt;
    for (const std::string_view tag :
         {"STD-CPP-IMPLEMENTATION-DATA-TYPE", "IMPLEMENTATION-DATA-TYPE", "APPLICATION-PRIMITIVE-DATA-TYPE",
          "APPLICATION-ARRAY-DATA-TYPE", "APPLICATION-RECORD-DATA-TYPE", "APPLICATION-ASSOC-MAP-DATA-TYPE",
          "CUSTOM-CPP-IMPLEMENTATION-DATA-TYPE"}) {
        for (const Element& datatype : index.withTag(tag)) {
            if (const Result<TypePtr> type = types.typeOf(datatype))
                to.types.push_back({std::string(datatype.name()), *type, files.originOf(datatype)});
            else
                unbuilt.emplace_back(datatype, type.error());
        }
    }
    for (const auto& [datatype, reason] : unbuilt) {
        if (const TypePtr type = types.typeInsideRecord(datatype))
            to.types.push_back({std::string(datatype.name()), type, files.originOf(datatype)});
        else
            to.check(tl::make_unexpected(reason), files.originOf(datatype), datatype.name());
    }
    addAdaptiveServices(index, types, files, to);
    addClassicServices(index, types, files, to);
}

} // namespace reprowire::types
