#pragma once

#include "core/capture/file.h"

#include <atomic>
#include <functional>
#include <memory>
#include <optional>

namespace reprowire::capture {

/// Takes the next bytes of a capture.
using Output = std::function<Result<>(ByteView)>;

/// A capture that can be read only once, in order: compressed, piped or live.
class Input {
public:
    virtual ~Input() = default;

    /// Hands everything to `output`, and returns at the end or soon after `stop` is set.
    virtual Result<> copyTo(const Output& output, const std::atomic<bool>& stop) = 0;
    /// The share that is done, if the total is known.
    virtual std::optional<double> progress() const { return std::nullopt; }
};

/// Unpacks gzip, zstd, xz, lz4 and bzip2, and passes anything else through.
std::unique_ptr<Input> unpack(File file);
bool isCompressed(const File& regularFile);

struct LiveOptions {
    /// At least one.
    std::vector<std::string> interfaces;
    /// In the syntax of pcap-filter(7).
    std::string filter{};
    /// 0 for no limit.
    u64 frameLimit = 0;
};

/// The capture helper lies beside the running program.
std::string helperPath();
/// A package lets only a group run it.
Result<> mayRunHelper();
std::unique_ptr<Input> captureLive(LiveOptions options);

} // namespace reprowire::capture
