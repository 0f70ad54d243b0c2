#pragma once

#include "core/analysis/finding.h"

#include <array>
#include <stdexcept>

namespace reprowire::analysis {

/// Users' scripts depend on these ids.
inline constexpr auto findingRules = std::to_array<FindingRule>({
    {"capture.partial_view", Severity::Info, translatable("Partial view"),
     translatable("Capture on one of the hosts or on a mirror port, with no snap length. Start the capture before the "
                  "applications.")},
    {"capture.drops", Severity::Warning, translatable("The capture missed frames"),
     translatable(
         "Use a capture filter, a quieter interface or a faster disk, and check the load of the mirror port.")},
    {"capture.not_decoded", Severity::Warning, translatable("Messages are not decoded"),
     translatable("Capture where the traffic has no such header, for example on vxlan0 or macsec0. Or cut the header "
                  "off: for VXLAN over IPv4, \"editcap -L -C 50 in.pcap out.pcap\" does that.")},
    {"capture.several_points", Severity::Info, translatable("Several capture points"),
     translatable("The Trace view and the command trace show the loss and the latency between the points.")},
    {"capture.several_runs", Severity::Info, translatable("Several runs"),
     translatable(
         "Analyze > Compare Two Runs and the command compare show what has changed from one run to the next.")},
    {"net.datagrams_lost", Severity::Warning, translatable("Lost between capture points"),
     translatable("Check the switches, routers and cables between the two points: their queues, rate limits, VLANs "
                  "and firewall rules. Check too that both captures have the same capture filter.")},
    {"requirement.violated", Severity::Error, translatable("Requirement violated"),
     translatable("Step through the evidence. If the system is right, change the requirement in its file.")},
    {"delivery.failed", Severity::Warning, translatable("Delivery failed"),
     translatable(
         "The steps before the named one are in order, so look for the fault there. \"Why Does It Not Arrive?\" "
         "and the command explain show all steps.")},
    {"message.malformed", Severity::Error, translatable("Malformed message"),
     translatable("The details of each message mark the wrong bytes. A receiver silently drops the message, or the "
                  "rest of it.")},
    {"net.fragments_incomplete", Severity::Warning, translatable("Incomplete IP datagram"),
     translatable("If one fragment is lost, the whole datagram is lost. Keep messages below the MTU, and check whether "
                  "a switch or a firewall drops fragments.")},
    {"net.arp_unanswered", Severity::Warning, translatable("Address not resolved"),
     translatable("Check whether that host answers ARP or neighbour solicitations, and whether both hosts have the "
                  "same subnet mask and VLAN.")},
    {"net.rejected", Severity::Warning, translatable("Rejected by ICMP"),
     translatable(
         "Check that the program listens on the port that it announces, and check the firewall of that host.")},
    {"net.bad_checksum", Severity::Warning, translatable("Wrong checksums"),
     translatable("Check how that host computes UDP checksums, and the offload settings of its interface.")},
    {"net.duplicate_address", Severity::Error, translatable("Duplicate IP address"),
     translatable(
         "Give each host an address of its own. Until then, unicast reaches only the host that answered ARP last.")},
    {"net.vlan_mismatch", Severity::Warning, translatable("Different VLANs"),
     translatable("Put both hosts into the same VLAN, or route between the two VLANs.")},
    {"net.multicast_not_joined", Severity::Warning, translatable("Multicast group not joined"),
     translatable(
         "The client must join the group that the SubscribeAck names. Check its multicast configuration and route.")},
    {"net.tcp_refused", Severity::Error, translatable("Connection refused"),
     translatable(
         "Check that the server listens on the TCP port that it offers, and that no firewall resets the connections.")},
    {"net.tcp_zero_window", Severity::Warning, translatable("Receiver does not read"),
     translatable(
         "Check whether the receiving application is blocked. The sender can send nothing until it reads again.")},

    {"rtps.endpoints_incompatible", Severity::Error, translatable("Writer and reader do not match"),
     translatable("Change one side, so that the writer offers at least what the reader asks for."),
     FindingRule::Illustration::QosTable},
    {"rtps.topic_near_miss", Severity::Warning, translatable("Nearly the same topic"),
     translatable("Topic names must be exactly equal. ROS 2 adds the prefix rt/ to its topic names.")},
    {"rtps.domain_mismatch", Severity::Info, translatable("Alone in its domain"),
     translatable("If the participants should communicate, give them the same domain id (ROS_DOMAIN_ID in ROS 2).")},
    {"rtps.discovery_failed", Severity::Warning, translatable("Discovery failed"),
     translatable("Both participants need the same multicast group, domain tag and VLAN. No firewall may block "
                  "multicast or their unicast ports.")},
    {"rtps.unreachable_locator", Severity::Warning, translatable("Unreachable address"),
     translatable("Make the participant use and announce an interface that its peers can reach. Containers, VPNs and "
                  "NAT are the usual causes.")},
    {"rtps.samples_lost", Severity::Warning, translatable("Samples lost"),
     translatable("Look for loss in the network and in socket buffers. To have lost samples sent again, use RELIABLE "
                  "with a history that is deep enough.")},
    {"rtps.loss_repaired", Severity::Info, translatable("Loss repaired"),
     translatable("Nothing is missing, but later samples had to wait for each repair. If repairs are frequent, check "
                  "the network and the reader's socket buffer.")},
    {"rtps.sample_incomplete", Severity::Warning, translatable("Incomplete sample"),
     translatable("The application never gets such a sample. Check for lost fragments, and enlarge the reader's socket "
                  "buffer.")},
    {"rtps.reader_stalled", Severity::Error, translatable("Reader stalled"),
     translatable("Check whether the reader's process is stopped, blocked in a callback or at its resource limits. "
                  "When the writer's history is full, the writer blocks or overwrites samples.")},
    {"rtps.lease_expired", Severity::Error, translatable("Lease expired"),
     translatable("Check whether the process crashed, was killed or lost its link. Its peers have dropped its writers "
                  "and readers.")},
    {"rtps.deadline_missed", Severity::Warning, translatable("Deadline missed"),
     translatable("Check what delayed the writing application, or offer a longer deadline.")},
    {"rtps.clock_step", Severity::Warning, translatable("Clock step"),
     translatable("Check the time synchronization of that host. If all participants jump together, check the capturing "
                  "host. Readers that order by source time or apply a lifespan may drop samples."),
     FindingRule::Illustration::Latency},
    {"rtps.guid_collision", Severity::Error, translatable("GUID collision"),
     translatable("Peers treat the two participants as one. Look for a GUID prefix that is set by hand, or for cloned "
                  "machines or containers.")},
    {"rtps.request_unanswered", Severity::Error, translatable("Request unanswered"),
     translatable("The writer must answer with the sample, or with a GAP that covers it. Check its history and "
                  "resource limits, and whether the ACKNACKs reach it.")},
    {"rtps.guid_reused", Severity::Error, translatable("GUID reused"),
     translatable("A restarted participant needs a new GUID prefix. Check for a fixed prefix, or for a container that "
                  "always has the same process id.")},
    {"rtps.count_went_back", Severity::Error, translatable("Count went back"),
     translatable("A stack ignores a HEARTBEAT or an ACKNACK unless its count is higher than before. The sender must "
                  "keep counting up.")},
    {"rtps.control_storm", Severity::Warning, translatable("HEARTBEAT storm"),
     translatable(
         "One side should set the Final flag when it needs no answer. Check the response delays of both stacks.")},
    {"rtps.rediscovery_incomplete", Severity::Error, translatable("Rediscovery incomplete"),
     translatable("A participant must announce its endpoints again when it is asked. Equal leases on both sides avoid "
                  "this case.")},
    {"rtps.lease_too_short", Severity::Warning, translatable("Lease too short"),
     translatable("Make the lease several times as long as the announcement period.")},
    {"rtps.host_id_collision", Severity::Warning, translatable("Same host id"),
     translatable("Start the processes after the network is up, or turn the shared memory transport off.")},
    {"rtps.encapsulation_unexpected", Severity::Warning, translatable("Unexpected representation"),
     translatable("Configure the same data representation for the writer and the reader.")},
    {"rtps.fragments_disagree", Severity::Warning, translatable("Fragments disagree"),
     translatable("A reader drops such a sample. Check whether the writer changes a sample while it sends it.")},
    {"rtps.multicast_stopped", Severity::Warning, translatable("Multicast stopped"),
     translatable("A switch with IGMP snooping and no querier stops forwarding a group after some minutes. Add a "
                  "querier, or turn snooping off.")},
    {"rtps.lifespan_expired", Severity::Warning, translatable("Samples expire"),
     translatable(
         "Synchronize the clocks of the two hosts, or make the lifespan longer. Fast DDS drops such samples.")},
    {"rtps.liveliness_lost", Severity::Warning, translatable("Liveliness lost"),
     translatable("With manual liveliness, the application must write or assert liveliness within each lease.")},
    {"rtps.authentication_failed", Severity::Warning, translatable("Authentication failed"),
     translatable("Check that both certificates come from the same authority and are valid, and read the log of the "
                  "participant that does not answer.")},
    {"rtps.security_mismatch", Severity::Warning, translatable("Security on one side only"),
     translatable(
         "Turn DDS Security on for both participants, or allow unauthenticated participants in the governance file.")},
    {"rtps.type_hash_differs", Severity::Warning, translatable("Type hash differs"),
     translatable("Build both nodes from the same version of the message definition.")},
    {"rtps.written_before_match", Severity::Warning, translatable("Reply written too early"),
     translatable("The client should wait until the server has matched its reply reader, or repeat the request after a "
                  "timeout.")},
    {"rtps.call_unanswered", Severity::Warning, translatable("Call unanswered"),
     translatable(
         "Check whether the server's executor spins and its callback returns, and that both nodes use the same "
         "RMW implementation.")},
    {"rtps.history_not_requested", Severity::Info, translatable("History not requested"),
     translatable("To get samples that were written earlier, the reader must be TRANSIENT_LOCAL too.")},
    {"rtps.writer_outranked", Severity::Info, translatable("Writer outranked"),
     translatable("With exclusive ownership, readers take an instance only from the strongest writer that is alive.")},

    {"sd.subscription_refused", Severity::Error, translatable("Subscription refused"),
     translatable(
         "Compare the eventgroup, version and endpoints with the server's configuration, and read the server's log.")},
    {"sd.subscription_unanswered", Severity::Warning, translatable("Subscription unanswered"),
     translatable("Check that the Subscribe uses the SD port at both ends, and that no firewall or route stops it "
                  "before the server.")},
    {"sd.version_mismatch", Severity::Error, translatable("Major version differs"),
     translatable("Build the client and the server from the same major version of the interface.")},
    {"sd.service_not_offered", Severity::Warning, translatable("Service not offered"),
     translatable("Check that the server runs, and that it uses the same ids, multicast group, SD port and VLAN as the "
                  "client.")},
    {"sd.offer_expired", Severity::Error, translatable("Offer expired"),
     translatable(
         "Check whether the server crashed or lost its link. Its TTL should be much longer than its offer cycle.")},
    {"sd.reboot", Severity::Warning, translatable("Reboot"),
     translatable("Find out why the host restarted. If it did not restart, its SD session counter is wrong, or two "
                  "stacks share its address.")},
    {"sd.bad_endpoint", Severity::Warning, translatable("Bad endpoint"),
     translatable("Check the unicast address, the ports and the instance ids in that host's configuration.")},
    {"someip.call_failed", Severity::Warning, translatable("Call failed"),
     translatable("Return codes below 0x20 mostly come from the stack, so compare ids and versions. The interface "
                  "defines the higher codes.")},
    {"someip.no_response", Severity::Error, translatable("No response"),
     translatable("Check that the request goes to the offered port, that the server's handler answers, and that the "
                  "method is not fire-and-forget.")},
    {"someip.response_late", Severity::Warning, translatable("Late response"),
     translatable("The client may have stopped waiting by then. Check the server's handler and load."),
     FindingRule::Illustration::Latency},
    {"someip.events_lost", Severity::Warning, translatable("Events lost"),
     translatable("The sender gave these events session ids, so they were lost between its stack and the capture. "
                  "Check its socket buffer, the switch and the cable.")},
    {"someip.cycle_stall", Severity::Warning, translatable("Cycle stalled"),
     translatable("Nothing was lost on the way; the sending application paused. Check its scheduling and its inputs.")},
    {"someip.tp_incomplete", Severity::Error, translatable("Incomplete segmented message"),
     translatable("The receiver drops the whole message. Look for loss in bursts, and raise the separation time of the "
                  "segments.")},
    {"someip.protocol_violation", Severity::Warning, translatable("Protocol violation"),
     translatable("Receivers may drop such messages. Check the sender against the cited rule.")},
    {"someip.e2e_failed", Severity::Error, translatable("E2E check failed"),
     translatable("A receiver drops these messages. Compare the profile, Data ID and offset of both ends, and check "
                  "whether something changes the bytes on the way.")},
    {"sd.offer_not_heard", Severity::Warning, translatable("Offer not heard"),
     translatable("Check the client's firewall and multicast route, and that it listens on the SD group and port.")},
    {"sd.not_resubscribed", Severity::Warning, translatable("Not subscribed again"),
     translatable("A StopOffer ends all subscriptions, so the client must subscribe again at the next Offer.")},
    {"sd.subscription_expired", Severity::Warning, translatable("Subscription expired"),
     translatable("The client must renew its subscription after each Offer. Check whether it still runs, and compare "
                  "its TTL with the offer cycle.")},
    {"sd.session_id_stuck", Severity::Warning, translatable("SD session id stuck"),
     translatable("The session id must rise with each SD message. Otherwise stacks such as vsomeip take each message "
                  "for a reboot.")},
    {"sd.ttl_below_cycle", Severity::Warning, translatable("TTL shorter than the offer cycle"),
     translatable("Make the TTL several times as long as the offer cycle.")},
    {"sd.subscriber_outside_subnet", Severity::Warning, translatable("Subscriber in another subnet"),
     translatable(
         "vsomeip refuses endpoints outside its own subnet. Check the netmask in the server's configuration.")},
    {"someip.events_stopped", Severity::Warning, translatable("Events stopped"),
     translatable("Check whether the server's application still produces this event.")},
    {"someip.no_events", Severity::Info, translatable("No events"),
     translatable("This is normal for events that are sent only on change. Otherwise, check that the server assigns "
                  "its events to this eventgroup.")},
    {"someip.initial_value_missing", Severity::Warning, translatable("Initial value missing"),
     translatable("Configure the notifier as a field, and give the field a value before the service is offered.")},
    {"someip.events_without_subscription", Severity::Warning, translatable("Events without subscription"),
     translatable("The server must stop sending when a subscription ends or its TTL runs out.")},
    {"someip.wrong_port", Severity::Warning, translatable("Wrong port"),
     translatable("A request must go to the offered port, and its response must come from that port.")},
    {"someip.several_responses", Severity::Warning, translatable("Several responses"),
     translatable(
         "A request has exactly one response, and a client takes only the first. Use events for further results.")},
    {"someip.tp_offset_unit", Severity::Error, translatable("Wrong unit of TP offsets"),
     translatable("The upper 28 bits of the TP header count units of 16 bytes. Check for a division or a shift that is "
                  "done twice, or not at all.")},
    {"someip.trailing_bytes", Severity::Warning, translatable("Bytes after the last message"),
     translatable("Check that the Length field covers all bytes that the sender puts into the datagram.")},
    {"payload.mismatch", Severity::Warning, translatable("Payload does not fit"),
     translatable("Check that the sender was built from this version of the definition, with the same deployment.")},
});

/// Where this initializes a constant, an unknown id stops the compiler.
constexpr const FindingRule& ruleWithId(std::string_view id)
{
    for (const FindingRule& rule : findingRules) {
        if (rule.id == id)
            return rule;
    }
    throw std::invalid_argument("no finding rule has this id");
}

} // namespace reprowire::analysis
