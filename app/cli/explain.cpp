#include "app/cli/input.h"
#include "app/cli/terminal.h"
#include "core/report/json.h"
#include "core/report/question.h"

namespace reprowire::cli {

namespace {

void declareExplain(QCommandLineParser& parser)
{
    CaptureArgument::declare(parser);
    parser.addOptions({
        {"topic", "A DDS topic, or a ROS 2 topic or service such as /odom.", "name"},
        {"service", "The id or the name of a SOME/IP service.", "service"},
        {"instance", "Only this instance of the service.", "id"},
        {"json", "Print one JSON object."},
    });
    declareThresholds(parser);
}

Outcome runExplain(const QCommandLineParser& parser)
{
    if (parser.isSet("topic") == parser.isSet("service"))
        return failure("give either --topic or --service, as in: explain in.pcap --topic /odom");
    if (parser.isSet("topic") && parser.isSet("instance"))
        return failure("--instance needs --service");
    return readAnalysed(parser, false).and_then([&](const CaptureArgument& input) {
        const analysis::AnalysisResult analysisResult = input.session->analysisResult(*input.session->options().names);
        const index::Snapshot snapshot = input.session->snapshot();
        const report::ReportInput source{input.name, analysisResult, snapshot};
        const Result<report::Question> question =
            parser.isSet("topic")
                ? report::Question::aboutTopic(analysisResult, parser.value("topic").toStdString())
                : report::Question::aboutService(analysisResult, parser.value("service").toStdString(),
                                                 parser.value("instance").toStdString());
        return question
            .and_then([&](const report::Question& asked) {
                return parser.isSet("json") ? writeDeliveriesJson(source, asked.subjects, print)
                                            : print(answerText(source, asked));
            })
            .map([] { return done; });
    });
}

} // namespace

const Command explainCommand{"explain", "Say step by step why a topic or a service does not arrive.", declareExplain,
                             runExplain};

} // namespace reprowire::cli
