#include "core/compose/scenario_file.h"

#include "core/compose/format_record.h"
#include "core/compose/message_reader.h"
#include "core/compose/samples.h"
#include "core/compose/scenario_format.h"
#include "core/index/loaded_definitions.h"
#include "core/platform/file.h"
#include "core/types/loading.h"
#include "core/util/nearest.h"
#include "core/util/text.h"
#include "core/util/time_text.h"
#include "core/wire/value_text.h"
#include <filesystem>

namespace reprowire::compose {

using yaml::Item;

namespace {

namespace fs = std::filesystem;

auto upTo(u64 most)
{
    return [most](std::string_view text) { return wire::parseUnsigned(text, most); };
}

std::ptrdiff_t numberSignsIn(const Item& item)
{
    std::ptrdiff_t count = std::ranges::count(item.key, '#') + std::ranges::count(item.text, '#');
    for (const Item& child : item.children)
        count += numberSignsIn(child);
    return count;
}

class ScenarioReader {
public:
    Result<Scenario> read(const Item& root, const wire::Variables& overrides, const std::string& folder)
    {
        yaml::Mistakes ignored;
        if (root.kind != Item::Kind::Map || !yaml::Reader(&root, ignored).peek("reprowire"))
            return failure("line 1: this is not a scenario; a scenario file starts with \"reprowire: {}\"",
                           scenarioVersion);
        yaml::Reader map(&root, m_mistakes);
        const Item& version = *map.take("reprowire");
        if (m_mistakes.valueOf(version, upTo(UINT64_MAX)) != scenarioVersion)
            m_mistakes.add(version, phrase("this release reads version {} of the format, not {}", scenarioVersion,
                                           printable(version.text)));
        m_folder = folder;
        m_scenario.comment = map.text("note");
        const Item* files = map.take("types");
        readTypes(files, map.take("idl"), folder);
        m_scenario.repeat = readRepeat(map);
        m_scenario.speed = map.value("speed", parseSpeed).value_or(1);
        for (const Item& variable : m_mistakes.entriesOf(map.take("variables")))
            m_scenario.variables[variable.key] = m_mistakes.textOf(variable);
        for (const auto& [name, value] : overrides) {
            if (!m_scenario.variables.contains(name))
                return failure("the scenario has no variable named {}", printable(name));
            m_scenario.variables[name] = value;
        }
        for (const Item& link : m_mistakes.entriesOf(map.take("links")))
            readLink(link);
        const Item* steps = map.take("steps");
        map.finish();
        if (steps && steps->children.size() > Scenario::mostSteps)
            m_mistakes.add(*steps, phrase("a scenario has at most {}", counted(Scenario::mostSteps, "step")));
        for (const Item& step : steps ? std::span(m_mistakes.listOf(*steps)) : std::span<const Item>()) {
            if (!m_mistakes.any())
                readStep(step);
        }
        const std::vector<std::string> peers = m_scenario.peerNames();
        for (const auto& [step, via, item] : m_sends) {
            const bool isSentByPeer =
                via && !m_scenario.link(via->text) && yaml::parseChoice(via->text, {peers.begin(), peers.end()});
            step->via = isSentByPeer ? via->text : linkOf(via, *item);
        }
        return m_mistakes.orElse(std::move(m_scenario));
    }

private:
    void readTypes(const Item* list, const Item* idl, const std::string& folder)
    {
        std::span<const Item> paths;
        if (list)
            paths = list->kind == Item::Kind::Text ? std::span(list, 1) : std::span(m_mistakes.listOf(*list));
        for (const Item& path : paths)
            m_scenario.types.push_back(absolute(fs::path(folder) / m_mistakes.textOf(path)).lexically_normal());
        if (!list && !idl)
            return;
        Result<types::Definitions> loaded = types::load(m_scenario.types);
        if (!loaded)
            return m_mistakes.add(list ? *list : *idl, loaded.error());
        const types::Definitions own = types::loadIdl({"", idl ? m_mistakes.textOf(*idl) : ""});
        if (idl && !own.skipped.empty())
            m_mistakes.add(*idl,
                           phrase("line {} of the IDL: {}", own.skipped.front().origin.line, own.skipped.front().text));
        loaded->types.insert(loaded->types.begin(), own.types.begin(), own.types.end());
        loaded->referred.insert(loaded->referred.end(), own.referred.begin(), own.referred.end());
        m_scenario.loadedDefinitions = std::make_shared<index::LoadedDefinitions>(std::move(*loaded));
    }

    static Repeat readRepeat(yaml::Reader& map)
    {
        return {map.value("times", parseTimes).value_or(1), map.value("every", parsePause).value_or(0)};
    }

    Split readSplit(const Item* item)
    {
        yaml::Reader map(item, m_mistakes);
        Split split{static_cast<u32>(map.value("size", upTo(UINT16_MAX)).value_or(0))};
        if (const Item* pieces = map.take("pieces")) {
            // Inside braces, YAML reads an unquoted 1,3 as two keys. So the list [1, 3] is accepted too.
            for (const Item& piece :
                 pieces->kind == Item::Kind::List ? std::span(pieces->children) : std::span(pieces, 1))
                split.pieces += (split.pieces.empty() ? "" : ",") + m_mistakes.textOf(piece);
        }
        split.gap = map.value("gap", parsePause).value_or(0);
        map.finish();
        if (item && split.size == 0)
            m_mistakes.add(*item, phrase("give the size of a piece, as in {{size: 1392}}"));
        return split;
    }

    void readLink(const Item& item)
    {
        yaml::Reader map(&item, m_mistakes);
        Link link{item.key};
        int kinds = 0;
        for (std::size_t kind = 0; kind < linkKeys.size(); ++kind) {
            if (const Item* place = map.take(linkKeys[kind])) {
                link.kind = static_cast<Link::Kind>(kind);
                (link.kind == Link::Kind::Raw ? link.interface : link.address) = m_mistakes.textOf(*place);
                ++kinds;
            }
        }
        if (link.kind == Link::Kind::Raw) {
            if (const Item* headers = map.take("headers"))
                link.headers = readMessage(Format::Headers, *headers, m_mistakes, m_scenario.variables);
            link.fragments = readSplit(map.take("fragments"));
        } else {
            link.from = map.text("from");
            link.interface = map.text("interface");
            link.ttl = static_cast<u8>(map.value("ttl", upTo(UINT8_MAX)).value_or(0));
            link.cookies = link.kind != Link::Kind::Udp && map.value("cookies", yaml::parseSwitch).value_or(false);
        }
        map.finish(translatable("The valid keys depend on the kind of link"));
        if (kinds != 1)
            m_mistakes.add(item, phrase("a link needs exactly one of the keys udp, tcp_client, tcp_server and raw"));
        else if (m_scenario.link(link.name))
            m_mistakes.add(item, phrase("another link has the same name"));
        m_scenario.links.push_back(std::move(link));
        m_scenario.linkLines.push_back(item.line);
    }

    void readStep(const Item& item)
    {
        // A step with no settings may be written as its name alone.
        const Item whole = item.kind == Item::Kind::Text
                               ? Item{Item::Kind::Map, {}, {{.key = item.text, .line = item.line}}, {}, item.line}
                               : Item();
        yaml::Reader kind(item.kind == Item::Kind::Text ? &whole : &item, m_mistakes);
        const Item* body = kind.take("send");
        const auto step = std::make_shared<Step>();
        for (auto action = actions().begin(); !body && action != actions().end(); ++action) {
            const std::string_view formerKey = action->traits.formerKey;
            body = kind.take(!formerKey.empty() && kind.peek(formerKey) ? formerKey : action->key);
            step->action = body ? &*action : nullptr;
        }
        kind.finish(translatable("Each step has exactly one key, such as send or wait"));
        const bool isShortForm = step->action && body->kind == Item::Kind::Text;
        yaml::Reader map(isShortForm ? nullptr : body, m_mistakes);
        step->comment = map.text("note");
        step->after = map.value("after", parsePause).value_or(0);
        step->repeat = readRepeat(map);
        if (step->action) {
            readSettings(*step, map, isShortForm ? body : nullptr);
        } else {
            m_sends.emplace_back(step, map.take("via"), &item);
            readSend(*step, map, item);
        }
        m_scenario.stepLines.push_back(item.line);
        m_scenario.steps.push_back(step);
    }

    void readSettings(Step& step, yaml::Reader& map, const Item* first)
    {
        step.via.clear();
        for (const Setting& setting : step.action->settings) {
            const Item* value = first ? std::exchange(first, nullptr) : map.take(setting.key);
            if (const Result<> checked = value ? setting.check(*value) : Result<>(); !checked)
                m_mistakes.add(*value, checked.error());
            if (value && setting.namesFile && !value->text.empty() && !value->text.starts_with("${"))
                step.settings.add(std::string(setting.key), absolute(m_folder / value->text).lexically_normal());
            else if (value)
                step.settings.add(std::string(setting.key), *value);
        }
        map.finish();
        m_scenario.declareKept(step);
    }

    void readSend(Step& step, yaml::Reader& map, const Item& item)
    {
        step.split = readSplit(map.take("split"));
        int messages = 0;
        for (const FormatRecord& record : formatRecords()) {
            if (record.topLevel == FormatRecord::TopLevel::Headers)
                continue;
            if (const Item* message = map.take(record.key)) {
                step.message = readMessage({record.format, m_scenario.loadedDefinitions}, *message, m_mistakes,
                                           m_scenario.variables)
                                   .compacted();
                ++messages;
            }
        }
        map.finish();
        if (messages != 1)
            m_mistakes.add(item, phrase("a send step needs exactly one of the keys rtps, someip and bytes"));
    }

    std::string linkOf(const Item* via, const Item& step)
    {
        if (m_scenario.links.empty())
            m_scenario.links.emplace_back();
        if (!via && m_scenario.links.size() > 1)
            m_mistakes.add(step, phrase("the scenario has several links, so this step must name one, as in \"via: {}\"",
                                        printable(m_scenario.links.front().name)));
        const Link* link = via ? m_scenario.link(m_mistakes.textOf(*via)) : &m_scenario.links.front();
        if (link)
            return link->name;
        const auto nearest = nearestTo(via->text, m_scenario.links, &Link::name);
        m_mistakes.add(*via, phrase("there is no such link; the nearest is {}", printable(nearest->name)));
        return {};
    }

    Scenario m_scenario;
    fs::path m_folder;
    /// Each `send` step with its `via`. A `via` may name a peer, so it is resolved after all steps have been read.
    std::vector<std::tuple<std::shared_ptr<Step>, const Item*, const Item*>> m_sends;
    yaml::Mistakes m_mistakes;
};

} // namespace

Result<Scenario> parseScenario(std::string_view text, const wire::Variables& overrides, const std::string& folder)
{
    return yaml::parse(text).and_then([&](const Item& root) { return ScenarioReader().read(root, overrides, folder); });
}

/// The parser drops comments. So the file has one if it has more signs `#` than its keys and values.
bool hasComments(const std::string& path)
{
    const Bytes text = platform::readWhole(path, largestFile).value_or(Bytes());
    const std::ptrdiff_t count = std::ranges::count(text, '#');
    return count > 0 && count > numberSignsIn(yaml::parse(asText(text)).value_or(Item()));
}

Result<Scenario> loadScenario(const std::string& path, const wire::Variables& overrides)
{
    return platform::readWhole(path, largestFile)
        .and_then([&](const Bytes& text) { return parseScenario(asText(text), overrides, folderOf(path)); })
        .map_error([&](const std::string& error) { return fmt::format("{}: {}", printable(path), error); });
}

} // namespace reprowire::compose
