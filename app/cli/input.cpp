#include "app/cli/input.h"

#include "app/cli/terminal.h"
#include "core/platform/process.h"
#include "core/session/sample_source.h"
#include "core/types/listing.h"
#include "core/types/loading.h"
#include "core/util/string_lists.h"
#include "core/util/text.h"
#include "core/yaml/reader.h"

#include <QThread>

namespace reprowire::cli {

void CaptureArgument::declare(QCommandLineParser& parser)
{
    parser.addPositionalArgument(
        "FILE", "A pcap, pcapng or BLF capture, plain or compressed; - for standard input. Several are merged by time.",
        "FILE...");
    declareOptions(parser);
}

void CaptureArgument::declareOptions(QCommandLineParser& parser)
{
    parser.addOption(
        {{"d", "decode-as"}, "Override recognition, as in udp.port==30490,someip (or rtps, or none).", "rule"});
    parser.addOption({"types", "Decode payloads with these definitions: a file or a folder.", "path"});
    parser.addOption({"tp-overlap",
                      "Where SOME/IP-TP segments overlap, use the bytes of the last or of the first segment.", "which",
                      "last"});
    parser.addOption({"bind", "Read the samples of a topic or a writer as this type, as in Wheels=vehicle::WheelState.",
                      "topic-or-guid=type"});
    parser.addOption({"name", "Name a host or a service, as in 192.0.2.1=Gateway or 0x1234=Climate.", "what=name"});
}

Result<index::LoadedDefinitionsPtr> CaptureArgument::loadedDefinitionsOf(const QCommandLineParser& parser)
{
    if (!parser.isSet("types"))
        return nullptr;
    return types::load(toStd(parser.values("types"))).map([](types::Definitions definitions) {
        constexpr std::size_t mostShown = 10;
        const auto loadedDefinitions = std::make_shared<const index::LoadedDefinitions>(std::move(definitions));
        const std::vector<types::Definitions::Remark>& skipped = loadedDefinitions->definitions().skipped;
        for (const types::Definitions::Remark& remark : std::span(skipped).first(std::min(skipped.size(), mostShown)))
            warn(skippedLine(remark));
        if (skipped.size() > mostShown)
            warn(fmt::format("{} more definitions are skipped; the types command lists them",
                             skipped.size() - mostShown));
        return loadedDefinitions;
    });
}

Result<session::Options> CaptureArgument::optionsOf(const QCommandLineParser& parser, session::Options options)
{
    const Result<index::LoadedDefinitionsPtr> loaded = loadedDefinitionsOf(parser);
    if (!loaded)
        return tl::make_unexpected(loaded.error());
    for (const QString& assignment :
         parser.optionNames().contains("threshold") ? parser.values("threshold") : QStringList()) {
        if (const Result<> set = options.thresholds.set(assignment.toStdString()); !set)
            return tl::make_unexpected(set.error());
    }
    auto names = std::make_shared<index::DecodeSettings>();
    for (const QString& assignment : parser.values("name")) {
        if (const Result<> set = names->set(assignment.toStdString()); !set)
            return tl::make_unexpected(set.error());
    }
    for (const QString& assignment : parser.values("bind")) {
        if (const Result<> bound = names->bind(assignment.toStdString()); !bound)
            return tl::make_unexpected(bound.error());
    }
    options.names = names;
    names->loadedDefinitions = *loaded;
    const Result<index::Overlap> overlap =
        yaml::oneOf<index::Overlap>({"last", "first"})(parser.value("tp-overlap").toStdString());
    if (!overlap)
        return failure("--tp-overlap: {}", overlap.error());
    options.overlap = *overlap;
    for (const QString& text : parser.values("d")) {
        const Result<index::DecodeRule> rule = index::DecodeRule::parse(text.toStdString());
        if (!rule)
            return tl::make_unexpected(rule.error());
        options.rules.push_back(*rule);
    }
    return options;
}

Result<CaptureArgument> CaptureArgument::open(const QCommandLineParser& parser, session::Options options)
{
    return optionsOf(parser, std::move(options)).and_then([&](const session::Options& all) {
        return open(toStd(parser.positionalArguments()), all);
    });
}

Result<std::vector<CaptureArgument>> CaptureArgument::readEach(const QCommandLineParser& parser,
                                                               session::Options options)
{
    options.usesSecondThread = parser.positionalArguments().size() < QThread::idealThreadCount();
    const Result<session::Options> all = optionsOf(parser, std::move(options));
    if (parser.positionalArguments().count("-") > 1)
        return failure("standard input can be read only once");
    std::vector<CaptureArgument> inputs;
    for (const std::string& path : toStd(parser.positionalArguments())) {
        Result<CaptureArgument> input =
            all.and_then([&](const session::Options& own) { return open(std::vector{path}, own); });
        if (!input)
            return tl::make_unexpected(input.error());
        inputs.push_back(std::move(*input));
    }
    for (const CaptureArgument& input : inputs) {
        if (const Result<> read = input.read(); !read)
            return tl::make_unexpected(read.error());
    }
    return inputs;
}

Result<CaptureArgument> CaptureArgument::open(const std::vector<std::string>& paths, const session::Options& options)
{
    if (paths.empty())
        return failure("give a capture file, or - for standard input");
    const std::string name = paths.size() > 1  ? counted(paths.size(), "file")
                             : paths[0] == "-" ? "standard input"
                                               : printable(paths[0]);
    Result<std::unique_ptr<session::Session>> opened = session::Session::open(paths, options);
    if (!opened)
        return tl::make_unexpected(opened.error());
    return CaptureArgument{name, std::move(*opened)};
}

Result<filter::Filter> CaptureArgument::filterOf(const QCommandLineParser& parser) const
{
    const std::string text = parser.value("Y").toStdString();
    const filter::Checked<filter::Filter> filter = filter::Filter::compile(text, knownMembers());
    if (!filter)
        return failure("in the filter, {}", filter::explain(filter.error(), text));
    if (parser.values("Y").size() > 1)
        return failure("give only one filter; to combine tests, write: A and B, or: A or B");
    return *filter;
}

void CaptureArgument::awaitTypes(const QCommandLineParser& parser) const
{
    const QStringList fields = parser.optionNames().contains("e") || parser.optionNames().contains("field")
                                   ? parser.values("e")
                                   : QStringList();
    const auto waits = [&] {
        const auto isUnknown = [&](const QString& field) {
            return wire::isValueName(field.toLower().toStdString()) && !knownMembers().require(field.toStdString());
        };
        return std::any_of(fields.begin(), fields.end(), isUnknown) ||
               (parser.value("Y").contains("value.", Qt::CaseInsensitive) && !filterOf(parser));
    };
    while (waits() && !session->status(std::chrono::milliseconds(50)).isOver()) {
    }
}

Result<> CaptureArgument::read(const std::function<Result<>()>& meanwhile) const
{
    const bool piped = session->source().isOpenEnded();
    if (piped)
        platform::catchInterrupts();
    session::Status status;
    while (!(status = session->status(std::chrono::milliseconds(250))).isOver()) {
        if (platform::wasInterrupted())
            session->stop();
        if (!piped || !meanwhile)
            showProgress(fmt::format("{}: {}", name, counted(status.frames, "frame")));
        else if (Result<> shown = meanwhile(); !shown)
            return shown;
    }
    showProgress({});
    if (status.stage == session::Status::Stage::Failed || status.aborted)
        return failure("{}: {}", name, status.problems.front());
    for (const std::string& problem : status.problems)
        warn(fmt::format("{}: {}", name, problem));
    const index::Snapshot snapshot = session->snapshot();
    for (const auto& [subject, type] : snapshot.settings->bindings) {
        if (const Result<> known = session::checkType(snapshot, type); !known)
            return failure("--bind: {}", known.error());
        if (const Result<> found = session::checkSubject(snapshot, subject); !found)
            warn("--bind: " + found.error());
    }
    return {};
}

void declareThresholds(QCommandLineParser& parser)
{
    std::vector<std::string> defaults;
    for (const analysis::Threshold& threshold : analysis::allThresholds())
        defaults.push_back(fmt::format("{}={}", threshold.name, threshold.textOf({})));
    parser.addOption(
        {"threshold",
         QString::fromStdString("Change a threshold of the findings. The defaults are " + joined(defaults, ", ") + "."),
         "name=value"});
}

Result<CaptureArgument> readAnalysed(const QCommandLineParser& parser, bool timelines)
{
    Result<CaptureArgument> input = CaptureArgument::open(parser, {.timelines = timelines});
    if (const Result<> read = input ? input->read() : Result<>(); !read)
        return tl::make_unexpected(read.error());
    return input;
}

session::Rows matchingRows(const index::Snapshot& snapshot, const session::Query& query)
{
    CancelToken token;
    session::Rows rows;
    session::forEachMatch(snapshot, query, 0, snapshot.rowCount, token,
                          [&](index::RowReader&, index::RowId id) { rows.push_back(id); });
    return rows;
}

} // namespace reprowire::cli
