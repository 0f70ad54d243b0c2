#pragma once

#include "core/rtps/library.h"
#include "core/someip/catalog.h"

namespace reprowire::index {

/// What the loaded definitions say to both protocols.
class Catalog final : public someip::Catalog {
public:
    explicit Catalog(types::Definitions loaded) : someip::Catalog(std::move(loaded)), m_library(definitions()) {}

    /// Null if the catalog is.
    static const rtps::Library* libraryOf(const std::shared_ptr<const Catalog>& catalog)
    {
        return catalog ? &catalog->m_library : nullptr;
    }

private:
    rtps::Library m_library;
};

using CatalogPtr = std::shared_ptr<const Catalog>;

} // namespace reprowire::index
