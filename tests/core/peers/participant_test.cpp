// The state machines of the DDS participant, on a network in memory.

#include "core/util/text.h"
#include "tests/support/analysed.h"
#include "tests/support/drafts.h"
#include "tests/support/memory_network.h"

#include <numeric>

using namespace reprowire;
using namespace reprowire::test;
using peers::PeerState;

namespace {

using Host = MemoryNetwork::Host;

std::string participantStep(int number, const std::string& more = {})
{
    return fmt::format("participant: {{prefix: '{:024x}', {}}}", number, more);
}

/// A participant with a writer and a participant with a reader, on the same topic.
struct Pair {
    explicit Pair(u32 seed, const std::string& qos = {}, MemoryNetwork::Conditions conditions = {})
        : network(seed, scenarioOf("idl: 'struct S { long n; sequence<octet> data; };'\nsteps: [wait: 1s]")),
          talker(network.start(peers::makeParticipant, participantStep(1, "fragment_size: 200"))),
          listener(network.start(peers::makeParticipant, participantStep(2)))
    {
        network.conditions = conditions;
        talker.act("writer: {topic: T, type: S, " + qos + "}");
        listener.act("reader: {topic: T, type: S, " + qos + "}");
    }

    bool match()
    {
        return network.runUntil(
            [&] { return talker.countOf(PeerState::Matched) == 1 && listener.countOf(PeerState::Matched) == 1; });
    }

    void publish(int count, int size = 4)
    {
        for (int i = 0; i < count; ++i) {
            talker.act(fmt::format("publish: {{value: {{n: {{count: 1}}, data: {{fill: count, size: {}}}}}}}", size));
            network.runFor(2 * millisecond);
        }
    }

    bool isAcknowledged(Nanoseconds limit = 60 * second)
    {
        return network.runUntil([&] { return talker.countOf(PeerState::Acknowledged) == 1; }, limit);
    }

    MemoryNetwork network;
    Host& talker;
    Host& listener;
};

std::vector<int> numbersAt(const Host& host)
{
    std::vector<int> numbers;
    for (const nlohmann::json& sample : host.delivered)
        numbers.push_back(sample.at("value").at("n"));
    return numbers;
}

std::vector<int> oneTo(std::size_t last)
{
    std::vector<int> numbers(last);
    std::iota(numbers.begin(), numbers.end(), 1);
    return numbers;
}

/// Whether each sample has the bytes 0, 1, 2 and so on, up to that size.
bool hasWholeData(const Host& host, std::size_t size)
{
    std::vector<u8> expected(size);
    std::iota(expected.begin(), expected.end(), u8{0});
    return std::ranges::all_of(host.delivered, [&](const nlohmann::json& sample) {
        return sample.at("value").at("data").get<std::vector<u8>>() == expected;
    });
}

constexpr MemoryNetwork::Conditions badLink{.lossPercent = 25, .duplicatePercent = 10, .jitter = 8 * millisecond};

} // namespace

class ParticipantTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aReliableReaderGetsEachSampleOnceAndInOrder_data()
    {
        QTest::addColumn<std::size_t>("size");
        QTest::newRow("DATA") << std::size_t{4};
        QTest::newRow("DATA_FRAG") << std::size_t{900};
    }
    void aReliableReaderGetsEachSampleOnceAndInOrder()
    {
        QFETCH(std::size_t, size);
        for (u32 seed = 0; seed < 15; ++seed) {
            Pair pair(seed, {}, badLink);
            QVERIFY2(pair.match(), qPrintable(QString::number(seed)));
            pair.publish(20, static_cast<int>(size));
            QVERIFY2(pair.isAcknowledged(), qPrintable(QString::number(seed)));
            QCOMPARE(numbersAt(pair.listener), oneTo(20));
            QVERIFY(hasWholeData(pair.listener, size));
        }
    }

    void aBestEffortReaderSkipsSamplesButNeverGoesBack()
    {
        std::size_t received = 0;
        for (u32 seed = 0; seed < 15; ++seed) {
            Pair pair(seed, "reliability: best_effort", badLink);
            QVERIFY(pair.match());
            pair.publish(20, 300);
            pair.network.runFor(second);
            const std::vector<int> numbers = numbersAt(pair.listener);
            QVERIFY(std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end());
            QVERIFY(hasWholeData(pair.listener, 300));
            received += numbers.size();
        }
        QVERIFY(received > 50 && received < 250);
    }

    void theSameSeedGivesTheSameRun()
    {
        const auto captureOf = [](u32 seed) {
            Pair pair(seed, {}, badLink);
            pair.match();
            pair.publish(5);
            return readFile(pair.network.capture());
        };
        QVERIFY(captureOf(7) == captureOf(7));
        QVERIFY(captureOf(7) != captureOf(8));
    }

    void tsharkAndTheInspectorAcceptTheTraffic()
    {
        Pair pair(1);
        QVERIFY(pair.match());
        pair.publish(3, 500);
        QVERIFY(pair.isAcknowledged());
        pair.talker.peer().leave();
        const QString capture = pair.network.capture();
        QCOMPARE(tshark(capture, "rtps.sm.id == 0x16", {"frame.number"}).size(), 9U);
        QVERIFY(tshark(capture, "_ws.malformed or not rtps", {"frame.number"}).empty());
        QCOMPARE(Analysed(capture).alarms(), ""s);
    }

    void aLateReaderGetsTheHistoryOnlyIfItIsDurable()
    {
        for (u32 seed = 0; seed < 5; ++seed) {
            Pair pair(seed, "durability: transient_local, history: 3", badLink);
            pair.publish(5);
            Host& durable = pair.network.start(peers::makeParticipant, participantStep(3))
                                .act("reader: {topic: T, type: S, durability: transient_local}");
            Host& plain =
                pair.network.start(peers::makeParticipant, participantStep(4)).act("reader: {topic: T, type: S}");
            QVERIFY(pair.network.runUntil([&] {
                return pair.talker.countOf(PeerState::Matched) == 3 &&
                       pair.talker.countOf(PeerState::Acknowledged) == 2 && durable.delivered.size() == 3;
            }));
            QCOMPARE(numbersAt(durable), (std::vector{3, 4, 5}));
            QVERIFY(plain.delivered.empty());
        }
    }

    void aSilentParticipantIsForgottenAfterItsLeaseAndFoundAgain()
    {
        Pair pair(1);
        QVERIFY(pair.match());
        pair.listener.isUnplugged = true;
        pair.network.runFor(9 * second);
        QCOMPARE(pair.talker.countOf(PeerState::Matched), 1U);
        pair.network.runFor(2 * second);
        QCOMPARE(pair.talker.countOf(PeerState::Discovered), 0U);
        QCOMPARE(pair.talker.countOf(PeerState::Matched), 0U);

        pair.listener.isUnplugged = false;
        QVERIFY(pair.match());
        pair.publish(2);
        QVERIFY(pair.isAcknowledged());
        QCOMPARE(numbersAt(pair.listener), oneTo(2));
    }

    void aGoodbyeEndsTheMatchAtOnce()
    {
        Pair pair(1);
        QVERIFY(pair.match());
        pair.listener.peer().leave();
        QVERIFY(pair.network.runUntil([&] { return pair.talker.countOf(PeerState::Matched) == 0; }, millisecond));
    }

    void incompatibleEndpointsNeverMatchAndSayWhy()
    {
        Pair pair(1, "reliability: best_effort");
        Host& demanding = pair.network.start(peers::makeParticipant, participantStep(3))
                              .act("reader: {topic: T, type: S, reliability: reliable}");
        QVERIFY(pair.match());
        pair.publish(1);
        pair.network.runFor(5 * second);
        QCOMPARE(numbersAt(pair.listener), oneTo(1));
        QVERIFY(demanding.delivered.empty());
        VERIFY_CONTAINS(demanding.peer().statusText(), "the reader asks for RELIABLE");
    }

    void anotherDomainIsNotDiscovered()
    {
        Pair pair(1);
        const Host& other = pair.network.start(peers::makeParticipant, participantStep(3, "domain: 1"));
        pair.network.runFor(5 * second);
        QCOMPARE(other.countOf(PeerState::Discovered), 0U);
        QCOMPARE(pair.talker.countOf(PeerState::Discovered), 1U);
    }

    void withheldMessagesAreCounted()
    {
        Pair pair(1);
        QVERIFY(pair.match());
        pair.talker.act("withhold: repairs");
        pair.publish(1);
        QCOMPARE(pair.talker.peer().withheldCount(), 0U);
        pair.listener.isUnplugged = true;
        pair.publish(1);
        pair.listener.isUnplugged = false;
        QVERIFY(!pair.isAcknowledged(second));
        QVERIFY(pair.talker.peer().withheldCount() > 0);

        pair.talker.peer().clearFaults();
        QVERIFY(pair.isAcknowledged(second));
        pair.listener.act("withhold: acknowledgements");
        pair.publish(1);
        QVERIFY(!pair.isAcknowledged(second));
        QVERIFY(pair.listener.peer().withheldCount() > 0);
        QCOMPARE(numbersAt(pair.listener), oneTo(3));
    }

    void aSampleThatNoReaderGotIsNotAcknowledged()
    {
        Pair pair(1);
        pair.talker.act("publish: {value: {n: 1}}");
        QVERIFY(pair.match());
        QVERIFY(!pair.isAcknowledged(2 * second));
        QVERIFY(pair.listener.delivered.empty());
        pair.publish(1);
        QVERIFY(pair.isAcknowledged());
    }
};

QTEST_GUILESS_MAIN(ParticipantTest)
#include "participant_test.moc"
