#include "core/filter/completion.h"

#include "core/filter/filter.h"
#include "core/rtps/ros.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"

#include <QRegularExpression>

namespace reprowire::filter {
namespace {

using Candidates = std::vector<Completions::Candidate>;

/// Quotes the name of a value unless a filter can take it as one word.
std::string constantFor(std::string_view name)
{
    const bool isWord = name.find_first_of(" ()\"") == std::string_view::npos && printable(name) == name;
    return isWord ? std::string(name) : stringLiteral(name);
}

Candidates valuesOf(const wire::FieldName& name, const KnownMembers& members,
                    const rtps::DiscoveryDatabase& discoveryDatabase)
{
    std::map<std::string, std::string> values;
    if (namesTopics(name)) {
        for (const auto& [guid, endpoint] : discoveryDatabase.endpoints()) {
            for (const std::string& topic : {endpoint.topic, rtps::ros::topicName(endpoint.topic)}) {
                if (!topic.empty())
                    values.emplace(stringLiteral(topic), stringLiteral(endpoint.type));
            }
        }
    }
    for (const wire::Field* field : name.fields) {
        for (const auto& [value, text] : field->traits.names)
            values.emplace(constantFor(text), wire::plainText(*field, {value}));
    }
    if (wire::isValueId(name.id)) {
        for (const std::string& text : members.valueNamesOf(name))
            values.emplace(constantFor(text), "");
    }
    Candidates candidates;
    for (const auto& [text, description] : values)
        candidates.push_back({text, description});
    return candidates;
}

Candidates allFields()
{
    Candidates candidates;
    for (const auto& [name, entry] : wire::Registry::names())
        candidates.push_back({std::string(name), entry.description()});
    return candidates;
}

} // namespace

Completions complete(std::string_view beforeCursor, const KnownMembers& members,
                     const rtps::DiscoveryDatabase& discoveryDatabase)
{
    static const QRegularExpression value(
        R"(([\w.]+)\s*(?:[=!]==?|[<>]=?|\s(?:eq|ne)\s|\sin\s*\{(?:[^{}]*,)?)\s*("[^"]*|[\w.]*)$)");
    static const QRegularExpression field(R"((?:^|[(!&|^]|\b(?:and|or|xor|not)\s)\s*([\w.]+)$)");
    constexpr std::size_t context = 400;
    const QString text = QString::fromStdString(
        std::string(beforeCursor.substr(beforeCursor.size() - std::min(beforeCursor.size(), context))));

    QString typed;
    Candidates all;
    if (const QRegularExpressionMatch parts = value.match(text); parts.hasMatch()) {
        typed = parts.captured(2);
        if (const wire::FieldNamePtr name = wire::Registry::find(parts.captured(1).toStdString()))
            all = valuesOf(*name, members, discoveryDatabase);
    } else if (typed = field.match(text).captured(1); !typed.isEmpty()) {
        all = allFields();
        const std::string stem =
            typed.startsWith("value.") ? typed.left(typed.lastIndexOf(u'.') + 1).toStdString() : "value.";
        for (const std::string& word : members.memberNames())
            all.push_back({stem + word, phrase("Payload value")});
    }

    Completions result{beforeCursor.size() - std::min(beforeCursor.size(), typed.toStdString().size())};
    typed.remove(u'"');
    const auto placeIn = [&](const Completions::Candidate& candidate) {
        return QString::fromStdString(candidate.text).remove(u'"').indexOf(typed, 0, Qt::CaseInsensitive);
    };
    std::copy_if(all.begin(), all.end(), std::back_inserter(result.candidates),
                 [&](const auto& candidate) { return placeIn(candidate) >= 0; });
    std::stable_partition(result.candidates.begin(), result.candidates.end(),
                          [&](const auto& candidate) { return placeIn(candidate) == 0; });
    return result;
}

} // namespace reprowire::filter
