#pragma once

#include "core/compose/scenario.h"
#include "core/index/loaded_definitions.h"
#include "core/rtps/type_resolver.h"

namespace reprowire::compose {

/// DDS samples that are composed as values.

/// Gives drafts the types that a capture's samples are read with.
class SampleFormats {
public:
    /// The directory must outlast this.
    SampleFormats(index::LoadedDefinitionsPtr loadedDefinitions, const rtps::DiscoveryDatabase& discoveryDatabase)
        : m_loadedDefinitions(std::move(loadedDefinitions)), m_discoveryDatabase(discoveryDatabase)
    {
    }

    /// `choose` reads one payload of the message, or gives nothing to leave it as bytes.
    MessageFormat messageFormatOf(ByteView message,
                                  const std::function<rtps::SampleDecoder(const rtps::Submessage&)>& choose);
    /// One step to loopback with initial values, and with a key hash if the type has a key.
    Result<Scenario> newSample(const rtps::SampleType& type, const std::optional<rtps::Guid>& writer = {});

private:
    /// The user's, or one of the types that the capture describes. Absent if neither has this very type.
    std::optional<index::LoadedDefinitionsPtr> loadedDefinitionsOf(const rtps::SampleType& type);

    index::LoadedDefinitionsPtr m_loadedDefinitions;
    const rtps::DiscoveryDatabase& m_discoveryDatabase;
    index::LoadedDefinitionsPtr m_described;
    std::map<const rtps::SampleType*, bool> m_describedAlike;
};

/// The files that a draft's values need.
std::vector<std::string> filesOf(const MessageFormat& messageFormat);
/// IDL for those of its types that are in no file; empty if there are none.
Result<std::string> ownIdlOf(const Scenario& scenario);

} // namespace reprowire::compose
