#include "core/requirements/requirement.h"

#include "core/filter/filter.h"
#include "core/platform/file.h"
#include "core/util/text.h"
#include "core/util/time_text.h"
#include "core/yaml/reader.h"

#include <QRegularExpression>

#include <cmath>
#include <filesystem>

namespace reprowire::requirements {

namespace {

using Kind = Requirement::Kind;

constexpr std::string_view versionKey = "reprowire_requirements";
constexpr std::string_view version = "1";
constexpr std::string_view physicalPrefix = "physical.";

Result<double> parseNumber(std::string_view text)
{
    const QByteArray letters = QByteArray(text.data(), std::ssize(text)).trimmed();
    bool isNumber = false;
    const double number = letters.toLower().startsWith("0x") ? static_cast<double>(letters.toULongLong(&isNumber, 16))
                                                             : letters.toDouble(&isNumber);
    return isNumber && std::isfinite(number) ? Result<double>(number)
                                             : failure("\"{}\" is not a number", printable(text));
}

/// A bare number would be seconds, where most users mean milliseconds.
Result<Nanoseconds> parseTime(std::string_view text)
{
    constexpr Nanoseconds longest = 1'000'000 * second;
    if (parseNumber(text))
        return failure("give a unit, as in {}ms", printable(text));
    return parseDuration(text).and_then([](Nanoseconds time) -> Result<Nanoseconds> {
        return time >= 0 && time <= longest ? Result<Nanoseconds>(time)
                                            : failure("the time must be from 0 to {}", durationText(longest));
    });
}

Result<Nanoseconds> parseTolerance(std::string_view text, Nanoseconds cycle)
{
    if (parseNumber(text))
        return failure("give a unit, as in {0}% or {0}ms", printable(text));
    if (!text.ends_with('%'))
        return parseTime(text);
    return parseNumber(text.substr(0, text.size() - 1)).and_then([&](double percent) -> Result<Nanoseconds> {
        if (percent < 0 || percent > 10'000)
            return failure("the tolerance must be from 0% to 10,000%");
        return std::llround(static_cast<double>(cycle) * percent / 100);
    });
}

Result<std::string> parseFilter(const std::string& text)
{
    const filter::Checked<filter::Filter> compiled =
        filter::Filter::compile(text, filter::KnownMembers::unrestricted());
    if (compiled && compiled->isBlank())
        return failure("give a display filter, such as: someip.methodid == 0x8001");
    return compiled ? Result<std::string>(text) : tl::make_unexpected(compiled.error().text);
}

/// The keys that decide the kind, and the other keys that each kind needs or takes.
struct Form {
    Kind kind;
    std::string_view marker;
    std::vector<std::string_view> needs;
    std::vector<std::string_view> takes;
};

const std::vector<Form>& forms()
{
    static const std::vector<Form> all{{Kind::Cycle, "cycle", {"each"}, {"tolerance", "until_end"}},
                                       {Kind::Answer, "answered_within", {"each"}, {}},
                                       {Kind::Then, "then", {"each", "within"}, {}},
                                       {Kind::First, "first", {"within"}, {"since"}},
                                       {Kind::Never, "never", {}, {}},
                                       {Kind::Range, "value", {}, {"each", "min", "max"}}};
    return all;
}

using Entries = std::map<std::string_view, const yaml::Item*>;

/// Returns null after a mistake.
const Form* formOf(const yaml::Item& item, const Entries& given, yaml::Mistakes& mistakes)
{
    const auto form = std::ranges::find_if(forms(), [&](const Form& one) { return given.contains(one.marker); });
    if (form == forms().end()) {
        mistakes.add(item,
                     phrase("say what is required, with one of: cycle, answered_within, then, first, never, value"));
        return nullptr;
    }
    for (const std::string_view key : form->needs) {
        if (!given.contains(key))
            mistakes.add(item, phrase("a requirement with {} also needs {}", form->marker, key));
    }
    for (const auto& [key, entry] : given) {
        if (key != "name" && key != form->marker &&
            std::ranges::count(form->needs, key) + std::ranges::count(form->takes, key) == 0)
            mistakes.add(*entry,
                         phrase("this key does not go with {}; write another requirement for it", form->marker));
    }
    return mistakes.any() ? nullptr : &*form;
}

Requirement readRequirement(const yaml::Item& item, yaml::Mistakes& mistakes)
{
    yaml::Reader map(&item, mistakes);
    Entries given;
    for (const std::string_view key : {"name", "each", "first", "never", "then", "since", "cycle", "within",
                                       "answered_within", "tolerance", "until_end", "value", "min", "max"}) {
        if (const yaml::Item* entry = map.take(key))
            given.emplace(key, entry);
    }
    map.finish();
    const Form* form = formOf(item, given, mistakes);
    if (!form)
        return {};
    const auto read = [&](std::initializer_list<std::string_view> keys, const auto& parse) {
        const auto* key = std::ranges::find_if(keys, [&](std::string_view one) { return given.contains(one); });
        return key == keys.end() ? std::nullopt : mistakes.valueOf(*given.at(*key), parse);
    };
    const auto asWritten = [](const std::string& text) { return Result<std::string>(text); };
    Requirement requirement{.name = read({"name"}, asWritten).value_or(""),
                            .kind = form->kind,
                            .subject = read({"each", "first", "never"}, parseFilter).value_or(""),
                            .partner = read({"then", "since"}, parseFilter).value_or(""),
                            .time = read({"cycle", "within", "answered_within"}, parseTime).value_or(0),
                            .untilEnd = read({"until_end"}, yaml::parseSwitch).value_or(false),
                            .field = read({"value"}, asWritten).value_or(""),
                            .min = read({"min"}, parseNumber),
                            .max = read({"max"}, parseNumber),
                            .line = item.line};
    requirement.tolerance = read({"tolerance"}, [&](std::string_view text) {
                                return parseTolerance(text, requirement.time);
                            }).value_or(requirement.time / 10);
    if (requirement.name.empty())
        mistakes.add(item, phrase("give the requirement a name"));
    if (requirement.kind != Kind::Range)
        return requirement;
    if (const Result<wire::FieldNamePtr> field = wire::Registry::require(rawFieldOf(requirement)); !field)
        mistakes.add(*given.at("value"), field.error());
    if (!requirement.min && !requirement.max)
        mistakes.add(item, phrase("a requirement with value also needs min or max"));
    if (requirement.min && requirement.max && requirement.min > requirement.max)
        mistakes.add(*given.at("min"), phrase("min is larger than max"));
    return requirement;
}

yaml::Item itemOf(const Requirement& requirement)
{
    constexpr std::array subjectKeys{"each", "each", "each", "first", "never", "each"};
    constexpr std::array timeKeys{"cycle", "answered_within", "within", "within", "", ""};
    const auto kind = static_cast<std::size_t>(requirement.kind);
    yaml::Item item;
    const auto add = [&](const std::string& key, const std::string& text) {
        if (!key.empty() && !text.empty())
            item.add(key, text);
    };
    add("name", requirement.name);
    add(subjectKeys.at(kind), requirement.subject);
    add(requirement.kind == Kind::Then ? "then" : "since", requirement.partner);
    add(timeKeys.at(kind), exactDurationText(requirement.time));
    if (requirement.kind == Kind::Cycle)
        add("tolerance", fmt::format("{:.4g}%", 100 * static_cast<double>(requirement.tolerance) /
                                                    static_cast<double>(requirement.time)));
    add("until_end", requirement.untilEnd ? "true" : "");
    add("value", requirement.field);
    add("min", requirement.min ? fmt::format("{}", *requirement.min) : "");
    add("max", requirement.max ? fmt::format("{}", *requirement.max) : "");
    return item;
}

Requirements readList(const yaml::Item& list, yaml::Mistakes& mistakes)
{
    Requirements all;
    std::set<std::string> names;
    for (const yaml::Item& item : mistakes.listOf(list)) {
        all.push_back(readRequirement(item, mistakes));
        if (!names.insert(all.back().name).second)
            mistakes.add(item, phrase("an earlier requirement has the same name"));
    }
    if (all.empty())
        mistakes.add(list, phrase("the file lists no requirements, so it would check nothing"));
    return all;
}

} // namespace

Result<Requirements> parseList(const yaml::Item& list)
{
    yaml::Mistakes mistakes;
    return mistakes.orElse(readList(list, mistakes));
}

Result<Requirements> parse(std::string_view text)
{
    return yaml::parse(text).and_then([](const yaml::Item& root) {
        yaml::Mistakes mistakes;
        yaml::Reader map(&root, mistakes);
        if (map.text(versionKey) != version)
            mistakes.add(root, phrase("this release reads files that start with: {}: {}", versionKey, version));
        const yaml::Item* list = map.take("requirements");
        map.finish();
        return mistakes.orElse(readList(list ? *list : yaml::Item{.line = root.line}, mistakes));
    });
}

Result<std::string> readText(const std::string& path)
{
    constexpr std::size_t largestFile = 4 << 20;
    return platform::readWhole(path, largestFile).map([](const Bytes& bytes) { return std::string(asText(bytes)); });
}

Result<Requirements> load(const std::string& path)
{
    return readText(path).and_then(parse).map_error(
        [&](const std::string& error) { return fmt::format("{}: {}", printable(path), error); });
}

bool areAt(const std::string& path)
{
    static const QRegularExpression key(R"(^\W?reprowire_requirements\s*:)",
                                        QRegularExpression::MultilineOption |
                                            QRegularExpression::CaseInsensitiveOption);
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored) &&
           QString::fromStdString(readText(path).value_or("")).contains(key);
}

Result<std::string> appended(std::string text, const Requirements& more)
{
    static const QRegularExpression listItem("^( *)- ", QRegularExpression::MultilineOption);
    const Result<Requirements> known = text.empty() ? Requirements() : parse(text);
    if (!known)
        return tl::make_unexpected(known.error());
    const QRegularExpressionMatch first = listItem.match(QString::fromStdString(text));
    const std::string indent = first.hasMatch() ? first.captured(1).toStdString() : "  ";
    text += text.empty()           ? fmt::format("{}: {}\nrequirements:\n", versionKey, version)
            : text.ends_with('\n') ? ""
                                   : "\n";
    std::set<std::string> names;
    for (const Requirement& requirement : *known)
        names.insert(requirement.name);
    for (const Requirement& requirement : more) {
        yaml::Item item = itemOf(requirement);
        for (int number = 2; !names.insert(item.children.front().text).second; ++number)
            item.children.front().text = fmt::format("{} {}", requirement.name, number);
        for (const yaml::Item& entry : item.children) {
            const std::string line = yaml::writeLine(yaml::Item::of(entry.text));
            text +=
                fmt::format("{}{}{}: {}\n", indent, &entry == &item.children.front() ? "- " : "  ", entry.key, line);
        }
    }
    const Result<Requirements> all = parse(text);
    if (!all || all->size() != names.size())
        return failure("nothing can be added at the end of this file; its last key must be a list of requirements");
    return text;
}

std::string rawFieldOf(const Requirement& requirement)
{
    return wire::lowerCase(requirement.field).starts_with(physicalPrefix)
               ? "value." + requirement.field.substr(physicalPrefix.size())
               : requirement.field;
}

} // namespace reprowire::requirements
