#pragma once

#include "core/capture/added_frames.h"
#include "core/capture/save.h"
#include "core/session/extract.h"

namespace reprowire::session {

/// Selects the frames that the rows in `only` are made of, or all frames, together with their comments.
capture::SaveOptions saveOptionsFor(const index::Snapshot& snapshot, const std::optional<Rows>& only);

/// Writes pcapng with the user's comments. With `only`, it writes just the frames that those rows are made of.
Result<> save(const index::Snapshot& snapshot, const std::optional<Rows>& only, const std::string& path,
              CancelToken& token);
/// Writes the frames of an extract, and notes in the file which findings the original had; see `analysis::ExtractNote`.
Result<> saveExtract(const index::Snapshot& snapshot, const Extract& extract, const std::string& path,
                     CancelToken& token);
/// Reads a file that was just written to its end, so that its findings can be compared with those of its original.
Result<std::unique_ptr<Session>> readForFindings(const std::string& path, Options options, const CancelToken& token);
/// A temporary copy of a capture that has ended, with more frames after its last one. They all get the time `end`, so
/// that the capture does not seem to last longer.
Result<std::shared_ptr<capture::Source>> withAddedFrames(const index::Snapshot& snapshot,
                                                         const capture::AddedFrames& frames, Nanoseconds end,
                                                         CancelToken& token);
/// Writes content that was made from the capture, such as a report. It refuses to replace the capture itself.
Result<> exportTo(const index::Snapshot& snapshot, const std::string& path, std::string_view content);
/// The same for content that is too large for memory. The file is committed only if `write` succeeds.
Result<> exportTo(const index::Snapshot& snapshot, const std::string& path,
                  const std::function<Result<>(platform::OutputFile&)>& write);

} // namespace reprowire::session
