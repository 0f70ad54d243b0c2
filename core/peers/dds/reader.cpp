#include "core/peers/dds/reader.h"

#include "core/wire/value_text.h"

namespace reprowire::peers::dds {

namespace {

constexpr i64 window = rtps::NumberSet::mostBits;

} // namespace

void Reader::match(const rtps::Guid& writer, const net::Endpoint& place, rtps::VendorId vendor)
{
    m_writers.try_emplace(writer, Proxy{place, vendor}).first->second.place = place;
}

void Reader::unmatch(const std::function<bool(const rtps::Guid&)>& gone)
{
    std::erase_if(m_writers, [&](const auto& entry) { return gone(entry.first); });
}

void Reader::receive(const rtps::Submessage& submessage)
{
    const auto found = m_writers.find(submessage.writer);
    if (found == m_writers.end() || (submessage.reader.entity != 0 && submessage.reader.entity != entity))
        return;
    Proxy& proxy = found->second;
    if (submessage.isData()) {
        hold(proxy, submessage);
    } else if (submessage.kind == rtps::Kind::Gap) {
        proxy.gaps.add({submessage.number, submessage.set.base - 1});
        for (const i64 number : submessage.set.members())
            proxy.gaps.add(number);
    } else if (submessage.kind == rtps::Kind::Heartbeat && m_reliable) {
        proxy.heard = true;
        proxy.gaps.add({1, submessage.number - 1});
    }
    release(proxy);
    if (submessage.kind == rtps::Kind::Heartbeat && m_reliable)
        acknowledge(submessage.writer, proxy, submessage.last, !submessage.final);
}

void Reader::hold(Proxy& proxy, const rtps::Submessage& data)
{
    const bool inFragments = data.kind == rtps::Kind::DataFrag;
    if (data.number < proxy.next || data.number == INT64_MAX || data.fragments.sampleSize > compose::Draft::largestSize)
        return;
    if (!proxy.held.contains(data.number)) {
        if (!makeRoom(proxy, data.number, data.fragments.sampleSize))
            return;
        proxy.held[data.number] = {
            data, Bytes(data.fragments.sampleSize), {}, inFragments ? data.fragments.total() : 0};
    }
    Held& held = proxy.held[data.number];
    held.data.announcement = nullptr;
    if (!inFragments) {
        held = {held.data, {data.payload.begin(), data.payload.end()}};
    } else if (!held.isWhole() && held.total == data.fragments.total() &&
               data.fragments.offset() + data.payload.size() <= held.payload.size()) {
        std::copy(data.payload.begin(), data.payload.end(),
                  held.payload.begin() + static_cast<std::ptrdiff_t>(data.fragments.offset()));
        held.fragments.add({data.fragments.first, static_cast<i64>(data.fragments.last())});
    }
    // A best-effort reader waits for nothing before a sample that is whole.
    if (!m_reliable && held.isWhole())
        proxy.gaps.add({1, data.number - 1});
}

bool Reader::makeRoom(Proxy& proxy, i64 number, std::size_t size) const
{
    constexpr std::size_t mostHeld = 1024;
    constexpr std::size_t mostBytes = 4 * compose::Draft::largestSize;
    for (const auto& entry : proxy.held)
        size += entry.second.payload.size();
    while (proxy.held.size() >= mostHeld || size > mostBytes) {
        // A reliable reader needs the earliest first, and can ask for the others again.
        const auto given = m_reliable ? std::prev(proxy.held.end()) : proxy.held.begin();
        if ((given->first < number) == m_reliable)
            return false;
        size -= given->second.payload.size();
        proxy.held.erase(given);
    }
    return true;
}

void Reader::release(Proxy& proxy)
{
    while (true) {
        const analysis::Ranges open = proxy.gaps.missing({proxy.next, INT64_MAX - 1});
        const i64 awaited = open.empty() ? INT64_MAX : open.front().first;
        const auto first = proxy.held.begin();
        if (first == proxy.held.end() || first->first > awaited ||
            (first->first == awaited && !first->second.isWhole())) {
            proxy.next = std::min(awaited, INT64_MAX - window);
            return;
        }
        auto sample = proxy.held.extract(first);
        proxy.next = sample.key() + 1;
        sample.mapped().data.payload = sample.mapped().payload;
        if (sample.mapped().isWhole())
            m_deliver(sample.mapped().data);
    }
}

void Reader::acknowledge(const rtps::Guid& writer, Proxy& proxy, i64 last, bool demanded)
{
    if (withholdsAcknowledgements)
        return;
    std::vector<u64> wanted;
    std::string fragments;
    const std::string ends = between(writer.entity, entity);
    for (i64 number = proxy.next; number <= last && number < proxy.next + window; ++number) {
        const auto held = proxy.held.find(number);
        if (held == proxy.held.end() && !proxy.gaps.contains(number))
            wanted.push_back(static_cast<u64>(number));
        if (held == proxy.held.end() || held->second.isWhole() || fragments.size() > 1000)
            continue;
        std::vector<u64> missing;
        for (const analysis::Range& range : held->second.fragments.missing({1, static_cast<i64>(held->second.total)})) {
            for (auto one = static_cast<u64>(range.first);
                 one <= static_cast<u64>(range.last) && (missing.empty() || one < missing.front() + window); ++one)
                missing.push_back(one);
        }
        fragments += fmt::format(", NACK_FRAG: {{{}, sequence_number: {}, fragment_numbers: \"{}\", count: {}}}", ends,
                                 number, wire::numbersText(missing), nextCount());
    }
    if (demanded || !wanted.empty() || !fragments.empty())
        m_outlet.send(
            proxy.place, writer.prefix,
            fmt::format("ACKNACK: {{flags: {{final: true}}, {}, sequence_numbers: \"base {}{}{}\", count: {}}}{}", ends,
                        proxy.next, wanted.empty() ? "" : ": ", wire::numbersText(wanted), nextCount(), fragments));
}

void Reader::remind()
{
    for (const auto& [writer, proxy] : m_writers) {
        if (!m_reliable || proxy.heard || withholdsAcknowledgements)
            continue;
        // A Fast DDS writer that has nothing to send answers only its own kind of opening.
        const bool isFast = proxy.vendor == rtps::vendor::fastDds;
        m_outlet.send(proxy.place, writer.prefix,
                      fmt::format("ACKNACK: {{{}, sequence_numbers: base {}, count: {}}}",
                                  between(writer.entity, entity), isFast ? 0 : 1, isFast ? nextCount() : 0));
    }
}

bool Reader::hears(const rtps::Guid& writer) const
{
    const auto found = m_writers.find(writer);
    return found != m_writers.end() && (found->second.heard || !m_reliable);
}

} // namespace reprowire::peers::dds
