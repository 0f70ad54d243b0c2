#include "core/chart/choice.h"
#include "core/chart/drawing.h"
#include "core/chart/svg.h"
#include "core/chart/texts.h"
#include "core/chart/values.h"
#include "core/report/report.h"
#include "tests/support/analysed.h"
#include "tests/support/handmade.h"

#include <QXmlStreamReader>

using namespace reprowire;
using namespace reprowire::test;
using chart::Mark;
using chart::View;

namespace {

chart::Request everything(const analysis::AnalysisResult& analysisResult, View view)
{
    return {view, chart::lanesFor(analysisResult, analysisResult.lanesOf(analysisResult.nodes.front()), view),
            chart::wholeOf(analysisResult), 800, 300};
}

std::set<i64> numbersOf(const chart::Plot& plot, Mark mark)
{
    std::set<i64> numbers;
    for (const chart::Plot::Marker& marker : plot.markers) {
        if (marker.event.mark() == mark)
            numbers.insert(marker.event.value());
    }
    return numbers;
}

} // namespace

class ChartTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void oneLossAmongAMillionShows()
    {
        constexpr int lost = 612'345;
        analysis::Track track;
        for (int i = 1; i <= 1'000'000; ++i) {
            if (i != lost)
                track.add({Mark::Data, {i * millisecond, static_cast<u32>(i)}, i});
        }
        analysis::AnalysisResult analysisResult{.period = {0, 1000 * second}};
        analysisResult.lanes.emplace_back("stream", track, analysis::Lane::Numbers::Sequence);
        analysisResult.lanes[0].inferred.emplace_back(Mark::Lost, analysis::Moment{lost * millisecond, lost}, lost,
                                                      lost);
        analysisResult.nodes[0].lanes = {0};
        for (const View view : {View::Overview, View::Sequence}) {
            const chart::Plot plot = chart::plot(analysisResult, everything(analysisResult, view));
            QVERIFY(plot.markers.size() < 1000);
            const chart::Projection projection{plot, plot.window, {0, 0, 800, 300}};
            QCOMPARE(plot.markers.back().event.value(), lost);
            QCOMPARE(projection.markerAt(projection.placeOf(plot.markers.back())), &plot.markers.back());
        }
        QVERIFY(numbersOf(chart::plot(analysisResult, everything(analysisResult, View::Cycle)), Mark::Data)
                    .contains(lost + 1));
    }

    void repairsAreWhereTheFaultWas()
    {
        const Analysed capture(recorded("rtps/03b"));
        chart::Request request = everything(capture.analysisResult, View::Sequence);
        const chart::Plot plot = chart::plot(capture.analysisResult, request);
        QCOMPARE(numbersOf(plot, Mark::Repair), (std::set<i64>{13, 14, 23, 28, 37, 42, 43, 51, 56, 57}));
        QVERIFY(plot.bands.size() == 1 && plot.lines.size() == 1 && !plot.zones.empty());
        request.hidden = {"Repair"};
        const chart::Plot without = chart::plot(capture.analysisResult, request);
        QVERIFY(numbersOf(without, Mark::Repair).empty() && without.legend == plot.legend);
    }

    void aCopyForAnotherReaderIsNotSentAgain()
    {
        namespace hex = rtps_hex;
        Traffic traffic;
        for (const int number : {1, 2, 3}) {
            for (const u8 host : {u8{2}, u8{3}})
                traffic.udp(number, {1, 7411}, {host, 7411}, hex::message(1, hex::data(number)));
        }
        traffic.udp(4, {1, 7411}, {3, 7411}, hex::message(1, hex::data(2)));
        const Analysed capture(traffic.write());
        const chart::Plot plot =
            chart::plot(capture.analysisResult, everything(capture.analysisResult, View::Sequence));
        QCOMPARE(numbersOf(plot, Mark::Data), (std::set<i64>{1, 2, 3}));
        QCOMPARE(numbersOf(plot, Mark::Repeat), std::set<i64>{2});
    }

    void wrapsSegmentsAndErrorsHaveTheirMarks()
    {
        for (const auto& [name, mark] : {std::pair("someip/10_wrap", Mark::Wrap),
                                         {"someip/03", Mark::Segment},
                                         {"someip/04", Mark::Error},
                                         {"someip/06_r", Mark::Reboot},
                                         {"rtps/07e", Mark::Fragment}}) {
            const Analysed capture(recorded(name));
            QVERIFY2(!numbersOf(chart::plot(capture.analysisResult, everything(capture.analysisResult, View::Sequence)),
                                mark)
                          .empty(),
                     name);
        }
    }

    void throughputAddsUpToThePayloads()
    {
        const Analysed capture(recorded("someip/07_loss."));
        const chart::Request request = everything(capture.analysisResult, View::Throughput);
        const chart::Throughput throughput(capture.analysisResult.lanes[request.lanes[0]], request,
                                           capture.analysisResult.origin);
        double bytes = 0;
        for (const std::string& length : tshark(recorded("someip/07_loss."), "someip.methodid == 0x8001",
                                                {"someip.length"}, {"-d", "udp.port==30590,someip"}))
            bytes += std::stod(length) - 8;
        QVERIFY(bytes > 0);
        QCOMPARE(std::accumulate(throughput.rates.begin(), throughput.rates.end(), 0.0) *
                     static_cast<double>(throughput.step) / second,
                 bytes);
    }

    void textFromTheWireStaysText()
    {
        using namespace rtps_hex;
        const Analysed capture(Traffic().udp(
            0, {1, 7410}, {2, 7410}, message(1, endpoint(1, true, "=<script>&\"\x1b", false) + data(1) + data(3))));
        for (const View view : chart::allViews) {
            QXmlStreamReader reader(QByteArray::fromStdString(
                chart::svgOf(capture.analysisResult, everything(capture.analysisResult, view))));
            while (!reader.atEnd()) {
                reader.readNext();
                QVERIFY(reader.name() != u"script");
            }
            QVERIFY2(!reader.hasError(), qPrintable(reader.errorString()));
        }
        std::string csv;
        chart::writeCsv(capture.analysisResult, capture.snapshot, everything(capture.analysisResult, View::Sequence),
                        [&](std::string_view line) { csv += line; });
        VERIFY_CONTAINS(csv, "\"'=<script>&\"\"\\x1b from");
        const auto written = [&](report::ReportFormat format) {
            return report::write({"<b>", capture.analysisResult, capture.snapshot}, format);
        };
        const std::string page = written(report::ReportFormat::Html);
        VERIFY_CONTAINS(page, "&lt;script&gt;");
        QVERIFY(page.find("<script") == std::string::npos && page.find("<h1><b>") == std::string::npos);
        QVERIFY(written(report::ReportFormat::Text).find('\x1b') == std::string::npos);
    }
};

QTEST_GUILESS_MAIN(ChartTest)
#include "chart_test.moc"
