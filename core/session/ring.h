#pragma once

#include "core/session/session.h"

namespace reprowire::session {

/// A ring buffer, which bounds a live capture on disk and in memory. When the capture holds twice the limit, the ring
/// rotates: it writes a new file with the later half and the discovery data that names it, and a new session goes on
/// there.
class Ring {
public:
    /// How much of the capture is kept at least. If both members are 0, everything is kept.
    struct Limit {
        u64 bytes = 0;
        Nanoseconds time = 0;

        /// Reads "500MB" or "10min". An empty text means no limit.
        static Result<Limit> parse(std::string_view text);
    };

    /// `path` is the spool file of the capture.
    Ring(Limit limit, std::string path) : m_limit(limit), m_path(std::move(path)) {}

    /// Returns the session that replaces `session`, once the new one has read the kept frames. It never waits.
    std::unique_ptr<Session> poll(Session& session);
    bool isRotating() const { return m_job || m_next; }
    /// The new number of a frame of the previous session, if the last rotation kept that frame.
    std::optional<index::FrameId> frameFor(index::FrameId earlier) const;
    /// Why the ring has stopped the capture. It is empty if the ring has not failed.
    const std::string& error() const { return m_error; }

private:
    struct Rotation {
        std::shared_ptr<capture::Source> source;
        /// The new file has these older discovery frames, in order, and then every frame from `first` on.
        std::vector<index::FrameId> carried;
        index::FrameId first = 0;
        index::FrameId count = 0;
    };

    std::optional<index::FrameId> firstToKeep(const index::Store& store) const;
    static Result<Rotation> rotate(const index::Snapshot& snapshot, index::FrameId first, const std::string& path,
                                   CancelToken& token);
    index::Annotations renumbered(const index::Annotations& earlier) const;

    const Limit m_limit;
    const std::string m_path;
    Rotation m_rotation;
    std::unique_ptr<Session> m_next;
    std::string m_error;
    std::optional<Job<Result<Rotation>>> m_job;
};

} // namespace reprowire::session
