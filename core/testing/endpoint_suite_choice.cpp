#include "core/testing/endpoint_suite_choice.h"

#include "core/index/row_reader.h"
#include "core/index/rtps_protocol.h"
#include "core/peers/dds/announcing.h"
#include "core/rtps/qos_matching.h"
#include "core/rtps/sample_decoder.h"
#include "core/util/text.h"

#include <algorithm>

namespace reprowire::testing {

namespace {

/// The size of the encapsulation header.
constexpr std::size_t headerSize = 4;

/// A sample that a writer of the reader's topic and type has sent. The suite never makes one up, because the reader's
/// application acts on it. The result is empty if no sample fits in one Ethernet frame.
Bytes sampleFor(const rtps::Announcement& reader, const index::Snapshot& snapshot, const std::atomic<bool>& cancel)
{
    constexpr std::size_t largestPayload = 1344;
    Bytes found;
    index::RowReader rows(snapshot);
    for (index::RowId id = 0; id < snapshot.rowCount && found.empty() && !cancel; ++id) {
        index::forEachSample(rows, id, [&](const rtps::Submessage& data, ByteView payload) {
            if (!found.empty() || data.removes() || !data.standardPayload || payload.size() <= headerSize ||
                payload.size() > largestPayload)
                return;
            const auto* writer = snapshot.discoveryDatabase->endpoint(data.writer);
            const auto encoding = rtps::encodingOf(payload);
            if (writer && writer->topic == reader.topic && writer->type == reader.type && encoding &&
                std::ranges::count(rtps::representationsOf(reader.qos),
                                   encoding->xcdr2 ? rtps::Qos::xcdr2 : rtps::Qos::xcdr1) > 0)
                found.assign(payload.begin(), payload.end());
        });
    }
    return found;
}

/// Whether another participant has an endpoint of the same kind on the topic.
bool hasRival(const analysis::EndpointRecord& endpoint, const index::Snapshot& snapshot)
{
    return std::ranges::any_of(snapshot.discoveryDatabase->endpoints(), [&](const auto& other) {
        return other.first.prefix != endpoint.guid.prefix && other.second.topic == endpoint.announcement->topic &&
               rtps::entity::isWriter(other.first.entity) == endpoint.isWriter;
    });
}

void addWriterSettings(SuiteChoice& choice, const analysis::EndpointRecord& reader, const Bytes& sample)
{
    const yaml::Item announced = peers::dds::settingsOf(reader.guid, *reader.announcement);
    for (const char* key : {"type", "keyed", "durability", "partitions", "deadline", "liveliness", "liveliness_lease",
                            "ownership", "destination_order"}) {
        if (const yaml::Item* value = compose::valueIn(announced, key))
            choice.settings.emplace_back(key, value->text);
    }
    const auto encoding = rtps::encodingOf(sample);
    if (encoding ? encoding->xcdr2 : rtps::representationsOf(reader.announcement->qos).front() == rtps::Qos::xcdr2)
        choice.settings.emplace_back("representation", "xcdr2");
    choice.settings.emplace_back("payload", sample.empty() ? "unset" : toHex(ByteView(sample).subspan(headerSize)));
    if (sample.empty())
        return;
    choice.settings.emplace_back("encapsulation", "0x" + toHex(ByteView(sample).first(2)));
    // This gives about three fragments, whose size is a multiple of 4.
    choice.settings.emplace_back("fragment_size", std::to_string(std::max<std::size_t>(sample.size() / 12, 1) * 4));
}

} // namespace

SuiteChoice endpointSuiteFor(const analysis::EndpointRecord& endpoint, const index::Snapshot& snapshot,
                             const std::atomic<bool>& cancel)
{
    const analysis::ParticipantRecord& participant = *endpoint.participant;
    const std::string& topic = endpoint.announcement->topic;
    const std::string prefix = toHex(participant.prefix.octets());
    const std::string host = participant.addresses.empty() ? prefix : participant.addresses.front().text();
    // An address is still right after the device has started again, but only a GUID prefix names one participant.
    const std::string device = hasRival(endpoint, snapshot) ? prefix : host;
    SuiteChoice choice{
        endpoint.isWriter ? "dds-writer" : "dds-reader",
        {{"topic", topic}, {"domain", std::to_string(participant.domain.value_or(0))}, {"device", device}},
        endpoint.isWriter ? phrase("the writers of {} at {}", printable(topic), host)
                          : phrase("the readers of {} at {}", printable(topic), host)};
    // Loopback has no multicast, so real stacks hear of our participant only by unicast.
    if (host.starts_with("127.") || host == "::1")
        choice.settings.emplace_back("discover", host);
    if (!endpoint.isWriter)
        addWriterSettings(choice, endpoint, sampleFor(*endpoint.announcement, snapshot, cancel));
    return choice;
}

} // namespace reprowire::testing
