// Times filters on a capture that is open, as the table applies them, against tshark in the same run.
// Usage: bench-filter_bench CAPTURE FILTER...

#include "tests/bench/tshark_timing.h"

#include <thread>

using namespace reprowire;

namespace {

struct Timing {
    double all = 0;
    double first = 0;
    std::size_t rows = 0;
};

Timing timeListing(const index::Snapshot& snapshot, const filter::Filter& filter)
{
    Timing timing;
    QElapsedTimer timer;
    timer.start();
    session::Listing listing;
    listing.setQuery({filter});
    session::RowList shown;
    while (true) {
        if (const auto update = listing.poll(snapshot, shown))
            shown = update->rows;
        timing.all = static_cast<double>(timer.nsecsElapsed()) / 1e9;
        if (std::exchange(timing.rows, shown.size()) == 0)
            timing.first = timing.all;
        if (!listing.progress())
            return timing;
        std::this_thread::sleep_for(std::chrono::microseconds(500));
    }
}

} // namespace

int main(int count, char** arguments)
{
    const QCoreApplication application(count, arguments);
    if (count < 3)
        qFatal("usage: %s CAPTURE FILTER...", arguments[0]);
    const QString path = arguments[1];
    const test::Loaded capture(path, {.groupsRows = true});
    for (const char* text : std::span(arguments + 2, arguments + count)) {
        const filter::Filter filter = filter::Filter::compile(text).value();
        std::array<Timing, 7> runs;
        std::ranges::generate(runs, [&] { return timeListing(capture.snapshot, filter); });
        std::ranges::sort(runs, {}, &Timing::all);
        const Timing& our = runs[runs.size() / 2];
        const double their = test::tsharkSeconds({path, "-q", "-Y", text});
        fmt::print("{:6.0f}x tshark ({:.1f} ms against {:.2f} s; the first of {} rows after {:.1f} ms): {}\n",
                   their / our.all, our.all * 1e3, their, our.rows, our.first * 1e3, text);
    }
}
