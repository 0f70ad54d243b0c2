#include "core/chart/choice.h"
#include "core/chart/drawing.h"
#include "core/chart/field_lanes.h"
#include "core/session/view_inputs.h"
#include "core/util/text.h"
#include "core/views/sample_table.h"
#include "tests/support/defined.h"
#include "tests/support/handmade.h"
#include "tests/support/ros_system.h"
#include "tests/support/values.h"

using namespace reprowire;
using namespace reprowire::test;
using views::SampleTable;

namespace {

SampleTable tableOf(const Analysed& capture, std::string_view filter)
{
    CancelToken token;
    session::SampleList samples({*filter::Filter::compile(filter)});
    samples.extend(capture.snapshot, token);
    return SampleTable::of(capture.snapshot, std::make_shared<analysis::AnalysisResult>(capture.analysisResult),
                           samples.places(), {samples.isUniform(), samples.hasSeveralSenders()});
}

std::vector<std::string> columnOf(const SampleTable& table, const std::string& title)
{
    const auto column = std::ranges::find(table.columns, title, &SampleTable::Column::title) - table.columns.begin();
    SampleTable::Reader reader(table);
    std::vector<std::string> cells;
    for (std::size_t i = 0; i < table.places.size(); ++i)
        cells.push_back(reader.lineAt(i).cells.at(static_cast<std::size_t>(column)).text);
    return cells;
}

/// One node publishes the bodies on /data, ten each second, and sends each to four hosts.
Analysed published(const std::string& type, const std::vector<std::string>& bodies)
{
    RosSystem system;
    system.node(1, "source");
    RosSystem::Writer writer = system.writer(1, "rt/data", type);
    for (const std::string& body : bodies)
        system.publish(1 + writer.lastNumber * 0.1, writer, {2, 3, 4, 5}, body);
    return Analysed(std::move(system).traffic());
}

std::string hexOf(double value)
{
    return fmt::format("{:016x}", std::bit_cast<u64>(value));
}

constexpr auto onData = "topic == \"/data\"";
constexpr auto float64 = "std_msgs::msg::dds_::Float64_";

/// `encoding` has four to six letters, so that the members after it are at the same offsets.
Result<views::RosImage> imageOf(const std::string& encoding, u32 width, u32 step, const std::string& pixels)
{
    const std::string name = toHex(asBytes(encoding)) + std::string(2 * (8 - encoding.size()), '0');
    const Analysed capture =
        published("sensor_msgs::msg::dds_::Image_",
                  {fmt::format("{:016x} {} 00000001 {:08x} {:08x} {} {:08x} {:08x} {}", 0, rtps_hex::text("cam"), width,
                               encoding.size() + 1, name, step, hex(pixels).size(), pixels)});
    const SampleTable table = tableOf(capture, onData);
    return SampleTable::Reader(table).imageAt(0).value_or(failure("no image"));
}

} // namespace

class ValuesTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void theSamplesOfARecordingAreListedWithoutChatter()
    {
        const Analysed capture(recorded("rtps/11"));
        std::vector<std::string> expected;
        for (int i = 1; i <= 10; ++i)
            expected.push_back(fmt::format("\"Hello World: {}\"", i));
        QCOMPARE(columnOf(tableOf(capture, "topic == \"/chatter\""), "data"), expected);
        QCOMPARE(columnOf(tableOf(capture, ""), "Stream").size(), 70U);
    }

    void aLongExportHasEachLineOnceAndInOrder()
    {
        std::vector<std::string> samples;
        for (int i = 0; i < 12'000; ++i)
            samples.push_back(hexOf(i + 0.5));
        const Analysed capture = published(float64, samples);
        const std::string text = valuesCsv(capture.snapshot, capture.rows(onData));
        QVERIFY(text.size() > 1'100'000);
        const std::vector<std::string> csv = lines(text);
        QCOMPARE(csv.size(), samples.size() + 1);
        for (std::size_t i = 1; i < csv.size(); ++i)
            QVERIFY2(csv[i].find(fmt::format(",{}.5,", i - 1)) != std::string::npos &&
                         csv[i].ends_with(fmt::format(",{}", i)),
                     csv[i].c_str());
    }

    void anExportEndsOnCancelAndOnAFailure()
    {
        const Analysed capture = published(float64, std::vector(21, hexOf(1.5)));
        CancelToken token;
        int pieces = 0;
        const auto fail = [&](std::string_view) {
            ++pieces;
            return Result<>(tl::make_unexpected("the disk is full"));
        };
        const auto errorOf = [&](session::ValueFormat format) {
            const Result<u64> written =
                session::writeValues(capture.snapshot, capture.rows(onData), format, fail, token);
            return written ? "" : written.error();
        };
        QCOMPARE(errorOf(session::ValueFormat::Csv), "the disk is full"s);
        QCOMPARE(errorOf(session::ValueFormat::Json), "the disk is full"s);
        token.cancelled = true;
        QCOMPARE(errorOf(session::ValueFormat::Csv), "the work was cancelled"s);
        QCOMPARE(errorOf(session::ValueFormat::Json), "the work was cancelled"s);
        QCOMPARE(pieces, 2);
    }

    void endlessLinesEndOnCancelAndOnAFailure()
    {
        const auto endless = [](const report::TakeLine& take) {
            for (;;)
                take(std::string(999, 'x') + '\n');
        };
        std::atomic<bool> cancelled = false;
        const auto fail = [](std::string_view) { return Result<>(tl::make_unexpected("the disk is full")); };
        VERIFY_CONTAINS(report::writeLines(fail, cancelled, endless).error(), "the disk is full");
        const auto cancel = [&](std::string_view) {
            cancelled = true;
            return Result<>();
        };
        VERIFY_CONTAINS(report::writeLines(cancel, cancelled, endless).error(), "cancelled");
    }

    void aSampleCountsOnceInTheTableTheExportAndTheCharts()
    {
        const Analysed capture = published(float64, std::vector(21, hexOf(1.5)));
        QCOMPARE(capture.rows(onData + " and value"s).size(), 84U);
        QCOMPARE(columnOf(tableOf(capture, onData), "data"), std::vector(21, "1.5"s));

        const std::vector<std::string> csv = lines(valuesCsv(capture.snapshot, capture.rows(onData)));
        QCOMPARE(csv.size(), 22U);
        QVERIFY2(csv.front().ends_with(R"("topic","writer","number")"), csv.front().c_str());
        QVERIFY2(csv.back().ends_with("01100000000000000000000100000103\",21"), csv.back().c_str());

        const analysis::AnalysisResult& result = capture.analysisResult;
        const auto stream = std::ranges::find_if(result.records->streams, [](const analysis::StreamRecord& one) {
            return one.writer->announcement->topic == "rt/data";
        });
        const chart::Plot plot = chart::plot(
            result,
            {chart::View::Throughput, {stream->lane}, {result.origin + second, result.origin + 3 * second}, 100, 300});
        double bytes = 0;
        const std::vector<chart::Plot::Vertex>& vertices = plot.lines.at(0).vertices;
        for (std::size_t i = 1; i < vertices.size(); ++i)
            bytes += vertices[i].value * static_cast<double>(vertices[i].time - vertices[i - 1].time) / second;
        // A sample has twelve bytes, with its encapsulation header.
        QVERIFY2(std::abs(bytes - 20 * 12) <= 12.5, std::to_string(bytes).c_str());
    }

    void largeNumbersThatDifferLittleFillTheAxis()
    {
        const Analysed capture = published(float64, {hexOf(1.68e12), hexOf(1.68e12 + 100), hexOf(1.68e12 + 200)});
        const analysis::AnalysisResult values =
            chart::fieldLanes(capture.analysisResult, capture.snapshot, {{wire::Registry::find("value.data")}});
        const chart::Plot plot = chart::plot(values, {chart::View::Value, {0}, chart::wholeOf(values), 800, 300});
        const chart::Projection projection{plot, plot.window, {0, 0, 800, 300}};
        QVERIFY(projection.y(1.68e12) - projection.y(1.68e12 + 200) > 200);
        QVERIFY(std::abs(chart::valueTicks(projection).first) < 10'000);
        VERIFY_CONTAINS(plot.axisTitle, fmt::format("− {:.0f}", plot.offset));
        QCOMPARE(chart::fieldValueAt(values.lanes[0], values.origin + 1150 * millisecond).value_or(0), 1.68e12 + 100);
    }

    void aLogReadsAsInATerminal()
    {
        const auto entry = [](int level, const std::string& text) {
            return fmt::format("{:016x} {:02x}000000 {} {} {} {} 00000007", 0, level, rtps_hex::text("planner"),
                               rtps_hex::text(text), rtps_hex::text("a.cpp"), rtps_hex::text("run"));
        };
        const Analysed capture =
            published("rcl_interfaces::msg::dds_::Log_", {entry(20, "ready"), entry(40, "no\x1broute")});
        const SampleTable table = tableOf(capture, onData);
        QCOMPARE(table.columns.size(), 2U);
        QCOMPARE(columnOf(table, "Value"),
                 (std::vector{"[INFO] planner: ready"s, "[ERROR] planner: " + printable("no\x1broute")}));
        QVERIFY(!SampleTable::Reader(table).lineAt(0).severity);
        QVERIFY(SampleTable::Reader(table).lineAt(1).severity == analysis::Severity::Error);
    }

    void imagesBecomePixelsOrSayWhyNot()
    {
        QCOMPARE(toHex(imageOf("rgb8", 2, 8, "ff0000 0000ff 0000")->bytes), "ff00000000ff"s);
        QCOMPARE(toHex(imageOf("bgr8", 2, 8, "ff0000 0000ff 0000")->bytes), "0000ffff0000"s);
        QCOMPARE(toHex(imageOf("mono16", 2, 4, "0000 0010")->bytes), "000000ffffff"s);
        QCOMPARE(toHex(imageOf("yuyv", 2, 4, "10 80 eb 80")->bytes), "000000ffffff"s);
        VERIFY_CONTAINS(imageOf("rgb8", 4, 12, "ff0000 0000ff 0000").error(), "does not fit 4 × 1 pixels");
        VERIFY_CONTAINS(imageOf("nv21", 2, 4, "00000000").error(), "\"nv21\" cannot be shown");
    }

    void aSummaryHasValuesOnlyIfThePayloadFits()
    {
        const Typed capture(loadedDefinitionsOf(eventWith("out: {speed: float32, wheels: {array: uint8, size: 2}}")),
                            {hex("422a0000 0102"), hex("422a0000")});
        QVERIFY2(capture.summaries().at(0).ends_with(": speed 42.5, wheels 0102"), capture.summaries().at(0).c_str());
        QVERIFY2(capture.summaries().at(1).find("42.5") == std::string::npos, capture.summaries().at(1).c_str());
        QVERIFY(columnOf(tableOf(capture, ""), "speed").at(1).find("42.5") == std::string::npos);
    }

    void aSampleOfAnUnknownTypeShowsItsBytes()
    {
        const SampleTable table = tableOf(published("Unknown", {"cafe0001"}), onData);
        QVERIFY(table.lacksType);
        VERIFY_CONTAINS(columnOf(table, "Value").at(0), "ca fe 00 01");
    }
};

QTEST_GUILESS_MAIN(ValuesTest)
#include "values_test.moc"
