#pragma once

#include "core/analysis/rules.h"

/// The values and the wording of the findings about the capture itself and about the network below the protocols.
namespace reprowire::analysis {

inline constexpr Caveat captureDroppedFrames{
    translatable("The capture dropped frames, so the fault may be in the capture only."), false};
inline constexpr Caveat moduleDroppedFramesThen{translatable("The capture module dropped frames at that very time.")};
inline constexpr Caveat messagesMayBeCutOff{
    translatable("The snap length cut off parts of datagrams, which may have held messages that explain this.")};
inline constexpr Caveat samplesRepairedLater{translatable("The samples were repaired later.")};
inline constexpr Caveat decodedCopiesMayExist{
    translatable("Messages between the same ports are also decoded, so these frames may be copies of them.")};

struct DroppedFrames {
    static constexpr const FindingRule& rule = ruleWithId("capture.drops");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    u64 frames = 0;
};

struct ModuleOverflow {
    static constexpr const FindingRule& rule = ruleWithId("capture.drops");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

struct ModulePacketsMissing {
    static constexpr const FindingRule& rule = ruleWithId("capture.drops");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    u64 packets = 0;
};

struct UnicastOfOneHost {
    static constexpr const FindingRule& rule = ruleWithId("capture.partial_view");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    net::IpAddress host{};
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

/// Names the outermost header that Reprowire cannot decode, by the field that selects it.
struct OuterHeader {
    enum class Kind : u8 { Link, EtherType, IpProtocol, Udp, Other };

    auto operator<=>(const OuterHeader&) const = default;

    Kind kind = Kind::Link;
    /// The EtherType, the IP protocol or the destination port.
    u16 number = 0;
};

struct EncapsulatedMessages {
    static constexpr const FindingRule& rule = ruleWithId("capture.not_decoded");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;
    std::string distinction(const RecordRef& /*record*/) const { return headerText(); }
    std::string headerText() const;

    OuterHeader header{};
};

struct EncryptedFrames {
    static constexpr const FindingRule& rule = ruleWithId("capture.partial_view");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;
    std::string distinction(const RecordRef& /*record*/) const { return std::string(protocol); }

    std::string_view protocol{};
};

struct MalformedMessages {
    static constexpr const FindingRule& rule = ruleWithId("message.malformed");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;
    std::string distinction(const RecordRef& /*record*/) const { return problem; }

    net::IpAddress sender{};
    /// The walk's own description of the problem, which is always English.
    std::string problem{};
    /// The part of the first such message that has the problem. It may be empty.
    std::string part{};
};

struct IncompleteDatagrams {
    static constexpr const FindingRule& rule = ruleWithId("net.fragments_incomplete");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    net::IpAddress source{};
    net::IpAddress destination{};
};

} // namespace reprowire::analysis
