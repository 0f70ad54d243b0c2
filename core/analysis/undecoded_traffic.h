#pragma once

#include "core/analysis/capture_findings.h"
#include "core/analysis/report_builder.h"

namespace reprowire::analysis {

/// Tracks the other frames that may hide RTPS or SOME/IP: tunnels, unknown tags and encryption. Without it, a capture
/// of such frames would get the same report as a healthy one.
class UndecodedTraffic {
public:
    /// The source port and the destination port.
    using Ports = std::pair<u16, u16>;

    /// Call this for each frame that completes no message.
    void add(const FrameContext& frame);
    /// Fills in `Coverage::encrypted`. The flows with messages must be there already.
    void addTo(Coverage& coverage) const;
    /// Call this after the reporters of the protocols, because it needs the announced endpoints.
    void report(ReportBuilder& builder) const;

private:
    struct Encapsulated {
        Evidence evidence{};
        /// The ports of the inner datagrams. They are 0 if no UDP header comes before the message.
        std::set<Ports> ports{};
    };

    void addTcp(const FrameContext& frame);
    void reportEncapsulated(ReportBuilder& builder) const;
    void reportEncrypted(ReportBuilder& builder) const;

    std::map<OuterHeader, Encapsulated> m_encapsulated;
    Evidence m_macsec;
    Evidence m_esp;
    /// The flows of TLS and of DTLS.
    std::map<net::Flow, Repetition> m_tls;
};

} // namespace reprowire::analysis
