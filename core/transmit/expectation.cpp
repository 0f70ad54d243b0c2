#include "core/transmit/expectation.h"

#include "core/util/text.h"

#include <algorithm>

namespace reprowire::transmit {

using compose::orThrow;
using compose::StepError;

namespace {

filter::Filter filterIn(std::string_view key, const std::string& text, const filter::KnownMembers& members)
{
    const filter::Checked<filter::Filter> filter = filter::Filter::compile(text, members);
    if (!filter)
        throw StepError{fmt::format("{}: {}", key, filter.error().text)};
    if (filter->isBlank())
        throw StepError{phrase("{}: an empty filter would match every message; to mean that, write frame", key)};
    return *filter;
}

bool hasSenderNamed(const compose::Scenario& scenario, const std::string& name)
{
    const std::vector<std::string> peers = scenario.peerNames();
    return scenario.link(name) || std::any_of(peers.begin(), peers.end(), [&](const std::string& peer) {
               return equalIgnoringCase(trimmed(scenario.expand(peer).value_or(peer)), name);
           });
}

} // namespace

std::span<const yaml::Item> keptEntriesOf(const compose::StepSettings& settings)
{
    const yaml::Item* kept = settings.tree("keep");
    if (kept && (!kept->text.empty() || kept->kind == yaml::Item::Kind::List))
        throw StepError{phrase("keep: give variables with their fields, as in {{id: someip.sessionid}}")};
    return kept ? std::span(kept->children) : std::span<const yaml::Item>();
}

Expectation::Expectation(const compose::StepSettings& settings, const compose::Scenario& scenario,
                         const filter::KnownMembers& members)
    : matcher(filterIn("filter", settings.text("filter"), members)),
      absent(settings.isOn("absent")),
      count(settings.number<u32>("count").value_or(1)),
      atMost(settings.number<u32>("at_most")),
      notBefore(settings.pause("not_before")),
      timeout(settings.pause("within")),
      senderName(settings.text("from"))
{
    readSenders(settings, scenario);
    if (const yaml::Item* must = settings.tree("must"))
        readReactions(*must, members);
    if (settings.has("increments"))
        counter = orThrow(members.require(settings.text("increments")), "increments");
    for (const yaml::Item& variable : keptEntriesOf(settings))
        kept.emplace_back(variable.key, orThrow(members.require(variable.text), "keep"));
    checkCombination(settings);
}

void Expectation::readSenders(const compose::StepSettings& settings, const compose::Scenario& scenario)
{
    // Earlier releases had no word "device", so a peer or a link may have that name.
    if (settings.is("from", "outside"))
        senders = Senders::Outside;
    else if (settings.is("from", "received"))
        senders = Senders::Received;
    else if (settings.is("from", "any"))
        senders = Senders::Any;
    else if (hasSenderNamed(scenario, senderName))
        senders = Senders::Named;
    else if (settings.is("from", "device"))
        senders = Senders::Device;
    else
        throw StepError{
            phrase("from: there is no peer or link named {}; give such a name, or any, received, outside or device",
                   printable(senderName))};
}

void Expectation::readReactions(const yaml::Item& must, const filter::KnownMembers& members)
{
    for (const yaml::Item& one : must.kind == yaml::Item::Kind::List ? std::span(must.children) : std::span(&must, 1)) {
        if (equalIgnoringCase(trimmed(one.text), "nothing"))
            allowsNothing = true;
        else
            reactions.push_back(filterIn("must", one.text, members));
    }
    if (reactions.empty())
        throw StepError{phrase("must: give at least one filter. To expect that no message comes, write absent: true")};
}

void Expectation::checkCombination(const compose::StepSettings& settings) const
{
    if (count == 0 && !atMost)
        throw StepError{phrase("count: give 1 or more. To expect that no message comes, write absent: true")};
    if (atMost && *atMost < count)
        throw StepError{phrase("at_most: give {} or more, or lower the count", count)};
    if (absent && !kept.empty())
        throw StepError{phrase("keep: with absent, there is no message to take the values from")};
    for (const std::string_view key : {"at_most", "must", "increments"}) {
        if (absent && settings.has(key))
            throw StepError{phrase("{}: with absent, there is no message to check", key)};
    }
    if (!kept.empty() && (allowsNothing || count == 0))
        throw StepError{phrase("keep: the step also passes with no message to take the values from")};
    if (counter && (count < 2 || wire::holdsBytes(counter->first().type)))
        throw StepError{phrase("increments: give a field that is a number, and a count of 2 or more")};
}

} // namespace reprowire::transmit
