#include "core/analysis/dds/ros_services.h"

#include "core/rtps/ros.h"
#include "core/rtps/ros_call_header.h"

namespace reprowire::analysis::dds {

RosReplies& RosServices::repliesOf(std::string_view service)
{
    return m_replies.try_emplace(std::string(service), RosReplies{std::string(service)}).first->second;
}

RosCalls* RosServices::addRequestWriter(std::string_view topic)
{
    const std::string_view service = rtps::ros::serviceOfRequests(topic);
    return service.empty() ? nullptr : &m_calls.emplace_back(RosCalls{&repliesOf(service)});
}

RosReplies* RosServices::addReplyWriter(std::string_view topic, const rtps::Guid& writer, Nanoseconds time)
{
    const std::string_view service = rtps::ros::serviceOfReplies(topic);
    if (service.empty())
        return nullptr;
    RosReplies& replies = repliesOf(service);
    replies.writers.push_back(writer);
    replies.knownSince = std::min(replies.knownSince, time);
    return &replies;
}

void RosServices::addRequest(RosCalls& calls, const rtps::Submessage& data, const Moment& at)
{
    constexpr std::size_t mostOpen = 4096;
    if (!data.startsSample() || data.number <= calls.highestRequest)
        return;
    calls.highestRequest = data.number;
    const rtps::SampleIdentity call =
        rtps::ros::callHeaderOf(data).value_or(rtps::SampleIdentity{data.writer, data.number});
    m_clients[{calls.replies, call.writer}] = &calls;
    // With Fast DDS, a request names the client's reply reader, and the reply repeats that GUID.
    if (data.related.writer.prefix.isKnown())
        m_clients[{calls.replies, data.related.writer}] = &calls;
    calls.highestCall = call.number;
    calls.open.emplace(call.number, at);
    if (calls.open.size() > mostOpen)
        calls.forgotten.add(calls.open.extract(calls.open.begin()).mapped());
}

void RosServices::completeRequest(RosCalls& calls, const rtps::Submessage& data, RowId row)
{
    if (const auto request = calls.open.find(calls.highestCall);
        data.number == calls.highestRequest && request != calls.open.end())
        request->second.row = row;
}

std::optional<Exchange> RosServices::addReply(RosReplies& replies, const rtps::Submessage& data, const Moment& at)
{
    if (!data.startsSample())
        return std::nullopt;
    const std::optional<rtps::SampleIdentity> call =
        data.related.writer.prefix.isKnown() ? data.related : rtps::ros::callHeaderOf(data);
    replies.hasUnreadableReply = replies.hasUnreadableReply || !call;
    const auto client = call ? m_clients.find({&replies, call->writer}) : m_clients.end();
    if (!call || client == m_clients.end())
        return std::nullopt;
    RosCalls& calls = *client->second;
    const auto request = calls.open.extract(call->number);
    if (!request)
        return std::nullopt;
    calls.responseTime.add(at.time - request.mapped().time);
    calls.lastExchange = {request.mapped().row, at.row};
    return calls.lastExchange;
}

} // namespace reprowire::analysis::dds
