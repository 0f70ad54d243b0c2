#pragma once

#include "core/capture/input.h"

#include <condition_variable>
#include <mutex>

class QThread;

namespace reprowire::capture {

/// A capture as one seekable file. Compressed, converted, merged, piped and live input is spooled to disk by a thread
/// of its own, and readers follow the spool as it grows, so all kinds share one path.
class Source {
public:
    enum class Kind : u8 { PlainFile, PackedFile, Pipe, Live };

    /// "-" is standard input.
    static Result<std::unique_ptr<Source>> open(const std::string& path);
    /// Several files become one, merged by time. A failure names its file.
    static Result<std::unique_ptr<Source>> merge(const std::vector<std::string>& paths);
    /// The spool is made only once the capture has started, and it stays. With no path it is a temporary file.
    static std::unique_ptr<Source> follow(std::unique_ptr<Input> live, std::string spoolPath = {});
    ~Source();

    Kind kind() const { return m_kind; }
    /// Whether it was opened from the file at that path.
    bool comesFrom(const std::string& path) const;
    /// More may come at any time, or never.
    bool isOpenEnded() const { return m_kind == Kind::Pipe || m_kind == Kind::Live; }
    /// Usable once `waitFor` has succeeded.
    const File& file() const { return m_file; }
    u64 available() const { return m_available.load(std::memory_order_acquire); }

    /// False if the source ends, or `cancel` is set, before it has that many bytes.
    bool waitFor(u64 size, const std::atomic<bool>& cancel) const { return size <= available() || wait(size, cancel); }
    /// The share that lies before `offset`, if the total is known.
    std::optional<double> progressAt(u64 offset) const;
    /// Ends the input; what has arrived stays readable.
    void stop() { m_feed->stop = true; }
    /// Lets a live capture go on in the file at `path`, which gets all from `offset` on. This source then grows no
    /// more.
    Result<std::shared_ptr<Source>> passOn(u64 offset, const std::string& path);
    /// Why the input ended early; empty if it has not.
    std::string error() const;

private:
    /// The input with its thread, which a ring buffer hands from one source to the next.
    struct Feed {
        std::unique_ptr<Input> input;
        std::unique_ptr<QThread> thread;
        std::atomic<bool> stop = false;
        /// Held while `target` is written to or changed, and taken before `mutex`.
        std::mutex writing;
        Source* target = nullptr;

        std::mutex mutex;
        std::condition_variable changed;
        bool ended = true;
        std::string error;
    };

    explicit Source(Kind kind);
    void spool(std::unique_ptr<Input> input, std::string path);
    Result<> append(ByteView bytes, const std::string& path);
    bool wait(u64 size, const std::atomic<bool>& cancel) const;

    Kind m_kind;
    std::vector<std::string> m_paths;
    File m_file;
    std::atomic<u64> m_available = 0;
    std::shared_ptr<Feed> m_feed;
};

} // namespace reprowire::capture
