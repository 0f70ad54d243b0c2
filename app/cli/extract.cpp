#include "app/cli/input.h"
#include "app/cli/terminal.h"
#include "core/compose/extraction.h"
#include "core/compose/scenario_file.h"
#include "core/peers/stand_in.h"
#include "core/rtps/wire_types.h"
#include "core/session/context.h"
#include "core/session/saving.h"
#include "core/util/text.h"

namespace reprowire::cli {

namespace {

void declareExtract(QCommandLineParser& parser)
{
    CaptureArgument::declare(parser);
    parser.addOptions({
        {{"Y", "filter"}, "Take only the rows that pass this display filter.", "filter"},
        {{"o", "output"},
         "Write a scenario (.yaml), a capture with the discovery and the evidence that it needs (.pcapng), or the DDS "
         "types that the "
         "capture describes (.idl).",
         "file"},
        {"stand-in", "Write a scenario that takes over this address, service, participant or ROS 2 node.", "what"},
        {{"i", "interface"},
         "The interface of the stand-in. On any but lo, it has the captured addresses.",
         "interface",
         "lo"},
    });
}

Result<> write(const session::Session& session, const session::Query& query, const std::string& path, bool asCapture)
{
    const index::Snapshot snapshot = session.snapshot();
    CancelToken token;
    const session::Rows rows = matchingRows(snapshot, query);
    if (rows.empty())
        return failure("no message passes the filter, so nothing was written");
    if (snapshot.store->source->comesFrom(path))
        return failure("{} is the capture itself; choose another name", printable(path));
    const std::string taken = fmt::format("{}: {}", printable(path), counted(rows.size(), "message"));
    if (!asCapture) {
        return compose::extract(snapshot, rows).and_then([&](const compose::Scenario& scenario) {
            return snapshot.store->source->checkFile()
                .and_then([&] { return saveScenario(scenario, path); })
                .and_then(
                    [&] { return print(fmt::format("{} in {}\n", taken, counted(scenario.steps.size(), "step"))); });
        });
    }
    const analysis::AnalysisResult analysisResult = session.analysisResult(*snapshot.settings);
    const session::Extract extract = session::extractOf(snapshot, analysisResult, rows, true, token);
    return session::saveExtract(snapshot, extract, path, token).and_then([&] {
        return print(fmt::format("{}, and {} with discovery data or evidence\n", taken,
                                 grouped(extract.rows.size() - rows.size())));
    });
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

Outcome runExtract(const QCommandLineParser& parser)
{
    const QString path = parser.value("o");
    const bool asCapture = path.endsWith(".pcapng", Qt::CaseInsensitive);
    const bool asIdl = path.endsWith(".idl", Qt::CaseInsensitive);
    if (!asCapture && !asIdl && !path.endsWith(".yaml", Qt::CaseInsensitive) &&
        !path.endsWith(".yml", Qt::CaseInsensitive))
        return failure("give a file that ends in .yaml, .pcapng or .idl, as in: extract in.pcap -o out.yaml");
    if (parser.isSet("i") && !parser.isSet("stand-in"))
        return failure("-i applies only to --stand-in");
    if (parser.isSet("stand-in") && (asCapture || asIdl || parser.isSet("Y")))
        return failure("--stand-in writes a .yaml file, and takes no filter");
    if (parser.isSet("stand-in"))
        return readAnalysed(parser, false)
            .and_then(
                [&](const CaptureArgument& input) { return writeStandIn(parser, *input.session, path.toStdString()); })
            .map([] { return done; });
    return CaptureArgument::open(parser, {.analyses = asCapture, .timelines = false})
        .and_then([&](const CaptureArgument& input) {
            if (asIdl)
                return input.read()
                    .and_then([&] { return writeIdl(input.session->snapshot(), path.toStdString()); })
                    .map([] { return done; });
            input.awaitTypes(parser);
            return input.filterOf(parser).and_then([&](const filter::Filter& filter) {
                return input.read()
                    .and_then([&] { return write(*input.session, {filter}, path.toStdString(), asCapture); })
                    .map([] { return done; });
            });
        });
}

} // namespace

const Command extractCommand{"extract", "Write chosen messages as a scenario or as a small capture.", declareExtract,
                             runExtract};

} // namespace reprowire::cli
