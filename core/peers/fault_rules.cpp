#include "core/peers/fault_rules.h"

#include "core/someip/header.h"
#include "core/util/text.h"

#include <algorithm>

namespace reprowire::peers {

namespace {

bool isInForce(const FaultRule& rule, std::string_view interface)
{
    return !rule.record().isSwitchedOff && (rule.fromInterface.empty() || rule.fromInterface == interface);
}

std::string_view interfaceOf(const FaultMessage& message)
{
    return message.headers ? message.headers->interface() : std::string_view();
}

bool appliesTo(const FaultRule& rule, const FaultMessage& message, FaultUnit unit)
{
    // A TCP segment can start within a message, so its messages are always examined one by one.
    const FaultUnit ownUnit = rule.namesMessageFields && message.isOverTcp() ? FaultUnit::Message : rule.unit;
    return ownUnit == unit && !rule.forReceived && isInForce(rule, interfaceOf(message));
}

} // namespace

Result<> checkTransport(bool isOverTcp, bool disturbsOrder, bool resets)
{
    if (!isOverTcp && resets)
        return failure("only a TCP connection can be reset");
    if (isOverTcp && disturbsOrder)
        return failure("TCP repairs what is dropped, repeated or reordered, so the application would not see the "
                       "fault. Over TCP, use set, delay or reset");
    return {};
}

FaultRules::FaultRules(FaultSite site, std::shared_ptr<const index::LoadedDefinitions> loadedDefinitions)
    : m_site(site), m_decoder(std::move(loadedDefinitions))
{
}

void FaultRules::add(const Settings& settings, FaultRecord& record)
{
    m_rules.emplace_back(settings, m_site, m_decoder.knownMembers(settings, m_site), record);
}

std::vector<FaultMessage> FaultRules::clear()
{
    std::vector<FaultMessage> held;
    for (FaultRule& rule : m_rules) {
        if (rule.held)
            held.push_back(std::move(*rule.held));
    }
    m_rules.clear();
    return held;
}

std::vector<FaultMessage> FaultRules::releaseSwitchedOff()
{
    std::vector<FaultMessage> held;
    for (FaultRule& rule : m_rules) {
        if (rule.held && rule.record().isSwitchedOff) {
            held.push_back(std::move(*rule.held));
            rule.held.reset();
        }
    }
    removeUsedRules();
    return held;
}

bool FaultRules::examines(std::string_view interface) const
{
    return std::ranges::any_of(m_rules, [&](const FaultRule& rule) { return isInForce(rule, interface); });
}

bool FaultRules::examines(const FaultMessage& message, FaultUnit unit) const
{
    return std::ranges::any_of(m_rules, [&](const FaultRule& rule) { return appliesTo(rule, message, unit); });
}

std::string FaultRules::apply(FaultMessage message, FaultUnit unit, std::vector<FaultMessage>& toSend)
{
    std::vector<FaultRule*> chosen;
    std::vector<FaultRule*> overtaken;
    for (FaultRule& rule : m_rules) {
        if (!appliesTo(rule, message, unit) || !guarded(rule, [&] { return matches(rule, message); }))
            continue;
        // A message in the other direction overtakes nothing.
        if (rule.held && interfaceOf(*rule.held) == interfaceOf(message))
            overtaken.push_back(&rule);
        else if (!rule.held && chooses(rule))
            chosen.push_back(&rule);
    }
    std::string descriptions;
    if (affect(chosen, message, descriptions)) {
        const Nanoseconds delay = message.delay;
        toSend.push_back(std::move(message));
        for (FaultRule* rule : overtaken) {
            --rule->record().ineffective;
            rule->activation.fire();
            FaultMessage& held = toSend.emplace_back(std::exchange(rule->held, std::nullopt).value_or(FaultMessage()));
            held.delay = std::max(held.delay, delay);
        }
    }
    removeUsedRules();
    return descriptions;
}

bool FaultRules::affect(const std::vector<FaultRule*>& rules, FaultMessage& message, std::string& descriptions)
{
    const bool isDropped = std::ranges::any_of(rules, &FaultRule::drops);
    FaultRule* holder = nullptr;
    for (FaultRule* rule : rules) {
        const u64 refusedBefore = rule->record().refused;
        const bool hasEffect = isDropped ? rule->drops : guarded(*rule, [&] { return change(*rule, message); });
        if (rule->record().refused != refusedBefore || !rule->record().error.empty())
            continue;
        if (!isDropped && rule->reorders && !holder)
            holder = rule;
        if (hasEffect || rule == holder)
            addFaultDescriptions(descriptions, rule->description);
        // A rule that reorders has fired only once another message has overtaken this one.
        if (hasEffect && rule != holder)
            rule->activation.fire();
        else
            ++rule->record().ineffective;
    }
    addFaultDescriptions(message.faults, descriptions);
    if (holder)
        holder->held = std::move(message);
    return !isDropped && !holder;
}

bool FaultRules::change(FaultRule& rule, FaultMessage& message)
{
    const bool hasLostField = m_site == FaultSite::Bridge && !m_decoder.missingField(rule, message).empty();
    const Result<bool> isChanged = hasLostField ? Result<bool>(failure("an earlier fault has removed a field of set"))
                                                : m_decoder.setValues(rule, message);
    if (!isChanged) {
        rule.record().refuse(isChanged.error());
        if (rule.remaining)
            ++*rule.remaining;
        return false;
    }
    message.delay += rule.delay;
    message.copies = std::max(message.copies, rule.copies);
    message.resetsConnection = message.resetsConnection || rule.resets;
    if (rule.delay > 0)
        message.delayedBy = &rule.record();
    return *isChanged || rule.delay > 0 || rule.copies > 1 || rule.resets;
}

bool FaultRules::admits(FaultMessage& message)
{
    std::vector<FaultRule*> chosen;
    for (FaultRule& rule : m_rules) {
        // A message that is dropped uses up no further rule.
        if (rule.forReceived && std::ranges::none_of(chosen, &FaultRule::drops) && matches(rule, message) &&
            chooses(rule))
            chosen.push_back(&rule);
    }
    std::string descriptions;
    const bool passes = affect(chosen, message, descriptions);
    removeUsedRules();
    return passes;
}

bool FaultRules::guarded(FaultRule& rule, const std::function<bool()>& work) const
{
    if (m_site == FaultSite::Peer)
        return work();
    bool result = false;
    if (const Result<> done = compose::catchStepErrors([&] { result = work(); }); !done) {
        rule.record().error = done.error();
        rule.remaining = 0;
    }
    return result;
}

bool FaultRules::matches(FaultRule& rule, const FaultMessage& message)
{
    FaultRecord& record = rule.record();
    ++record.examined;
    const bool passesFilter = m_decoder.matches(rule, message);
    // A bridge sees the heartbeats and the discovery of both nodes, so `set` selects the messages that it can change.
    const std::string_view missing =
        passesFilter && m_site == FaultSite::Bridge ? m_decoder.missingField(rule, message) : std::string_view();
    if (!missing.empty())
        record.missingField = missing;
    if (!passesFilter || !missing.empty()) {
        record.undiscovered += rule.needsDiscovery && m_decoder.lacksDiscovery(message) ? 1U : 0U;
        const bool lacksHeader = message.missing > 0 && message.bytes.size() < someip::headerSize;
        const bool mayMatch = passesFilter || rule.filterNamesValues;
        record.undecided += (message.isPiece && rule.namesValues && mayMatch) || lacksHeader ? 1U : 0U;
        return false;
    }
    const bool disturbsOrder = rule.drops || rule.reorders || rule.copies > 1;
    if (const Result<> possible =
            m_site == FaultSite::Bridge ? checkTransport(message.isOverTcp(), disturbsOrder, rule.resets) : Result<>();
        !possible) {
        record.refuse(possible.error());
        return false;
    }
    ++record.matched;
    return true;
}

/// Applies `skip`, `count` and `one_in` to a message that matches.
bool FaultRules::chooses(FaultRule& rule)
{
    if (rule.toSkip > 0) {
        --rule.toSkip;
        return false;
    }
    if (rule.remaining == 0U || m_random() % rule.oneIn != 0)
        return false;
    if (rule.remaining)
        --*rule.remaining;
    return true;
}

void FaultRules::removeUsedRules()
{
    m_rules.remove_if([](const FaultRule& rule) { return rule.remaining == 0U && !rule.held; });
}

void addFaultDescriptions(std::string& list, std::string_view more)
{
    if (list.find(more) == std::string::npos)
        list.append(list.empty() ? "" : "; ").append(more);
}

} // namespace reprowire::peers
