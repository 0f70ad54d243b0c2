#pragma once

#include "core/compose/samples.h"
#include "core/net/received_bytes.h"
#include "core/peers/fault_rule.h"
#include "core/rtps/fragmented_sample.h"

namespace reprowire::peers {

/// Reads and changes messages for the faults, with the walks of the inspector and the edits of the composer.
class FaultDecoder {
public:
    explicit FaultDecoder(std::shared_ptr<const index::LoadedDefinitions> loadedDefinitions);

    /// Follows DDS discovery, so that a filter can name topics and values. It ignores other bytes.
    void learn(ByteView datagram, const net::Endpoint& destination);
    filter::KnownMembers knownMembers(const Settings& settings, FaultSite site) const;

    /// A datagram matches if one of its messages does. In the inspector, each of these messages would be a row.
    bool matches(FaultRule& rule, const FaultMessage& message);
    /// The name of a field that the rule sets and the message lacks; empty if there is none.
    std::string_view missingField(FaultRule& rule, const FaultMessage& message);
    /// Whether the message has user data of a DDS endpoint whose announcement has not been seen.
    bool lacksDiscovery(const FaultMessage& message) const;
    /// Applies the rule's `set`, and returns whether that has changed anything. If this message cannot be changed as
    /// the rule asks, it stays as it is, and the error is the reason. A wrong value throws a `StepError`.
    Result<bool> setValues(const FaultRule& rule, FaultMessage& message);

private:
    struct PartialAnnouncement {
        rtps::FragmentedSample sample;
        net::ReceivedBytes bytes;
    };

    void learnFragment(const rtps::Submessage& fragment, const net::Endpoint& destination);
    /// `frame` holds the made-up headers of a peer's message, into which the listener keeps views.
    index::FieldReader::Walk walkOf(const FaultMessage& message, ByteView bytes, Bytes& frame);
    compose::MessageFormat formatOf(const FaultMessage& message);
    Result<Bytes> withMessageValues(const FaultRule& rule, const FaultMessage& message);

    const index::DecodeSettings m_decodeSettings;
    rtps::DiscoveryDatabase m_discoveryDatabase;
    rtps::TypeResolver m_typeResolver;
    net::Pending<std::pair<rtps::Guid, rtps::SequenceNumber>, PartialAnnouncement> m_announcements{64};
    /// It is made again when discovery changes, because it keeps the types that were announced.
    std::optional<compose::SampleFormats> m_sampleFormats;
};

} // namespace reprowire::peers
