#pragma once

#include "core/analysis/finding.h"

namespace reprowire::analysis::rule {

using enum Severity;

inline constexpr Rule partialView{
    "capture.partial_view", Info, "Partial view",
    "Capture on one of the hosts or on a mirror port, with no snap length, and start before the applications do."};
inline constexpr Rule captureDrops{
    "capture.drops", Warning, "The capture missed frames",
    "Capture with a capture filter, on a quieter interface or to a faster disk, and check the mirror port's load."};
inline constexpr Rule malformed{
    "message.malformed", Error, "Malformed message",
    "The details of each message mark the bytes. A receiver drops the message, or its rest, without a word."};
inline constexpr Rule fragmentsIncomplete{
    "net.fragments_incomplete", Warning, "Incomplete IP datagram",
    "One lost fragment loses the whole datagram. Keep messages below the MTU, and check switches and firewalls for "
    "dropped fragments."};

inline constexpr Rule endpointsIncompatible{
    "rtps.endpoints_incompatible", Error, "Writer and reader do not match",
    "Change one side, so that the writer offers at least what the reader asks for."};
inline constexpr Rule topicNearMiss{"rtps.topic_near_miss", Warning, "Nearly the same topic",
                                    "Topic names must be equal to the letter. ROS 2 puts rt/ before its names."};
inline constexpr Rule domainMismatch{"rtps.domain_mismatch", Info, "Alone in its domain",
                                     "If they should talk, give them the same domain id (ROS_DOMAIN_ID in ROS 2)."};
inline constexpr Rule discoveryFailed{
    "rtps.discovery_failed", Warning, "Discovery failed",
    "Both need the same multicast group, domain tag and VLAN, and no firewall in the way of multicast or of their "
    "unicast ports."};
inline constexpr Rule unreachableLocator{
    "rtps.unreachable_locator", Warning, "Unreachable address",
    "Make the participant use and announce an interface that its peers can reach. Containers, VPNs and NAT are the "
    "usual causes."};
inline constexpr Rule samplesLost{"rtps.samples_lost", Warning, "Samples lost",
                                  "Look for loss in the network and in socket buffers. To have it repaired, use "
                                  "RELIABLE with a deep enough history."};
inline constexpr Rule lossRepaired{
    "rtps.loss_repaired", Info, "Loss repaired",
    "Nothing is missing, but later samples waited for each repair. If it is frequent, check the network and the "
    "reader's socket buffer."};
inline constexpr Rule sampleIncomplete{
    "rtps.sample_incomplete", Warning, "Incomplete sample",
    "The application never gets such a sample. Check for lost fragments, and enlarge the reader's socket buffer."};
inline constexpr Rule readerStalled{
    "rtps.reader_stalled", Error, "Reader stalled",
    "Check whether the reader's process is stopped, blocked in a callback or at its resource limits. Once its history "
    "is full, the writer blocks or overwrites."};
inline constexpr Rule leaseExpired{
    "rtps.lease_expired", Error, "Lease expired",
    "Check whether the process crashed, was killed or lost its link. Its peers have dropped its writers and readers."};
inline constexpr Rule deadlineMissed{"rtps.deadline_missed", Warning, "Deadline missed",
                                     "Check what held up the writing application, or offer a longer deadline."};
inline constexpr Rule clockStep{
    "rtps.clock_step", Warning, "Clock step",
    "Check the time synchronization of that host, or of the capturing one if all participants jump together. Readers "
    "that order by source time or apply a lifespan may drop samples."};
inline constexpr Rule guidCollision{
    "rtps.guid_collision", Error, "GUID collision",
    "Peers take the two for one. Look for a prefix that is set by hand, or for cloned machines or containers."};

inline constexpr Rule subscriptionRefused{
    "sd.subscription_refused", Error, "Subscription refused",
    "Compare the eventgroup, version and endpoints with the server's configuration, and read its log."};
inline constexpr Rule subscriptionUnanswered{
    "sd.subscription_unanswered", Warning, "Subscription unanswered",
    "Check that the Subscribe goes from and to the SD port, and that no firewall or route keeps it from the server."};
inline constexpr Rule versionMismatch{"sd.version_mismatch", Error, "Major version differs",
                                      "Build the client and the server from the same major version of the interface."};
inline constexpr Rule serviceNotOffered{
    "sd.service_not_offered", Warning, "Service not offered",
    "Check that the server runs, and that it uses the same ids, multicast group, SD port and VLAN."};
inline constexpr Rule offerExpired{
    "sd.offer_expired", Error, "Offer expired",
    "Check whether the server crashed or lost its link, and that its TTL is well above its offer cycle."};
inline constexpr Rule reboot{
    "sd.reboot", Warning, "Reboot",
    "Find out why it restarted. If it did not, its SD session counter is wrong, or two stacks share its address."};
inline constexpr Rule badEndpoint{
    "sd.bad_endpoint", Warning, "Bad endpoint",
    "Check the unicast address, the ports and the instance ids in that host's configuration."};
inline constexpr Rule callFailed{
    "someip.call_failed", Warning, "Call failed",
    "Codes below 0x20 mostly come from the stack: compare ids and versions. Higher ones are defined by the interface."};
inline constexpr Rule noResponse{
    "someip.no_response", Error, "No response",
    "Check that the request goes to the offered port, that the server's handler answers, and that the method is not "
    "fire-and-forget."};
inline constexpr Rule responseLate{"someip.response_late", Warning, "Late response",
                                   "The client may have given up by then. Check the server's handler and load."};
inline constexpr Rule eventsLost{
    "someip.events_lost", Warning, "Events lost",
    "The sender counted them, so look between its stack and the capture: its socket buffer, the switch, the cable."};
inline constexpr Rule cycleStall{
    "someip.cycle_stall", Warning, "Cycle stalled",
    "Nothing was lost on the way; the sending application paused. Check its scheduling and its inputs."};
inline constexpr Rule tpIncomplete{
    "someip.tp_incomplete", Error, "Incomplete segmented message",
    "The receiver drops the whole message. Look for loss in bursts, and raise the separation time of the segments."};
inline constexpr Rule protocolViolation{"someip.protocol_violation", Warning, "Protocol violation",
                                        "Receivers may drop such messages. Check the sender against the cited rule."};

inline constexpr Rule e2eFailed{"someip.e2e_failed", Error, "E2E check failed",
                                "A receiver drops these. Compare the profile, Data ID and offset of both ends, and "
                                "look for whatever changes the bytes on the way."};
inline constexpr Rule payloadMismatch{
    "payload.mismatch", Warning, "Payload does not fit",
    "Check that the sender was built from this version of the definition, with the same deployment."};

inline constexpr std::array all{&partialView,
                                &captureDrops,
                                &malformed,
                                &fragmentsIncomplete,
                                &endpointsIncompatible,
                                &topicNearMiss,
                                &domainMismatch,
                                &discoveryFailed,
                                &unreachableLocator,
                                &samplesLost,
                                &lossRepaired,
                                &sampleIncomplete,
                                &readerStalled,
                                &leaseExpired,
                                &deadlineMissed,
                                &clockStep,
                                &guidCollision,
                                &subscriptionRefused,
                                &subscriptionUnanswered,
                                &versionMismatch,
                                &serviceNotOffered,
                                &offerExpired,
                                &reboot,
                                &badEndpoint,
                                &callFailed,
                                &noResponse,
                                &responseLate,
                                &eventsLost,
                                &cycleStall,
                                &tpIncomplete,
                                &protocolViolation,
                                &e2eFailed,
                                &payloadMismatch};

} // namespace reprowire::analysis::rule
