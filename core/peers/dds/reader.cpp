#include "core/peers/dds/reader.h"

#include <algorithm>
#include <iterator>

namespace reprowire::peers::dds {

namespace {

/// One ACKNACK can ask for this many sequence numbers.
constexpr i64 ackNackWindow = rtps::NumberSet::mostBits;

} // namespace

void StatefulReader::match(const rtps::Guid& writer, const net::Endpoint& locator, rtps::VendorId vendor)
{
    m_writers.try_emplace(writer, MatchedWriter{writer, locator, vendor}).first->second.locator = locator;
}

void StatefulReader::unmatch(const std::function<bool(const rtps::Guid&)>& isGone)
{
    std::erase_if(m_writers, [&](const auto& entry) { return isGone(entry.first); });
}

void StatefulReader::receive(const rtps::Submessage& submessage)
{
    const auto found = m_writers.find(submessage.writer);
    if (found == m_writers.end() || (submessage.reader.entity != 0 && submessage.reader.entity != entity))
        return;
    MatchedWriter& writer = found->second;
    const bool isHeartbeat = submessage.kind == rtps::Kind::Heartbeat && m_reliable;
    if (submessage.isData()) {
        store(writer, submessage);
    } else if (submessage.kind == rtps::Kind::Gap) {
        writer.gaps.add({submessage.number, submessage.set.base - 1});
        for (const i64 number : submessage.set.members())
            writer.gaps.add(number);
    } else if (isHeartbeat) {
        writer.sentHeartbeat = true;
        writer.gaps.add({1, submessage.number - 1});
    }
    deliverInOrder(writer);
    if (isHeartbeat)
        answerHeartbeat(writer, submessage);
}

bool StatefulReader::PendingSample::addFragments(const rtps::Submessage& submessage)
{
    const rtps::FragmentRange& range = submessage.fragments;
    if (range.sampleSize != data.fragments.sampleSize || range.size != data.fragments.size || fragments.contains(range))
        return true;
    // Some stacks send the key hash and the status only with the first fragment.
    if (range.first == 1)
        data = submessage;
    const net::Extent kept = fragmentBytes.keep(submessage.payload);
    if (fragments.add(range, {&kept, 1})) {
        payload = fragmentBytes.load(fragments.extents());
        fragments = {};
        fragmentBytes = {};
    }
    return fragmentBytes.size() <= std::size_t{4} * range.sampleSize;
}

void StatefulReader::store(MatchedWriter& writer, const rtps::Submessage& data) const
{
    if (data.number < writer.next || data.number == INT64_MAX ||
        data.fragments.sampleSize > compose::Draft::largestSize)
        return;
    if (!writer.pending.contains(data.number) && !makeRoom(writer, data.number, data.fragments.sampleSize))
        return;
    PendingSample& sample = writer.pending.try_emplace(data.number, PendingSample{data}).first->second;
    if (sample.payload)
        return;
    if (data.kind == rtps::Kind::Data) {
        sample = {data, Bytes(data.payload.begin(), data.payload.end())};
    } else if (!sample.addFragments(data)) {
        writer.pending.erase(data.number);
        return;
    }
    // A best-effort reader stops waiting for earlier samples as soon as a later one is complete.
    if (!m_reliable && sample.payload)
        writer.gaps.add({1, data.number - 1});
}

bool StatefulReader::makeRoom(MatchedWriter& writer, i64 number, std::size_t size) const
{
    constexpr std::size_t mostSamples = 1024;
    constexpr std::size_t mostBytes = 4 * compose::Draft::largestSize;
    for (const auto& entry : writer.pending)
        size += entry.second.size();
    while (writer.pending.size() >= mostSamples || size > mostBytes) {
        // A reliable reader needs the earliest samples first, and can ask for the later ones again. A best-effort
        // reader prefers the latest samples.
        const auto dropped = m_reliable ? std::prev(writer.pending.end()) : writer.pending.begin();
        if ((dropped->first < number) == m_reliable)
            return false;
        size -= dropped->second.size();
        writer.pending.erase(dropped);
    }
    return true;
}

void StatefulReader::deliverInOrder(MatchedWriter& writer)
{
    while (true) {
        const Ranges expected = writer.gaps.missing({writer.next, INT64_MAX - 1});
        const i64 awaited = expected.empty() ? INT64_MAX : expected.front().first;
        const auto first = writer.pending.begin();
        if (first == writer.pending.end() || first->first > awaited ||
            (first->first == awaited && !first->second.payload)) {
            writer.next = std::min(awaited, INT64_MAX - ackNackWindow);
            return;
        }
        auto entry = writer.pending.extract(first);
        writer.next = entry.key() + 1;
        if (PendingSample& sample = entry.mapped(); sample.payload) {
            // The submessage still points into the datagram in which it came.
            sample.data.payload = *sample.payload;
            sample.data.announcement = nullptr;
            m_onSample(sample.data);
        }
    }
}

void StatefulReader::answerHeartbeat(const MatchedWriter& writer, const rtps::Submessage& heartbeat)
{
    // This many fit in one Ethernet frame with room to spare.
    constexpr std::size_t mostNackFrags = 8;
    const rtps::EntityPair entities{writer.guid.entity, entity};
    rtps::NumberSet missing{.base = writer.next};
    wire::Nodes submessages;
    for (i64 number = writer.next; number <= heartbeat.last && number < writer.next + ackNackWindow; ++number) {
        const auto pending = writer.pending.find(number);
        if (pending == writer.pending.end()) {
            if (!writer.gaps.contains(number))
                missing.add(number);
        } else if (!pending->second.payload && submessages.size() < mostNackFrags) {
            submessages.push_back(
                rtps::makeNackFrag(entities, number, pending->second.fragments.missingFragments(), nextCount()));
        }
    }
    if (heartbeat.final && missing.bitCount == 0 && submessages.empty())
        return;
    submessages.insert(submessages.begin(), rtps::makeAckNack(entities, missing, nextCount(), true));
    acknowledge(writer, std::move(submessages));
}

void StatefulReader::acknowledge(const MatchedWriter& writer, wire::Nodes submessages)
{
    if (withholdsAcknowledgements)
        ++m_withheld;
    else
        m_sender.send(writer.locator, writer.guid.prefix, std::move(submessages));
}

void StatefulReader::requestHeartbeats()
{
    if (!m_reliable)
        return;
    for (const auto& [guid, writer] : m_writers) {
        if (writer.sentHeartbeat)
            continue;
        // A Fast DDS writer that has no samples answers only a request with base 0, as its own readers send it.
        const bool isFastDds = writer.vendor == rtps::vendor::fastDds;
        acknowledge(writer, {rtps::makeAckNack({guid.entity, entity}, {.base = isFastDds ? 0 : 1},
                                               isFastDds ? nextCount() : 0, false)});
    }
}

bool StatefulReader::hasHeardFrom(const rtps::Guid& writer) const
{
    const auto found = m_writers.find(writer);
    return found != m_writers.end() && (found->second.sentHeartbeat || !m_reliable);
}

} // namespace reprowire::peers::dds
