#pragma once

#include "core/util/bytes.h"

#include <pcap/pcap.h>

#include <memory>
#include <stdexcept>
#include <string>

namespace reprowire::helper {

/// Failures are exceptions with a sentence for the user.

/// Reprowire adds to this failure how to get the right.
struct NoRightError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

using Handle = std::unique_ptr<pcap_t, decltype(&pcap_close)>;

constexpr int snapLength = 262144;
constexpr int kernelBufferSize = 64 << 20;
/// How long the kernel may hold frames back, to hand them over in blocks.
constexpr int batchMilliseconds = 25;

/// Throws if the status says that the rights are missing, or that the interface is missing or down.
void throwOpenError(int pcapStatus, const std::string& interface);
Handle activate(const std::string& interface, int holdMilliseconds = batchMilliseconds);
/// Gives up the capture rights, which open handles do not need. Call this before any input is parsed.
void giveUpRights();
void setFilter(pcap_t* handle, const std::string& filter);
Nanoseconds timeOf(pcap_t* handle, const pcap_pkthdr& header);
/// Writes to standard output, and empties the buffer.
void flush(Bytes& out);

/// Writes frames as pcapng in order of time, until standard input ends or `limit` frames are written.
void record(const std::vector<std::string>& interfaces, const std::string& filter, u64 limit);
/// Sends each frame of standard input at its time, and writes the received frames to standard output.
void inject(pcap_t* handle);
/// Passes frames in both directions without delay, until standard input ends. `core/transmit/relay.h` has the format.
void servePort(const std::string& interface);

} // namespace reprowire::helper
