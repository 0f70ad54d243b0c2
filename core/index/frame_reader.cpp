#include "core/index/frame_reader.h"

#include "core/rtps/message.h"
#include "core/rtps/xtypes.h"
#include "core/someip/recognition.h"

#include <exception>
#include <stop_token>
#include <thread>

namespace reprowire::index {

namespace {

/// With all that is made of them, they fit in a core's own cache.
constexpr u32 batchRecords = 256;
constexpr std::size_t batchBytes = std::size_t{64} << 10;

/// Several times as fast as a general hash.
u64 foldedWords(ByteView bytes)
{
    u64 folded = 0;
    const auto fold = [&](u64 word) { folded = (std::rotl(folded, 29) ^ word) * 0x9E3779B97F4A7C15; };
    if (bytes.size() < sizeof(u64)) {
        std::for_each(bytes.begin(), bytes.end(), fold);
        return folded;
    }
    const u8* last = &bytes[bytes.size() - sizeof(u64)];
    for (const u8* word = bytes.data(); word < last; word += sizeof(u64))
        fold(load<u64>(word, ByteOrder::Little));
    fold(load<u64>(last, ByteOrder::Little));
    return folded;
}

void walkRtps(ParsedFrame& record, std::vector<WalkedSubmessage>& all, bool analyses)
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
            all.emplace_back(submessage, receiver);
    });
    wire::Cursor cursor(record.packet.payload);
    rtps::walkMessage(cursor, &keep);
    record.firstPart = static_cast<u32>(first);
    record.partCount = static_cast<u32>(all.size() - first);
    if (plain && cursor.errorCount() == 0)
        record.walkedAs = Protocol::Rtps;
}

void walkSomeIp(ParsedFrame& record, std::vector<someip::Message>& all)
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

void walkDatagram(ParsedFrame& record, Batch& batch, bool analyses)
{
    const net::Packet& packet = record.packet;
    if (packet.flow.transport != net::Transport::Udp || packet.missing > 0)
        return;
    if (rtps::looksLikeMessage(packet.payload))
        walkRtps(record, batch.submessages, analyses);
    else if (packet.payload.size() >= someip::headerSize)
        walkSomeIp(record, batch.messages);
}

/// To wake a sleeping core takes about as long as a batch, so it sleeps only if the wait is long.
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

class Pipeline {
public:
    Pipeline(capture::Container& container, const Store& store, bool analyses)
        : m_container(container), m_store(store), m_source(*store.source), m_analyses(analyses)
    {
    }

    void lead(const std::function<bool(const Batch&)>& take)
    {
        for (bool goesOn = true; goesOn; ++m_taken) {
            Slot& slot = m_slots[m_taken % m_slots.size()];
            spinUntil([&] {
                while (!slot.ready && prepare()) {
                }
                return slot.ready || m_helperFailed;
            });
            if (!slot.ready)
                std::rethrow_exception(m_helperFailure);
            goesOn = take(slot.batch) && !slot.isLast;
            slot.ready = false;
        }
    }

    /// An exception on this thread is thrown again by `lead`, which would otherwise wait for the lost batch for ever.
    void help(const std::stop_token& stop)
    {
        const auto isOver = [&] { return m_ended || stop.stop_requested(); };
        try {
            for (u32 helped = 0; !isOver(); ++helped) {
                spinUntil([&] { return isOver() || prepare(); });
                if (constexpr u32 batchesAhead = 32; helped % (batchesAhead / 4) == 0) {
                    m_store.frames.prepare(batchesAhead * batchRecords);
                    m_store.rows.prepare(batchesAhead * batchRecords);
                }
            }
        } catch (...) {
            m_helperFailure = std::current_exception();
            m_helperFailed = true;
        }
    }

private:
    struct alignas(64) Slot {
        Batch batch;
        bool isLast = false;
        std::atomic<bool> ready = false;
    };

    /// Reads and unpacks one batch. False if it is not the time for that.
    bool prepare()
    {
        std::unique_lock reading(m_reading, std::try_to_lock);
        if (!reading || m_ended || m_read - m_taken == m_slots.size())
            return false;
        Slot& slot = m_slots[m_read++ % m_slots.size()];
        Batch& batch = slot.batch;
        // After an exception the container is in the middle of a record, so neither thread may read on.
        try {
            slot.isLast = !fill(batch);
        } catch (...) {
            m_ended = true;
            throw;
        }
        if (slot.isLast)
            m_ended = true;
        reading.unlock();

        for (ParsedFrame& record : batch.records) {
            if (!record.onlyNumbered)
                parseFrame(record, batch.interfaces[record.frame.interface].linkType);
        }
        // A loop of its own keeps the code of each small.
        for (ParsedFrame& record : batch.records) {
            walkDatagram(record, batch, m_analyses);
            if (m_analyses)
                record.digest = digestOf(record.packet);
        }
        slot.ready = true;
        return true;
    }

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
        ParsedFrame& record = batch.records.emplace_back();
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
    std::array<Slot, 6> m_slots;

    std::mutex m_reading;
    capture::Record m_record;
    /// The last batch had no room for it.
    bool m_recordWaits = false;
    u32 m_read = 0;

    std::atomic<u32> m_taken = 0;
    std::atomic<bool> m_ended = false;
    std::exception_ptr m_helperFailure;
    std::atomic<bool> m_helperFailed = false;
};

} // namespace

void parseFrame(ParsedFrame& record, u16 linkType)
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
                   foldedWords(packet.ipId == 0 ? payload : payload.last(std::min(sampled, payload.size()))));
}

void readBatches(capture::Container& container, const Store& store, bool analyses,
                 const std::function<bool(const Batch&)>& take)
{
    Pipeline pipeline(container, store, analyses);
    // Its destructor stops the helper, also when `lead` throws.
    std::jthread helper;
    if (!store.source->isOpenEnded())
        helper = std::jthread([&pipeline](const std::stop_token& stop) { pipeline.help(stop); });
    pipeline.lead(take);
}

} // namespace reprowire::index
