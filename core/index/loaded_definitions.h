#pragma once

#include "core/rtps/dds_type_registry.h"
#include "core/someip/service_definitions.h"

namespace reprowire::index {

/// The user's definitions for both protocols. They own the descriptors of their payloads.
class LoadedDefinitions final : public someip::ServiceDefinitions {
public:
    explicit LoadedDefinitions(types::Definitions loaded)
        : someip::ServiceDefinitions(std::move(loaded)), m_ddsTypes(definitions())
    {
    }

    /// Returns null if `loadedDefinitions` is null.
    static const rtps::DdsTypeRegistry* ddsTypesOf(const std::shared_ptr<const LoadedDefinitions>& loadedDefinitions)
    {
        return loadedDefinitions ? &loadedDefinitions->m_ddsTypes : nullptr;
    }

private:
    rtps::DdsTypeRegistry m_ddsTypes;
};

using LoadedDefinitionsPtr = std::shared_ptr<const LoadedDefinitions>;

} // namespace reprowire::index
