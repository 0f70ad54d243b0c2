#include "app/cli/input.h"
#include "app/cli/terminal.h"
#include "core/compose/extraction.h"
#include "core/compose/scenario_file.h"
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

Outcome runExtract(const QCommandLineParser& parser)
{
    const QString path = parser.value("o");
    const bool asCapture = path.endsWith(".pcapng", Qt::CaseInsensitive);
    const bool asIdl = path.endsWith(".idl", Qt::CaseInsensitive);
    if (!asCapture && !asIdl && !path.endsWith(".yaml", Qt::CaseInsensitive) &&
        !path.endsWith(".yml", Qt::CaseInsensitive))
        return failure("give a file that ends in .yaml, .pcapng or .idl, as in: extract in.pcap -o out.yaml");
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
