#include "core/mcap/export.h"
#include "core/util/text.h"
#include "tests/support/handmade.h"
#include "tests/support/ros_system.h"
#include "tests/support/samples.h"

#include <QDir>
#include <QProcess>

using namespace reprowire;
using namespace reprowire::test;
using nlohmann::json;

namespace {

/// The packages of the reader are installed beside the test programs, so that they are downloaded only once.
QString readerFile(const QString& name)
{
    return built("../mcap-reader/" + name);
}

struct Exported {
    explicit Exported(const Analysed& capture, std::string_view filter = {},
                      const std::vector<std::string>& topics = {})
    {
        CancelToken token;
        const QString path = scratch("out.mcap");
        QFile::remove(path);
        summary = mcap::writersOf(capture.analysisResult, topics).and_then([&](const std::set<rtps::Guid>& writers) {
            return mcap::exportSamples(capture.snapshot, capture.analysisResult, capture.rows(filter), writers,
                                       path.toStdString(), token);
        });
        if (!summary)
            return;
        const Ran node = run("node", {readerFile("read.mjs"), path});
        if (node.status != 0)
            qFatal("%s", node.err.c_str());
        file = json::parse(node.out);
    }

    const json& messages(const std::string& topic) const { return file.at("topics").at(topic).at("messages"); }
    /// The message of a JSON channel.
    json value(const std::string& topic, std::size_t position) const
    {
        return json::parse(messages(topic).at(position).at("value").get<std::string>());
    }
    std::string topics() const
    {
        std::vector<std::string> names;
        for (const auto& topic : file.at("topics").items())
            names.push_back(topic.key());
        return joined(names, " ");
    }
    u64 leftOut(mcap::Omission omission) const
    {
        return summary->leftOut.contains(omission) ? summary->leftOut.at(omission).samples : 0;
    }

    Result<mcap::ExportSummary> summary;
    json file;
};

/// The application's record has null for an absent member, and the exact value of a float.
bool hasWrittenValues(const json& exported, const json& written)
{
    if (written.is_number_float())
        return std::abs(exported.get<double>() - written.get<double>()) <= 1e-6 * std::abs(written.get<double>());
    if (!written.is_structured())
        return exported == written;
    std::size_t present = 0;
    for (const auto& item : written.items()) {
        if (item.value().is_null())
            continue;
        if (!hasWrittenValues(written.is_array() ? exported.at(present) : exported.at(item.key()), item.value()))
            return false;
        ++present;
    }
    return present == exported.size();
}

constexpr auto stringType = "std_msgs::msg::dds_::String_";

} // namespace

class ExportTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void initTestCase()
    {
        const QDir source(sourcePath("tests/interop/mcap"));
        const bool isInstalled =
            QFile::exists(readerFile("node_modules/.package-lock.json")) &&
            readFile(readerFile("package-lock.json")) == readFile(source.filePath("package-lock.json"));
        QVERIFY(QDir().mkpath(readerFile("")));
        for (const QString& name : source.entryList(QDir::Files)) {
            QFile::remove(readerFile(name));
            QVERIFY(QFile::copy(source.filePath(name), readerFile(name)));
        }
        if (isInstalled ||
            QProcess::execute("npm", {"ci", "--ignore-scripts", "--no-audit", "--prefix", readerFile("")}) == 0)
            return;
        QVERIFY2(qEnvironmentVariableIsEmpty("CI"), "npm cannot install the MCAP reader");
        QSKIP("npm cannot install the MCAP reader");
    }

    void rosTopicsAreReadByFoxglove()
    {
        const QString path = recorded("rtps/11");
        const Exported exported{Analysed(path)};
        QCOMPARE(exported.file["profile"].get<std::string>(), "ros2"s);
        QCOMPARE(exported.topics(), "/chatter /imu"s);
        const json& imu = exported.file["topics"]["/imu"];
        QCOMPARE(imu["type"].get<std::string>(), "sensor_msgs/msg/Imu"s);
        QCOMPARE(imu["messages"][59]["value"]["header"]["frame_id"].get<std::string>(), "imu_link"s);
        VERIFY_CONTAINS(imu["metadata"]["offered_qos_profiles"].get<std::string>(), "reliability: 2\n  durability: 2");
        QCOMPARE(exported.messages("/chatter").size(), 10U);
        const json& last = exported.messages("/chatter").back();
        QCOMPARE(last["value"]["data"].get<std::string>(), "Hello World: 10"s);
        std::string captured = tshark(path, "frame contains \"Hello World: 10\"", {"frame.time_epoch"}).front();
        std::erase(captured, '.');
        QCOMPARE(last["logTime"].get<std::string>(), captured);
        const i64 latency = std::stoll(captured) - std::stoll(last["publishTime"].get<std::string>());
        QVERIFY(latency > 0 && latency < 10 * millisecond);
    }

    void jsonHasWhatTheApplicationWrote_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"rtps/10a", "rtps/09a_dispose_unregister_cyclone", "rtps/09a_dispose_unregister_fast"})
            QTest::newRow(name) << name;
    }
    void jsonHasWhatTheApplicationWrote()
    {
        QFETCH(QString, name);
        const Exported exported{Analysed(recorded(name), optionsWith(recordedTypes()))};
        QCOMPARE(exported.file["profile"].get<std::string>(), ""s);
        u64 writes = 0;
        for (const json& writer : json(truthOf(recorded(name))["endpoints"])) {
            std::size_t position = 0;
            for (const json& written : writer.value("written", json())) {
                if (written["op"] != "write")
                    continue;
                QCOMPARE(exported.messages(writer["topic"]).at(position)["sequence"].dump(), written["sn"].dump());
                const json value = exported.value(writer["topic"], position++);
                QVERIFY2(hasWrittenValues(value, written["value"]), value.dump().c_str());
            }
            writes += position;
        }
        QVERIFY(writes > 10);
        QCOMPARE(exported.summary->messages(), writes);
        QCOMPARE(exported.leftOut(mcap::Omission::NoValue) > 0, name.contains("dispose"));
    }

    void eachSampleIsWrittenOnce_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"rtps/03a", "rtps/03c", "rtps/07c", "rtps/12a"})
            QTest::newRow(name) << name;
    }
    void eachSampleIsWrittenOnce()
    {
        QFETCH(QString, name);
        const Exported exported{Analysed(recorded(name), optionsWith(recordedTypes()))};
        const json endpoints = truthOf(recorded(name))["endpoints"];
        const json writer = *std::ranges::find_if(endpoints, [](const json& one) { return one["kind"] == "writer"; });
        std::multiset<int> numbers;
        for (const json& message : exported.messages(writer["topic"]))
            numbers.insert(message["sequence"].get<int>());
        QCOMPARE(json(numbers).dump(), writer["delivered"].dump());
        QCOMPARE(exported.summary->gaps, 0U);
    }

    void aLargeFileHasSeveralChunks()
    {
        RosSystem system;
        system.node(1, "talker");
        RosSystem::Writer writer = system.writer(1, "rt/text", stringType);
        for (int i = 0; i < 60; ++i)
            system.publish(100 - i, writer, {2}, rtps_hex::text(std::string(50'000, 'a') + std::to_string(i)));
        // The clock goes backwards, so the reader must sort by the index.
        const Exported exported{Analysed(std::move(system).traffic().writeUnsorted())};
        QCOMPARE(exported.file["chunks"].get<int>(), 3);
        QCOMPARE(exported.messages("/text").size(), 60U);
        QVERIFY(exported.messages("/text").front()["value"]["data"].get<std::string>().ends_with("a59"));
    }

    void whatIsLeftOutIsSaid()
    {
        RosSystem system;
        system.node(1, "talker");
        RosSystem::Writer known = system.writer(1, "rt/text", stringType);
        RosSystem::Writer own = system.writer(1, "rt/own", "acme::msg::dds_::Own_");
        RosSystem::Writer plain = system.writer(1, "Plain");
        RosSystem::Writer unannounced{1, 0x7703};
        system.publish(1, known, {2, 3}, rtps_hex::text("sent twice"));
        ++known.lastNumber;
        system.publish(2, known, {2}, "7fffffff");
        for (RosSystem::Writer* writer : {&own, &plain, &unannounced})
            system.publish(3, *writer, {2});
        const Analysed capture(std::move(system).traffic());

        const Exported all(capture);
        QCOMPARE(all.topics(), "/own /text"s);
        QCOMPARE(all.file["profile"].get<std::string>(), "ros2"s);
        QCOMPARE(all.messages("/own").at(0)["value"].get<std::string>(), "000000000000002a"s);
        using enum mcap::Omission;
        for (const mcap::Omission omission : {Copy, Mismatch, NoType, NoTopic, NoRosTopic})
            QCOMPARE(all.leftOut(omission), 1U);
        QCOMPARE(all.summary->gaps, 1U);
        VERIFY_CONTAINS(all.summary->remarks(), "Left out 1 sample of Plain: the type is not known");
        VERIFY_CONTAINS(all.summary->remarks(), "No definition is known for /own");

        QCOMPARE(Exported(capture, "", {"/text"}).topics(), "/text"s);
        QCOMPARE(Exported(capture, "", {"ros_discovery_info"}).topics(), "ros_discovery_info"s);
        VERIFY_CONTAINS(Exported(capture, "", {"/txet"}).summary.error(), "similar names: /text");
        VERIFY_CONTAINS(Exported(capture, "topic == Plain").summary.error(), "the type is not known");
        QVERIFY(!QFile::exists(scratch("out.mcap")));
    }

    void aRosTopicInXcdr2IsJson()
    {
        RosSystem system;
        system.node(1, "talker");
        RosSystem::Writer first = system.writer(1, "rt/one", stringType);
        RosSystem::Writer other = system.writer(1, "rt/two", stringType);
        system.publish(1, first, {2}, rtps_hex::text("XCDR1"));
        Traffic traffic = std::move(system).traffic();
        traffic.udp(
            2, {1, 7411}, {2, 7411},
            rtps_hex::message(1, rtps_hex::block(0x1504, fmt::format("0000 0010 00000000 {:08x} {:016x} 0006 0000 {}",
                                                                     other.entity, 1, rtps_hex::text("XCDR2")))));
        const Exported exported{Analysed(traffic)};
        QCOMPARE(exported.value("/two", 0).dump(), R"({"data":"XCDR2"})"s);
        QCOMPARE(exported.file["profile"].get<std::string>(), ""s);
        VERIFY_CONTAINS(exported.summary->remarks(), "ros2 bag cannot play this file");
    }

    void encryptedAndCutSamplesAreLeftOut()
    {
        const Exported secure{Analysed(recorded("rtps/14a"), optionsWith(recordedTypes()))};
        QCOMPARE(secure.topics(), "StatusPlain StatusSigned"s);
        QVERIFY(secure.leftOut(mcap::Omission::NotCdr) > 0);

        Traffic traffic = Traffic::read(recorded("rtps/11"));
        for (TestFrame& frame : traffic.frames) {
            if (const std::size_t place = asText(frame.data).find("Hello World: 10"); place != std::string::npos) {
                frame.missing = static_cast<u32>(frame.data.size() - place);
                frame.data.resize(place);
            }
        }
        const Exported cut{Analysed(traffic)};
        QCOMPARE(cut.messages("/chatter").size(), 9U);
        QCOMPARE(cut.leftOut(mcap::Omission::Cut), 1U);
    }

    void someIpHasATopicForEachServerAndDirection()
    {
        const auto definitions =
            loadedDefinitionsOf(std::string(asText(readFile(sourcePath("tests/data/definitions/version-1.yaml")))));
        Traffic traffic;
        traffic.udp(0, {2, 40000}, {1, 30509},
                    SomeIp{.type = 0x00, .method = 1, .session = 7, .payload = "05"}.bytes());
        traffic.udp(1, {1, 30509}, {2, 40000},
                    SomeIp{.type = 0x80, .method = 1, .session = 7, .payload = "01"}.bytes());
        traffic.udp(2, {1, 30509}, {2, 40000},
                    SomeIp{.type = 0x81, .method = 1, .session = 8, .code = 9, .payload = ""}.bytes());
        for (const u8 subscriber : {u8{2}, u8{3}})
            traffic.udp(3, {1, 30509}, {subscriber, 40000}, SomeIp{.method = 0x8002, .payload = "41a40000"}.bytes());
        traffic.udp(4, {4, 30509}, {2, 40000}, SomeIp{.method = 0x8002, .payload = "41a80000"}.bytes());
        traffic.udp(5, {1, 30509}, {2, 40000}, SomeIp{.method = 0x8077}.bytes());
        const Exported exported{Analysed(traffic.write(), optionsWith(definitions))};
        QCOMPARE(exported.topics(), "/192_0_2_1_30509/Climate/target /192_0_2_4_30509/Climate/target "
                                    "/Climate/setLevel/error /Climate/setLevel/request /Climate/setLevel/response"s);
        QCOMPARE(exported.value("/Climate/setLevel/request", 0).dump(),
                 R"({"client":0,"return_code":0,"session":7,"value":{"level":5}})"s);
        QCOMPARE(exported.value("/Climate/setLevel/error", 0)["return_code"].get<int>(), 9);
        QCOMPARE(exported.value("/192_0_2_1_30509/Climate/target", 0)["value"].front().get<double>(), 20.5);
        QCOMPARE(exported.leftOut(mcap::Omission::Copy), 1U);
        QCOMPARE(exported.leftOut(mcap::Omission::NoType), 1U);
    }

    void physicalValuesStandBesideTheRawOnes()
    {
        types::Type speed = *types::basicType("uint8");
        speed.scaling = wire::Scaling{{{.factor = 0.5}}, "km/h"};
        const types::TypePtr wheels = *types::arrayOf(std::make_shared<types::Type>(speed), {.size = 2});
        types::Definitions definitions;
        definitions.services.push_back(
            {.name = "Chassis",
             .id = 0x1234,
             .operations = {{.name = "speeds",
                             .kind = types::Operation::Kind::Event,
                             .id = 0x8001,
                             .out = *types::structOf({{"wheels", wheels}, {"gear", types::basicType("uint8")}})}}});
        const Exported exported(Typed(std::make_shared<index::LoadedDefinitions>(definitions), {hex("05 06 03")}));
        const json message = exported.value("/Chassis/speeds", 0);
        QCOMPARE(message["value"].dump(), R"({"gear":3,"wheels":[5,6]})"s);
        QCOMPARE(message["physical"].dump(), R"({"gear":3,"wheels":[2.5,3.0]})"s);
    }

    void aCancelledExportKeepsTheOldFile()
    {
        const Analysed capture(recorded("rtps/11"));
        const QString path = writeFile("old.mcap", asBytes("old"));
        CancelToken token{true};
        QVERIFY(!mcap::exportSamples(capture.snapshot, capture.analysisResult, capture.rows(), {}, path.toStdString(),
                                     token));
        QCOMPARE(asText(readFile(path)), "old");
    }
};

QTEST_GUILESS_MAIN(ExportTest)
#include "export_test.moc"
