#pragma once

#include "core/rtps/dds_type_registry.h"
#include "core/someip/service_definitions.h"

namespace reprowire::index {

/// What the loaded definitions say to both protocols.
class LoadedDefinitions final : public someip::ServiceDefinitions {
public:
    explicit LoadedDefinitions(types::Definitions loaded)
        : someip::ServiceDefinitions(std::move(loaded)), m_ddsTypes(definitions())
    {
    }

    /// Null if the catalog is.
    static const rtps::DdsTypeRegistry* ddsTypesOf(const std::shared_ptr<const LoadedDefinitions>& loadedDefinitions)
    {
        return loadedDefinitions ? &loadedDefinitions->m_ddsTypes : nullptr;
    }

private:
    rtps::DdsTypeRegistry m_ddsTypes;
};

using LoadedDefinitionsPtr = std::shared_ptr<const LoadedDefinitions>;

} // namespace reprowire::index
