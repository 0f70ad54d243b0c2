#include "core/analysis/network/path.h"

namespace reprowire::analysis::network {

namespace {

using Obstacle = std::optional<DeliveryStep>;

Role senderOf(const Passage& passage)
{
    return passage.receiver == Role::Consumer ? Role::Provider : Role::Consumer;
}

bool persistsIn(const Repetition& messages, const Period& period)
{
    return messages.count >= 3 && messages.period().overlap(period).length() >= second;
}

Obstacle findRejections(const NetworkState& network, const Passage& passage)
{
    std::vector<Moment> all;
    for (auto entry = network.rejections.lower_bound({passage.destination});
         entry != network.rejections.end() && entry->first.destination == passage.destination; ++entry) {
        if (entry->first.source.address == passage.sender)
            std::ranges::copy_if(entry->second, std::back_inserter(all),
                                 [&](const Moment& at) { return passage.period.contains(at.time); });
    }
    const Evidence evidence = lastingRejections(std::move(all));
    if (!evidence)
        return std::nullopt;
    return DeliveryStep::failed(passage.receiver, translatable("ICMP errors reject the messages to {place} {times}."),
                                evidence);
}

Obstacle findUnresolvedAddress(const NetworkState& network, const Passage& passage)
{
    const auto found = network.resolutions.find({passage.destination.endpoint.address, passage.sender});
    // On a third port of a switch the reply is not seen, but then unicast follows.
    if (found == network.resolutions.end() || !found->second.unanswered ||
        found->second.unanswered.span().overlap(passage.period).length() < second ||
        network.paths.contains({passage.destination, passage.sender}))
        return std::nullopt;
    return DeliveryStep::failed(passage.receiver,
                                translatable("The sender asks {times} for the MAC address of {address} and gets no "
                                             "reply, so it cannot send to {place}."),
                                found->second.unanswered);
}

Obstacle findFailedConnections(const NetworkState& network, const Passage& passage)
{
    const auto listener = network.listeners.find(passage.destination.endpoint);
    if (passage.destination.transport != net::Transport::Tcp || listener == network.listeners.end())
        return std::nullopt;
    const auto attempts = listener->second.failedAttempts.find(passage.sender);
    if (attempts == listener->second.failedAttempts.end() || !persistsIn(attempts->second, passage.period))
        return std::nullopt;
    return DeliveryStep::failed(
        passage.receiver,
        listener->second.refusals.empty()
            ? translatable("A connection to {place} is tried {times} in {duration}, and no SYN is answered. A firewall "
                           "may drop them.")
            : translatable("A connection to {place} is tried {times} in {duration}, and it is refused."),
        attempts->second.evidence());
}

/// Whether the frames go to a MAC address that no host sends from, although the receiver is on the same link.
bool goesToUnknownMac(const NetworkState& network, const Path& path, const NetworkHost& sender,
                      const NetworkHost& receiver)
{
    if (sender.senders.empty() || receiver.senders.empty() || path.link.macs.size() != 1)
        return false;
    // A script that writes a capture often gives all frames the same two MAC addresses.
    if (std::ranges::find_first_of(sender.link.macs, receiver.link.macs) != sender.link.macs.end())
        return false;
    const u64 mac = *path.link.macs.begin();
    const bool isGroupAddress = (mac >> 40 & 1) != 0;
    return mac != 0 && !isGroupAddress && !receiver.link.macs.contains(mac) &&
           std::ranges::none_of(network.hosts, [&](const auto& entry) { return entry.second.link.macs.contains(mac); });
}

/// Whether the sender reaches the receiver's VLAN with other frames, but uses another VLAN for these.
bool leavesSharedVlan(const Path& path, const NetworkHost& sender, const NetworkHost& receiver)
{
    const auto overlap = [](const std::set<u16>& left, const std::set<u16>& right) {
        return std::ranges::find_first_of(left, right) != left.end();
    };
    // The capturing host's own frames often appear without their tag.
    return !receiver.link.vlans.contains(0) && overlap(sender.link.vlans, receiver.link.vlans) &&
           !overlap(path.link.vlans, receiver.link.vlans);
}

Obstacle findWrongFrames(const NetworkState& network, const Passage& passage)
{
    const auto found = network.paths.find({passage.destination, passage.sender});
    const NetworkHost* sender = network.host(passage.sender);
    if (found == network.paths.end() || !sender || passage.period.length() < second)
        return std::nullopt;
    const Path& path = found->second;
    if (persistsIn(path.retransmissions, passage.period))
        return DeliveryStep::failed(
            passage.receiver,
            translatable("TCP sends the same bytes to {place} again {times} in {duration}, so they do not arrive. If "
                         "smaller segments arrive, check the MTU."),
            path.retransmissions.evidence());
    if (path.wrongChecksums.count >= 3 && !path.hasAcceptableChecksums && sender->hasAcceptableChecksums &&
        !passage.sender.isLoopback())
        return DeliveryStep::failed(senderOf(passage),
                                    translatable("The UDP checksums of the datagrams to {place} are wrong, although "
                                                 "other datagrams of the sender are right."),
                                    path.wrongChecksums.evidence());
    const NetworkHost* receiver = network.host(passage.destination.endpoint.address);
    Evidence first;
    first.add(path.first);
    if (receiver && goesToUnknownMac(network, path, *sender, *receiver))
        return DeliveryStep::failed(senderOf(passage),
                                    translatable("The frames to {place} go to a MAC address that is not that of "
                                                 "{address}. Check the sender's ARP table."),
                                    first);
    if (receiver && leavesSharedVlan(path, *sender, *receiver))
        return DeliveryStep::failed(senderOf(passage),
                                    translatable("The frames to {place} are in a VLAN in which {address} never sends."),
                                    first);
    return std::nullopt;
}

} // namespace

Evidence lastingRejections(std::vector<Moment> rejections)
{
    std::ranges::sort(rejections, {}, &Moment::time);
    Evidence evidence;
    if (rejections.size() >= 2 && rejections.back().time - rejections.front().time >= 200 * millisecond) {
        for (const Moment& at : rejections)
            evidence.add(at);
    }
    return evidence;
}

std::optional<DeliveryStep> findObstacle(const ReportBuilder& builder, const Passage& passage)
{
    if (passage.period.length() <= 0)
        return std::nullopt;
    for (const auto find : {findRejections, findUnresolvedAddress, findFailedConnections, findWrongFrames}) {
        if (Obstacle obstacle = find(builder.network, passage))
            return std::move(*obstacle).at(passage.destination);
    }
    return std::nullopt;
}

DeliveryStep noObstacle()
{
    return DeliveryStep::ok(translatable("The capture has no ICMP error or other sign of trouble on the way."));
}

} // namespace reprowire::analysis::network
