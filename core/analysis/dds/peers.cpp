#include "core/analysis/dds/findings.h"
#include "core/analysis/dds/reporter.h"

namespace reprowire::analysis::dds {
namespace {

Evidence announcementsOf(const TrackedParticipant& left, const TrackedParticipant& right)
{
    Evidence evidence;
    evidence.add(left.announced.time < right.announced.time ? left.announced : right.announced,
                 left.announced.time < right.announced.time ? right.announced : left.announced);
    return evidence;
}

/// Adds a finding about `subject` in which `other` also takes part.
template <class Values>
Finding& addAbout(DdsReporter& reporter, Values values, const TrackedParticipant& subject,
                  const TrackedParticipant& other, const Evidence& evidence)
{
    Finding& finding =
        reporter.builder.add(std::move(values), &reporter.recordOf(subject), evidence, other.prefix.text());
    finding.otherHosts = other.addresses;
    return finding;
}

void checkHandshake(DdsReporter& reporter, const TrackedParticipant& sender, const TrackedParticipant& receiver)
{
    const TrackedParticipant::Contact* forward = contactOf(sender, receiver);
    const TrackedParticipant::Contact* backward = contactOf(receiver, sender);
    // If both sides repeat themselves, the one that does so more often is waiting for the other.
    if (!forward || !backward || forward->hasKeys || backward->hasKeys || !forward->handshakes.lasts(3, 2 * second) ||
        std::pair(backward->handshakes.count, receiver.prefix) > std::pair(forward->handshakes.count, sender.prefix))
        return;
    addAbout(reporter, AuthenticationFailed{&reporter.recordOf(sender), forward->handshakeStage}, receiver, sender,
             forward->handshakes.evidence());
}

void checkSecurity(DdsReporter& reporter, const TrackedParticipant& secure, const TrackedParticipant& other)
{
    if (!secure.announcement->secure)
        return;
    if (other.announcement->secure)
        return checkHandshake(reporter, secure, other);
    const TrackedParticipant::Contact* attempt = contactOf(other, secure);
    // A participant that admits unauthenticated peers answers their endpoint discovery.
    if (attempt && !attempt->confirms && !contactOf(secure, other) && !other.announcement->isCut &&
        reporter.builder.coverage.sawUnicast(secure.announcedFrom, other.announcedFrom) &&
        std::min(secure.life(reporter.builder.end()).end, other.last.time) - attempt->first.time > second)
        addAbout(reporter, SecurityMismatch{&reporter.recordOf(other)}, secure, other, announcementsOf(secure, other));
}

void checkRediscovery(DdsReporter& reporter, const TrackedParticipant& asker, const TrackedParticipant& forgotten)
{
    const TrackedParticipant::Contact* contact = contactOf(asker, forgotten);
    if (contact && forgotten.leaseExpiries && contact->rediscoveryRequests.lasts(3, second) &&
        forgotten.last.time > contact->rediscoveryRequests.first.time + second)
        reporter.builder.doubtIfFramesDropped(addAbout(reporter, RediscoveryIncomplete{&reporter.recordOf(asker)},
                                                       forgotten, asker, contact->rediscoveryRequests.evidence()));
}

bool offersSharedMemory(const TrackedParticipant& participant)
{
    constexpr i32 sharedMemory = 16;
    const auto isSharedMemory = [](const rtps::Locator& locator) { return locator.kind == sharedMemory; };
    return participant.vendor == rtps::vendor::fastDds &&
           (std::ranges::any_of(participant.announcement->unicast, isSharedMemory) ||
            std::ranges::any_of(participant.announcement->discoveryUnicast, isSharedMemory));
}

void checkHostIds(DdsReporter& reporter, const TrackedParticipant& left, const TrackedParticipant& right)
{
    if (const std::optional<u32> host = sharedMemoryHostOf(left); !host || host != sharedMemoryHostOf(right))
        return;
    // One host may send from several addresses, but its participants then all announce all of them.
    const auto announces = [](const TrackedParticipant& participant, const net::IpAddress& address) {
        return std::ranges::count(participant.addresses, address) > 0 ||
               std::ranges::count(addressesOf(participant.announcement->unicast, participant.vendor), address,
                                  &net::Endpoint::address) > 0;
    };
    if (!announces(left, right.announcedFrom) && !announces(right, left.announcedFrom) &&
        !left.announcedFrom.isLoopback() && !right.announcedFrom.isLoopback() &&
        left.announcedFrom.isV4() == right.announcedFrom.isV4())
        addAbout(reporter, HostIdCollision{&reporter.recordOf(left)}, right, left, announcementsOf(left, right));
}

} // namespace

std::optional<u32> sharedMemoryHostOf(const TrackedParticipant& participant)
{
    if (participant.receivesUserData || !offersSharedMemory(participant))
        return std::nullopt;
    return static_cast<u32>(participant.prefix.high >> 32);
}

void checkPeers(DdsReporter& reporter, const TrackedParticipant& left, const TrackedParticipant& right)
{
    checkSecurity(reporter, left, right);
    checkSecurity(reporter, right, left);
    checkRediscovery(reporter, left, right);
    checkRediscovery(reporter, right, left);
    checkHostIds(reporter, left, right);
}

} // namespace reprowire::analysis::dds
