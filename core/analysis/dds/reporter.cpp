#include "core/analysis/dds/reporter.h"

#include "core/analysis/dds/discovery_steps.h"
#include "core/index/loaded_definitions.h"
#include "core/rtps/wire_types.h"
#include "core/types/difference.h"
#include "core/util/text.h"

namespace reprowire::analysis::dds {

namespace {

std::string labelOf(const TrackedParticipant& participant, const rtps::DiscoveryDatabase::Participant* listed)
{
    std::string label;
    if (!participant.rosNodes.empty())
        label = printable(participant.rosNodes.front());
    else if (listed)
        label = printable(listed->name);
    return label.empty() && participant.vendor ? rtps::vendor::nameOf(participant.vendor) : label;
}

ParticipantRecord makeRecord(const TrackedParticipant& participant, Nanoseconds end)
{
    ParticipantRecord record{.prefix = participant.prefix,
                             .vendor = participant.vendor,
                             .announcement = participant.announcement,
                             .rosNodes = participant.rosNodes,
                             .addresses = participant.addresses,
                             .endTime = participant.last.time};
    if (participant.announcement)
        record.lease = participant.isFoundByDiscover ? participant.announcement->lease : participant.lease;
    if (participant.goodbye) {
        record.end = ParticipantRecord::End::Goodbye;
        record.endTime = participant.goodbye->time;
    } else if (const std::optional<Nanoseconds> expiry = participant.expiry(end)) {
        record.end = ParticipantRecord::End::LeaseExpired;
        record.endTime = *expiry;
    }
    return record;
}

/// An announcement is sent again to each new participant, so the capture may get it long after the endpoint was made.
Nanoseconds earliestStartOf(const TrackedEndpoint& endpoint, const Period& capture)
{
    const TrackedParticipant& owner = *endpoint.owner;
    if (endpoint.isFoundByDiscover || !owner.seenOnWire)
        return capture.begin;
    // A participant that ran before the capture would have renewed its lease in it. A client of a Discovery Server
    // may do that unseen.
    const bool isNew = owner.first.time - capture.begin > owner.lease && !usesDiscoveryServer(owner);
    const Nanoseconds ofOwner = isNew ? owner.first.time : capture.begin;
    if (!endpoint.announcementStamp)
        return ofOwner;
    // An announcement keeps its timestamp. A clock that is behind only makes the endpoint seem older.
    return std::max(ofOwner, *endpoint.announcementStamp + std::min<Nanoseconds>(owner.clockLag.value_or(0), 0));
}

Period possibleLifeOf(const DdsState& state, const TrackedEndpoint& endpoint, const Period& capture)
{
    const TrackedParticipant& owner = *endpoint.owner;
    Period life = endpoint.life(capture.end);
    if (owner.expiry(capture.end) && renewsLeaseUnseen(state, owner))
        life.end = endpoint.removed ? endpoint.removed->time : capture.end;
    return {std::min(life.begin, earliestStartOf(endpoint, capture)), std::max(life.begin, life.end)};
}

} // namespace

DdsReporter::DdsReporter(const DdsState& tracked, const rtps::DiscoveryDatabase& discoveryDatabase, ReportBuilder& into)
    : state(tracked), builder(into), m_discoveryDatabase(discoveryDatabase)
{
    addParticipantRecords();
    addEndpointRecords();
}

void DdsReporter::addParticipantRecords()
{
    std::unordered_map<std::string, int> nameUses;
    std::set<u32> domains;
    for (const TrackedParticipant& participant : state.participants) {
        const rtps::DiscoveryDatabase::Participant* listed = m_discoveryDatabase.participant(participant.prefix);
        ParticipantRecord& record = builder.records().participants.emplace_back(makeRecord(participant, builder.end()));
        m_participants.emplace(&participant, &record);
        record.label = labelOf(participant, listed);
        record.link = builder.network.linkOf(participant.addresses);
        for (const auto& [prefix, contact] : participant.contacts) {
            if (contact.handshakes.count > 0)
                record.handshakes.push_back({prefix, contact.hasKeys});
        }
        record.ordinal = ++nameUses[builder.names().participant(record)];
        if (listed && listed->domain) {
            record.domain = listed->domain;
            domains.insert(*listed->domain);
        }

        Lane lane(builder.names().participant(record), participant.track);
        lane.spans = spansOf(participant.life(builder.end()), participant.absences);
        if (record.end == ParticipantRecord::End::LeaseExpired)
            lane.inferred.emplace_back(Mark::Expired, Moment{record.endTime, participant.last.row});
        record.lane = builder.addLane(std::move(lane));
    }
    // If the capture shows only one domain, participants that are not announced are assumed to be in it.
    if (domains.size() == 1) {
        for (ParticipantRecord& record : builder.records().participants)
            record.domain = *domains.begin();
    }
}

void DdsReporter::addEndpointRecords()
{
    for (const TrackedEndpoint& endpoint : state.endpoints) {
        EndpointRecord& record = builder.records().endpoints.emplace_back(
            EndpointRecord{.guid = endpoint.guid,
                           .isWriter = endpoint.isWriter,
                           .participant = &recordOf(*endpoint.owner),
                           .announcement = endpoint.announcement,
                           .rosNode = endpoint.rosNode,
                           .first = endpoint.announcement ? endpoint.firstAnnounced : endpoint.first,
                           .isFoundByDiscover = endpoint.isFoundByDiscover,
                           .isOnlyInDiscover = endpoint.isFoundByDiscover && !endpoint.owner->seenOnWire,
                           .isMissingInDiscover = !endpoint.isFoundByDiscover && !endpoint.owner->answeredDiscover,
                           .possibleLife = possibleLifeOf(state, endpoint, builder.coverage.period)});
        m_endpoints.emplace(&endpoint, &record);
        if (endpoint.typeIds && !endpoint.typeIds->minimal.empty())
            record.minimalType = std::hash<std::string>()(endpoint.typeIds->minimal);
        if (endpoint.removed)
            record.removed = endpoint.removed->time;
    }
}

const std::string* DdsReporter::typeDifference(const TrackedEndpoint& writer, const TrackedEndpoint& reader)
{
    if (!writer.announcement || !reader.announcement)
        return nullptr;
    const TypeKey writerType(writer.announcement->type, writer.typeIds);
    const TypeKey readerType(reader.announcement->type, reader.typeIds);
    if (writerType == readerType)
        return nullptr;
    const auto [entry, added] = m_differences.try_emplace({writerType, readerType});
    if (!added)
        return entry->second;
    const auto typeOf = [&](const TrackedEndpoint& endpoint) {
        const rtps::DdsTypeRegistry* ddsTypes =
            index::LoadedDefinitions::ddsTypesOf(builder.settings().loadedDefinitions);
        const auto described =
            endpoint.typeIds ? m_discoveryDatabase.types().any(*endpoint.typeIds, ddsTypes) : nullptr;
        const rtps::SampleTypes defined = rtps::findTypes(ddsTypes, endpoint.announcement->type);
        return described || defined.empty() ? described : defined.front();
    };
    if (const auto offered = typeOf(writer), wanted = typeOf(reader); offered && wanted) {
        std::string difference = differenceOf(*offered->type, *wanted->type,
                                              {translated("the writer's type"), translated("the reader's type")});
        if (!difference.empty())
            entry->second = &builder.records().typeDifferences.emplace_back(std::move(difference));
    }
    return entry->second;
}

std::set<const FlowTraffic*> DdsReporter::flowsTo(const std::vector<net::Endpoint>& destinations)
{
    for (const FlowTraffic& flow : m_flows.empty() ? std::span(state.flows) : std::span<const FlowTraffic>()) {
        if (flow.count > 0)
            m_flows.emplace(flow.destination, &flow);
    }
    std::set<const FlowTraffic*> found;
    for (const net::Endpoint& destination : destinations) {
        for (auto [entry, end] = m_flows.equal_range(destination); entry != end; ++entry)
            found.insert(entry->second);
    }
    return found;
}

std::vector<net::Endpoint> addressesOf(const std::vector<rtps::Locator>& locators, rtps::VendorId vendor)
{
    std::vector<net::Endpoint> addresses;
    for (const rtps::Locator& locator : locators) {
        if (const std::optional<net::Endpoint> address = locator.endpoint(vendor))
            addresses.push_back(*address);
    }
    return addresses;
}

const TrackedParticipant::Contact* contactOf(const TrackedParticipant& from, const TrackedParticipant& to)
{
    const auto found = from.contacts.find(to.prefix);
    return found == from.contacts.end() ? nullptr : &found->second;
}

bool seesUnicast(const Coverage& coverage, const TrackedParticipant& from, const TrackedParticipant& to)
{
    return std::ranges::any_of(from.addresses, [&](const net::IpAddress& source) {
        return std::ranges::any_of(
            to.addresses, [&](const net::IpAddress& destination) { return coverage.sawUnicast(source, destination); });
    });
}

bool usesDiscoveryServer(const TrackedParticipant& participant)
{
    const std::string_view type =
        participant.announcement ? participant.announcement->property("PARTICIPANT_TYPE") : "";
    return type.ends_with("CLIENT") || type == "SERVER" || type == "BACKUP";
}

std::vector<Period> spansOf(Period life, const std::vector<Period>& absences)
{
    std::vector<Period> spans;
    for (const Period& absence : absences) {
        if (absence.overlap(life).length() <= 0)
            continue;
        spans.push_back({life.begin, std::max(life.begin, absence.begin)});
        life.begin = std::min(absence.end, life.end);
    }
    spans.push_back(life);
    return spans;
}

void report(const DdsState& state, const rtps::DiscoveryDatabase& discoveryDatabase, ReportBuilder& builder)
{
    DdsReporter reporter(state, discoveryDatabase, builder);
    checkParticipants(reporter);
    reportTopics(reporter);
    reportEarlyRepairs(reporter);
    for (const TrackedEndpoint& endpoint : state.endpoints) {
        if (endpoint.calls)
            checkCalls(reporter, endpoint);
    }
    accountForEndpointDiscovery(reporter);
    checkDiscovery(reporter);
}

} // namespace reprowire::analysis::dds
