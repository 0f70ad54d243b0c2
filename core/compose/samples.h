#pragma once

#include "core/compose/scenario.h"
#include "core/index/catalog.h"
#include "core/rtps/typist.h"

namespace reprowire::compose {

/// DDS samples that are composed as values.

/// Gives drafts the types that a capture's samples are read with.
class SampleGrammars {
public:
    /// The directory must outlast this.
    SampleGrammars(index::CatalogPtr catalog, const rtps::Directory& directory)
        : m_catalog(std::move(catalog)), m_directory(directory)
    {
    }

    /// `choose` reads one payload of the message, or gives nothing to leave it as bytes.
    Grammar grammarOf(ByteView message, const std::function<rtps::Reading(const rtps::Submessage&)>& choose);
    /// One step to loopback with initial values, and with a key hash if the type has a key.
    Result<Scenario> newSample(const rtps::SampleType& type, const std::optional<rtps::Guid>& writer = {});

private:
    /// The user's, or one of the types that the capture describes. Absent if neither has this very type.
    std::optional<index::CatalogPtr> catalogOf(const rtps::SampleType& type);

    index::CatalogPtr m_catalog;
    const rtps::Directory& m_directory;
    index::CatalogPtr m_described;
    std::map<const rtps::SampleType*, bool> m_describedAlike;
};

/// The files that a draft's values need.
std::vector<std::string> filesOf(const Grammar& grammar);
/// IDL for those of its types that are in no file; empty if there are none.
Result<std::string> ownIdlOf(const Scenario& scenario);

} // namespace reprowire::compose
