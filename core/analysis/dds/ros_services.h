#pragma once

#include "core/analysis/analysis_result.h"
#include "core/analysis/distribution.h"
#include "core/rtps/submessage.h"

namespace reprowire::analysis::dds {

/// The writers of the replies of one ROS 2 service.
struct RosReplies {
    std::string service{};
    std::vector<rtps::Guid> writers{};
    /// The time since which replies are recognized, because their writer has been announced.
    Nanoseconds knownSince = never;
    /// A reply does not show which request it answers.
    bool hasUnreadableReply = false;
};

/// The calls that one client of a ROS 2 service makes with its request writer.
struct RosCalls {
    const RosReplies* replies = nullptr;
    /// The requests that have no reply yet, by the number that the reply will name.
    std::map<i64, Moment> open{};
    /// The oldest open requests are moved here when there are too many.
    Evidence forgotten{};
    i64 highestRequest = 0;
    /// The key of that request in `open`.
    i64 highestCall = 0;
    Distribution responseTime{};
    Exchange lastExchange{};
};

/// Pairs the requests of ROS 2 services with their replies.
///
/// With Cyclone DDS, both start with the client's id and the number of the call. Fast DDS and Connext name the request
/// in the inline QoS of the reply, by its sequence number and by a GUID of the client.
class RosServices {
public:
    /// These two return null unless the topic is that half of a service. The result lives as long as this object.
    RosCalls* addRequestWriter(std::string_view topic);
    RosReplies* addReplyWriter(std::string_view topic, const rtps::Guid& writer, Nanoseconds time);

    /// These two take any DATA or DATA_FRAG of such a writer.
    void addRequest(RosCalls& calls, const rtps::Submessage& data, const Moment& at);
    std::optional<Exchange> addReply(RosReplies& replies, const rtps::Submessage& data, const Moment& at);
    /// A request in fragments belongs to the row that completes it, as every other sample does.
    static void completeRequest(RosCalls& calls, const rtps::Submessage& data, RowId row);

private:
    RosReplies& repliesOf(std::string_view service);

    std::deque<RosCalls> m_calls;
    std::map<std::string, RosReplies, std::less<>> m_replies;
    /// The key is the service, and an id by which a reply may name the client.
    std::map<std::pair<const RosReplies*, rtps::Guid>, RosCalls*> m_clients;
};

} // namespace reprowire::analysis::dds
