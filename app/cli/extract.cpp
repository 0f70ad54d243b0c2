#include "app/cli/input.h"
#include "app/cli/terminal.h"
#include "core/anonymize/anonymize.h"
#include "core/compose/extraction.h"
#include "core/compose/scenario_file.h"
#include "core/mcap/export.h"
#include "core/peers/stand_in.h"
#include "core/rtps/wire_types.h"
#include "core/session/saving.h"
#include "core/util/string_lists.h"
#include "core/util/text.h"

namespace reprowire::cli {

namespace {

void declareExtract(QCommandLineParser& parser)
{
    CaptureArgument::declare(parser);
    parser.addOptions({
        {{"Y", "filter"}, "Take only the rows that pass this display filter.", "filter"},
        {{"o", "output"},
         "Write a scenario (.yaml), a capture with the discovery and the evidence that it needs (.pcapng), the samples "
         "for Foxglove, PlotJuggler or ros2 bag (.mcap), or the DDS types that the capture describes (.idl).",
         "file"},
        {"topic", "For .mcap: take only this DDS or ROS 2 topic. It may be given several times.", "name"},
        {"anonymize", "For .pcapng: replace addresses and names, blank the payloads, and leave out unknown frames."},
        {"keep",
         "With --anonymize: keep the payloads, the names of topics and types, or the unknown-frames. It may be given "
         "several times.",
         "payloads|names|unknown-frames"},
        {"stand-in", "Write a scenario that takes over this address, service, participant or ROS 2 node.", "what"},
        {{"i", "interface"},
         "The interface of the stand-in. On any but lo, it has the captured addresses.",
         "interface",
         "lo"},
    });
}

enum class OutputFormat : u8 { Scenario, Capture, Mcap, Idl };

Result<OutputFormat> outputFormatOf(const QCommandLineParser& parser)
{
    using enum OutputFormat;
    for (const auto& [suffix, format] :
         {std::pair(".yaml", Scenario), {".yml", Scenario}, {".pcapng", Capture}, {".mcap", Mcap}, {".idl", Idl}}) {
        if (parser.value("o").endsWith(suffix, Qt::CaseInsensitive))
            return format;
    }
    return failure("give a file that ends in .yaml, .pcapng, .mcap or .idl, as in: extract in.pcap -o out.yaml");
}

Result<anonymize::Keep> keepOf(const QCommandLineParser& parser)
{
    anonymize::Keep keep;
    for (const QString& word : parser.values("keep").join(u',').split(u',', Qt::SkipEmptyParts)) {
        if (word == "payloads")
            keep.payloads = true;
        else if (word == "names")
            keep.names = true;
        else if (word == "unknown-frames")
            keep.unknownFrames = true;
        else
            return failure("--keep takes payloads, names or unknown-frames, and not {}", printable(word.toStdString()));
    }
    return keep;
}

Result<OutputFormat> checkExtractOptions(const QCommandLineParser& parser, OutputFormat format)
{
    if (parser.isSet("i") && !parser.isSet("stand-in"))
        return failure("-i applies only to --stand-in");
    if (parser.isSet("stand-in") && (format != OutputFormat::Scenario || parser.isSet("Y")))
        return failure("--stand-in writes a .yaml file, and takes no filter");
    if (parser.isSet("topic") && format != OutputFormat::Mcap)
        return failure(
            "--topic applies only to a .mcap file; for other files, use a filter such as: topic == \"NAME\"");
    if (parser.isSet("anonymize") && format != OutputFormat::Capture)
        return failure(
            "--anonymize writes only a .pcapng file; anonymize the capture first, and then extract from that");
    if (parser.isSet("keep") && !parser.isSet("anonymize"))
        return failure("--keep applies only to --anonymize");
    return keepOf(parser).map([&](const anonymize::Keep&) { return format; });
}

Result<> writeScenario(const index::Snapshot& snapshot, const session::Rows& rows, const std::string& path)
{
    return compose::extract(snapshot, rows).and_then([&](const compose::Scenario& scenario) {
        return snapshot.store->source->checkFile().and_then([&] { return saveScenario(scenario, path); }).and_then([&] {
            return print(fmt::format("{}: {} in {}\n", printable(path), counted(rows.size(), "message"),
                                     counted(scenario.steps.size(), "step")));
        });
    });
}

Result<> writeCapture(const QCommandLineParser& parser, const session::Session& session, const session::Rows& rows,
                      const std::string& path)
{
    const index::Snapshot snapshot = session.snapshot();
    CancelToken token;
    const analysis::AnalysisResult analysisResult = session.analysisResult(*snapshot.settings);
    const session::Extract extract = session::extractOf(snapshot, analysisResult, session.options(), rows, true, token);
    if (parser.isSet("anonymize")) {
        const anonymize::Request request{keepOf(parser).value_or(anonymize::Keep()), session.options(),
                                         session.status().drops};
        return anonymize::save(snapshot, extract, request, path, token)
            .and_then([&](const anonymize::Summary& summary) {
                return print(fmt::format("{}\n{}: {}\n{}", summary.replacementsText(), printable(path),
                                         counted(summary.frames, "frame"), summary.text()));
            });
    }
    return session::saveExtract(snapshot, extract, path, token).and_then([&] {
        if (!extract.lostFindings.empty())
            complain(extract.remark());
        return print(fmt::format("{}: {}, and {} with discovery data or evidence\n", printable(path),
                                 counted(rows.size(), "message"), grouped(extract.rows.size() - rows.size())));
    });
}

Result<> writeMcap(const QCommandLineParser& parser, const session::Session& session, const session::Rows& rows,
                   const std::string& path)
{
    const index::Snapshot snapshot = session.snapshot();
    CancelToken token;
    const analysis::AnalysisResult analysisResult = session.analysisResult(*snapshot.settings);
    return mcap::writersOf(analysisResult, toStd(parser.values("topic")))
        .and_then([&](const std::set<rtps::Guid>& writers) {
            return mcap::exportSamples(snapshot, analysisResult, rows, writers, path, token);
        })
        .and_then([&](const mcap::ExportSummary& summary) {
            return print(fmt::format("{}: {} on {}\n{}{}", printable(path), counted(summary.messages(), "message"),
                                     counted(summary.topics.size(), "topic"), summary.topicsText(), summary.remarks()));
        });
}

Result<> writeRows(const QCommandLineParser& parser, const session::Session& session, const filter::Filter& filter,
                   OutputFormat format)
{
    const std::string path = parser.value("o").toStdString();
    const index::Snapshot snapshot = session.snapshot();
    // An anonymized file is passed on in place of the original, so it also needs the ARP, ICMP and TCP frames.
    const session::Rows rows = matchingRows(snapshot, {filter, parser.isSet("anonymize")});
    if (rows.empty())
        return failure("no message passes the filter, so nothing was written");
    if (snapshot.store->source->comesFrom(path))
        return failure("{} is the capture itself; choose another name", printable(path));
    if (format == OutputFormat::Mcap)
        return writeMcap(parser, session, rows, path);
    return format == OutputFormat::Capture ? writeCapture(parser, session, rows, path)
                                           : writeScenario(snapshot, rows, path);
}

Result<> writeIdl(const index::Snapshot& snapshot, const std::string& path)
{
    const rtps::WireTypes& types = snapshot.discoveryDatabase->types();
    return idlOf(types)
        .and_then([&](const std::string& text) { return session::exportTo(snapshot, path, text); })
        .and_then([&] { return print(fmt::format("{}: {}\n", printable(path), counted(types.all().size(), "type"))); });
}

Result<> writeStandIn(const QCommandLineParser& parser, const session::Session& session, const std::string& path)
{
    const index::Snapshot snapshot = session.snapshot();
    if (snapshot.store->source->comesFrom(path))
        return failure("{} is the capture itself; choose another name", printable(path));
    const analysis::AnalysisResult result = session.analysisResult(*snapshot.settings);
    peers::StandIn::Nodes nodes;
    for (const QString& name : parser.values("stand-in")) {
        const Result<peers::StandIn::Nodes> named = peers::StandIn::nodesNamed(result, name.toStdString());
        if (!named)
            return tl::make_unexpected(named.error());
        nodes.insert(nodes.end(), named->begin(), named->end());
    }
    return peers::StandIn::of(nodes, result, snapshot).and_then([&](const peers::StandIn& standIn) {
        const compose::Scenario scenario = standIn.scenarioOn(parser.value("i").toStdString());
        if (!scenario.comment.empty())
            complain(scenario.comment);
        return snapshot.store->source->checkFile().and_then([&] { return saveScenario(scenario, path); }).and_then([&] {
            return print(fmt::format("{}: {} in {}\n", printable(path), counted(scenario.peerNames().size(), "peer"),
                                     counted(scenario.steps.size(), "step")));
        });
    });
}

Result<> extractAs(const QCommandLineParser& parser, OutputFormat format)
{
    const std::string path = parser.value("o").toStdString();
    if (parser.isSet("stand-in"))
        return readAnalysed(parser, false).and_then([&](const CaptureArgument& input) {
            return writeStandIn(parser, *input.session, path);
        });
    const bool analyses = format == OutputFormat::Capture || format == OutputFormat::Mcap;
    return CaptureArgument::open(parser, {.analyses = analyses, .timelines = false})
        .and_then([&](const CaptureArgument& input) {
            if (format == OutputFormat::Idl)
                return input.read().and_then([&] { return writeIdl(input.session->snapshot(), path); });
            input.awaitTypes(parser);
            return input.filterOf(parser).and_then([&](const filter::Filter& filter) {
                return input.read().and_then([&] { return writeRows(parser, *input.session, filter, format); });
            });
        });
}

Outcome runExtract(const QCommandLineParser& parser)
{
    return outputFormatOf(parser)
        .and_then([&](OutputFormat format) { return checkExtractOptions(parser, format); })
        .and_then([&](OutputFormat format) { return extractAs(parser, format); })
        .map([] { return done; });
}

} // namespace

const Command extractCommand{"extract", "Write chosen messages as a scenario, a small capture or MCAP.", declareExtract,
                             runExtract};

} // namespace reprowire::cli
