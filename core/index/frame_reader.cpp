#include "core/index/frame_reader.h"

#include "core/rtps/message.h"
#include "core/rtps/xtypes.h"
#include "core/someip/recognition.h"

#include <thread>

namespace reprowire::index {

namespace {

/// With all that is made of them, they fit in a core's own cache.
constexpr u32 batchRecords = 256;
constexpr std::size_t batchBytes = std::size_t{64} << 10;

/// Its words are mixed apart from each other, which is several times as fast as a general hash.
u64 sumOfWords(ByteView bytes)
{
    u64 sum = 0;
    std::size_t offset = 0;
    for (; offset + 8 <= bytes.size(); offset += 8)
        sum += mixHash(offset << 56 | offset, load<u64>(&bytes[offset], ByteOrder::Little));
    for (const u8 byte : bytes.subspan(offset))
        sum = mixHash(sum, byte);
    return sum;
}

void walkRtps(Unpacked& record, std::vector<WalkedSubmessage>& all, bool analyses)
{
    const std::size_t first = all.size();
    const std::size_t size = record.packet.payload.size();
    bool plain = true;
    rtps::Visit keep([&](const rtps::Submessage& submessage, const rtps::Receiver& receiver) {
        constexpr std::size_t stampSize = 12;
        constexpr std::size_t mostKept = 16384;
        plain = plain && !submessage.announcement && all.size() < mostKept;
        // What an INFO_TS says is in the receiver of those that follow.
        const bool isStamp = submessage.kind == rtps::Kind::InfoTimestamp && submessage.offset + stampSize < size;
        const bool isIndexed =
            submessage.kind == rtps::Kind::DataFrag || submessage.writer.entity == rtps::xtypes::replyWriter;
        if (plain && (analyses ? !isStamp : isIndexed))
            all.push_back({submessage, receiver});
    });
    wire::Cursor cursor(record.packet.payload);
    rtps::walkMessage(cursor, &keep);
    record.firstPart = static_cast<u32>(first);
    record.partCount = static_cast<u32>(all.size() - first);
    if (plain && cursor.errorCount() == 0)
        record.walkedAs = Protocol::Rtps;
}

void walkSomeIp(Unpacked& record, std::vector<someip::Message>& all)
{
    record.firstPart = static_cast<u32>(all.size());
    for (ByteView rest = record.packet.payload; !rest.empty(); ++record.partCount) {
        wire::Cursor cursor(rest);
        const someip::Message& message = all.emplace_back(someip::walkMessage(cursor));
        if (cursor.errorCount() > 0 || message.discovery || !someip::isSound(message.header))
            return;
        rest = rest.subspan(message.bytes.size());
    }
    record.walkedAs = Protocol::SomeIp;
}

void walkDatagram(Unpacked& record, Batch& batch, bool analyses)
{
    const net::Packet& packet = record.packet;
    if (packet.flow.transport != net::Transport::Udp || packet.missing > 0)
        return;
    if (rtps::looksLikeMessage(packet.payload))
        walkRtps(record, batch.submessages, analyses);
    else if (packet.payload.size() >= someip::headerSize)
        walkSomeIp(record, batch.messages);
}

/// To wake a sleeping core takes about as long as a turn, so it sleeps only if the wait is long.
template <class IsDue>
void spinUntil(const IsDue& isDue)
{
    const auto sleepAt = std::chrono::steady_clock::now() + std::chrono::milliseconds(2);
    while (!isDue()) {
        if (std::chrono::steady_clock::now() < sleepAt)
            std::this_thread::yield();
        else
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

class Turns {
public:
    Turns(capture::Container& container, const Store& store, bool analyses,
          const std::function<bool(const Batch&)>& take)
        : m_container(container), m_store(store), m_source(*store.source), m_analyses(analyses), m_take(take)
    {
    }

    void work()
    {
        for (Batch batch;;) {
            std::unique_lock reading(m_reading, std::defer_lock);
            spinUntil([&] { return reading.try_lock(); });
            if (m_ended)
                return;
            const u32 turn = m_read++;
            if (!fill(batch))
                m_ended = true;
            reading.unlock();

            for (Unpacked& record : batch.records) {
                if (record.onlyNumbered)
                    continue;
                unpack(record, batch.interfaces[record.frame.interface].linkType);
                walkDatagram(record, batch, m_analyses);
                if (m_analyses)
                    record.digest = digestOf(record.packet);
            }
            if (constexpr u32 turnsAhead = 16; turn % (turnsAhead / 2) == 0) {
                m_store.frames.prepare(turnsAhead * batchRecords);
                m_store.rows.prepare(turnsAhead * batchRecords);
            }
            spinUntil([&] { return m_taken == turn; });
            if (m_refused || !m_take(batch))
                m_ended = m_refused = true;
            ++m_taken;
        }
    }

private:
    /// False if the container has ended.
    bool fill(Batch& batch)
    {
        batch.records.clear();
        batch.submessages.clear();
        batch.messages.clear();
        batch.bytes.clear();
        batch.frames = 0;
        bool more = true;
        while (batch.records.size() < batchRecords && (more = m_recordWaits || m_container.next(m_record))) {
            m_recordWaits = !add(batch);
            if (m_recordWaits || (m_source.isOpenEnded() && m_source.available() < m_container.offset() + batchBytes))
                break;
        }
        if (batch.interfaces.size() != m_container.interfaces().size())
            batch.interfaces = m_container.interfaces();
        batch.drops = m_container.drops();
        batch.offset = m_container.offset();
        return more;
    }

    /// False if there is no room.
    bool add(Batch& batch) const
    {
        if (m_record.kind == capture::Record::Kind::Numbered)
            batch.records.push_back({.onlyNumbered = true});
        if (m_record.kind != capture::Record::Kind::Frame)
            return true;
        // The bytes must not move once a record points into them.
        if (batch.bytes.empty())
            batch.bytes.reserve(std::max(batchBytes, m_record.data.size()));
        if (batch.bytes.size() + m_record.data.size() > batch.bytes.capacity())
            return false;
        append(batch.bytes, m_record.data);
        const capture::Frame& frame = m_record.frame;
        Unpacked& record = batch.records.emplace_back();
        record.frame = {frame.offset, frame.time, frame.size, frame.originalSize, frame.interface};
        record.data = ByteView(batch.bytes).last(m_record.data.size());
        if (!m_record.comment.empty())
            record.comment = m_record.comment;
        ++batch.frames;
        return true;
    }

    capture::Container& m_container;
    const Store& m_store;
    const capture::Source& m_source;
    bool m_analyses;
    const std::function<bool(const Batch&)>& m_take;

    std::mutex m_reading;
    capture::Record m_record;
    /// The last batch had no room for it.
    bool m_recordWaits = false;
    u32 m_read = 0;

    std::atomic<u32> m_taken = 0;
    bool m_refused = false;
    std::atomic<bool> m_ended = false;
};

} // namespace

void unpack(Unpacked& record, u16 linkType)
{
    net::Packet& packet = record.packet;
    wire::Cursor network(record.data, nullptr, record.frame.originalSize - record.frame.size);
    net::walkFrame(network, linkType, packet);
    wire::Cursor transport(packet.payload, nullptr, packet.missing);
    if (packet.isIp && !packet.fragment)
        net::walkTransport(transport, packet);
    record.flowHash = packet.flow.hash();
    record.brokenRule = network.errorCount() ? network.brokenRule() : transport.brokenRule();
}

u64 digestOf(const net::Packet& packet)
{
    // The end of a payload holds its numbers and counts, and hashing all of it would double the time to index.
    constexpr std::size_t sampled = 96;
    const ByteView payload = packet.payload;
    return mixHash(mixHash(packet.ipId, payload.size()),
                   sumOfWords(packet.ipId == 0 ? payload : payload.last(std::min(sampled, payload.size()))));
}

void readBatches(capture::Container& container, const Store& store, bool analyses,
                 const std::function<bool(const Batch&)>& take)
{
    Turns turns(container, store, analyses, take);
    const std::jthread other = store.source->isOpenEnded() ? std::jthread() : std::jthread(&Turns::work, &turns);
    turns.work();
}

} // namespace reprowire::index
