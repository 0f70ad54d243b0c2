#pragma once

#include "core/compose/scenario.h"
#include "core/index/loaded_definitions.h"
#include "core/rtps/type_resolver.h"

namespace reprowire::compose {

/// These functions compose DDS samples as typed values instead of bytes.

/// Gives a draft the DDS types with which the capture's samples are decoded.
class SampleFormats {
public:
    /// The discovery database must outlive this object.
    SampleFormats(index::LoadedDefinitionsPtr loadedDefinitions, const rtps::DiscoveryDatabase& discoveryDatabase)
        : m_loadedDefinitions(std::move(loadedDefinitions)), m_discoveryDatabase(discoveryDatabase)
    {
    }

    /// `choose` returns the decoder for one payload of the message. An empty decoder leaves that payload as bytes.
    MessageFormat messageFormatOf(ByteView message,
                                  const std::function<rtps::SampleDecoder(const rtps::Submessage&)>& choose);
    /// A scenario with one step, which sends a sample with initial values to loopback. A keyed type gets a key hash.
    Result<Scenario> newSample(const rtps::SampleType& type, const std::optional<rtps::Guid>& writer = {});
    /// The definitions that hold the type: the user's files, or the types that the capture announces. Returns nothing
    /// if the type comes from the capture and its name stands for a different type there.
    std::optional<index::LoadedDefinitionsPtr> loadedDefinitionsOf(const rtps::SampleType& type);

private:
    index::LoadedDefinitionsPtr m_loadedDefinitions;
    const rtps::DiscoveryDatabase& m_discoveryDatabase;
    index::LoadedDefinitionsPtr m_announcedTypes;
    std::map<const rtps::SampleType*, bool> m_matchesAnnouncedType;
};

/// A DATA with a sample of initial values. `loadedDefinitions` must have the type, unless it is built in or installed.
Draft sampleDraftOf(const rtps::SampleType& type, const index::LoadedDefinitionsPtr& loadedDefinitions,
                    const std::optional<rtps::Guid>& writer = {});
/// The definition files that a draft's typed values need.
std::vector<std::string> filesOf(const MessageFormat& messageFormat);
/// IDL for the scenario's types that come from no file, such as types from a capture. Empty if there are none.
Result<std::string> ownIdlOf(const Scenario& scenario);

} // namespace reprowire::compose
