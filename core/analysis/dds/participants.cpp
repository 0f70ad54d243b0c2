#include "core/analysis/dds/scene.h"
#include "core/analysis/rules.h"
#include "core/wire/text.h"
#include "core/wire/time_text.h"

namespace reprowire::analysis::dds {
namespace {

std::string_view propertyOf(const rtps::Announcement& said, std::initializer_list<std::string_view> keys)
{
    for (const auto& [key, value] : said.properties) {
        if (std::find(keys.begin(), keys.end(), key) != keys.end())
            return value;
    }
    return {};
}

Fact locators(std::string_view key, std::string_view label, const Participant& participant,
              const std::vector<rtps::Locator>& unicast, const std::vector<rtps::Locator>& multicast)
{
    std::vector<std::string> texts;
    for (const auto* list : {&unicast, &multicast}) {
        for (const rtps::Locator& locator : *list)
            texts.push_back(locator.text(participant.vendor));
    }
    return fact::list(key, label, std::move(texts));
}

Fact endingOf(const Participant& participant, const Survey& survey)
{
    if (participant.goodbye)
        return {"end", "End", "goodbye", translated("said goodbye ") + survey.at(participant.goodbye->time)};
    if (const std::optional<Nanoseconds> expiry = participant.expiry(survey.end()))
        return {"end", "End", "lease_expired", translated("lease expired ") + survey.at(*expiry)};
    return {"end", "End", "alive", translated("last heard ") + survey.at(participant.last.time)};
}

Facts factsOf(const Scene& scene, const Participant& participant)
{
    static const rtps::Announcement nothing;
    const rtps::Announcement& said = participant.said ? *participant.said : nothing;
    std::vector<std::string> addresses;
    for (const net::IpAddress& address : participant.addresses)
        addresses.push_back(address.text());
    return {fact::text("name", "Name", said.name),
            fact::list("nodes", "ROS 2 nodes", participant.nodes),
            fact::text("vendor", "Vendor", participant.vendor ? rtps::vendor::nameOf(participant.vendor) : ""),
            fact::list("addresses", "Sends from", addresses),
            fact::text("host_name", "Host name",
                       propertyOf(said, {"__Hostname", "fastdds.physical_data.host", "dds.sys_info.hostname"})),
            fact::text("process", "Process", propertyOf(said, {"__ProcessName", "dds.sys_info.executable_filepath"})),
            fact::text("process_id", "Process ID",
                       propertyOf(said, {"__Pid", "fastdds.physical_data.process", "dds.sys_info.process_id"})),
            fact::number("domain", "Domain", scene.domainOf(participant)),
            fact::text("domain_tag", "Domain tag", said.domainTag),
            fact::duration("lease", "Lease", participant.said ? std::optional(participant.lease()) : std::nullopt),
            endingOf(participant, scene.survey),
            locators("discovery_locators", "Discovery locators", participant, said.discoveryUnicast,
                     said.discoveryMulticast),
            locators("locators", "Data locators", participant, said.unicast, said.multicast),
            fact::text("guid_prefix", "GUID prefix", participant.prefix.text())};
}

void addItem(Scene& scene, const Participant& participant)
{
    Survey& survey = scene.survey;
    Lane lane(scene.nameOf(participant), participant.track);
    lane.spans = spansOf(participant.life(survey.end()), participant.absences);
    const std::optional<Nanoseconds> expiry = participant.expiry(survey.end());
    if (expiry)
        lane.inferred.emplace_back(Mark::Expired, Moment{*expiry, participant.last.row});
    const ItemId domain = scene.domainItem(participant);
    survey.add(survey.group(domain, translated("Participants"), survey.item(domain).filter),
               {.kind = Item::Kind::Participant,
                .key = keyOf(participant),
                .title = scene.nameOf(participant),
                .remark = participant.goodbye ? "left"
                          : expiry            ? "lease expired"
                                              : "",
                .facts = factsOf(scene, participant),
                .filter = "rtps.guidPrefix == " + participant.prefix.text(),
                .lanes = {survey.add(std::move(lane))},
                .nameable = participant.addresses.empty() ? "" : participant.addresses.front().text()});
}

void judgeLease(Scene& scene, const Participant& participant)
{
    Survey& survey = scene.survey;
    Evidence evidence = participant.silences;
    const bool gone = participant.expiry(survey.end()).has_value();
    if (gone)
        evidence.add({participant.last.time, survey.end()}, {participant.announced.row, participant.last.row});
    if (!evidence)
        return;
    const std::string lease = durationText(participant.lease());
    const std::string what =
        gone && evidence.count == 1
            ? phrase("fell silent {} with no goodbye, and its lease of {} ran out", survey.at(participant.last.time),
                     lease)
            : phrase("was silent for longer than its lease of {} {}, for up to {}, with no goodbye", lease,
                     times(evidence.count), durationText(evidence.longest));
    survey.add({&rule::leaseExpired, fmt::format("{} {}.{}", scene.nameOf(participant), what, survey.dropCaveat()),
                evidence, keyOf(participant), subjectOf(participant)});
}

void judge(Scene& scene, const Participant& participant)
{
    Survey& survey = scene.survey;
    judgeLease(scene, participant);
    if (participant.collisions)
        survey.add({&rule::guidCollision,
                    phrase("The GUID prefix {} is announced from both {} and {}, with different locators.",
                           participant.prefix.text(), survey.names.host(participant.collidingHosts.first),
                           survey.names.host(participant.collidingHosts.second)),
                    participant.collisions, keyOf(participant), subjectOf(participant)});
    if (participant.hidden)
        survey.add({&rule::partialView,
                    phrase("{} sent {} that {} encrypted or in a vendor's own form. What samples they hold, and "
                           "whether any are lost, cannot be known.",
                           scene.nameOf(participant), counted(participant.hidden.count, "submessage"),
                           participant.hidden.count == 1 ? "is" : "are"),
                    participant.hidden, keyOf(participant), subjectOf(participant)});
}

} // namespace

void describeParticipants(Scene& scene)
{
    for (const Participant& participant : scene.system.participants) {
        addItem(scene, participant);
        judge(scene, participant);
    }
}

} // namespace reprowire::analysis::dds
