#pragma once

#include "core/util/bytes.h"

namespace reprowire::test {

/// Gives the input to `Peer::receive` of a server, a client and a participant. No input may make a peer throw, because
/// a packet from the device under test would then end the user's run.
void receiveAtPeers(ByteView input);
/// The seeds: for each of the three peers, all that a healthy partner sends to it.
std::vector<Bytes> peerConversations();

} // namespace reprowire::test
