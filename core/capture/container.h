#pragma once

#include "core/capture/frame.h"
#include "core/capture/shared_window.h"
#include "core/capture/source.h"

namespace reprowire::capture {

/// One record of a pcap file, or one block of a pcapng file. Its views are valid until the next record is read.
struct Record {
    enum class Kind : u8 {
        Frame,
        /// A custom block or a log entry. It is not a frame, but Wireshark gives it a frame number.
        Numbered,
        Other,
    };
    Kind kind = Kind::Other;
    Frame frame{};
    ByteView data{};
    std::string comment{};

    /// These members are set only for pcapng. They are needed to write the block again.
    ByteView block{};
    ByteView options{};
    ByteOrder order = ByteOrder::Little;
};

/// Reads the records of a source in order, and waits for records that have not arrived yet.
class Container {
public:
    /// Recognizes pcap and pcapng by their first bytes.
    static Result<std::unique_ptr<Container>> open(const Source& source, const std::atomic<bool>& cancel);
    virtual ~Container() = default;

    /// Returns false at the end of the file, and at a record that cannot be read. In the second case `damage` says why.
    virtual bool next(Record& record) = 0;
    virtual bool isPcapng() const = 0;

    const std::vector<Interface>& interfaces() const { return m_interfaces; }
    /// The number of frames that the capturing system says it has dropped.
    u64 drops() const { return m_drops; }
    /// The comments of the first section header of a pcapng file.
    const std::vector<std::string>& comments() const { return m_comments; }
    u64 offset() const { return m_offset; }
    /// A copy of this keeps the views of the latest record valid.
    const SharedWindow::Buffer& buffer() const { return m_window.buffer(); }
    /// Why reading ended early. It is empty if reading has not ended early.
    const std::string& damage() const { return m_damage; }

protected:
    static constexpr u32 largestFrame = 1 << 20;

    Container(const Source& source, const std::atomic<bool>& cancel)
        : m_source(source), m_cancel(cancel), m_window(source.file())
    {
    }

    /// The next `size` bytes, or none if the source ends first.
    ByteView peek(std::size_t size)
    {
        const ByteView bytes = m_source.waitFor(m_offset + size, m_cancel) ? m_window.view(m_offset, size) : ByteView{};
        if (bytes.size() == size) [[likely]]
            return bytes;
        endEarly(size);
        return {};
    }
    /// Records the damage. It always returns false, so that `next` can end with `return damaged(...)`.
    bool damaged(std::string_view cause);

    std::vector<Interface> m_interfaces;
    std::vector<std::string> m_comments;
    u64 m_drops = 0;
    u64 m_offset = 0;

private:
    void endEarly(std::size_t wanted);

    const Source& m_source;
    const std::atomic<bool>& m_cancel;
    SharedWindow m_window;
    std::string m_damage;
};

} // namespace reprowire::capture
