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
    {"message.malformed", Severity::Error, translatable("Malformed message"),
     translatable("The details of each message mark the wrong bytes. A receiver silently drops the message, or the "
                  "rest of it.")},
    {"net.fragments_incomplete", Severity::Warning, translatable("Incomplete IP datagram"),
     translatable("If one fragment is lost, the whole datagram is lost. Keep messages below the MTU, and check whether "
                  "a switch or a firewall drops fragments.")},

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
