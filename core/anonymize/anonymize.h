#pragma once

#include "core/anonymize/secret.h"
#include "core/anonymize/summary.h"
#include "core/session/extract.h"

namespace reprowire::anonymize {

struct Request {
    Keep keep{};
    /// How the original was read. The written file is read in the same way, to compare the findings.
    session::Options options{};
    /// The frames that the original says were dropped.
    u64 drops = 0;
    Secret secret = Secret::random();
};

/// Writes the extract as pcapng with pseudonyms. Every frame keeps its size and its time.
Result<Summary> save(const index::Snapshot& snapshot, const session::Extract& extract, const Request& request,
                     const std::string& path, CancelToken& token);

} // namespace reprowire::anonymize
