#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/platform/process.h"
#include "core/session/ring.h"
#include "core/util/string_lists.h"
#include "core/util/text.h"
#include "core/util/time_text.h"
#include "core/wire/value_text.h"

#include <QFileInfo>

namespace reprowire::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Stage = session::Status::Stage;

void declareCapture(QCommandLineParser& parser)
{
    parser.addOptions({
        {{"i", "interface"}, "Capture on this interface; see the interfaces command. May be repeated.", "interface"},
        {{"f", "capture-filter"}, "Keep only frames that pass this BPF filter.", "bpf"},
        {{"w", "write"}, "Write to this pcapng file.", "file"},
        {"duration", "Stop after this long, as in 10s or 500ms.", "time"},
        {"keep", "Keep only the latest part of the capture, as in 500MB or 10min. Earlier discovery data is kept too.",
         "size-or-time"},
        {{"c", "count"}, "Stop after this many frames.", "frames"},
    });
}

std::string tally(const session::Status& status)
{
    std::string text = counted(status.frames, "frame");
    for (const index::ProtocolRecord& record : index::protocolRecords())
        text += ", " + record.countText(status.rows.of(record.protocol));
    return fmt::format("{}, {} dropped", text, status.drops);
}

session::Status follow(std::unique_ptr<session::Session> session, session::Ring& ring,
                       std::chrono::nanoseconds duration)
{
    std::optional<Clock::time_point> start;
    session::Status status;
    while (!(status = session->status(std::chrono::milliseconds(20))).isOver() || ring.isRotating()) {
        if (std::unique_ptr<session::Session> next = ring.poll(*session))
            session = std::move(next);
        if (!start && status.stage == Stage::Reading)
            start = Clock::now();
        if (platform::wasInterrupted() || (start && Clock::now() - *start >= duration))
            session->stop();
        showProgress(tally(status));
    }
    if (!ring.error().empty()) {
        status.problems.insert(status.problems.begin(), ring.error());
        status.aborted = true;
        status.whole = false;
    }
    return status;
}

Outcome runCapture(const QCommandLineParser& parser)
{
    if (!parser.isSet("i") || parser.value("w").isEmpty() || !parser.positionalArguments().empty())
        return failure("give an interface and a file, as in: capture -i eth0 -w out.pcapng");
    // The frames are read back from the file to count them, which a pipe or a device does not allow.
    if (const QFileInfo target(parser.value("w")); parser.value("w") == "-" || (target.exists() && !target.isFile()))
        return failure("cannot write {}: -w takes a regular file, not standard output, a pipe or a device",
                       printable(parser.value("w").toStdString()));
    const Result<Nanoseconds> duration =
        parser.isSet("duration") ? parseDuration(parser.value("duration").toStdString()) : INT64_MAX;
    const Result<u64> count = parser.isSet("c") ? wire::parseUnsigned(parser.value("c").toStdString()) : 0;
    if (!duration || !count)
        return tl::make_unexpected(duration ? count.error() : duration.error());
    if (*duration <= 0 || (parser.isSet("c") && *count == 0))
        return failure("the duration and the count must be above 0");

    const Result<session::Ring::Limit> limit = session::Ring::Limit::parse(parser.value("keep").toStdString());
    if (!limit)
        return failure("--keep: {}", limit.error());

    platform::catchInterrupts();
    const std::string path = parser.value("w").toStdString();
    const capture::LiveOptions live{toStd(parser.values("i")), parser.value("f").toStdString(), *count};
    session::Ring ring(*limit, path);
    const session::Status status =
        follow(session::Session::capture(live, path, {.analyses = false}), ring, std::chrono::nanoseconds(*duration));
    if (status.stage == Stage::Failed)
        return tl::make_unexpected(status.problems.front());
    for (const std::string& problem : status.problems) {
        if (status.aborted && &problem == &status.problems.front())
            complain(problem);
        else
            warn(problem);
    }
    return print(fmt::format("{}: {}\n", printable(path), tally(status))).map([&] {
        return status.whole ? done : unusable;
    });
}

} // namespace

const Command captureCommand{"capture", "Capture live into a pcapng file, until Ctrl+C or a limit.", declareCapture,
                             runCapture};

} // namespace reprowire::cli
