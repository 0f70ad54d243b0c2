#include "core/analysis/dds/contents.h"

#include "core/analysis/rules.h"
#include "core/util/text.h"

namespace reprowire::analysis::dds {

namespace {

std::string_view stateOf(const Instance& instance)
{
    constexpr std::array states{"alive", "disposed", "unregistered", "disposed and unregistered"};
    return states[instance.status % states.size()];
}

std::string definitionOf(const rtps::SampleType& type)
{
    return type.origin.file.empty() ? translated("the capture") : type.origin.text();
}

void addInstances(ReportBuilder& builder, const Endpoint& writer, SystemNodeId writerItem)
{
    constexpr std::size_t mostListed = 100;
    const std::deque<Instance>& instances = writer.samples.instances;
    const std::string ofWriter = "rtps.writer == " + writer.guid.text();
    const SystemNodeId group = builder.group(writerItem, translated("Instances"), ofWriter + " and dds.instance");
    builder.item(group).remark =
        fmt::format("{}{}{}", instances.size() == Samples::mostInstances ? "at least " : "", grouped(instances.size()),
                    instances.size() > mostListed ? phrase(", the first {} listed", mostListed) : "");
    for (std::size_t i = 0; i < std::min(instances.size(), mostListed); ++i) {
        const Instance& instance = instances[i];
        const std::string hash = instance.hash.text();
        builder.add(
            group,
            {.kind = SystemNode::Kind::Instance,
             .key = fmt::format("{} instance {}", keyOf(writer), hash),
             .title = instance.name(),
             .remark = fmt::format("{}, {}", counted(instance.samples, "sample"), translated(stateOf(instance))),
             .properties = {{"key", "Key", instance.key.empty() ? Property::Value() : instance.key, instance.key},
                            property::text("hash", "Key hash", hash),
                            property::text("state", "State", stateOf(instance)),
                            property::count("samples", "Samples", instance.samples),
                            property::count("disposals", "Disposals", instance.disposals),
                            property::count("unregistrations", "Unregistrations", instance.unregistrations),
                            {{}, "Last", {}, builder.at(instance.last.time)}},
             .filter = fmt::format("{} and dds.instance in {{{}{}}}", ofWriter, hash,
                                   instance.otherHash ? ", " + instance.otherHash->text() : "")});
    }
}

} // namespace

void describeContents(DdsReporter& reporter, const Endpoint& writer, SystemNodeId writerItem)
{
    const Samples& samples = writer.samples;
    if (samples.type)
        reporter.builder.item(writerItem)
            .properties.push_back(property::text("definition", "Type defined in", definitionOf(*samples.type)));
    if (!samples.instances.empty())
        addInstances(reporter.builder, writer, writerItem);
    if (!samples.mismatches)
        return;
    const bool many = samples.mismatches.count > 1;
    reporter.builder.add(
        {&rule::payloadMismatch,
         phrase("{}: {} of the writer in {} {} not fit {} as defined in {}. {}", topicOf(writer),
                counted(samples.mismatches.count, "sample"), reporter.placeOf(writer), many ? "do" : "does",
                printable(samples.type->name), definitionOf(*samples.type), samples.mismatch),
         samples.mismatches, keyOf(writer), subjectOf(writer)});
}

} // namespace reprowire::analysis::dds
