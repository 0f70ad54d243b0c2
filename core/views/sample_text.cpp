#include "core/views/sample_text.h"

#include "core/index/loaded_definitions.h"
#include "core/someip/message.h"
#include "core/someip/summary.h"
#include "core/util/text.h"
#include "core/views/ros_samples.h"
#include "core/wire/tree_builder.h"
#include "core/wire/value_summary.h"

namespace reprowire::views {

namespace {

/// Walks the sample's values. The result says whether they fit, and is absent if no type describes the sample.
std::optional<bool> walkSampleValues(index::RowReader& reader, const Sample& sample, wire::Listener& listener)
{
    if (sample.data) {
        ByteView payload = sample.payload;
        const rtps::SampleDecoder decoder = reader.typeResolver().read(*sample.data, payload);
        if (!decoder)
            return std::nullopt;
        wire::Cursor cursor(clip(payload, rtps::encapsulationSize), &listener);
        return decoder.walk(cursor) && !cursor.failed();
    }
    const index::LoadedDefinitionsPtr& definitions = reader.snapshot().settings->loadedDefinitions;
    const ByteView message = reader.message(sample.row);
    const auto choice =
        definitions ? definitions->choose(sample.header, message) : someip::ServiceDefinitions::Choice();
    if (!choice.layout)
        return std::nullopt;
    wire::Cursor cursor = reader.messageCursor(sample.row, &listener);
    return !someip::walkMessage(cursor, definitions.get()).cut &&
           someip::ServiceDefinitions::mismatchOf(choice, message).empty();
}

std::string payloadBytesText(ByteView payload)
{
    constexpr std::size_t mostShown = 32;
    if (payload.empty())
        return {};
    return payload.size() > mostShown
               ? fmt::format("{}… ({})", toHex(payload.first(mostShown), " "), counted(payload.size(), "byte"))
               : toHex(payload, " ");
}

/// What kind of sample it is, unless it is an ordinary sample or event.
std::string kindText(const Sample& sample)
{
    if (sample.data) {
        if (!sample.data->removes())
            return {};
        return (sample.data->status & rtps::Announcement::disposed) != 0 ? "Disposed" : "Unregistered";
    }
    if (sample.header.kind() == someip::MessageType::Notification)
        return {};
    if (sample.header.isAnswer() &&
        (sample.header.returnCode != 0 || sample.header.kind() == someip::MessageType::Error))
        return someip::returnCodeText(sample.header.returnCode);
    return sample.header.isAnswer() ? "Response" : "Request";
}

void addMembers(const wire::Node& group, const std::string& path, std::vector<SampleMember>& members)
{
    using wire::Role;
    const bool isHolder = group.field->traits.role == Role::Holder;
    for (const wire::Node& child : group.children) {
        const Role role = child.field->traits.role;
        if (role == Role::None || role == Role::Selector)
            continue;
        const std::string name = isHolder ? path : path + (path.empty() ? "" : ".") + child.label();
        if (role == Role::Struct || role == Role::Union || role == Role::Holder)
            addMembers(child, name, members);
        else if (role == Role::Value)
            members.push_back({name, std::string(child.field->name), wire::shortText(*child.field, child.value()),
                               child.text(), !wire::holdsBytes(child.field->type)});
        else
            members.push_back({name, std::string(child.field->name), child.text(), child.text()});
    }
}

} // namespace

std::string sampleText(index::RowReader& reader, const Sample& sample, std::size_t longest)
{
    const bool isRos = sample.data && isRosSample(reader, sample);
    if (const std::optional<RosLogEntry> entry = isRos ? rosLogEntryOf(reader, sample) : std::nullopt)
        return entry->text;
    wire::ValueSummary summary(longest, isRos);
    const std::optional<bool> fits = walkSampleValues(reader, sample, summary);
    const std::string values = fits ? summary.take(*fits) : payloadBytesText(sample.payload);
    const std::string kind = kindText(sample);
    return kind + (kind.empty() || values.empty() ? "" : ": ") + values;
}

bool hasType(index::RowReader& reader, const Sample& sample)
{
    wire::Collector nothing({});
    return walkSampleValues(reader, sample, nothing).has_value();
}

std::optional<wire::Node> valueTreeOf(index::RowReader& reader, const Sample& sample)
{
    constexpr std::size_t mostNodes = 20'000;
    wire::TreeBuilder builder(true, mostNodes);
    if (walkSampleValues(reader, sample, builder) != true || builder.isCut())
        return std::nullopt;
    wire::Node tree = builder.take();
    wire::Node* values = findFirst(tree, "value");
    return values ? std::optional(std::move(*values)) : std::nullopt;
}

std::vector<SampleMember> membersOf(const wire::Node& values)
{
    std::vector<SampleMember> members;
    addMembers(values, {}, members);
    return members;
}

} // namespace reprowire::views
