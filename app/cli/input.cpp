#include "app/cli/input.h"

#include "app/cli/terminal.h"
#include "core/types/listing.h"
#include "core/types/loading.h"
#include "core/wire/string_lists.h"
#include "core/wire/text.h"
#include "core/yaml/reader.h"

namespace reprowire::cli {

void Input::declare(QCommandLineParser& parser)
{
    parser.addPositionalArgument("FILE", "A pcap or pcapng capture, plain or compressed; - for standard input.");
    parser.addOption(
        {{"d", "decode-as"}, "Override recognition, as in udp.port==30490,someip (or rtps, or none).", "rule"});
    parser.addOption({"types", "Decode payloads with these definitions: a file or a folder.", "path"});
    parser.addOption(
        {"tp-overlap", "Which bytes count where SOME/IP-TP segments overlap: last or first.", "which", "last"});
    parser.addOption({"name", "Name a host or a service, as in 192.0.2.1=Gateway or 0x1234=Climate.", "what=name"});
}

Result<someip::CatalogPtr> Input::catalogOf(const QCommandLineParser& parser)
{
    if (!parser.isSet("types"))
        return nullptr;
    return types::load(toStd(parser.values("types"))).map([](types::Definitions definitions) {
        constexpr std::size_t mostShown = 10;
        const auto catalog = std::make_shared<const someip::Catalog>(std::move(definitions));
        const std::vector<types::Definitions::Remark>& skipped = catalog->definitions().skipped;
        for (const types::Definitions::Remark& remark : std::span(skipped).first(std::min(skipped.size(), mostShown)))
            warn(skippedLine(remark));
        if (skipped.size() > mostShown)
            warn(fmt::format("{} more are skipped; the types command lists them", skipped.size() - mostShown));
        return catalog;
    });
}

Result<Input> Input::open(const QCommandLineParser& parser, session::Options options)
{
    const Result<someip::CatalogPtr> loaded = catalogOf(parser);
    if (!loaded)
        return tl::make_unexpected(loaded.error());
    if (parser.positionalArguments().size() != 1)
        return failure("give one capture file, or - for standard input");
    auto names = std::make_shared<index::Names>();
    for (const QString& assignment : parser.values("name")) {
        if (const Result<> set = names->set(assignment.toStdString()); !set)
            return tl::make_unexpected(set.error());
    }
    options.names = names;
    names->catalog = *loaded;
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
    const std::string path = parser.positionalArguments().front().toStdString();
    const std::string name = path == "-" ? "standard input" : printable(path);
    Result<std::unique_ptr<session::Session>> opened = session::Session::open(path, options);
    if (!opened)
        return failure("{}: {}", name, opened.error());
    return Input{name, std::move(*opened)};
}

Result<filter::Filter> Input::filterOf(const QCommandLineParser& parser)
{
    const std::string text = parser.value("Y").toStdString();
    const filter::Checked<filter::Filter> filter = filter::Filter::compile(text);
    if (!filter)
        return failure("in the filter, {}", filter::explain(filter.error(), text));
    if (parser.values("Y").size() > 1)
        return failure("give one filter, and join its tests with and or or");
    return *filter;
}

Result<> Input::read(const std::function<Result<>()>& meanwhile) const
{
    const bool piped = session->source().isOpenEnded();
    if (piped)
        catchInterrupts();
    session::Status status;
    while (!(status = session->status(std::chrono::milliseconds(250))).isOver()) {
        if (interrupted())
            session->stop();
        if (!piped || !meanwhile)
            showProgress(fmt::format("{}: {}", name, counted(status.frames, "frame")));
        else if (Result<> shown = meanwhile(); !shown)
            return shown;
    }
    showProgress({});
    if (status.stage == session::Status::Stage::Failed)
        return failure("{}: {}", name, status.problems.front());
    for (const std::string& problem : status.problems)
        warn(fmt::format("{}: {}", name, problem));
    return {};
}

session::Rows matchingRows(const index::Snapshot& snapshot, const session::Query& query)
{
    session::Control control;
    session::Rows rows;
    session::forEachMatch(snapshot, query, 0, snapshot.rowCount, control,
                          [&](index::RowReader&, index::RowId id) { rows.push_back(id); });
    return rows;
}

} // namespace reprowire::cli
