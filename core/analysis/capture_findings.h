#pragma once

#include "core/analysis/rules.h"

/// The values and the wording of the findings about the capture itself and about the network below the protocols.
namespace reprowire::analysis {

inline constexpr Caveat captureDroppedFrames{
    translatable("The capture dropped frames, so the fault may be in the capture only."), false};
inline constexpr Caveat samplesRepairedLater{translatable("The samples were repaired later.")};

struct DroppedFrames {
    static constexpr const FindingRule& rule = ruleWithId("capture.drops");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    u64 frames = 0;
};

struct CutBySnapLength {
    static constexpr const FindingRule& rule = ruleWithId("capture.partial_view");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

struct DuplicateFrames {
    static constexpr const FindingRule& rule = ruleWithId("capture.partial_view");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

struct OneDirectionOnly {
    static constexpr const FindingRule& rule = ruleWithId("capture.partial_view");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

struct MulticastOnly {
    static constexpr const FindingRule& rule = ruleWithId("capture.partial_view");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

struct MalformedMessages {
    static constexpr const FindingRule& rule = ruleWithId("message.malformed");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    net::IpAddress sender{};
    /// The walk's own description of the problem, which is always English.
    std::string problem{};
};

struct IncompleteDatagrams {
    static constexpr const FindingRule& rule = ruleWithId("net.fragments_incomplete");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    net::IpAddress source{};
    net::IpAddress destination{};
};

} // namespace reprowire::analysis
