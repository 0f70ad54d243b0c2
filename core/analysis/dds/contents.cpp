#include "core/analysis/dds/contents.h"

#include "core/analysis/rules.h"
#include "core/wire/text.h"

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

void addInstances(Survey& survey, const Endpoint& writer, ItemId writerItem)
{
    constexpr std::size_t mostListed = 100;
    const std::deque<Instance>& instances = writer.samples.instances;
    const std::string ofWriter = "rtps.writer == " + writer.guid.text();
    const ItemId group = survey.group(writerItem, translated("Instances"), ofWriter + " and dds.instance");
    survey.item(group).remark =
        fmt::format("{}{}{}", instances.size() == Samples::mostInstances ? "at least " : "", grouped(instances.size()),
                    instances.size() > mostListed ? phrase(", the first {} listed", mostListed) : "");
    for (std::size_t i = 0; i < std::min(instances.size(), mostListed); ++i) {
        const Instance& instance = instances[i];
        const std::string hash = instance.hash.text();
        survey.add(group,
                   {.kind = Item::Kind::Instance,
                    .key = fmt::format("{} instance {}", keyOf(writer), hash),
                    .title = instance.name(),
                    .remark = fmt::format("{}, {}", counted(instance.samples, "sample"), translated(stateOf(instance))),
                    .facts = {{"key", "Key", instance.key.empty() ? Fact::Value() : instance.key, instance.key},
                              fact::text("hash", "Key hash", hash),
                              fact::text("state", "State", stateOf(instance)),
                              fact::count("samples", "Samples", instance.samples),
                              fact::count("disposals", "Disposals", instance.disposals),
                              fact::count("unregistrations", "Unregistrations", instance.unregistrations),
                              {{}, "Last", {}, survey.at(instance.last.time)}},
                    .filter = fmt::format("{} and dds.instance in {{{}{}}}", ofWriter, hash,
                                          instance.otherHash ? ", " + instance.otherHash->text() : "")});
    }
}

} // namespace

void describeContents(Scene& scene, const Endpoint& writer, ItemId writerItem)
{
    const Samples& samples = writer.samples;
    if (samples.type)
        scene.survey.item(writerItem)
            .facts.push_back(fact::text("definition", "Type defined in", definitionOf(*samples.type)));
    if (!samples.instances.empty())
        addInstances(scene.survey, writer, writerItem);
    if (!samples.mismatches)
        return;
    const bool many = samples.mismatches.count > 1;
    scene.survey.add({&rule::payloadMismatch,
                      phrase("{}: {} of the writer in {} {} not fit {} as defined in {}. {}", topicOf(writer),
                             counted(samples.mismatches.count, "sample"), scene.placeOf(writer), many ? "do" : "does",
                             printable(samples.type->name), definitionOf(*samples.type), samples.mismatch),
                      samples.mismatches, keyOf(writer), subjectOf(writer)});
}

} // namespace reprowire::analysis::dds
