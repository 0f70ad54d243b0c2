#include "core/session/saving.h"
#include "tests/support/analysed.h"
#include "tests/support/handmade.h"

using namespace reprowire;
using namespace reprowire::test;
using namespace reprowire::test::rtps_hex;

namespace {

/// A client on host 1 and a server on host 2, with the request ids that rmw_cyclonedds and rmw_fastrtps use.
class Service {
public:
    explicit Service(bool usesFastDds, const std::string& name = "add") : m_usesFastDds(usesFastDds)
    {
        for (const u8 host : {u8{1}, u8{2}})
            m_traffic.udp(0, {host, 7410}, {Traffic::multicast, 7400}, message(host, participant(host, host)));
        send(0.01, 1,
             endpoint(1, true, "rq/" + name + "Request", true) + endpoint(1, false, "rr/" + name + "Reply", true));
        send(0.01, 2,
             endpoint(2, true, "rr/" + name + "Reply", true) + endpoint(2, false, "rq/" + name + "Request", true));
    }

    Service& request(double time, int call)
    {
        // The request names the client's reply reader, with an unknown sequence number.
        send(time, 1, m_usesFastDds ? sample(call, related("ffffffff 00000000"), "") : sample(call, "", header(call)));
        return *this;
    }
    /// The request has 24 bytes, in two fragments.
    Service& requestInFragments(double time, int call)
    {
        const std::string inlineQos = m_usesFastDds ? related("ffffffff 00000000") : "";
        const auto fragment = [&](int number, const std::string& bytes) {
            const std::string body = fmt::format("0000 001c 00000000 00000103 {:016x} {:08x} 0001 0014 00000018 {} {}",
                                                 call, number, inlineQos, bytes);
            return fmt::format("16{:02x} {:04x} {}", inlineQos.empty() ? 0 : 2, hex(body).size(), body);
        };
        send(time, 1, fragment(1, "0000 0000" + header(call)));
        send(time + 0.001, 1, fragment(2, "0000002a"));
        return *this;
    }
    Service& reply(double time, int call)
    {
        ++m_replies;
        send(time, 2,
             m_usesFastDds ? sample(m_replies, related(fmt::format("{:016x}", call)), "")
                           : sample(m_replies, "", header(call)));
        return *this;
    }
    Service& replyWithoutId(double time)
    {
        send(time, 2, sample(++m_replies, "", ""));
        return *this;
    }

    Analysed until(double time)
    {
        for (const u8 host : {u8{1}, u8{2}})
            send(time, host, participant(host, host));
        return Analysed(m_traffic);
    }

private:
    static std::string related(const std::string& number)
    {
        return "0083 0018 0110 0000 00000000 00000001 00000204" + number + "0001 0000";
    }
    static std::string header(int call) { return fmt::format("1122334455667788 {:016x}", call + 100); }
    static std::string sample(int number, const std::string& inlineQos, const std::string& start)
    {
        const std::string body =
            fmt::format("0000 0010 00000000 00000103 {:016x} {} 0000 0000 {} 0000002a", number, inlineQos, start);
        return fmt::format("15{:02x} {:04x} {}", inlineQos.empty() ? 4 : 6, hex(body).size(), body);
    }
    void send(double time, u8 host, const std::string& submessages)
    {
        constexpr std::size_t vendorId = 7;
        const auto other = static_cast<u8>(3 - host);
        Bytes bytes = message(host, to(other) + submessages);
        bytes[vendorId] = m_usesFastDds ? 0x0F : 0x10;
        m_traffic.udp(time, {host, 7411}, {other, 7411}, bytes);
    }

    bool m_usesFastDds;
    Traffic m_traffic;
    int m_replies = 0;
};

analysis::CallFigures figuresOf(const Analysed& capture)
{
    for (const analysis::StreamRecord& stream : capture.analysisResult.records->streams) {
        if (stream.calls)
            return *stream.calls;
    }
    return {};
}

} // namespace

class RosTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("fast");
        QTest::newRow("Cyclone DDS") << false;
        QTest::newRow("Fast DDS") << true;
    }

    void repliesFindTheirRequestsInAnyOrder()
    {
        QFETCH_GLOBAL(bool, fast);
        const Analysed capture = Service(fast).request(1, 1).request(1.1, 2).reply(1.12, 2).reply(1.5, 1).until(6);
        QCOMPARE(capture.alarms(), ""s);
        const session::Rows requests = capture.rows("rtps.writer == 01100000000000000000000100000103");
        const session::Rows replies = capture.rows("rtps.writer == 01100000000000000000000200000103");
        QVERIFY(capture.analysisResult.counterpartOf(requests.at(0)) == replies.at(1));
        QVERIFY(capture.analysisResult.counterpartOf(replies.at(0)) == requests.at(1));
        QCOMPARE(figuresOf(capture).answered, 2U);
        QCOMPARE(figuresOf(capture).longestResponseTime.value_or(0), 500 * millisecond);
    }

    void aRequestWithoutAReplyIsReportedOnceItIsOverdue()
    {
        QFETCH_GLOBAL(bool, fast);
        const auto calls = [&](const std::string& name = "add") {
            return Service(fast, name).request(1, 1).reply(1.1, 1).request(2, 2).request(2.5, 2);
        };
        const Analysed capture = calls().until(6);
        VERIFY_CONTAINS(capture.findingText("rtps.call_unanswered"), "never replied to 1 of 2 requests");
        QCOMPARE(capture.failedSteps(), "reply"s);
        QCOMPARE(figuresOf(capture).unanswered, 1U);
        std::size_t marks = 0;
        for (const analysis::Lane& lane : capture.analysisResult.lanes)
            lane.forEach([&](const analysis::Event& event) { marks += event.mark() == analysis::Mark::Unanswered; });
        QCOMPARE(marks, 1U);
        QCOMPARE(calls().until(4).alarms(), ""s);
        QCOMPARE(calls("drive/_action/get_result").until(6).alarms(), ""s);
        QCOMPARE(calls().replyWithoutId(2.6).until(6).alarms(), ""s);
    }

    void aRequestInFragmentsIsAnsweredAtTheRowThatCompletesIt()
    {
        QFETCH_GLOBAL(bool, fast);
        const Analysed capture = Service(fast).requestInFragments(1, 1).reply(1.1, 1).until(6);
        QCOMPARE(capture.alarms(), ""s);
        const session::Rows fragments = capture.rows("rtps.sm.id == DATA_FRAG");
        QVERIFY(capture.analysisResult.counterpartOf(fragments.at(1)) == fragments.at(1) + 1);
    }
};

QTEST_GUILESS_MAIN(RosTest)
#include "ros_test.moc"
