#pragma once

#include "core/index/snapshot.h"

/// Follows the datagrams of one run through the places at which it was captured.
namespace reprowire::trace {

/// Every pair of points is compared, so their number is limited.
constexpr std::size_t mostPoints = 16;

/// A place at which traffic was captured: a file, an interface of a file, or a port of a capture module.
struct Point {
    /// It is printable.
    std::string name{};
    index::Snapshot snapshot{};
    /// If this is empty, all rows of the snapshot belong to the point.
    std::set<index::CapturePort> ports{};
    /// The points of one file often share a clock, and are captured for the same time.
    bool sharesFile = false;
    /// The frames that its capturing host has dropped.
    u64 drops = 0;
};

/// A point for each interface and each module port that has IP traffic.
std::vector<Point> pointsIn(const index::Snapshot& snapshot);
/// A point for each of the merged files, in the same order.
std::vector<Point> pointsIn(const index::Snapshot& snapshot, const std::vector<std::string>& files);

} // namespace reprowire::trace
