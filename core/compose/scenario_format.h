#pragma once

#include <array>
#include <filesystem>
#include <string>

namespace reprowire::compose {

/// The limits and keys that the reader and the writer of scenario files share.

constexpr std::size_t largestFile = std::size_t{256} << 20;
/// These keys are in the order of `Link::Kind`.
constexpr std::array linkKeys{"udp", "tcp_client", "tcp_server", "raw"};

inline std::string folderOf(const std::string& path)
{
    return std::filesystem::path(path).has_parent_path() ? std::filesystem::path(path).parent_path() : ".";
}

} // namespace reprowire::compose
