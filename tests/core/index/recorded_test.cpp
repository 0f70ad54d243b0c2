#include "core/session/row_text.h"
#include "core/util/text.h"
#include "tests/support/support.h"
#include "tests/support/traffic.h"

#include <QCryptographicHash>
#include <nlohmann/json.hpp>

using namespace reprowire;
using namespace reprowire::test;

namespace {

std::vector<nlohmann::json> jsonRows(const Loaded& capture)
{
    index::RowReader reader(capture.snapshot);
    std::vector<nlohmann::json> rows;
    for (const index::RowId id : capture.rows()) {
        std::string line;
        session::appendJson(line, reader, id);
        rows.push_back(nlohmann::json::parse(line));
    }
    return rows;
}

} // namespace

class RecordedTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void findsEverySampleThatWasDelivered_data() { addRecordedRows({"rtps"}); }

    void findsEverySampleThatWasDelivered()
    {
        QFETCH(QString, path);
        const Loaded capture(path);
        QVERIFY(capture.status.rows.of(index::Protocol::Rtps) > 0);
        QCOMPARE(capture.rows("malformed or someip").size(), 0U);
        if (path.contains("mid_stream") || path.contains("security"))
            return;
        std::map<std::pair<std::string, i64>, nlohmann::json> topics;
        for (const nlohmann::json& row : jsonRows(capture)) {
            for (const nlohmann::json& sample : row["samples"])
                topics[{sample["writer"], sample["sn"]}] = sample["topic"];
        }
        const nlohmann::json truth = truthOf(path);
        QVERIFY(!truth["endpoints"].empty());
        for (const nlohmann::json& writer : truth["endpoints"]) {
            for (const i64 number : writer.value("delivered", std::vector<i64>()))
                QCOMPARE((topics[{writer["guid"], number}].dump()), writer["topic"].dump());
        }
    }

    void findsEveryMessageThatWasSent_data() { addRecordedRows({"someip"}); }

    void findsEveryMessageThatWasSent()
    {
        QFETCH(QString, path);
        const Loaded capture(path);
        const nlohmann::json truth = truthOf(path);
        QCOMPARE(capture.rows("someip.messagetype.tp == 0").size(),
                 truth["counts"]["someip_messages"].get<std::size_t>());
        QCOMPARE(capture.rows("malformed or rtps").size(), 0U);
        std::set<nlohmann::json> found;
        for (const nlohmann::json& row : jsonRows(capture)) {
            const QByteArray payload = QByteArray::fromHex(QByteArray::fromStdString(row["payload"]));
            found.insert(nlohmann::json::array(
                {row["service"], row["method"], row["session"],
                 QCryptographicHash::hash(payload, QCryptographicHash::Sha256).toHex().left(16).toStdString()}));
        }
        QVERIFY(!truth["messages"].empty());
        for (const nlohmann::json& message : truth["messages"])
            QVERIFY2(found.contains(message), message.dump().c_str());
    }

    void aSnapLengthMakesNothingMalformed()
    {
        for (const char* name : {"rtps/01", "rtps/07e", "someip/01"}) {
            // The snap length may cut off all but the first message of a datagram, so frames are counted.
            const auto framesWithMessages = [](const Loaded& capture) {
                return capture.status.frames - capture.status.rows.otherFrames();
            };
            const u64 expected = framesWithMessages(Loaded(recorded(name)));
            for (const std::size_t snap : {64U, 70U, 96U, 131U}) {
                Traffic traffic = Traffic::read(recorded(name));
                for (TestFrame& frame : traffic.frames) {
                    frame.missing = static_cast<u32>(frame.data.size() - std::min(snap, frame.data.size()));
                    frame.data.resize(frame.data.size() - frame.missing);
                }
                const Loaded capture(traffic.write());
                QCOMPARE(joined(capture.summaries("malformed"), "\n"), ""s);
                QCOMPARE(framesWithMessages(capture), expected);
            }
        }
    }

    void damagedFramesAreStillReadable()
    {
        std::mt19937 random(5);
        for (const char* name :
             {"rtps/05_qos_fast", "rtps/07e", "rtps/12a", "rtps/12b", "rtps/12c", "someip/02_tcp.", "someip/11"}) {
            const Traffic original = Traffic::read(recorded(name));
            for (int round = 0; round < 12; ++round) {
                Traffic traffic = original;
                for (TestFrame& frame : traffic.frames) {
                    if (random() % 3 == 0)
                        mutate(frame.data, random);
                }
                const Loaded capture(traffic.write());
                QCOMPARE(capture.status.frames, traffic.frames.size());
                index::RowReader reader(capture.snapshot);
                for (index::RowId id = 0; id < capture.snapshot.rowCount; ++id) {
                    const index::Details details = reader.details(id);
                    const auto problems = wire::problemsIn(details.root);
                    const bool showsFault = std::any_of(problems.begin(), problems.end(), [](const auto& placed) {
                        return placed.problem.severity == wire::ProblemLevel::Error;
                    });
                    QVERIFY2(showsFault || !capture.snapshot.row(id).malformed, wire::outline(details.root).c_str());
                    QVERIFY(!reader.summary(id).empty() && !wire::outline(details.root).empty());
                }
                QCOMPARE(jsonRows(capture).size(), capture.rows().size());
            }
        }
    }

    void otherTrafficIsNotMistaken()
    {
        std::mt19937 random(6);
        Traffic traffic;
        u32 sequence = 0;
        for (u16 port = 1; port < 4000; ++port) {
            Bytes noise(random() % 300);
            std::generate(noise.begin(), noise.end(), [&] { return static_cast<u8>(random() % 4 ? random() : 0); });
            traffic.udp(0, {1, port}, {2, 30490}, noise).tcp(0, {1, 1}, {2, 7400}, sequence, noise);
            sequence += static_cast<u32>(noise.size());
        }
        for (const Bytes& datagram : {hex("52545053 0201 0101 4E44445350494E47"), hex("00"), Bytes(48),
                                      hex("1234 0100 0001 0000 0000 0000 01 61 00 0001 0001")})
            traffic.udp(0, {1, 7400}, {2, 7400}, datagram);
        traffic.udp(0, {1, 7400}, {2, 7400}, asBytes("RTPS is the wire protocol of DDS"));
        const Loaded capture(traffic.write());
        QCOMPARE(joined(capture.summaries(), "\n"), ""s);
        QCOMPARE(capture.rows("", true).size(), traffic.frames.size());
    }

    void discoveryAndRulesOverrideContent()
    {
        const Bytes offer = hex("FFFF8100000000300000000101010200 C0000000 00000010 01000010 1234 0001 01 000003 "
                                "00000000 0000000C 0009 04 00 C0000201 00 11 772D");
        const Bytes garbled = hex("1234 0421 00000099 0013 0001 07017700");
        const QString path = Traffic()
                                 .udp(0, {1, 30490}, {2, 30490}, offer)
                                 .udp(1, {2, 9}, {1, 30509}, garbled)
                                 .udp(2, {2, 9}, {1, 777}, garbled)
                                 .write();
        const auto frames = [&](const char* rule) {
            return joined(Loaded(path, {{index::DecodeRule::parse(rule).value()}}).fields("someip", {"frame.number"}),
                          ",");
        };
        QCOMPARE(frames("tcp.port==777,someip"), "1,2"s);
        QCOMPARE(frames("UDP.port == 777, SomeIP"), "1,2,3"s);
        QCOMPARE(frames("udp.port==30509,none"), "1"s);
    }
};

QTEST_GUILESS_MAIN(RecordedTest)
#include "recorded_test.moc"
