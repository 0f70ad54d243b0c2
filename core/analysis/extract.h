#pragma once

#include "core/analysis/finding.h"

#include <map>
#include <set>

namespace reprowire::analysis {

/// What an extract records about its original, in the comments of its pcapng section header.
///
/// Most findings say that a message is missing, and in an extract any message may have been left out. So such a finding
/// is reported only if the original had it too.
class ExtractNote {
public:
    /// The comments for an extract with that many frames, which keeps the evidence of these findings.
    static std::vector<std::string> commentsFor(u64 frames, const std::vector<const Finding*>& findings);
    /// Returns nothing if the comments are not those of an extract, or if other frames have been merged into it.
    static std::optional<ExtractNote> read(const std::vector<std::string>& comments, u64 frames);
    /// The note of an extract whose original has these findings.
    static ExtractNote listing(const std::vector<Finding>& findings);
    /// The same for merged runs, which are each an original of the capture. Otherwise the start of the next run would
    /// be taken for reboots, and its nodes for partners of the earlier ones.
    static ExtractNote ofRuns(const std::vector<Finding>& findings);

    bool isOfRuns() const { return m_isOfRuns; }
    /// Returns false if the finding must not be reported. It may lower the severity to that in the original.
    bool admit(Finding& finding) const;
    /// The identities of the list that these findings lack, or have with a lower severity.
    std::set<std::string> identitiesMissingIn(const std::vector<Finding>& findings) const;
    /// "someip.no_response service=4660 instance=1 method=1 host=192.0.2.1"
    static std::string identityOf(const Finding& finding);
    /// The ids of the rules of such identities, each once.
    static std::set<std::string> rulesOf(const std::set<std::string>& identities);

private:
    /// The key is the finding's identity.
    std::map<std::string, Severity> m_findings;
    bool m_isOfRuns = false;
    bool m_hasBlankPayloads = false;
};

} // namespace reprowire::analysis
