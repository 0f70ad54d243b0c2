#include "core/compose/extraction.h"

#include "core/compose/captured_headers.h"
#include "core/compose/format_record.h"
#include "core/compose/samples.h"
#include "core/compose/splitting.h"
#include "core/index/row_reader.h"
#include "core/someip/message.h"
#include "core/util/text.h"

namespace reprowire::compose {

namespace {

class Extractor {
public:
    explicit Extractor(const index::Snapshot& snapshot)
        : m_snapshot(snapshot),
          m_reader(snapshot),
          m_samples(snapshot.settings->loadedDefinitions, *snapshot.discoveryDatabase)
    {
    }

    Result<> add(index::RowId id)
    {
        const index::Row& row = m_snapshot.row(id);
        const bool reassembled =
            row.assembly != 0 && m_snapshot.store->assemblies[row.assembly].kind == index::Assembly::Kind::Segments;
        // A reassembled TP message is skipped when its segments are extracted, because they hold the same payload.
        if (row.protocol == index::Protocol::Other ||
            (reassembled && m_first && m_snapshot.row(*m_first).frame == row.frame))
            return {};
        const bool sharesDatagram = m_first && !m_reassembled &&
                                    recordOf(formatOf(row.protocol)).topLevel == FormatRecord::TopLevel::MessageList &&
                                    m_snapshot.row(*m_first).frame == row.frame &&
                                    m_snapshot.row(*m_first).flow == row.flow;
        if (!sharesDatagram) {
            if (Result<> finished = finishStep(); !finished)
                return finished;
            m_first = id;
            m_reassembled = reassembled;
        }
        append(m_bytes, m_reader.message(id));
        return {};
    }

    Result<Scenario> finish()
    {
        return finishStep().and_then([&]() -> Result<Scenario> {
            if (m_scenario.steps.empty())
                return failure("there is no RTPS or SOME/IP message to extract");
            return std::move(m_scenario);
        });
    }

private:
    Result<> finishStep()
    {
        if (!m_first)
            return {};
        if (m_scenario.steps.size() == Scenario::mostSteps)
            return failure("a scenario holds at most {}; use a filter to choose fewer messages",
                           counted(Scenario::mostSteps, "datagram"));
        const index::RowId id = *m_first;
        const MessageFormat messageFormat =
            typedFormatOf(m_snapshot.row(id).protocol, m_bytes,
                          {m_snapshot.settings->loadedDefinitions, m_samples, m_reader.typeResolver()});
        if (m_scenario.types.empty())
            m_scenario.types = filesOf(messageFormat);
        return Draft::decode(messageFormat, std::exchange(m_bytes, {})).map([&](Draft message) {
            const Nanoseconds time = std::max(m_snapshot.frameOf(id).time, m_time.value_or(INT64_MIN));
            Step step{phrase("Frame {}: {}", m_snapshot.row(id).frame + 1, m_reader.summary(id)), linkOf(id, message),
                      time - m_time.value_or(time)};
            m_time = time;
            step.split.size = m_reassembled ? usualSegment : 0;
            step.message = std::move(message);
            step.capturedHeaders = headersOf(id);
            m_scenario.steps.push_back(std::make_shared<Step>(std::move(step)));
        });
    }

    /// The first frame of a flow stands for the later ones.
    std::shared_ptr<const CapturedHeaders> headersOf(index::RowId id)
    {
        std::shared_ptr<const CapturedHeaders>& known = m_headers[{m_snapshot.row(id).flow, m_reader.packet(id).vlan}];
        if (!known)
            known = std::make_shared<CapturedHeaders>(CapturedHeaders::of(m_reader, id));
        return known;
    }

    std::string linkOf(index::RowId id, const Draft& first)
    {
        const net::Flow& flow = m_snapshot.flowOf(id);
        const auto [entry, added] = m_links.try_emplace(flow);
        if (!added)
            return entry->second;
        bool fromServer = flow.source.port < flow.destination.port;
        if (const auto other = m_links.find(flow.reversed()); other != m_links.end() && other != entry) {
            fromServer = m_scenario.link(other->second)->kind == Link::Kind::TcpClient;
        } else if (const auto isFromServer = recordOf(first.format()).isFromServer) {
            fromServer = isFromServer(first.bytes()).value_or(fromServer);
        }
        return entry->second = m_scenario.add(linkAlong(flow, fromServer));
    }

    const index::Snapshot& m_snapshot;
    index::RowReader m_reader;
    SampleFormats m_samples;
    Scenario m_scenario;
    std::map<net::Flow, std::string> m_links;
    /// The key is the flow id and the VLAN.
    std::map<std::pair<u32, u16>, std::shared_ptr<const CapturedHeaders>> m_headers;
    /// The first row of the datagram that is being collected.
    std::optional<index::RowId> m_first;
    Bytes m_bytes;
    bool m_reassembled = false;
    std::optional<Nanoseconds> m_time;
};

/// A receiver takes SD only from the SD port, and events and answers only from the offered port. It is 0 for a message
/// that may come from any port.
u16 neededSourcePort(const Link& link, const Draft& message)
{
    if (link.kind != Link::Kind::Udp || message.format() != Format::SomeIp ||
        message.bytes().size() < someip::headerSize)
        return 0;
    const someip::Header header = someip::readHeader(message.bytes());
    const bool isOfServer = header.kind() == someip::MessageType::Notification || header.isAnswer();
    return isOfServer ? net::Endpoint::parse(link.from).value_or(net::Endpoint()).port : 0;
}

} // namespace

Link linkAlong(const net::Flow& flow, bool fromServer)
{
    Link link{.name = fmt::format("{}_to_{}", flow.source.port, flow.destination.port),
              .address = flow.destination.text(),
              .from = flow.source.text(),
              .captured = flow};
    if (flow.transport == net::Transport::Tcp)
        link.kind = fromServer ? Link::Kind::TcpServer : Link::Kind::TcpClient;
    if (link.kind == Link::Kind::TcpServer)
        std::swap(link.address, link.from);
    return link;
}

Scenario onLoopback(const Scenario& captured)
{
    constexpr std::array namePrefixes{"to", "tcp_to", "tcp_at", "raw"};
    Scenario scenario{.types = captured.types};
    for (const std::shared_ptr<const Step>& step : captured.steps) {
        const Link& link = *captured.link(step->via);
        const u16 port = net::Endpoint::parse(link.address).value_or(net::Endpoint()).port;
        auto moved = std::make_shared<Step>(*step);
        moved->via = fmt::format("{}_{}", namePrefixes[static_cast<std::size_t>(link.kind)], port);
        const u16 source = neededSourcePort(link, step->message);
        if (source != 0)
            moved->via = fmt::format("from_{}_{}", source, moved->via);
        // With the receiver's address and port, the link would receive its own messages.
        if (!scenario.link(moved->via))
            scenario.links.push_back({.name = moved->via,
                                      .kind = link.kind,
                                      .address = fmt::format("127.0.0.1:{}", port),
                                      .from = source != 0 ? fmt::format("127.0.0.2:{}", source) : "",
                                      .captured = link.captured});
        scenario.steps.push_back(std::move(moved));
    }
    return scenario;
}

Result<Scenario> extract(const index::Snapshot& snapshot, std::span<const index::RowId> rows,
                         const std::atomic<bool>& cancel)
{
    Extractor extractor(snapshot);
    for (const index::RowId id : rows) {
        if (const Result<> added = cancel ? failure("the extraction was cancelled") : extractor.add(id); !added)
            return tl::make_unexpected(added.error());
    }
    return extractor.finish();
}

} // namespace reprowire::compose
