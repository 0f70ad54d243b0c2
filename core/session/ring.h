#pragma once

#include "core/session/session.h"

namespace reprowire::session {

/// Bounds a live capture on disk and in memory. Once that holds twice what is to be kept, the file is written again
/// with the later half and the discovery that names it, and a new session takes the input over.
class Ring {
public:
    /// With neither, all is kept.
    struct Limit {
        u64 bytes = 0;
        Nanoseconds time = 0;

        /// "500MB", "10min", or nothing.
        static Result<Limit> parse(std::string_view text);
    };

    /// `path` is where the capture is spooled.
    Ring(Limit limit, std::string path) : m_limit(limit), m_path(std::move(path)) {}

    /// Gives the session that replaces this one, once that has read what is kept. Never waits.
    std::unique_ptr<Session> poll(Session& session);
    bool isTurning() const { return m_job || m_next; }
    /// What a frame of the session before is numbered now.
    std::optional<index::FrameId> frameFor(index::FrameId earlier) const;
    /// Why it has stopped the capture; empty if it has not.
    const std::string& error() const { return m_error; }

private:
    struct Turn {
        std::shared_ptr<capture::Source> source;
        /// The older frames that stay, in order; then all from `first` on.
        std::vector<index::FrameId> carried;
        index::FrameId first = 0;
        index::FrameId count = 0;
    };

    std::optional<index::FrameId> firstToKeep(const index::Store& store) const;
    static Result<Turn> turn(const index::Snapshot& snapshot, index::FrameId first, const std::string& path,
                             CancelToken& token);
    index::Annotations renumbered(const index::Annotations& earlier) const;

    const Limit m_limit;
    const std::string m_path;
    Turn m_turn;
    std::unique_ptr<Session> m_next;
    std::string m_error;
    std::optional<Job<Result<Turn>>> m_job;
};

} // namespace reprowire::session
