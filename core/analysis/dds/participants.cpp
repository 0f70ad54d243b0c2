#include "core/analysis/dds/reporter.h"
#include "core/analysis/rules.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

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

Property locators(std::string_view key, std::string_view label, const Participant& participant,
                  const std::vector<rtps::Locator>& unicast, const std::vector<rtps::Locator>& multicast)
{
    std::vector<std::string> texts;
    for (const auto* list : {&unicast, &multicast}) {
        for (const rtps::Locator& locator : *list)
            texts.push_back(locator.text(participant.vendor));
    }
    return property::list(key, label, std::move(texts));
}

Property endingOf(const Participant& participant, const ReportBuilder& builder)
{
    if (participant.goodbye)
        return {"end", "End", "goodbye", translated("said goodbye ") + builder.at(participant.goodbye->time)};
    if (const std::optional<Nanoseconds> expiry = participant.expiry(builder.end()))
        return {"end", "End", "lease_expired", translated("lease expired ") + builder.at(*expiry)};
    return {"end", "End", "alive", translated("last heard ") + builder.at(participant.last.time)};
}

Properties factsOf(const DdsReporter& reporter, const Participant& participant)
{
    static const rtps::Announcement nothing;
    const rtps::Announcement& said = participant.said ? *participant.said : nothing;
    std::vector<std::string> addresses;
    for (const net::IpAddress& address : participant.addresses)
        addresses.push_back(address.text());
    return {
        property::text("name", "Name", said.name),
        property::list("nodes", "ROS 2 nodes", participant.nodes),
        property::text("vendor", "Vendor", participant.vendor ? rtps::vendor::nameOf(participant.vendor) : ""),
        property::list("addresses", "Sends from", addresses),
        property::text("host_name", "Host name",
                       propertyOf(said, {"__Hostname", "fastdds.physical_data.host", "dds.sys_info.hostname"})),
        property::text("process", "Process", propertyOf(said, {"__ProcessName", "dds.sys_info.executable_filepath"})),
        property::text("process_id", "Process ID",
                       propertyOf(said, {"__Pid", "fastdds.physical_data.process", "dds.sys_info.process_id"})),
        property::number("domain", "Domain", reporter.domainOf(participant)),
        property::text("domain_tag", "Domain tag", said.domainTag),
        property::duration("lease", "Lease", participant.said ? std::optional(participant.lease()) : std::nullopt),
        endingOf(participant, reporter.builder),
        locators("discovery_locators", "Discovery locators", participant, said.discoveryUnicast,
                 said.discoveryMulticast),
        locators("locators", "Data locators", participant, said.unicast, said.multicast),
        property::text("guid_prefix", "GUID prefix", participant.prefix.text())};
}

void addItem(DdsReporter& reporter, const Participant& participant)
{
    ReportBuilder& builder = reporter.builder;
    Lane lane(reporter.nameOf(participant), participant.track);
    lane.spans = spansOf(participant.life(builder.end()), participant.absences);
    const std::optional<Nanoseconds> expiry = participant.expiry(builder.end());
    if (expiry)
        lane.inferred.emplace_back(Mark::Expired, Moment{*expiry, participant.last.row});
    const SystemNodeId domain = reporter.domainItem(participant);
    builder.add(builder.group(domain, translated("Participants"), builder.item(domain).filter),
                {.kind = SystemNode::Kind::Participant,
                 .key = keyOf(participant),
                 .title = reporter.nameOf(participant),
                 .remark = participant.goodbye ? "left"
                           : expiry            ? "lease expired"
                                               : "",
                 .properties = factsOf(reporter, participant),
                 .filter = "rtps.guidPrefix == " + participant.prefix.text(),
                 .lanes = {builder.add(std::move(lane))},
                 .nameable = participant.addresses.empty() ? "" : participant.addresses.front().text()});
}

void judgeLease(DdsReporter& reporter, const Participant& participant)
{
    ReportBuilder& builder = reporter.builder;
    Evidence evidence = participant.silences;
    const bool gone = participant.expiry(builder.end()).has_value();
    if (gone)
        evidence.add({participant.last.time, builder.end()}, {participant.announced.row, participant.last.row});
    if (!evidence)
        return;
    const std::string lease = durationText(participant.lease());
    const std::string what =
        gone && evidence.count == 1
            ? phrase("fell silent {} with no goodbye, and its lease of {} ran out", builder.at(participant.last.time),
                     lease)
            : phrase("was silent for longer than its lease of {} {}, for up to {}, with no goodbye", lease,
                     times(evidence.count), durationText(evidence.longest));
    builder.add({&rule::leaseExpired, fmt::format("{} {}.{}", reporter.nameOf(participant), what, builder.dropCaveat()),
                 evidence, keyOf(participant), subjectOf(participant)});
}

void judge(DdsReporter& reporter, const Participant& participant)
{
    ReportBuilder& builder = reporter.builder;
    judgeLease(reporter, participant);
    if (participant.collisions)
        builder.add({&rule::guidCollision,
                     phrase("The GUID prefix {} is announced from both {} and {}, with different locators.",
                            participant.prefix.text(), builder.names.host(participant.collidingHosts.first),
                            builder.names.host(participant.collidingHosts.second)),
                     participant.collisions, keyOf(participant), subjectOf(participant)});
    if (participant.hidden)
        builder.add({&rule::partialView,
                     phrase("{} sent {} that {} encrypted or in a vendor's own form. What samples they hold, and "
                            "whether any are lost, cannot be known.",
                            reporter.nameOf(participant), counted(participant.hidden.count, "submessage"),
                            participant.hidden.count == 1 ? "is" : "are"),
                     participant.hidden, keyOf(participant), subjectOf(participant)});
}

} // namespace

void describeParticipants(DdsReporter& reporter)
{
    for (const Participant& participant : reporter.system.participants) {
        addItem(reporter, participant);
        judge(reporter, participant);
    }
}

} // namespace reprowire::analysis::dds
