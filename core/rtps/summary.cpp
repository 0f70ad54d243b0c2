#include "core/rtps/summary.h"

#include "core/rtps/ros.h"
#include "core/rtps/security.h"
#include "core/rtps/type_resolver.h"
#include "core/util/text.h"
#include "core/wire/value_summary.h"

#include <fmt/format.h>

namespace reprowire::rtps {
namespace {

/// Most summaries are shorter than this.
constexpr std::size_t usualLength = 80;

/// This is faster than `fmt::format_to`, and most rows have a number.
void appendNumber(std::string& text, std::string_view before, i64 number)
{
    const fmt::format_int digits(number);
    text.append(before).append(digits.data(), digits.size());
}

std::string_view statusText(u32 status)
{
    const bool disposed = (status & Announcement::disposed) != 0;
    const bool unregistered = (status & Announcement::unregistered) != 0;
    if (disposed)
        return unregistered ? " (disposed, unregistered)" : " (disposed)";
    return unregistered ? " (unregistered)" : "";
}

/// Valid submessages for framing, addressing and statistics say nothing about the traffic. Encrypted bodies and RTI's
/// variants of DATA, HEARTBEAT and ACKNACK (ids 0x14 to 0x1E) do.
bool isAuxiliary(const Submessage& submessage, std::string_view name)
{
    const auto id = static_cast<u8>(submessage.kind);
    if (name.empty() || submessage.kind == Kind::SecureBody || (id >= 0x14 && id <= 0x1E))
        return false;
    return submessage.valid && !submessage.cut;
}

std::string shownName(const std::string& topic)
{
    const std::string rosName = ros::topicName(topic);
    return printable(rosName.empty() ? topic : rosName);
}

std::string nameOf(const DiscoveryDatabase& database, const GuidPrefix& prefix)
{
    const DiscoveryDatabase::Participant* participant = database.participant(prefix);
    return "participant " + (participant && !participant->name.empty() ? printable(participant->name) : prefix.text());
}

std::string describeHandshake(const DiscoveryDatabase& database, ByteView payload)
{
    constexpr std::array stages{"message", "request", "reply", "final message"};
    const std::optional<HandshakeMessage> message = readHandshake(payload);
    if (!message)
        return {};
    return fmt::format(" (handshake {} to {})", stages.at(static_cast<std::size_t>(message->stage)),
                       nameOf(database, message->destination));
}

} // namespace

void Summary::visit(const Submessage& submessage, const Receiver& /*receiver*/)
{
    const std::string_view name = submessage.name();
    if (!submessage.addressed && isAuxiliary(submessage, name)) {
        if (m_auxiliaryNames.size() < m_auxiliaryNames.capacity())
            m_auxiliaryNames.push_back(name);
        return;
    }
    const bool plainData = submessage.kind == Kind::Data && submessage.addressed && submessage.status == 0 &&
                           entity::isUser(submessage.writer.entity) && submessage.number > 0;
    if (plainData && m_run && m_writer == submessage.writer && submessage.number - 1 == m_run->second) {
        m_run->second = submessage.number;
        return;
    }
    closeRun();
    const bool newSubject = (submessage.addressed || submessage.isOfVendor()) && m_writer != submessage.writer;
    if (m_text.empty())
        m_text.reserve(usualLength);
    else
        m_text += newSubject ? "; " : ", ";
    if (newSubject)
        addSubject(submessage);

    if (submessage.kind == Kind::SecureBody)
        m_text += "SEC_BODY (encrypted)";
    else if (name.empty())
        m_text += fmt::format("Submessage 0x{:02x}", static_cast<u8>(submessage.kind));
    else
        m_text += name;
    if (submessage.addressed)
        addNumbers(submessage);
    else if (submessage.isOfVendor() && submessage.last >= submessage.number)
        m_text += submessage.last == submessage.number ? fmt::format(" {}", submessage.number)
                                                       : fmt::format(" {}..{}", submessage.number, submessage.last);
    if (submessage.writer.entity == entity::handshakeWriter && submessage.startsSample())
        m_text += describeHandshake(m_discoveryDatabase, submessage.payload);
    if (plainData)
        m_run = {submessage.number, submessage.number};
    if (plainData && m_typeResolver && !submessage.cut)
        addValues(submessage);
}

void Summary::addValues(const Submessage& data)
{
    ByteView payload = data.payload;
    const SampleDecoder decoder = m_typeResolver->read(data, payload);
    if (!decoder)
        return;
    wire::ValueSummary values(wire::ValueSummary::usualLength, decoder.type->layout().ofRos);
    wire::Cursor cursor(payload.subspan(encapsulationSize), &values);
    m_values = values.take(decoder.walk(cursor));
    m_typeResolver = nullptr;
}

std::string Summary::take()
{
    closeRun();
    if (m_text.empty())
        return m_auxiliaryNames.empty() ? "Header only" : joined(m_auxiliaryNames, ", ");
    return std::move(m_text);
}

void Summary::addSubject(const Submessage& submessage)
{
    m_writer = submessage.writer;
    const EntityId id = submessage.writer.entity;
    if (const entity::BuiltIn* builtIn = entity::isUser(id) ? nullptr : entity::findBuiltIn(id))
        m_text += builtIn->name;
    else if (const DiscoveryDatabase::DiscoveredEndpoint* endpoint = m_discoveryDatabase.endpointOf(submessage))
        m_text += shownName(endpoint->topic);
    else
        m_text += fmt::format("Writer 0x{:08x}", id);
    m_text += ' ';
}

void Summary::addNumbers(const Submessage& submessage)
{
    const auto out = std::back_inserter(m_text);
    const NumberSet& set = submessage.set;
    const FragmentRange& fragments = submessage.fragments;
    switch (submessage.kind) {
    case Kind::Data:
        appendNumber(m_text, " ", submessage.number);
        addDiscovery(submessage);
        break;
    case Kind::DataFrag:
        fmt::format_to(out, " {} part {}", submessage.number, fragments.first);
        if (fragments.count > 1)
            fmt::format_to(out, "-{}", fragments.last());
        fmt::format_to(out, " of {}", fragments.total());
        break;
    case Kind::Heartbeat:
        if (submessage.number > 0 && submessage.last == submessage.number - 1) {
            m_text += submessage.last ? fmt::format(" empty after {}", submessage.last) : " empty";
        } else {
            appendNumber(m_text, " ", submessage.number);
            appendNumber(m_text, "..", submessage.last);
        }
        break;
    case Kind::AckNack:
        m_text += set.base > 1 ? fmt::format(" has ..{}", set.base - 1) : " has none";
        if (const std::string wanted = set.text(); !wanted.empty())
            m_text.append(" wants ").append(wanted);
        break;
    case Kind::Gap: {
        std::vector<std::string> parts;
        if (set.base > submessage.number)
            parts.push_back(set.base - 1 == submessage.number ? std::to_string(submessage.number)
                                                              : fmt::format("{}..{}", submessage.number, set.base - 1));
        if (std::string members = set.text(); !members.empty())
            parts.push_back(std::move(members));
        m_text.append(" ").append(parts.empty() ? "empty" : joined(parts, ","));
        break;
    }
    case Kind::NackFrag: fmt::format_to(out, " {} wants parts {}", submessage.number, set.text()); break;
    case Kind::HeartbeatFrag: fmt::format_to(out, " {} parts 1-{}", submessage.number, submessage.last); break;
    default: break;
    }
}

void Summary::addDiscovery(const Submessage& data)
{
    using entity::BuiltInTopic;
    const BuiltInTopic role = entity::roleOf(data.writer.entity);
    const std::optional<Guid> subject =
        role == BuiltInTopic::Other || role == BuiltInTopic::Liveliness ? std::nullopt : data.subject();
    if (!subject) {
        m_text += statusText(data.status);
        return;
    }
    std::string subjectText;
    if (role == BuiltInTopic::Participants) {
        subjectText = nameOf(m_discoveryDatabase, subject->prefix);
    } else {
        const DiscoveryDatabase::DiscoveredEndpoint* endpoint = m_discoveryDatabase.endpoint(*subject);
        subjectText = role == BuiltInTopic::Writers ? "writer" : role == BuiltInTopic::Readers ? "reader" : "topic";
        subjectText += endpoint ? (role == BuiltInTopic::Topics ? " " : " of ") + shownName(endpoint->topic)
                                : " " + subject->text();
    }
    m_text += fmt::format(" ({}{})", subjectText, data.removes() ? " leaves" : "");
}

void Summary::closeRun()
{
    if (m_run && m_run->second > m_run->first)
        appendNumber(m_text, "..", m_run->second);
    if (!m_values.empty())
        m_text.append(m_run && m_run->second > m_run->first ? " (first: " : " (").append(std::exchange(m_values, {})) +=
            ')';
    m_run.reset();
}

} // namespace reprowire::rtps
