#include "core/index/frame_reader.h"

#include "core/index/prefetch.h"

#include <exception>
#include <stop_token>
#include <thread>

namespace reprowire::index {

namespace {

/// A batch of this size, with everything that is parsed from it, fits in one core's cache.
constexpr u32 batchRecords = 256;
constexpr std::size_t batchBytes = std::size_t{64} << 10;

/// A weak hash that is several times as fast as a general one.
u64 foldedWords(ByteView bytes)
{
    u64 folded = 0;
    // The product does not depend on the earlier words, so the processor computes several at once.
    const auto fold = [&](u64 word) { folded = std::rotl(folded, 29) + (word ^ word >> 31) * 0x9E3779B97F4A7C15; };
    if (bytes.size() < sizeof(u64)) {
        std::for_each(bytes.begin(), bytes.end(), fold);
        return folded;
    }
    const u8* last = &bytes[bytes.size() - sizeof(u64)];
#pragma GCC unroll 4
    for (const u8* word = bytes.data(); word < last; word += sizeof(u64))
        fold(load<u64>(word, ByteOrder::Little));
    fold(load<u64>(last, ByteOrder::Little));
    return folded;
}

void walkAhead(ParsedFrame& parsed, ProtocolTable::Parts& parts, bool analyses)
{
    if (parsed.recognition.confidence == Confidence::Certain && parsed.packet.missing == 0)
        ProtocolTable::walkAhead(parsed.recognition.protocol, parsed.packet.payload, parts, analyses, parsed.parts);
}

void keepFirstBrokenRule(ParsedFrame& parsed, const wire::Cursor& cursor)
{
    if (cursor.errorCount() > 0 && parsed.brokenRule.empty())
        parsed.brokenRule = cursor.brokenRule();
}

void parseNetwork(ParsedFrame& parsed, u16 linkType)
{
    wire::Cursor network(parsed.data, nullptr, parsed.frame.originalSize - parsed.frame.size);
    net::walkFrame(network, linkType, parsed.packet);
    keepFirstBrokenRule(parsed, network);
}

void parseAfterNetwork(ParsedFrame& parsed)
{
    if (parsed.packet.isIp && parsed.packet.fragment)
        parsed.flowHash = parsed.packet.flow.hash();
    else
        parsePayload(parsed);
}

/// Waking a sleeping core takes about as long as indexing a batch, so the thread sleeps only if the wait is long.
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

    /// Reads and parses one batch. Returns false if the other thread is reading, no slot is free or the input has
    /// ended.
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

        parse(batch);
        slot.ready = true;
        return true;
    }

    /// Small loops are faster than one, because the code of each fits in the instruction cache, and none waits for what
    /// the step before has just written.
    void parse(Batch& batch) const
    {
        auto prefetches = ProtocolTable::clear(batch.parts, 2 * batch.records.size());
        const auto prefetchSomeParts = [&] {
            for (GradualPrefetch& prefetch : prefetches)
                prefetch.step();
        };
        for (ParsedFrame& record : batch.records) {
            prefetchSomeParts();
            if (!record.onlyNumbered)
                parseNetwork(record, batch.interfaces[record.frame.interface].linkType);
        }
        for (ParsedFrame& record : batch.records) {
            prefetchSomeParts();
            if (!record.onlyNumbered)
                parseAfterNetwork(record);
        }
        for (ParsedFrame& record : batch.records) {
            // The digest comes first, because it loads several cache lines of the payload at once for the walk.
            if (m_analyses)
                record.digest = digestOf(record.packet);
            walkAhead(record, batch.parts, m_analyses || m_store.grouper);
        }
    }

    /// Returns false if the container has ended.
    bool fill(Batch& batch)
    {
        batch.records.clear();
        batch.buffers.clear();
        batch.comments.clear();
        batch.frames = 0;
        bool more = true;
        const u64 start = m_container.offset();
        while (batch.records.size() < batchRecords && (more = m_container.next(m_record))) {
            add(batch);
            const u64 offset = m_container.offset();
            if (offset - start >= batchBytes || (m_source.isOpenEnded() && m_source.available() < offset + batchBytes))
                break;
        }
        if (batch.interfaces.size() != m_container.interfaces().size())
            batch.interfaces = m_container.interfaces();
        batch.drops = m_container.drops();
        batch.offset = m_container.offset();
        return more;
    }

    /// Adds `m_record` to the batch.
    void add(Batch& batch) const
    {
        if (m_record.kind == capture::Record::Kind::Numbered)
            batch.records.push_back({.onlyNumbered = true});
        if (m_record.kind != capture::Record::Kind::Frame)
            return;
        if (batch.buffers.empty() || batch.buffers.back() != m_container.buffer())
            batch.buffers.push_back(m_container.buffer());
        const capture::Frame& frame = m_record.frame;
        ParsedFrame& record = batch.records.emplace_back();
        record.frame = {frame.offset, frame.time, frame.size, frame.originalSize, frame.interface};
        record.data = m_record.data;
        if (!m_record.comment.empty())
            record.comment = &batch.comments.emplace_back(m_record.comment);
        ++batch.frames;
        prefetchSpareCapacity(batch.records, 1);
    }

    capture::Container& m_container;
    const Store& m_store;
    const capture::Source& m_source;
    bool m_analyses;
    std::array<Slot, 6> m_slots;

    std::mutex m_reading;
    capture::Record m_record;
    u32 m_read = 0;

    std::atomic<u32> m_taken = 0;
    std::atomic<bool> m_ended = false;
    std::exception_ptr m_helperFailure;
    std::atomic<bool> m_helperFailed = false;
};

} // namespace

void parseFrame(ParsedFrame& parsed, u16 linkType)
{
    parseNetwork(parsed, linkType);
    parseAfterNetwork(parsed);
}

void parsePayload(ParsedFrame& parsed)
{
    net::Packet& packet = parsed.packet;
    if (packet.isIp) {
        wire::Cursor transport(packet.payload, nullptr, packet.missing);
        net::walkTransport(transport, packet);
        keepFirstBrokenRule(parsed, transport);
    }
    packet.dissector = net::boundDissector(packet);
    if (!packet.dissector && packet.flow.transport == net::Transport::Udp) {
        parsed.recognition = recognizeDatagram(packet.payload, packet.missing);
        if (parsed.recognition.confidence < Confidence::Likely)
            packet.dissector = net::heuristicDissector(packet);
    }
    if (packet.dissector) {
        wire::Cursor payload(packet.payload, nullptr, packet.missing);
        packet.dissector->walk(payload, packet);
        keepFirstBrokenRule(parsed, payload);
    }
    parsed.flowHash = packet.flow.hash();
}

u64 digestOf(const net::Packet& packet)
{
    // Hashing whole payloads would double the time to index. Where an IP id tells packets apart, the end of the payload
    // is enough, because sequence numbers and counts are there.
    constexpr std::size_t sampled = 96;
    const ByteView payload = packet.payload;
    return mixHash(mixHash(0, u64{packet.ipId} << 32 | payload.size()),
                   foldedWords(packet.ipId == 0 ? payload : payload.last(std::min(sampled, payload.size()))));
}

void readBatches(capture::Container& container, const Store& store, bool analyses, bool usesSecondThread,
                 const std::function<bool(const Batch&)>& take)
{
    Pipeline pipeline(container, store, analyses);
    // Its destructor stops the helper, also when `lead` throws.
    std::jthread helper;
    if (usesSecondThread && !store.source->isOpenEnded())
        helper = std::jthread([&pipeline](const std::stop_token& stop) { pipeline.help(stop); });
    pipeline.lead(take);
}

} // namespace reprowire::index
