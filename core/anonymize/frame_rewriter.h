#pragma once

#include "core/anonymize/packet_rewriter.h"
#include "core/util/job.h"
#include "core/util/range_set.h"

namespace reprowire::anonymize {

/// Rewrites the frames of a capture. A message can span many frames, so they are rewritten in batches that no message
/// and no datagram crosses.
class FrameRewriter {
public:
    /// All three lists are sorted.
    struct Choice {
        std::vector<index::FrameId> frames{};
        /// The rows of unknown protocols whose contents stay as they are.
        std::vector<index::RowId> copiedRows{};
        /// See `MessageRewriter::rewriteRow`.
        std::vector<index::RowId> markedRows{};
    };
    using Output = std::function<Result<>(const index::StoredFrame& frame, ByteView bytes)>;

    FrameRewriter(const index::Snapshot& snapshot, const Choice& choice, Pseudonyms& pseudonyms);

    /// Gives the chosen frames to `output`, in order. It returns early if it is cancelled.
    Result<> run(const Output& output, CancelToken& token);

private:
    void joinFrames(index::AssemblyId assembly, index::FrameId last);
    /// Calls `rewrite` with the original and the new bytes of the extents, each joined into one buffer.
    void edit(net::ExtentView extents, const std::function<void(const Rewrite&)>& rewrite);
    std::span<u8> outputAt(const net::Extent& extent);
    net::Extents extentsOfFrame(index::FrameId frame) const;
    net::Extents extentsOfFrame(const index::EncapsulatedFrame& inner) const;
    bool isChosen(index::FrameId frame) const { return std::ranges::binary_search(m_choice.frames, frame); }

    void rewriteBatch(index::FrameId first, index::FrameId end, CancelToken& token);
    void rewriteMessage(index::RowId id);
    void rewritePacket(net::ExtentView extents, const index::StoredFrame& frame, u16 linkType, index::RowId firstRow);

    const index::Snapshot& m_snapshot;
    const index::Store& m_store;
    const Choice& m_choice;
    capture::FileWindow m_window;
    MessageRewriter m_messages;
    PacketRewriter m_packets;
    /// The frames that must be in one batch with the next frame.
    RangeSet m_continued;
    /// The file offset at which the payload of each complete IP datagram starts.
    std::set<u64> m_datagramStarts;
    /// The new bytes of the frames in the batch.
    std::map<index::FrameId, Bytes> m_batch;
};

} // namespace reprowire::anonymize
