// The reasons why samples do not reach the application although the writer and the reader have matched.

#include "core/analysis/dds/findings.h"
#include "core/analysis/dds/reporter.h"
#include "core/analysis/dds/routes.h"

namespace reprowire::analysis::dds {
namespace {

Evidence withAnnouncements(const Moment& from, const Moment& to, const TrackedEndpoint& writer,
                           const TrackedEndpoint& reader)
{
    Evidence evidence;
    evidence.add({from.time, to.time}, {from.row, to.row, writer.announced.row, reader.announced.row});
    return evidence;
}

void checkSamples(ReportBuilder& builder, const TrackedEndpoint& writer, const TrackedEndpoint& reader,
                  const PairRecord& pair)
{
    const WriterStream& stream = *writer.streams.back();
    if (stream.meter.count() == 0 || stream.lastSample.time < reader.announced.time)
        return;
    const Evidence evidence = withAnnouncements(stream.firstSample, stream.lastSample, writer, reader);
    const std::optional<Nanoseconds> lifespan = writer.announcement->qos.lifespan;
    if (lifespan && stream.leastAge && reader.owner->clockLag && *stream.leastAge - *reader.owner->clockLag > *lifespan)
        builder.add(LifespanExpired{*lifespan, *stream.leastAge - *reader.owner->clockLag}, &pair, evidence);

    // A difference in the announcements is already reported as a conflict.
    const std::vector<i16> readable = rtps::representationsOf(reader.announcement->qos);
    for (const auto& [representation, first] : stream.representations) {
        if (pair.conflicts.empty() && !writer.owner->unreadable && std::ranges::count(readable, representation) == 0)
            builder.add(UnexpectedRepresentation{representation == rtps::Qos::xcdr2}, &pair,
                        withAnnouncements(first, first, writer, reader), std::to_string(representation));
    }
}

void checkHistory(DdsReporter& reporter, const TrackedEndpoint& writer, const TrackedEndpoint& reader,
                  const PairRecord& pair)
{
    const WriterStream& stream = *writer.streams.back();
    if (writer.announcement->qos.durability.value_or(0) == 0 || reader.announcement->qos.durability.value_or(0) > 0 ||
        stream.meter.count() == 0 || reader.isFoundByDiscover || stream.lastSample.time >= reader.first.time ||
        reporter.lifeOf(writer).overlap(reporter.lifeOf(reader)).length() < second)
        return;
    reporter.builder.add(HistoryNotRequested{}, &pair,
                         withAnnouncements(stream.lastSample, reader.announced, writer, reader));
}

void checkEarlyReply(DdsReporter& reporter, const TrackedEndpoint& server, const TrackedEndpoint& client,
                     const PairRecord& pair)
{
    const ReaderProxy* proxy = readerProxyOf(server, client);
    if (!server.replies || !proxy || !proxy->firstHeartbeat)
        return;
    const WriterStream& replies = *server.streams.back();
    const i64 lastSkipped = proxy->firstHeartbeat->first - 1;
    if (lastSkipped < 1 || replies.complete.contains(lastSkipped))
        return;
    for (const TrackedEndpoint* caller : client.owner->endpoints) {
        if (caller->streams.empty() || !caller->calls || caller->calls->replies != server.replies)
            continue;
        const WriterStream& requests = *caller->streams.back();
        if (requests.meter.count() > replies.meter.count() &&
            requests.firstSample.time < proxy->firstHeartbeatAt.time) {
            reporter.earlyReplies[caller] =
                reporter.builder
                    .add(WrittenBeforeMatch{}, &pair,
                         withAnnouncements(requests.firstSample, proxy->firstHeartbeatAt, server, client))
                    .key;
            return;
        }
    }
}

bool areInstancesKnown(const EndpointRecord& left, const EndpointRecord& right)
{
    return !rtps::entity::isKeyed(left.guid.entity) || (!left.instances.empty() && !right.instances.empty());
}

bool mayShareInstance(const EndpointRecord& left, const EndpointRecord& right)
{
    return left.instances.empty() || right.instances.empty() ||
           std::ranges::find_first_of(left.instances, right.instances, {}, &InstanceRecord::hash,
                                      &InstanceRecord::hash) != left.instances.end();
}

} // namespace

std::string_view typeHashOf(const rtps::Announcement& announcement)
{
    const std::string_view data = asText(announcement.userData);
    const std::string_view rest = data.substr(std::min(data.find("typehash=RIHS01_"), data.size()));
    return rest.substr(0, rest.find(';'));
}

void checkAcceptance(DdsReporter& reporter, const TrackedEndpoint& writer, const TrackedEndpoint& reader,
                     const PairRecord& pair)
{
    const std::string_view offered = typeHashOf(*writer.announcement);
    const std::string_view wanted = typeHashOf(*reader.announcement);
    if (!offered.empty() && !wanted.empty() && offered != wanted) {
        const auto [earlier, later] = std::ranges::minmax({writer.announced, reader.announced}, {}, &Moment::time);
        reporter.builder.add(TypeHashDiffers{}, &pair, withAnnouncements(earlier, later, writer, reader));
    }
    if (writer.streams.empty())
        return;
    checkSamples(reporter.builder, writer, reader, pair);
    checkHistory(reporter, writer, reader, pair);
    checkEarlyReply(reporter, writer, reader, pair);
}

void checkOwnership(DdsReporter& reporter, const std::vector<const TrackedEndpoint*>& writers)
{
    std::vector<const TrackedEndpoint*> exclusive;
    std::ranges::copy_if(writers, std::back_inserter(exclusive), [](const TrackedEndpoint* writer) {
        return writer->announcement && writer->announcement->qos.ownership.value_or(0) != 0 &&
               !writer->streams.empty() && writer->streams.back()->meter.count() > 0;
    });
    const auto strengthOf = [](const TrackedEndpoint* writer) {
        return writer->announcement->qos.ownershipStrength.value_or(0);
    };
    const i32 strongest = exclusive.empty() ? 0 : strengthOf(std::ranges::max(exclusive, {}, strengthOf));
    for (const TrackedEndpoint* weaker : exclusive) {
        if (strengthOf(weaker) == strongest)
            continue;
        const Moment& last = weaker->streams.back()->lastSample;
        const auto stronger = std::ranges::find_if(exclusive, [&](const TrackedEndpoint* other) {
            return strengthOf(other) > strengthOf(weaker) && other->streams.back()->firstSample.time < last.time &&
                   reporter.lifeOf(*other).contains(last.time) &&
                   mayShareInstance(reporter.recordOf(*weaker), reporter.recordOf(*other));
        });
        if (stronger != exclusive.end())
            reporter.builder.add(
                WriterOutranked{&reporter.recordOf(**stronger),
                                areInstancesKnown(reporter.recordOf(*weaker), reporter.recordOf(**stronger))},
                &reporter.recordOf(*weaker),
                withAnnouncements((*stronger)->streams.back()->firstSample, last, *weaker, **stronger));
    }
}

} // namespace reprowire::analysis::dds
