#include "core/peers/dds/writer.h"

#include "core/util/time_text.h"

#include <numeric>

#include <set>

namespace reprowire::peers::dds {

void Writer::match(const rtps::Guid& reader, const net::Endpoint& place, bool reliable, bool durable)
{
    const i64 first = durable && m_policy.durable ? 1 : m_last + 1;
    const auto [entry, added] = m_readers.try_emplace(reader, Proxy{place, reliable, first, first - 1});
    entry->second.place = place;
    if (!added)
        return;
    for (auto sample = m_history.lower_bound(first); sample != m_history.end(); ++sample)
        send(reader, entry->second, sample->first);
    if (reliable)
        heartbeat(reader, entry->second);
}

void Writer::unmatch(const std::function<bool(const rtps::Guid&)>& gone)
{
    std::erase_if(m_readers, [&](const auto& entry) {
        const bool leaves = gone(entry.first);
        m_leftWithAll += leaves && hasAll(entry.second) ? 1U : 0U;
        return leaves;
    });
}

i64 Writer::write(Sample sample)
{
    const i64 number = keep(std::move(sample));
    for (const auto& [reader, proxy] : m_readers) {
        send(reader, proxy, number);
        if (proxy.reliable)
            heartbeat(reader, proxy);
    }
    return number;
}

i64 Writer::keep(Sample sample)
{
    forget();
    m_leftWithAll = 0;
    // The depth of a history counts for each instance.
    if (m_policy.depth) {
        std::deque<i64>& numbers = m_instances[sample.keyHash];
        for (numbers.push_back(m_last + 1); numbers.size() > std::max(*m_policy.depth, 1U); numbers.pop_front()) {
            if (const auto oldest = m_history.extract(numbers.front()))
                m_historyBytes -= oldest.mapped().payload.size();
        }
    }
    sample.time = m_outlet.network().wallTime();
    m_historyBytes += sample.payload.size();
    m_history.emplace(++m_last, std::move(sample));
    return m_last;
}

/// Makes room for one more.
void Writer::forget()
{
    constexpr u32 mostSamples = 100'000;
    constexpr std::size_t mostBytes = std::size_t{256} << 20;
    i64 wanted = m_policy.durable ? 1 : m_last + 1;
    for (const auto& [reader, proxy] : m_readers)
        wanted = proxy.reliable ? std::min(wanted, proxy.acknowledged + 1) : wanted;
    while (!m_history.empty() &&
           (m_history.begin()->first < wanted || m_history.size() >= mostSamples || m_historyBytes > mostBytes))
        m_historyBytes -= m_history.extract(m_history.begin()).mapped().payload.size();
}

void Writer::receive(const rtps::Submessage& reply)
{
    const auto found = m_readers.find(reply.reader);
    if (found == m_readers.end() || !found->second.reliable)
        return;
    Proxy& proxy = found->second;
    const std::vector<i64> asked = reply.set.members();
    if (reply.kind == rtps::Kind::NackFrag) {
        if (!withholdsRepairs)
            send(reply.reader, proxy, reply.number, &asked);
        return;
    }
    // A reader introduces itself with a count of 0, or a base of 0, before it has heard of us.
    if (reply.count == 0 || reply.set.base == 0)
        return heartbeat(reply.reader, proxy);
    proxy.answered = true;
    proxy.acknowledged = std::clamp(reply.set.base - 1, proxy.acknowledged, m_last);
    for (const i64 number : withholdsRepairs ? std::vector<i64>() : asked)
        send(reply.reader, proxy, number);
    if (asked.empty() && !reply.final && proxy.acknowledged == m_last)
        heartbeat(reply.reader, proxy, "{final: true}");
}

void Writer::remind()
{
    for (const auto& [reader, proxy] : m_readers) {
        if (proxy.reliable && (!proxy.answered || proxy.acknowledged < m_last))
            heartbeat(reader, proxy);
    }
}

void Writer::assertLiveliness()
{
    for (const auto& [reader, proxy] : m_readers)
        heartbeat(reader, proxy, "{final: true, liveliness: true}");
}

void Writer::send(const rtps::Guid& reader, const Proxy& proxy, i64 number, const std::vector<i64>* fragments) const
{
    const std::string ends = between(entity, reader.entity);
    const auto found = m_history.find(number);
    if (number > m_last)
        return;
    if (found == m_history.end() || number < proxy.first)
        return m_outlet.send(
            proxy.place, reader.prefix,
            fmt::format("GAP: {{{}, gap_start: {}, sequence_numbers: base {}}}", ends, number, number + 1));
    const Sample& sample = found->second;
    std::string parameters = sample.keyHash ? fmt::format("PID_KEY_HASH: \"{}\", ", sample.keyHash->text()) : "";
    parameters += sample.status != 0 ? fmt::format("PID_STATUS_INFO: {}", sample.status) : "";
    const auto start = [&](std::string_view kind, std::string_view flags) {
        return fmt::format(
            "INFO_TS: {{timestamp: \"{}\"}}, {}: {{{}, sequence_number: {}, flags: {{inline_qos: {}, key: {}{}}}{}",
            dateText(sample.time), kind, ends, number, !parameters.empty(),
            sample.status != 0 && !sample.payload.empty(), flags,
            parameters.empty() ? "" : fmt::format(", inline_qos: [{}]", parameters));
    };
    const std::size_t size = m_policy.fragmentSize;
    if (sample.payload.size() <= size)
        return m_outlet.send(proxy.place, reader.prefix, start("DATA", sample.status != 0 ? ", data: false" : "") + '}',
                             sample.payload);
    std::vector<i64> all((sample.payload.size() + size - 1) / size);
    std::iota(all.begin(), all.end(), 1);
    for (const i64 fragment : fragments ? *fragments : all) {
        if (fragment >= 1 && fragment <= std::ssize(all))
            m_outlet.send(proxy.place, reader.prefix,
                          fmt::format("{}, first_fragment: {}, fragment_size: {}, sample_size: {}}}",
                                      start("DATA_FRAG", ""), fragment, size, sample.payload.size()),
                          clip(sample.payload, static_cast<std::size_t>(fragment - 1) * size, size));
    }
}

void Writer::heartbeat(const rtps::Guid& reader, const Proxy& proxy, std::string_view flags)
{
    const i64 first = std::max(proxy.first, m_history.empty() ? m_last + 1 : m_history.begin()->first);
    m_outlet.send(
        proxy.place, reader.prefix,
        fmt::format("HEARTBEAT: {{flags: {}, {}, first_sequence_number: {}, last_sequence_number: {}, count: {}}}",
                    flags, between(entity, reader.entity), first, m_last, nextHeartbeat()));
}

bool Writer::hasAnswered(const rtps::Guid& reader) const
{
    const auto found = m_readers.find(reader);
    return found != m_readers.end() && (found->second.answered || !found->second.reliable);
}

bool Writer::hasAcknowledged(const rtps::Guid& reader, i64 number) const
{
    const auto found = m_readers.find(reader);
    return found != m_readers.end() && found->second.acknowledged >= number;
}

bool Writer::isAcknowledged() const
{
    return std::all_of(m_readers.begin(), m_readers.end(), [&](const auto& entry) { return hasAll(entry.second); });
}

std::vector<net::Endpoint> Writer::places() const
{
    std::set<net::Endpoint> all;
    for (const auto& [reader, proxy] : m_readers)
        all.insert(proxy.place);
    return {all.begin(), all.end()};
}

} // namespace reprowire::peers::dds
