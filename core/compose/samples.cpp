#include "core/compose/samples.h"

#include "core/compose/list_edits.h"
#include "core/compose/templates.h"
#include "core/compose/value_edits.h"
#include "core/rtps/payload.h"
#include "core/rtps/sample.h"
#include "core/rtps/wire_types.h"
#include "core/types/difference.h"
#include "core/types/idl/writer.h"
#include "core/types/loading.h"
#include "core/util/text.h"

namespace reprowire::compose {

namespace {

Draft withKeyHash(Draft draft)
{
    draft = withNamed(draft, "rtps.flag.inline_qos", "true").value_or(draft);
    const wire::Path list = findAll(draft.tree(), "rtps.inline_qos").front();
    const wire::Node tree = draft.tree();
    // A new parameter list holds only its sentinel. A copy of it with another id becomes the PID_KEY_HASH parameter.
    wire::Node parameter = tree.at(list).children.front();
    parameter.children.front().bits = 0x0070;
    return withItem(draft, list, parameter, {}).draft;
}

} // namespace

std::optional<index::LoadedDefinitionsPtr> SampleFormats::loadedDefinitionsOf(const rtps::SampleType& type)
{
    if (!type.origin.file.empty())
        return m_loadedDefinitions;
    if (!m_announcedTypes)
        m_announcedTypes = std::make_shared<index::LoadedDefinitions>(
            types::loadIdl({"", idlOf(m_discoveryDatabase.types()).value_or("")}));
    const auto [matches, added] = m_matchesAnnouncedType.try_emplace(&type);
    if (const rtps::SampleTypes found =
            added ? index::LoadedDefinitions::ddsTypesOf(m_announcedTypes)->find(type.name) : rtps::SampleTypes();
        !found.empty())
        matches->second = differenceOf(*found.front()->type, *type.type).empty();
    return matches->second ? std::optional(m_announcedTypes) : std::nullopt;
}

MessageFormat SampleFormats::messageFormatOf(ByteView message,
                                             const std::function<rtps::SampleDecoder(const rtps::Submessage&)>& choose)
{
    MessageFormat messageFormat(Format::Rtps);
    std::optional<index::LoadedDefinitionsPtr> used;
    rtps::Visit visit([&](const rtps::Submessage& data, const rtps::Receiver&) {
        if (data.kind != rtps::Kind::Data || data.content == rtps::Submessage::Content::None || !data.standardPayload)
            return;
        const rtps::SampleDecoder decoder = choose(data);
        const std::optional<index::LoadedDefinitionsPtr> loadedDefinitions =
            decoder ? loadedDefinitionsOf(*decoder.type) : std::nullopt;
        const bool typed = loadedDefinitions && used.value_or(*loadedDefinitions) == *loadedDefinitions;
        used = typed ? loadedDefinitions : used;
        messageFormat.typeChoices.push_back(
            typed ? rtps::PayloadTypeChoice{decoder.type->name, decoder.dialect, decoder.type->shared_from_this()}
                  : rtps::PayloadTypeChoice());
    });
    wire::Cursor cursor(message);
    rtps::walkMessage(cursor, &visit);
    messageFormat.loadedDefinitions = used.value_or(nullptr);
    return used ? messageFormat : MessageFormat(Format::Rtps);
}

Result<Scenario> SampleFormats::newSample(const rtps::SampleType& type, const std::optional<rtps::Guid>& writer)
{
    const std::optional<index::LoadedDefinitionsPtr> loadedDefinitions = loadedDefinitionsOf(type);
    if (!loadedDefinitions)
        return failure("the capture describes several versions of {}; export them as IDL, and add that file",
                       printable(type.name));
    const Link& link = templateNamed("DATA").link;
    const Step step{.via = link.name, .message = sampleDraftOf(type, *loadedDefinitions, writer)};
    return Scenario{
        .links = {link}, .steps = {std::make_shared<Step>(step)}, .types = filesOf(step.message.messageFormat())};
}

Draft sampleDraftOf(const rtps::SampleType& type, const index::LoadedDefinitionsPtr& loadedDefinitions,
                    const std::optional<rtps::Guid>& writer)
{
    Draft plain = templateNamed("DATA").step.message;
    const bool keyed = type.layout().isKeyed;
    const u32 firstWriter = keyed ? 0x102 : 0x103; // The entity kind says whether the topic has a key.
    plain =
        withNamed(plain, "rtps.sm.wrEntityId", std::to_string(writer ? writer->entity : firstWriter)).value_or(plain);
    if (writer)
        plain = withNamed(plain, "rtps.guidPrefix.src", writer->prefix.text()).value_or(plain);
    wire::Node tree = (keyed ? withKeyHash(plain) : plain).tree();
    findFirst(tree, rtps::payloadGroup.name)->children = rtps::payloadStart({type.name});
    const MessageFormat messageFormat(Format::Rtps, loadedDefinitions);
    return {messageFormat, rewalk(messageFormat, tree)};
}

std::vector<std::string> filesOf(const MessageFormat& messageFormat)
{
    return messageFormat.loadedDefinitions ? messageFormat.loadedDefinitions->definitions().paths
                                           : std::vector<std::string>();
}

Result<std::string> ownIdlOf(const Scenario& scenario)
{
    std::map<std::string, std::shared_ptr<const rtps::SampleType>> used;
    for (const auto& type : scenario.loadedDefinitions
                                ? index::LoadedDefinitions::ddsTypesOf(scenario.loadedDefinitions)->all()
                                : rtps::SampleTypes()) {
        if (type->origin.file.empty())
            used.try_emplace(type->name, type);
    }
    for (const std::shared_ptr<const Step>& step : scenario.steps) {
        const rtps::DdsTypeRegistry* ddsTypes =
            index::LoadedDefinitions::ddsTypesOf(step->message.messageFormat().loadedDefinitions);
        for (const rtps::PayloadTypeChoice& typeChoice : step->message.messageFormat().typeChoices) {
            const rtps::SampleTypes found =
                ddsTypes && !typeChoice.type.empty() ? ddsTypes->find(typeChoice.type) : rtps::SampleTypes();
            if (found.empty() || !found.front()->origin.file.empty())
                continue;
            if (!differenceOf(*used.try_emplace(typeChoice.type, found.front()).first->second->type,
                              *found.front()->type)
                     .empty())
                return failure("the scenario's samples use two different types that are both named {}",
                               printable(typeChoice.type));
        }
    }
    std::vector<const types::Type*> all;
    for (const auto& [name, type] : used)
        all.push_back(type->type.get());
    return types::idlText(all);
}

} // namespace reprowire::compose
