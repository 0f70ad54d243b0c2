#include "app/cli/input.h"
#include "app/cli/terminal.h"
#include "core/session/listing.h"
#include "core/session/row_text.h"
#include "core/session/values.h"
#include "core/util/text.h"

#include <QThread>

namespace reprowire::cli {
namespace {

struct DumpFormat {
    session::Query query{};
    std::vector<wire::FieldNamePtr> fields{};
    bool json = false;
    bool tree = false;
    bool bytes = false;
};

void declareDump(QCommandLineParser& parser)
{
    CaptureArgument::declare(parser);
    parser.addOptions({
        {{"Y", "filter"}, "Print only the rows that pass this display filter.", "filter"},
        {{"e", "field"}, "Print this field; repeat it for more columns.", "field"},
        {"json", "Print each row as one JSON object."},
        {"csv", "Print the values of typed payloads as CSV."},
        {{"V", "tree"}, "Print every field."},
        {{"x", "bytes"}, "Print the bytes."},
        {"other-frames", "Also print frames that complete no RTPS or SOME/IP message."},
    });
}

Result<DumpFormat> formatFrom(const QCommandLineParser& parser, const CaptureArgument& input)
{
    const Result<filter::Filter> filter = input.filterOf(parser);
    if (!filter)
        return tl::make_unexpected(filter.error());
    DumpFormat format;
    format.json = parser.isSet("json");
    format.tree = parser.isSet("V");
    format.bytes = parser.isSet("x");
    format.query.filter = *filter;
    format.query.otherFrames = parser.isSet("other-frames");
    for (const QString& name : parser.values("e")) {
        const Result<wire::FieldNamePtr> field = input.knownMembers().require(name.toStdString());
        if (!field)
            return tl::make_unexpected(field.error());
        format.fields.push_back(*field);
    }
    if (int{format.json} + int{parser.isSet("csv")} + int{!format.fields.empty()} + int{format.tree || format.bytes} >
        1)
        return failure("choose one kind of output: --json, --csv, -e, or -V and -x");
    return format;
}

void appendDetails(std::string& out, const index::Details& details, const DumpFormat& format)
{
    if (format.tree)
        out += wire::outline(details.root);
    for (const index::Details::ByteSource& source :
         format.bytes ? std::span(details.sources) : std::span<const index::Details::ByteSource>())
        out += fmt::format("{} ({}):\n{}", source.title, counted(source.bytes.size(), "byte"), hexDump(source.bytes));
    out += '\n';
}

std::string render(const index::Snapshot& snapshot, const DumpFormat& format, index::RowId from, index::RowId to,
                   CancelToken& token)
{
    std::string out;
    // Reserving the size avoids the page faults of a buffer that grows many times.
    out.reserve(format.query.filter.isBlank() ? std::size_t{to - from} * 160 : 0);
    index::FieldReader fields(wire::borrow(format.fields));
    session::LineWriter lines;
    session::forEachMatch(snapshot, format.query, from, to, token, [&](index::RowReader& reader, index::RowId id) {
        if (format.json)
            session::appendJson(out, reader, id);
        else if (!format.fields.empty())
            session::appendFields(out, fields.read(reader, id));
        else
            lines.append(out, reader, id);
        if (format.tree || format.bytes)
            appendDetails(out, reader.details(id), format);
    });
    return out;
}

Result<> printIfReadable(const index::Snapshot& snapshot, std::string_view text)
{
    return snapshot.store->source->checkFile().and_then([&] { return print(text); });
}

/// Renders batches on all cores, and prints them in order.
Result<> printRows(const index::Snapshot& snapshot, const DumpFormat& format, index::RowId& next)
{
    u32 batch = format.json || format.tree || format.bytes ? 512 : format.query.filter.isBlank() ? 8192 : 32768;
    if (format.query.dependsOnEarlierRows())
        batch = snapshot.rowCount;
    std::deque<Job<std::string>> jobs;
    while (next < snapshot.rowCount || !jobs.empty()) {
        while (next < snapshot.rowCount && std::ssize(jobs) <= QThread::idealThreadCount()) {
            const index::RowId from = std::exchange(next, std::min(next + batch, snapshot.rowCount));
            jobs.emplace_back(
                [&, from, to = next](CancelToken& token) { return render(snapshot, format, from, to, token); });
        }
        if (Result<> printed = jobs.front().take().and_then(std::bind_front(printIfReadable, std::cref(snapshot)));
            !printed)
            return printed;
        jobs.pop_front();
    }
    return {};
}

Result<> printValues(const index::Snapshot& snapshot, const DumpFormat& format)
{
    CancelToken token;
    const session::Rows rows = matchingRows(snapshot, format.query);
    return session::writeValues(snapshot, rows, session::ValueFormat::Csv,
                                std::bind_front(printIfReadable, std::cref(snapshot)), token)
        .map([](u64) {});
}

Outcome runDump(const QCommandLineParser& parser)
{
    // Finding the groups takes less time than reading each row a second time.
    const bool groupsRows =
        filter::Filter::compile(parser.value("Y").toStdString()).value_or(filter::Filter()).isAnsweredByGroups();
    // The definitions come first, since the filter may name their members.
    return CaptureArgument::open(parser, {.analyses = false, .groupsRows = groupsRows})
        .and_then([&](const CaptureArgument& input) {
            input.awaitTypes(parser);
            return formatFrom(parser, input).and_then([&](const DumpFormat& format) {
                if (parser.isSet("csv"))
                    return input.read()
                        .and_then([&] { return printValues(input.session->snapshot(), format); })
                        .map([] { return done; });
                index::RowId next = 0;
                const auto printNew = [&] { return printRows(input.session->snapshot(), format, next); };
                return input.read(printNew).and_then(printNew).map([] { return done; });
            });
        });
}

} // namespace

const Command dumpCommand{"dump", "Print the RTPS and SOME/IP messages of a capture.", declareDump, runDump};

} // namespace reprowire::cli
