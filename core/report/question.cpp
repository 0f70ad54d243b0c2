#include "core/report/question.h"

#include "core/index/loaded_definitions.h"
#include "core/rtps/ros.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"

namespace reprowire::report {

namespace {

bool hasName(std::string_view topic, std::string_view name)
{
    return topic == name || std::ranges::count(rtps::ros::topicsNamed(name), topic) > 0;
}

std::optional<u16> idFrom(std::string_view text)
{
    const auto number = wire::parseUnsigned(text, UINT16_MAX);
    return number ? std::optional(static_cast<u16>(*number)) : std::nullopt;
}

std::optional<u16> serviceWithName(const index::DecodeSettings& settings, std::string_view name)
{
    for (const auto& [id, given] : settings.services) {
        if (equalIgnoringCase(given, name))
            return id;
    }
    if (!settings.loadedDefinitions)
        return std::nullopt;
    for (const types::Service& service : settings.loadedDefinitions->definitions().services) {
        if (equalIgnoringCase(service.name, name))
            return service.id;
    }
    return std::nullopt;
}

} // namespace

Question Question::aboutTopic(const analysis::AnalysisResult& analysisResult, std::string_view name)
{
    constexpr std::size_t mostEdits = 3;
    Question question;
    std::vector<std::string> similar;
    for (const analysis::TopicRecord& topic : analysisResult.records->topics) {
        const std::string shown = analysis::DisplayNames::topic(topic.firstEndpoint());
        if (topic.name.empty())
            continue;
        if (hasName(topic.name, name))
            question.subjects.push_back({.topic = topic.name});
        else if (editDistance(shown, name) <= mostEdits || equalIgnoringCase(shown, name))
            similar.push_back(shown);
    }
    question.whyNone = question.subjects.empty()
                           ? phrase("The capture has no announcement of the topic \"{}\".", printable(name))
                           : phrase("The topic \"{}\" has a writer, but the capture has no announcement of a reader.",
                                    printable(name));
    if (!similar.empty())
        question.whyNone += ' ' + phrase("These topics have similar names: {}.", analysis::listed(similar));
    return question;
}

Result<Question> Question::aboutService(const analysis::AnalysisResult& analysisResult, std::string_view service,
                                        std::string_view instance)
{
    const std::optional<u16> id = idFrom(service) ? idFrom(service) : serviceWithName(analysisResult.settings, service);
    if (!id)
        return failure("\"{}\" is neither a service id, such as 0x1234, nor a name from the definitions",
                       printable(service));
    if (!instance.empty() && !idFrom(instance))
        return failure("\"{}\" is not an instance id from 0 to 0xffff", printable(instance));
    return Question{{{.service = id, .instance = idFrom(instance)}},
                    phrase("In the capture, nobody looks for {}, subscribes to it or calls it.",
                           analysisResult.names().service(*id, idFrom(instance)))};
}

std::string answerText(const ReportInput& input, const Question& question)
{
    const analysis::AnalysisResult& result = input.analysisResult;
    const Deliveries deliveries = result.deliveriesAbout(question.subjects);
    std::string out = result.incompleteReason.empty() ? "" : incompleteWarning(result) + '\n';
    const u64 omitted = result.omittedDeliveriesAbout(question.subjects);
    if (!deliveries.empty() || omitted > 0)
        return out + deliveriesSummary(deliveries) + (omitted > 0 ? ' ' + omittedText(omitted) : "") + '\n' +
               deliveriesText(input, deliveries);
    out += question.whyNone + '\n';
    for (const analysis::Finding& finding : result.findings) {
        const analysis::FindingSubject& subject = finding.subject;
        const bool isAsked = std::ranges::any_of(question.subjects, [&](const analysis::FindingSubject& asked) {
            return asked.topic == subject.topic && asked.service == subject.service;
        });
        const bool isGeneral = !subject.topic && !subject.service && !subject.writer;
        if (!finding.isFolded() && (isAsked || isGeneral))
            out += fmt::format("\n{} [{}]\n  {}\n", severityName(finding.severity), finding.rule->id,
                               result.textOf(finding));
    }
    return out;
}

} // namespace reprowire::report
