#pragma once

#include "core/platform/file.h"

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

    /// Passes all bytes to `output`, and returns at the end or soon after `stop` is set. A live input passes whole
    /// pcapng blocks.
    ///
    /// A returned failure means that the capture is damaged or that `output` has failed. A failure of this machine,
    /// such as a read error, is thrown, because the capture may be fine and a result from a part of it would mislead.
    virtual Result<> copyTo(const Output& output, const std::atomic<bool>& stop) = 0;
    /// The progress from 0 to 1, if the total size is known.
    virtual std::optional<double> progress() const { return std::nullopt; }
    /// Whether the silence of a live input since its last frame means that nothing was sent.
    virtual bool isListening() const { return true; }
};

/// Unpacks gzip, zstd, xz, lz4 and bzip2, and passes anything else through.
std::unique_ptr<Input> unpack(platform::File file);
bool isCompressed(const platform::File& regularFile);

struct LiveOptions {
    /// There must be at least one interface.
    std::vector<std::string> interfaces;
    /// A capture filter in the syntax of pcap-filter(7).
    std::string filter{};
    /// 0 means no limit.
    u64 frameLimit = 0;
};

std::unique_ptr<Input> captureLive(LiveOptions options);

} // namespace reprowire::capture
