#pragma once

#include "core/util/bytes.h"

#include <map>
#include <string>

/// Writes a part of a capture without the names and addresses of its system.
namespace reprowire::anonymize {

/// What the user allows to stay in the file.
struct Keep {
    bool payloads = false;
    /// The names of topics, types, their members, partitions and ROS 2 nodes.
    bool names = false;
    bool unknownFrames = false;
};

/// What anonymizing has replaced, removed and kept. It holds the original names, so it must not be passed on.
struct Summary {
    enum class Kind : u8 { Mac, IpAddress, GuidPrefix, Topic, Type, Partition, Name, Text };

    /// One line for each original and its pseudonym.
    std::string replacementsText() const;
    /// The counts, what was kept, and whether the findings are the same.
    std::string text() const;

    Keep keep{};
    u64 frames = 0;
    /// The pseudonym of each original. Both are printable.
    std::map<std::pair<Kind, std::string>, std::string> replacements{};
    u64 payloadBytes = 0;
    /// The bytes that were set to zero because they may hold anything, by the name of their field.
    std::map<std::string, u64> zeroedBytes{};
    /// By the name of their protocol.
    std::map<std::string, u64> unknownFrames{};
    u64 malformedMessages = 0;
    /// A partition has a wildcard that its pseudonym cannot follow.
    bool changesPartitionMatching = false;

    /// The findings of the original that concern the chosen messages.
    u64 findings = 0;
    /// How many of them the written file lacks, by the id of their rule.
    std::map<std::string, u64> lostFindings{};
    /// The RTPS and SOME/IP messages that were chosen, and how many of them are no longer recognized.
    u64 messages = 0;
    u64 lostMessages = 0;
    /// Why the findings were not compared. It is empty if they were.
    std::string whyNotCompared{};
};

} // namespace reprowire::anonymize
