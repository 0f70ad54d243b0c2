#include "core/analysis/someip/payloads.h"

#include "core/analysis/rules.h"
#include "core/util/text.h"
#include <utility>

namespace reprowire::analysis::someip {

void PayloadWatch::add(const FrameContext& place, const someip::Message& message)
{
    const someip::Header& header = message.header;
    if (!m_loadedDefinitions || message.cut || header.isSegment() || !header.hasKnownType())
        return;
    if (const types::Protection* protection = m_loadedDefinitions->protectionOf(header))
        checkProtection(place, message, *protection);
    const someip::ServiceDefinitions::Choice choice = m_loadedDefinitions->choose(header, message.bytes);
    const std::string mismatch = someip::ServiceDefinitions::mismatchOf(choice, message.bytes);
    if (mismatch.empty())
        return;
    if (Fault& fault = note(m_mismatches, place, header); fault.text.empty()) {
        const std::string_view remedy = m_loadedDefinitions->remedyFor(choice, header, message.bytes);
        fault.text = fmt::format("{}{}. {}.", choice.operation->origin.text(),
                                 choice.ofOtherVersion ? ", which is of another major version" : "", mismatch);
        if (!remedy.empty())
            fault.text += phrase(" It would fit {}.", remedy);
    }
}

void PayloadWatch::checkProtection(const FrameContext& place, const someip::Message& message,
                                   const types::Protection& protection)
{
    ++m_e2eChecked;
    someip::E2eVerdict verdict = someip::checkE2e(protection, message.bytes);
    std::optional<u32>& known = m_counters[{place.flowId, message.header.service, message.header.method}];
    const std::optional<u32> before =
        std::exchange(known, verdict.fault.empty() ? std::optional(verdict.counter) : std::nullopt);
    if (before && verdict.fault.empty()) {
        const u64 step = (verdict.counter + verdict.range - *before) % verdict.range;
        if (step == 0)
            verdict.fault = phrase("the counter repeats {}", verdict.counter);
        else if (step > (protection.largestStep ? protection.largestStep : verdict.range / 2))
            verdict.fault = phrase("the counter jumps from {} to {}", *before, verdict.counter);
    }
    if (verdict.fault.empty())
        return;
    if (Fault& fault = note(m_failures, place, message.header); fault.text.empty())
        fault.text = fmt::format("profile {}: {}.", protection.profile, verdict.fault);
}

PayloadWatch::Fault& PayloadWatch::note(std::map<Key, Fault>& faults, const FrameContext& place,
                                        const someip::Header& header)
{
    const net::Flow& flow = place.flow();
    Fault& fault = faults[{header.service, header.method, flow.source}];
    if (!fault.evidence) {
        const bool fromServer = header.isAnswer() || header.kind() == someip::MessageType::Notification;
        fault.about =
            keyOf(header.service, header.method, {fromServer ? flow.source : flow.destination, flow.transport});
    }
    fault.evidence.add(momentOf(place));
    return fault;
}

void PayloadWatch::report(ReportBuilder& builder) const
{
    for (const auto* faults : {&m_failures, &m_mismatches}) {
        for (const auto& [key, fault] : *faults) {
            const bool many = fault.evidence.count > 1;
            const std::string_view verb = faults == &m_failures
                                              ? many ? translated("fail the E2E check. The first, under")
                                                     : translated("fails the E2E check, under")
                                          : many ? translated("do not fit the definition in")
                                                 : translated("does not fit the definition in");
            builder.add(
                {faults == &m_failures ? &rule::e2eFailed : &rule::payloadMismatch,
                 phrase("{} {}: {} from {} {} {}", builder.names.service(key.service),
                        builder.names.operation(key.service, key.method), counted(fault.evidence.count, "message"),
                        builder.names.host(key.sender.address), verb, fault.text),
                 fault.evidence,
                 builder.has(fault.about) ? fault.about : "",
                 {property::id("service", "Service", key.service), property::id("method", "Method", key.method),
                  property::text("host", "Host", key.sender.address.text())}});
        }
    }
}

} // namespace reprowire::analysis::someip
