#include "core/analysis/someip/payloads.h"

#include "core/analysis/someip/findings.h"

namespace reprowire::analysis::someip {

template <class Problem>
Problem* PayloadTracker::count(std::map<Key, WrongMessages<Problem>>& all, const FrameContext& frame,
                               const Header& header)
{
    const net::Flow& flow = frame.flow();
    WrongMessages<Problem>& messages = all[{header.service, header.method, flow.source}];
    messages.evidence.add(momentOf(frame));
    if (messages.evidence.count > 1)
        return nullptr;
    const bool fromServer = header.isAnswer() || header.kind() == MessageType::Notification;
    messages.server = {fromServer ? flow.source : flow.destination, flow.transport};
    return &messages.first;
}

void PayloadTracker::add(const FrameContext& frame, const Message& message)
{
    const Header& header = message.header;
    if (!m_definitions || message.cut || header.isSegment() || !header.hasKnownType())
        return;
    if (const types::Protection* protection = m_definitions->protectionOf(header))
        checkProtection(frame, message, *protection);
    const ServiceDefinitions::Choice choice = m_definitions->choose(header, message.bytes);
    std::string mismatch = m_definitions->problemOf(choice, header, message.bytes);
    if (mismatch.empty())
        return;
    if (PayloadProblem* first = count(m_mismatches, frame, header))
        *first = {choice.operation->origin.text(), choice.ofOtherVersion, std::move(mismatch),
                  m_definitions->remedyFor(choice, header, message.bytes)};
}

void PayloadTracker::checkProtection(const FrameContext& frame, const Message& message,
                                     const types::Protection& protection)
{
    ++m_e2eChecked;
    E2eVerdict verdict = checkE2e(protection, message.bytes);
    std::optional<u32>& lastCounter = m_counters[{frame.flowId, message.header.service, message.header.method}];
    const std::optional<u32> before = lastCounter;
    lastCounter = verdict.fault.empty() ? std::optional(verdict.counter) : std::nullopt;
    if (verdict.fault.empty()) {
        if (!before || verdict.range == 0)
            return;
        const u64 step = (verdict.counter + verdict.range - *before) % verdict.range;
        if (step != 0 && step <= (protection.largestStep ? protection.largestStep : verdict.range / 2))
            return;
    }
    if (E2eProblem* first = count(m_e2eFailures, frame, message.header))
        *first = {protection.profile, std::move(verdict.fault), before.value_or(0), verdict.counter};
}

void PayloadTracker::report(ReportBuilder& builder) const
{
    const auto add = [&](auto values, const Key& key, const auto& messages) {
        Finding& finding = builder.add(std::move(values), {}, messages.evidence,
                                       fmt::format("{}.{} from {}", key.service, key.method, key.sender.text()));
        finding.subject.service = key.service;
        for (const MemberRecord& member : builder.records().members) {
            if (member.service == key.service && member.id == key.method && member.server == messages.server)
                finding.subject.instance = member.instance;
        }
        finding.subject.method = key.method;
        finding.subject.host = key.sender.address;
        finding.nodeKey = memberKey(key.service, key.method, messages.server);
    };
    for (const auto& [key, messages] : m_e2eFailures)
        add(E2eFailed{messages.first}, key, messages);
    for (const auto& [key, messages] : m_mismatches)
        add(PayloadMismatch{messages.first}, key, messages);
}

} // namespace reprowire::analysis::someip
