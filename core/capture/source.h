#pragma once

#include "core/capture/file_window.h"
#include "core/capture/input.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace reprowire::capture {

struct MergedPart;

/// A capture as one seekable file. A thread copies compressed, converted, merged, piped and live input into a spool
/// file, and readers follow that file as it grows. Thus all kinds of input are read by the same code.
class Source {
public:
    enum class Kind : u8 { PlainFile, PackedFile, Pipe, Live };
    /// Runs in the background before the first byte is merged. It may read the parts, and set their clocks.
    using MergePlanner = std::function<void(std::vector<MergedPart>& parts, const std::atomic<bool>& stop)>;

    /// The path "-" means standard input.
    static Result<std::unique_ptr<Source>> open(const std::string& path);
    /// Merges several files by time. A failure names the file that caused it.
    static Result<std::unique_ptr<Source>> merge(const std::vector<std::string>& paths, MergePlanner plan);
    /// Spools a live input to `spoolPath`, or to a temporary file if the path is empty. An existing file at that path
    /// is replaced only after the capture has started.
    static std::unique_ptr<Source> follow(std::unique_ptr<Input> live, std::string spoolPath = {});
    /// A source that takes the place of this one, and counts as coming from the same files. This returns once the whole
    /// input has been copied.
    Result<std::shared_ptr<Source>> replacedBy(std::unique_ptr<Input> input, const std::atomic<bool>& cancel) const;
    ~Source();

    Kind kind() const { return m_kind; }
    /// Whether the source was opened from the file at that path.
    bool comesFrom(const std::string& path) const;
    /// Whether more data may arrive at any time, so that a read can block.
    bool isOpenEnded() const { return m_kind == Kind::Pipe || m_kind == Kind::Live; }
    /// See `Input::isListening`.
    bool isListening() const { return m_spooler->input && m_spooler->input->isListening(); }
    /// The file is usable once `waitFor` has succeeded.
    const platform::File& file() const { return m_file; }
    u64 available() const { return m_available.load(std::memory_order_acquire); }

    /// Waits until the file has `size` bytes. Returns false if the input ends or `cancel` is set before that.
    bool waitFor(u64 size, const std::atomic<bool>& cancel) const { return size <= available() || wait(size, cancel); }
    /// The part of the capture that lies before `offset`, from 0 to 1, if the total size is known.
    std::optional<double> progressAt(u64 offset) const;
    /// Asks the input to end. The data that has arrived stays readable.
    void stop() { m_spooler->stop = true; }
    /// Puts whole pcapng blocks between those of a live input. It fails if the input has not begun or has ended.
    Result<> insert(ByteView blocks);
    /// Ends the input, waits until all of it is on disk, and then does `check`.
    Result<> finish();
    /// Moves a live capture to a new file: appends the bytes from `offset` on to `file`, commits it, and returns a
    /// source that goes on growing there. After a failure, this source and its file stay as they were.
    Result<std::shared_ptr<Source>> continueIn(platform::OutputFile& file, u64 offset);

    /// Why the input ended early, whether by damage or by a failure. It is empty if the input has not ended early.
    std::string endReason() const;
    /// Fails if this machine has lost data of the capture, as when the spool could not be written or `checkFile` fails.
    /// Damage in the capture itself does not count.
    Result<> check() const;
    /// Fails if a read has failed or the file has shrunk. Rows are read from the file again each time that they are
    /// used, so call this before their output is reported as complete.
    Result<> checkFile() const;

private:
    /// The input and the thread that copies it. A ring buffer hands them from one source to the next.
    struct Spooler {
        std::unique_ptr<Input> input;
        std::thread thread;
        std::atomic<bool> stop = false;
        /// Held while `target` is written to or changed. Lock it before `mutex`.
        std::mutex writing;
        Source* target = nullptr;
        bool hasWrittenAll = false;

        std::mutex mutex;
        std::condition_variable changed;
        bool ended = true;
        std::string damage;
        std::string failure;

        void run(const std::string& path);
    };

    explicit Source(Kind kind);
    void spool(std::unique_ptr<Input> input, std::string path);
    Result<> createSpoolFile(ByteView firstBytes, const std::string& path);
    Result<> append(ByteView bytes, const std::string& path);
    bool wait(u64 size, const std::atomic<bool>& cancel) const;

    Kind m_kind;
    std::vector<std::string> m_paths;
    platform::File m_file;
    std::atomic<u64> m_available = 0;
    std::shared_ptr<Spooler> m_spooler;
};

} // namespace reprowire::capture
