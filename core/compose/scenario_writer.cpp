#include "core/compose/format_record.h"
#include "core/compose/message_writer.h"
#include "core/compose/samples.h"
#include "core/compose/scenario_file.h"
#include "core/compose/scenario_format.h"
#include "core/platform/file.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

namespace reprowire::compose {

using yaml::Item;

namespace {

namespace fs = std::filesystem;

void addText(Item& map, const char* key, const std::string& text)
{
    if (!text.empty())
        map.add(key, text);
}

void addPause(Item& map, const char* key, Nanoseconds pause)
{
    addText(map, key, pause ? exactDurationText(pause) : "");
}

void addRepeat(Item& map, const Repeat& repeat)
{
    if (repeat.times != 1)
        map.add("times", repeat.times == Repeat::forever ? "forever" : std::to_string(repeat.times));
    addPause(map, "every", repeat.every);
}

void addSplit(Item& map, const char* key, const Split& split)
{
    if (split.size == 0)
        return;
    Item item = Item().add("size", std::to_string(split.size));
    addText(item, "pieces", split.pieces);
    addPause(item, "gap", split.gap);
    map.add(key, std::move(item));
}

Result<Item> writeLink(const Link& link, const Scenario& scenario)
{
    Item item;
    item.add(linkKeys[static_cast<std::size_t>(link.kind)],
             link.kind == Link::Kind::Raw ? link.interface : link.address);
    if (link.kind == Link::Kind::Raw) {
        return writeMessage(link.headers, scenario.variables).map([&](Item headers) {
            addSplit(item.add("headers", std::move(headers)), "fragments", link.fragments);
            return item;
        });
    }
    addText(item, "from", link.from);
    addText(item, "interface", link.interface);
    addText(item, "ttl", link.ttl ? std::to_string(link.ttl) : "");
    addText(item, "cookies", link.cookies && link.kind != Link::Kind::Udp ? "true" : "");
    return item;
}

Result<Item> writeStep(const Step& step, const Scenario& scenario)
{
    const bool isSentByPeer = !step.action && !scenario.link(step.via);
    if (const std::vector<std::string> peers = isSentByPeer ? scenario.peerNames() : std::vector<std::string>();
        isSentByPeer && !yaml::parseChoice(step.via, {peers.begin(), peers.end()}))
        return failure("there is no link or peer named {}", printable(step.via));
    Item send;
    addText(send, "note", step.comment);
    addText(send, "via", isSentByPeer || (scenario.links.size() > 1 && !step.action) ? step.via : "");
    addPause(send, "after", step.after);
    addRepeat(send, step.repeat);
    if (step.action) {
        for (const Setting& setting : step.action->settings) {
            if (const Item* value = valueIn(step.settings, setting.key))
                send.add(value->key, *value);
        }
        return Item().add(std::string(step.action->key), std::move(send));
    }
    return writeMessage(step.message, scenario.variables).map([&](Item message) {
        addSplit(send, "split", step.split);
        send.add(std::string(recordOf(step.message.format()).key), std::move(message));
        return Item().add("send", std::move(send));
    });
}

std::string relativePath(const std::string& path, const std::string& folder)
{
    return absolute(fs::path(path))
        .lexically_normal()
        .lexically_proximate(absolute(fs::path(folder)).lexically_normal());
}

Step withRelativePaths(Step step, const std::string& folder)
{
    for (Item& value : step.settings.children) {
        const Setting* setting = step.action ? step.action->setting(value.key) : nullptr;
        if (setting && setting->namesFile && value.text.starts_with('/'))
            value.text = relativePath(value.text, folder);
    }
    return step;
}

} // namespace

Result<std::string> scenarioText(const Scenario& scenario, const std::atomic<bool>& cancel, const std::string& folder)
{
    Item root = Item().add("reprowire", std::to_string(scenarioVersion));
    addText(root, "note", scenario.comment);
    addRepeat(root, scenario.repeat);
    addText(root, "speed", scenario.speed == 1 ? "" : fmt::format("{}", scenario.speed));
    Item types;
    for (const std::string& path : scenario.types)
        types.push(Item::of(relativePath(path, folder)));
    if (!types.children.empty())
        root.add("types", std::move(types));
    const Result<std::string> idl = ownIdlOf(scenario);
    if (!idl)
        return idl;
    addText(root, "idl", *idl);
    Item variables;
    for (const auto& [name, value] : scenario.variables)
        variables.add(name, value);
    if (!variables.children.empty())
        root.add("variables", std::move(variables));
    Item links;
    for (const Link& link : scenario.links) {
        Result<Item> item = writeLink(link, scenario);
        if (!item)
            return failure("link {}: {}", printable(link.name), item.error());
        links.add(link.name, std::move(*item));
    }
    Item steps{Item::Kind::List};
    for (const std::shared_ptr<const Step>& step : scenario.steps) {
        Result<Item> item =
            cancel ? failure("saving was cancelled") : writeStep(withRelativePaths(*step, folder), scenario);
        if (!item)
            return failure("step {}: {}", steps.children.size() + 1, item.error());
        steps.push(std::move(*item));
    }
    if (!links.children.empty())
        root.add("links", std::move(links));
    return yaml::write(root.add("steps", std::move(steps)));
}

Result<> saveScenario(const Scenario& scenario, const std::string& path, const std::atomic<bool>& cancel)
{
    return scenarioText(scenario, cancel, folderOf(path)).and_then([&](const std::string& text) -> Result<> {
        if (text.size() > largestFile)
            return failure("the file would have {}, but a scenario of more than {} cannot be opened again",
                           counted(text.size(), "byte"), counted(largestFile, "byte"));
        return platform::writeWhole(path, text);
    });
}

} // namespace reprowire::compose
