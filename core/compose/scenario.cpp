#include "core/compose/scenario.h"

#include "core/util/text.h"
#include "core/util/time_text.h"
#include "core/wire/value_text.h"

#include <charconv>
#include <set>

namespace reprowire::compose {

Result<std::vector<std::size_t>> Split::chosen(std::size_t count) const
{
    constexpr std::size_t mostPieces = 2'000'000;
    return wire::parseNumbers(trimmed(pieces).empty() ? "1-last" : pieces, mostPieces, count)
        .and_then([&](const std::vector<u64>& numbers) -> Result<std::vector<std::size_t>> {
            std::vector<std::size_t> indices;
            for (const u64 number : numbers) {
                if (number < 1 || number > count)
                    return failure("there is no piece {}; the pieces are numbered from 1 to {}", number, count);
                indices.push_back(number - 1);
            }
            if (indices.empty())
                return failure("give the pieces to send, as in 1,3-last");
            return indices;
        });
}

bool Link::operator==(const Link& other) const
{
    const auto plainPartOf = [](const Link& link) {
        return std::tie(link.name, link.kind, link.address, link.from, link.interface, link.ttl, link.cookies,
                        link.fragments);
    };
    return plainPartOf(*this) == plainPartOf(other) && std::ranges::equal(headers.bytes(), other.headers.bytes());
}

const Link* Scenario::link(std::string_view name) const
{
    const auto found =
        std::find_if(links.begin(), links.end(), [&](const Link& one) { return equalIgnoringCase(one.name, name); });
    return found == links.end() ? nullptr : &*found;
}

std::string Step::summary(Wording wording) const
{
    constexpr std::size_t longest = 60;
    if (!action)
        return message.summary();
    const bool usesLabels = wording == Wording::Labels;
    std::vector<std::string> parts;
    for (const Setting& setting : action->settings) {
        const yaml::Item* value = valueIn(settings, setting.key);
        if (!value)
            continue;
        const std::string line = lineOf(*value);
        const std::string name = &setting == &action->settings.front() ? ""
                                 : usesLabels ? fmt::format("{}: ", translated(setting.label()))
                                              : fmt::format("{} ", setting.key);
        parts.push_back(name + printable(line.substr(0, longest)) + (line.size() > longest ? "…" : ""));
    }
    const std::string title(usesLabels ? translated(action->title) : action->key);
    return parts.empty() ? title : fmt::format("{}{} {}", title, usesLabels ? " ·" : "", joined(parts, ", "));
}

std::vector<std::string> Scenario::peerNames() const
{
    std::vector<std::string> names;
    for (const std::shared_ptr<const Step>& step : steps) {
        if (const yaml::Item* name = valueIn(step->settings, "name"); step->action && step->action->traits.startsPeer)
            names.emplace_back(name ? name->text : step->action->setting("name")->fallback);
    }
    return names;
}

bool Scenario::hasActions() const
{
    return std::any_of(steps.begin(), steps.end(), [](const auto& step) { return step->action != nullptr; });
}

bool Scenario::isUnset(std::string_view value)
{
    return equalIgnoringCase(trimmed(value), "unset");
}

bool Scenario::hasTests() const
{
    return std::ranges::any_of(steps, &Step::startsTest);
}

std::set<std::string> Scenario::keptVariables() const
{
    std::set<std::string> names;
    for (const std::shared_ptr<const Step>& step : steps) {
        if (const yaml::Item* kept = valueIn(step->settings, "keep")) {
            for (const yaml::Item& variable : kept->children)
                names.insert(variable.key);
        }
    }
    return names;
}

std::string Scenario::placeOf(std::size_t step) const
{
    if (step < stepLines.size())
        return phrase("line {}", stepLines[step]);
    return phrase("step {}", step < stepNumbers.size() ? stepNumbers[step] : step + 1);
}

void Scenario::add(std::string_view action, yaml::Item settings)
{
    steps.push_back(
        std::make_shared<Step>(Step{.via = {}, .action = &actionNamed(action), .settings = std::move(settings)}));
}

void Scenario::declareKept(const Step& step)
{
    if (const yaml::Item* kept = valueIn(step.settings, "keep")) {
        for (const yaml::Item& variable : kept->children)
            variables.try_emplace(variable.key, "00");
    }
    const yaml::Item* with = valueIn(step.settings, "with");
    for (const yaml::Item& item : with ? std::span(with->children) : std::span<const yaml::Item>()) {
        for (const yaml::Item& variable : item.key.empty() ? std::span(item.children) : std::span(&item, 1))
            variables.try_emplace(variable.key, "unset");
    }
}

std::string Scenario::add(Link added)
{
    const std::string stem = added.name;
    for (int number = 2; link(added.name); ++number)
        added.name = fmt::format("{}_{}", stem, number);
    return links.emplace_back(std::move(added)).name;
}

void Scenario::insert(std::size_t place, const Scenario& more)
{
    for (const Link& added : more.links) {
        if (!link(added.name))
            links.push_back(added);
    }
    for (const std::string& path : more.types) {
        if (std::find(types.begin(), types.end(), path) == types.end())
            types.push_back(path);
    }
    if (!loadedDefinitions || (more.loadedDefinitions && more.types == types))
        loadedDefinitions = more.loadedDefinitions;
    steps.insert(steps.begin() + static_cast<std::ptrdiff_t>(place), more.steps.begin(), more.steps.end());
}

void Scenario::remove(const std::vector<bool>& chosen)
{
    std::set<const Link*> used;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        if (!chosen[i]) {
            used.insert(link(steps[i]->via));
            steps[kept++] = steps[i];
        }
    }
    steps.resize(kept);
    std::vector<Link> left;
    std::copy_if(links.begin(), links.end(), std::back_inserter(left),
                 [&](const Link& one) { return used.contains(&one); });
    links = std::move(left);
}

Result<> Scenario::checkVariables() const
{
    // A test that uses an unset variable is skipped, so any value serves here.
    wire::Variables known = variables;
    for (auto& [name, value] : known)
        value = isUnset(value) && hasTests() ? "00" : value;
    Result<> checked;
    const auto check = [&](const Draft& draft) {
        if (checked && draft.varies())
            checked = wire::Series(draft.tree()).advance(0, known);
    };
    for (const Link& one : links)
        check(one.headers);
    for (const std::shared_ptr<const Step>& step : steps)
        check(step->message);
    return checked;
}

Result<std::string> Scenario::expand(std::string_view text) const
{
    constexpr std::size_t longest = 2 * Draft::largestSize;
    std::string expanded;
    while (expanded.size() <= longest) {
        const std::size_t start = text.find("${");
        const std::size_t end = text.find('}', start);
        if (end == std::string_view::npos)
            return expanded.append(text);
        const std::string name(text.substr(start + 2, end - start - 2));
        const auto found = variables.find(name);
        if (found == variables.end())
            return failure("there is no variable named {}", printable(name));
        expanded.append(text.substr(0, start)).append(found->second);
        text.remove_prefix(end + 1);
    }
    return failure("with its variables replaced, the text is larger than the limit of {} MB", longest >> 20);
}

Result<> Scenario::set(std::string_view assignment)
{
    const std::size_t sign = assignment.find('=');
    const std::string_view name = trimmed(assignment.substr(0, sign));
    if (sign == std::string_view::npos || name.empty())
        return failure("\"{}\" is not of the form NAME=VALUE", printable(assignment));
    variables[std::string(name)] = trimmed(assignment.substr(sign + 1));
    return {};
}

Result<Nanoseconds> parsePause(std::string_view text)
{
    constexpr Nanoseconds longest = Nanoseconds{10'000} * 3600 * second;
    return parseDuration(trimmed(text).empty() ? "0" : text).and_then([](Nanoseconds pause) -> Result<Nanoseconds> {
        if (pause < 0 || pause > longest)
            return failure("a pause must be between 0 and 10,000 hours");
        return pause;
    });
}

Result<u64> parseTimes(std::string_view text)
{
    if (equalIgnoringCase(trimmed(text), "forever"))
        return Repeat::forever;
    const u64 times = wire::parseUnsigned(trimmed(text)).value_or(0);
    if (times == 0)
        return failure("\"{}\" is not a number of repetitions; give 1 or more, or the word \"forever\"",
                       printable(text));
    return times;
}

Result<double> parseSpeed(std::string_view text)
{
    text = trimmed(text);
    double speed = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), speed).ptr != text.data() + text.size() ||
        !(speed >= 0.001 && speed <= 1e6))
        return failure("\"{}\" is not a speed from 0.001 to 1000000", printable(text));
    return speed;
}

} // namespace reprowire::compose
