#include "core/types/arxml/model.h"
#include "core/types/importers.h"

namespace reprowire::types {

void importArxml(const std::vector<Element>& roots, const XmlFiles& files, Definitions& to)
{
    arxml::ElementIndex index(roots);
    arxml::DataTypes types(index);
    for (const std::string_view tag :
         {"STD-CPP-IMPLEMENTATION-DATA-TYPE", "IMPLEMENTATION-DATA-TYPE", "APPLICATION-PRIMITIVE-DATA-TYPE",
          "APPLICATION-ARRAY-DATA-TYPE", "APPLICATION-RECORD-DATA-TYPE"}) {
        for (const Element& datatype : index.withTag(tag)) {
            const Origin origin = files.originOf(datatype);
            to.check(types.typeOf(datatype).map([&](TypePtr type) {
                to.types.push_back({std::string(datatype.name()), std::move(type), origin});
            }),
                     origin, datatype.name());
        }
    }
    addAdaptiveServices(index, types, files, to);
    addClassicServices(index, types, files, to);
}

} // namespace reprowire::types
