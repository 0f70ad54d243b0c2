#include "core/anonymize/message_rewriter.h"

#include "core/rtps/payload.h"
#include "core/rtps/ros.h"
#include "core/rtps/ros_call_header.h"
#include "core/rtps/tcp_framing.h"
#include "core/someip/message.h"
#include "core/someip/recognition.h"

#include <numeric>

namespace reprowire::anonymize {

namespace {

/// The checksum in the TCP header of Fast DDS.
u32 byteSumOf(ByteView bytes)
{
    return std::accumulate(bytes.begin(), bytes.end(), u32{0});
}

void rewriteFastDdsHeader(Pseudonyms& pseudonyms, const Rewrite& framed)
{
    FieldRewriter rewriter(pseudonyms, framed);
    wire::Cursor cursor(framed.in, &rewriter);
    rtps::walkFastDdsHeader(cursor);
    const Rewrite message = framed.part(rtps::fastDdsHeaderSize);
    if (const auto& place = rewriter.checksum;
        place && load<u32>(&framed.in[place->offset], place->order) == byteSumOf(message.in))
        framed.part(place->offset, place->size).putNumber(byteSumOf(message.out), place->order);
}

/// The checksum of a HEADER_EXTENSION becomes right if it was right. Otherwise it stays zero.
void updateMessageChecksum(const FieldRewriter::PlacedField& place, const Rewrite& message)
{
    const wire::Node node{.field = place.field, .size = place.size};
    const auto checksumOf = [&](ByteView bytes) {
        return place.field->traits.compute({node, nullptr, bytes}).value_or(wire::OwnedValue()).bytes;
    };
    const Rewrite checksum = message.part(place.offset, place.size);
    Bytes original(message.in.begin(), message.in.end());
    std::fill_n(&original[place.offset], place.size, 0);
    if (std::ranges::equal(checksumOf(original), checksum.in))
        checksum.put(checksumOf(message.out));
}

} // namespace

MessageRewriter::MessageRewriter(const index::Snapshot& snapshot, Pseudonyms& pseudonyms)
    : m_snapshot(snapshot), m_pseudonyms(pseudonyms)
{
    for (u32 i = 0; i < snapshot.store->flows.size(); ++i) {
        const net::IpAddress& address = snapshot.store->flows[i].source.address;
        const Bytes octets = address.octets();
        if (!address.isUnspecified() && !address.isLoopback())
            m_addresses.emplace(octets.end() - (address.isV4() ? 4 : 16), octets.end());
    }
}

void MessageRewriter::addFragmentedSamples(index::RowReader& reader, index::RowId id)
{
    const index::Store& store = *m_snapshot.store;
    rtps::Visit visit([&](const rtps::Submessage& data, const rtps::Receiver&) {
        const index::AssemblyId assembly =
            data.kind == rtps::Kind::DataFrag && hasFields(data) ? store.sampleCompletedBy(id, data.offset) : 0;
        if (assembly == 0)
            return;
        const ByteView sample = reader.buffer(id, assembly).bytes;
        if (const auto [entry, isNew] = m_samples.try_emplace({data.writer, data.number, sample.size()}, sample.size());
            isNew)
            rewriteSample(data, {sample, entry->second}, 0);
    });
    wire::Cursor cursor = reader.messageCursor(id);
    rtps::walkMessage(cursor, &visit);
}

void MessageRewriter::rewriteRow(const index::Row& row, const Rewrite& bytes, bool marksPayloads)
{
    m_marksPayloads = marksPayloads;
    if (row.protocol == index::Protocol::SomeIp)
        rewriteSomeIp(bytes, row.missing());
    else if (row.protocol == index::Protocol::Rtps)
        rewriteRtps(bytes.part(row.framed ? rtps::fastDdsHeaderSize : 0), row.missing());
    if (row.framed)
        rewriteFastDdsHeader(m_pseudonyms, bytes);
    if (row.malformed) {
        ++m_pseudonyms.summary.malformedMessages;
        removeAddresses(bytes.out);
    }
    m_marksPayloads = false;
}

void MessageRewriter::rewriteStartOfDatagram(const Rewrite& bytes, std::size_t missing)
{
    if (rtps::looksLikeMessage(bytes.in))
        rewriteRtps(bytes, missing);
    else if (bytes.in.size() >= someip::headerSize &&
             someip::judgeDatagram(bytes.in, missing) == someip::Resemblance::Clear)
        rewriteSomeIp(bytes, missing);
}

void MessageRewriter::rewriteStartOfSegment(const Rewrite& bytes)
{
    wire::Cursor cursor(bytes.in);
    if (rtps::hasFastDdsHeader(bytes.in) && rtps::walkFastDdsHeader(cursor).isControl() && !cursor.failed())
        rewriteFastDdsHeader(m_pseudonyms, bytes.part(0, rtps::fastDdsHeaderSize));
}

void MessageRewriter::rewriteSomeIp(const Rewrite& messages, std::size_t missing)
{
    FieldRewriter rewriter(m_pseudonyms, messages);
    wire::Cursor cursor(messages.in, &rewriter, missing);
    do {
        if (const someip::Message message = someip::walkMessage(cursor); !message.discovery)
            blankOrKeep(messages.part(message.payload));
    } while (cursor.remaining() > 0 && cursor.errorCount() == 0);
}

void MessageRewriter::rewriteRtps(const Rewrite& message, std::size_t missing)
{
    FieldRewriter rewriter(m_pseudonyms, message);
    rewriter.stopsAfterError = true;
    wire::Cursor cursor(message.in, &rewriter, missing);
    cursor.allowOverlays(true);
    rtps::Visit visit([&](const rtps::Submessage& data, const rtps::Receiver&) {
        // After a wrong length, the payload may really be the next submessages.
        if (!data.isData() || !data.valid)
            return;
        if (data.kind == rtps::Kind::DataFrag)
            rewriteFragments(data, message.part(data.payload));
        else
            rewritePayload(data, message.part(data.payload));
    });
    rtps::walkMessage(cursor, &visit, {m_snapshot.discoveryDatabase.get()});
    if (rewriter.checksum)
        updateMessageChecksum(*rewriter.checksum, message);
}

std::string_view MessageRewriter::topicOf(const rtps::Submessage& data) const
{
    const rtps::DiscoveryDatabase::DiscoveredEndpoint* writer = m_snapshot.discoveryDatabase->endpointOf(data);
    return writer ? std::string_view(writer->topic) : "";
}

bool MessageRewriter::hasFields(const rtps::Submessage& data) const
{
    return data.standardPayload &&
           (!rtps::entity::isUser(data.writer.entity) || topicOf(data) == rtps::ros::graphTopic);
}

void MessageRewriter::rewriteFragments(const rtps::Submessage& data, const Rewrite& fragments)
{
    const rtps::FragmentRange& range = data.fragments;
    if (const auto sample = m_samples.find({data.writer, data.number, range.sampleSize}); sample != m_samples.end())
        return fragments.put(clip(sample->second, range.offset()));
    if (hasFields(data) && range.first == 1)
        return rewriteSample(data, fragments, range.sampleSize - fragments.in.size());
    if (hasFields(data) || !rtps::entity::isUser(data.writer.entity))
        return m_pseudonyms.noteZeroed("Incomplete discovery data", fragments.in);
    if (range.first == 1)
        return rewritePayload(data, fragments);
    blankOrKeep(fragments);
}

void MessageRewriter::rewriteSample(const rtps::Submessage& data, const Rewrite& sample, std::size_t missing)
{
    FieldRewriter rewriter(m_pseudonyms, sample);
    rewriter.stopsAfterError = true;
    wire::Cursor cursor(sample.in, &rewriter, missing);
    cursor.allowOverlays(true);
    std::optional<rtps::Announcement> announcement;
    rtps::walkPayload(cursor, data, announcement, {m_snapshot.discoveryDatabase.get()});
    rewritePayload(data, sample);
}

void MessageRewriter::rewritePayload(const rtps::Submessage& data, const Rewrite& payload)
{
    const Rewrite header = payload.part(0, data.standardPayload ? rtps::encapsulationSize : 0);
    const Rewrite content = payload.part(header.in.size());
    if (!rtps::entity::isUser(data.writer.entity)) {
        if (std::ranges::all_of(content.out, [](u8 byte) { return byte == 0; }))
            m_pseudonyms.noteZeroed("Data of built-in writers", content.in);
        return;
    }
    if (hasFields(data)) {
        // This payload lists GUIDs, so it is never copied.
        if (!rewriteGraph(payload))
            m_pseudonyms.noteZeroed(rtps::ros::graphTopic, content.in);
        return;
    }
    // Without a known encapsulation, the first bytes may already be the user's data.
    if (rtps::encodingOf(payload.in) || m_pseudonyms.summary.keep.payloads)
        header.copy();
    else
        header.fill(UINT8_MAX);
    blankOrKeep(content);
    rewriteCallHeader(data, payload);
}

bool MessageRewriter::rewriteGraph(const Rewrite& payload)
{
    static const rtps::SampleTypes types = rtps::findTypes(nullptr, rtps::ros::graphType);
    const rtps::SampleDecoder decoder = rtps::SampleDecoder::choose(types, payload.in, 0, false);
    if (!decoder || !decoder.fits(payload.in))
        return false;
    const Rewrite values = payload.part(rtps::encapsulationSize);
    FieldRewriter rewriter(m_pseudonyms, values);
    wire::Cursor cursor(values.in, &rewriter);
    return decoder.walk(cursor);
}

void MessageRewriter::rewriteCallHeader(const rtps::Submessage& data, const Rewrite& payload)
{
    constexpr std::size_t idSize = 8;
    if (m_pseudonyms.summary.keep.payloads || data.vendor != rtps::vendor::cyclone)
        return;
    const std::string_view topic = topicOf(data);
    const bool isCall = !rtps::ros::serviceOfRequests(topic).empty() || !rtps::ros::serviceOfReplies(topic).empty();
    rtps::Submessage start = data;
    start.payload = payload.in;
    // The analysis pairs requests and replies by this header, which has a client's id and a counter.
    if (isCall && rtps::ros::callHeaderOf(start)) {
        const Rewrite client = payload.part(rtps::encapsulationSize, idSize);
        m_pseudonyms.ids.replaceId(client.in, client.out);
        payload.part(rtps::encapsulationSize + idSize, idSize).copy();
    }
}

void MessageRewriter::blankOrKeep(const Rewrite& payload)
{
    m_pseudonyms.summary.payloadBytes += payload.in.size();
    if (m_pseudonyms.summary.keep.payloads)
        payload.copy();
    else if (m_marksPayloads)
        m_pseudonyms.ids.replaceId(payload.in, payload.out);
}

void MessageRewriter::removeAddresses(std::span<u8> bytes) const
{
    // In a malformed message, an address may lie where the walk expects numbers.
    for (const Bytes& address : m_addresses) {
        for (auto found = std::ranges::search(bytes, address); !found.empty();
             found = std::ranges::search(bytes, address))
            std::ranges::fill(found, 0);
    }
}

} // namespace reprowire::anonymize
