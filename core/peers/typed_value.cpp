#include "core/peers/typed_value.h"

#include "core/compose/message_writer.h"
#include "core/compose/samples.h"
#include "core/peers/someip/simulated_service.h"
#include "core/rtps/building.h"
#include "core/rtps/sample.h"
#include "core/someip/building.h"
#include "core/util/text.h"

namespace reprowire::peers {

namespace {

/// The latest step of that kind before `step` whose setting `key` has that value. An empty value fits every step.
std::optional<Settings> earlierStep(const compose::Scenario& scenario, std::size_t step, std::string_view action,
                                    std::string_view key, const std::string& value)
{
    while (step-- > 0) {
        const compose::Step& earlier = *scenario.steps[step];
        if (!earlier.action || earlier.action->key != action)
            continue;
        if (Settings settings(earlier, scenario); value.empty() || equalIgnoringCase(settings.text(key), value))
            return settings;
    }
    return std::nullopt;
}

std::optional<compose::Draft> sampleDraftOf(const compose::Scenario& scenario, const Settings& writer,
                                            const yaml::Item& content)
{
    const rtps::SampleTypes types =
        rtps::findTypes(index::LoadedDefinitions::ddsTypesOf(scenario.loadedDefinitions), writer.text("type"));
    if (types.empty())
        return std::nullopt;
    const compose::Draft empty = compose::sampleDraftOf(*types.front(), scenario.loadedDefinitions);
    const rtps::cdr::CdrLayout& layout = types.front()->layout();
    const wire::Node given =
        readUserPart([&](wire::Cursor& cursor) { rtps::walkSamplePayload(cursor, layout, layout.usual); }, content,
                     rtps::makeSampleHeader({}, layout.usual.encapsulation()));
    wire::Node tree = empty.tree();
    wire::Node* place = findFirst(tree, "value");
    const wire::Node* values = findFirst(given, "value");
    if (!place || !values)
        return std::nullopt;
    *place = *values;
    return compose::Draft(empty.messageFormat(), rewalk(empty.messageFormat(), tree));
}

std::optional<compose::Draft> messageDraftOf(const compose::Scenario& scenario, const Settings& peer,
                                             const Settings& own, const yaml::Item& content)
{
    const SimulatedService service(scenario, peer.text("service"));
    const std::string_view action = own.action().key;
    const char* key = action == "notify" ? "event" : "method";
    const u16 id = service.operationId(own.text(key), key);
    someip::MessageType type = action == "notify" ? someip::MessageType::Notification : someip::MessageType::Response;
    if (action == "call")
        type = service.isFireAndForget(id) ? someip::MessageType::FireAndForget : someip::MessageType::Request;
    const someip::Header header = service.header(id, type, peer.number<u8>("major").value_or(service.defaultMajor()));
    const index::LoadedDefinitions* definitions = scenario.loadedDefinitions.get();
    if (!definitions || !definitions->choose(header, {}).layout)
        return std::nullopt;
    return compose::Draft({compose::Format::SomeIp, scenario.loadedDefinitions},
                          readUserPart([&](wire::Cursor& cursor) { someip::walkMessage(cursor, definitions); }, content,
                                       someip::makeHeader(header)));
}

const yaml::Item* firstItemWithKey(const yaml::Item& item, std::string_view key)
{
    for (const yaml::Item& child : item.children) {
        if (const yaml::Item* found = child.key == key ? &child : firstItemWithKey(child, key))
            return found;
    }
    return nullptr;
}

} // namespace

std::optional<compose::Draft> draftOfValue(const compose::Scenario& scenario, std::size_t step)
{
    const compose::Step& own = *scenario.steps.at(step);
    const yaml::Item* value = compose::valueIn(own.settings, "value");
    // The form would replace a variable by its present value.
    if (!own.action || !own.action->setting("value") || compose::valueIn(own.settings, "payload") ||
        (value && yaml::writeLine(*value).find("${") != std::string::npos))
        return std::nullopt;
    std::optional<compose::Draft> draft;
    const Result<> made = compose::catchStepErrors([&] {
        const Settings settings(own, scenario);
        const yaml::Item content = yaml::Item().add("value", value ? *value : yaml::Item());
        const std::string_view action = own.action->key;
        if (action == "publish") {
            if (const auto writer = earlierStep(scenario, step, "writer", "topic", settings.text("topic")))
                draft = sampleDraftOf(scenario, *writer, content);
        } else if (const auto peer = earlierStep(scenario, step, action == "call" ? "someip_client" : "someip_server",
                                                 "name", settings.text("peer"));
                   peer && (action != "answer" || (!settings.isOn("echo") && !settings.has("error")))) {
            draft = messageDraftOf(scenario, *peer, settings, content);
        }
    });
    return made ? draft : std::nullopt;
}

Result<yaml::Item> withValueOf(yaml::Item settings, const compose::Draft& draft, const wire::Variables& variables)
{
    return compose::writeMessage(draft, variables).and_then([&](const yaml::Item& message) -> Result<yaml::Item> {
        if (compose::valueIn(message, "hex"))
            return failure("these values cannot be written as the setting of a step");
        const yaml::Item* value = firstItemWithKey(message, "value");
        std::erase_if(settings.children, [](const yaml::Item& one) { return one.key == "value"; });
        return settings.add("value", value ? *value : yaml::Item{yaml::Item::Kind::Map});
    });
}

} // namespace reprowire::peers
