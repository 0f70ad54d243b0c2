#include "core/analysis/capture_findings.h"

#include "core/util/text.h"

namespace reprowire::analysis {

Sentences DroppedFrames::describe(const Finding& /*finding*/, const DisplayNames& /*names*/) const
{
    return {phrase("The capture dropped {} before its last frame.", counted(frames, "frame")),
            translated("A message that seems lost may therefore have arrived.")};
}

Sentences ModuleOverflow::describe(const Finding& finding, const DisplayNames& /*names*/)
{
    return {phrase("A capture module reports an overflow {}, so it has dropped frames.", times(finding.evidence.count)),
            translated("A message that seems lost may therefore have arrived.")};
}

Sentences ModulePacketsMissing::describe(const Finding& /*finding*/, const DisplayNames& /*names*/) const
{
    return {phrase("The counter of a capture module skips {}, which the capture lacks.", counted(packets, "packet")),
            translated("A message that seems lost may therefore have arrived.")};
}

Sentences UnicastOfOneHost::describe(const Finding& finding, const DisplayNames& names) const
{
    return {phrase("All unicast in the capture is from or to {}.", names.host(host)),
            phrase("The capture may therefore miss what the {} send to each other.",
                   counted(finding.evidence.count, "other host"))};
}

Sentences CutBySnapLength::describe(const Finding& finding, const DisplayNames& /*names*/)
{
    return {phrase("The snap length cut off the end of {}.", counted(finding.evidence.count, "message")),
            translated("Anything after the cut, such as more samples or discovery data, is unknown.")};
}

Sentences DuplicateFrames::describe(const Finding& finding, const DisplayNames& /*names*/)
{
    return {phrase("The capture holds a second copy of {}, as happens on a mirror port or on the \"any\" interface.",
                   counted(finding.evidence.count, "frame")),
            translated("The copies are listed, but the analysis ignores them."),
            translated("A real duplicate looks the same as such a copy.")};
}

Sentences OneDirectionOnly::describe(const Finding& /*finding*/, const DisplayNames& /*names*/)
{
    return {translated("Unicast is seen in one direction only."),
            translated("If the capture misses the other direction, it cannot show what was answered or acknowledged.")};
}

Sentences MulticastOnly::describe(const Finding& /*finding*/, const DisplayNames& /*names*/)
{
    return {translated("Only multicast is seen."),
            translated("If the capture was made on a third port of a switch, it cannot show who has matched, "
                       "subscribed, called or answered.")};
}

std::string EncapsulatedMessages::headerText() const
{
    const auto named = [](const std::string& number, std::string_view name) {
        return name.empty() ? number : fmt::format("{} ({})", number, name);
    };
    switch (header.kind) {
    case OuterHeader::Kind::Link: return translated("an unknown link layer");
    case OuterHeader::Kind::EtherType:
        return named(fmt::format("EtherType 0x{:04x}", header.number), net::etherTypeName(header.number));
    case OuterHeader::Kind::IpProtocol:
        return named(phrase("IP protocol {}", header.number), net::ipProtocolName(static_cast<u8>(header.number)));
    case OuterHeader::Kind::Udp: return phrase("a tunnel to UDP port {}", header.number);
    case OuterHeader::Kind::Other: break;
    }
    return translated("further unknown protocols");
}

Sentences EncapsulatedMessages::describe(const Finding& finding, const DisplayNames& /*names*/) const
{
    return {phrase("RTPS or SOME/IP is found in {} inside {}, which Reprowire does not decode.",
                   counted(finding.evidence.count, "frame"), headerText()),
            translated("These messages are neither listed nor analysed.")};
}

Sentences EncryptedFrames::describe(const Finding& finding, const DisplayNames& /*names*/) const
{
    return {phrase("{} protects {}.", protocol, counted(finding.evidence.count, "frame")),
            translated("If such frames carry RTPS or SOME/IP, those messages are neither listed nor analysed.")};
}

Sentences MalformedMessages::describe(const Finding& finding, const DisplayNames& names) const
{
    const std::string messages = counted(finding.evidence.count, "malformed message");
    const FindingSubject& subject = finding.subject;
    std::string service = subject.service ? names.service(*subject.service, {}) : "";
    if (subject.service && subject.method)
        service += ' ' + names.settings.operation(*subject.service, *subject.method);
    Sentences text{service.empty() ? phrase("{} sent {}: {}.", names.host(sender), messages, problem)
                                   : phrase("{} sent {} for {}: {}.", names.host(sender), messages, service, problem)};
    if (!part.empty())
        text.push_back(phrase("The wrong part is: {}.", part));
    return text;
}

Sentences IncompleteDatagrams::describe(const Finding& finding, const DisplayNames& names) const
{
    return {phrase("Fragments are missing from {} that {} sent to {}.", counted(finding.evidence.count, "IP datagram"),
                   names.host(source), names.host(destination))};
}

} // namespace reprowire::analysis
