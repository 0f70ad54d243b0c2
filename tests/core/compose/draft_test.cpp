#include "core/compose/draft.h"
#include "core/wire/text.h"
#include "core/wire/value_text.h"
#include "tests/support/decoded.h"
#include "tests/support/support.h"
#include "tests/support/traffic.h"

using namespace reprowire;
using namespace reprowire::test;

namespace {

using compose::Draft;
using index::Protocol;

const std::string header = "52545053 0203 010F 010F0102030405060708090A";
const std::string sample = "15051C00 0000 1000 00000000 00000102 0000000001000000 00010000 2A000000";

struct Seed {
    Protocol protocol;
    Bytes bytes;
};

std::vector<Seed> recordedMessages()
{
    std::vector<Seed> seeds;
    for (const char* name : {"rtps/01", "rtps/05_qos_fast", "rtps/07e", "rtps/09b", "rtps/12b", "rtps/14a", "someip/01",
                             "someip/09_ipv6", "someip/11"}) {
        for (const Bytes& bytes : Loaded(recorded(name)).messages()) {
            if (bytes.size() < 2000)
                seeds.push_back({name[0] == 'r' ? Protocol::Rtps : Protocol::SomeIp, bytes});
        }
    }
    return seeds;
}

Draft edited(const Draft& draft, std::string_view name, std::string_view text,
             Draft::Effect effect = Draft::Effect::Reshape)
{
    return draft.withValue(wire::findAll(draft.tree(), name).at(0), text, effect).value();
}

void collectLeaves(const wire::Node& node, wire::Path& path, std::vector<wire::Path>& leaves)
{
    for (path.push_back(0); path.back() < node.children.size(); ++path.back()) {
        if (Draft::isEditable(node.children[path.back()]))
            leaves.push_back(path);
        collectLeaves(node.children[path.back()], path, leaves);
    }
    path.pop_back();
}

} // namespace

class DraftTest : public QObject {
    Q_OBJECT
    const std::vector<Seed> m_seeds = recordedMessages();

private Q_SLOTS:
    void decodingThenEncodingGivesTheSameBytes()
    {
        QVERIFY(m_seeds.size() > 500);
        for (const Seed& seed : m_seeds)
            QCOMPARE(toHex(Draft::decode(seed.protocol, seed.bytes).value().bytes()), toHex(seed.bytes));

        std::mt19937 random(20'26);
        int invalid = 0;
        constexpr int rounds = 100'000;
        for (int round = 0; round < rounds; ++round) {
            Seed input = m_seeds[random() % m_seeds.size()];
            mutate(input.bytes, random);
            const Result<Draft> draft = Draft::decode(input.protocol, input.bytes);
            QVERIFY2(draft && draft->bytes() == input.bytes, toHex(input.bytes).c_str());
            invalid += draft->problems().empty() ? 0 : 1;
        }
        QVERIFY(invalid > rounds / 5 && invalid < rounds * 4 / 5);
    }

    void anEditThatIsTakenBackLeavesNoTrace()
    {
        std::mt19937 random(7);
        for (int round = 0; round < 5000; ++round) {
            Seed input = m_seeds[random() % m_seeds.size()];
            if (round % 2)
                mutate(input.bytes, random);
            const Draft draft = Draft::decode(input.protocol, input.bytes).value();
            wire::Path path;
            std::vector<wire::Path> leaves;
            collectLeaves(draft.tree(), path, leaves);
            path = leaves.at(random() % leaves.size());
            const wire::Node& node = draft.tree().at(path);
            if (node.field->type > wire::Type::Flag)
                continue;
            const std::string other = std::to_string(random() % 2 ? random() % 2 : random() % 128);
            const Result<Draft> changed = draft.withValue(path, other, Draft::Effect::BitsOnly);
            // Reshaping must cope with any message too.
            if (const Result<Draft> reshaped = draft.withValue(path, other); changed && !reshaped)
                VERIFY_CONTAINS(reshaped.error(), "does not fit in");
            if (changed)
                QCOMPARE(
                    toHex(changed->withValue(path, wire::plainText(*node.field, node.value()), Draft::Effect::BitsOnly)
                              .value()
                              .bytes()),
                    toHex(input.bytes));
        }
    }

    void lengthsAndPaddingFollow()
    {
        const Draft request =
            Draft::decode(Protocol::SomeIp, hex("1234 0421 0000000C 0013 0001 01010000 0000002A")).value();
        QCOMPARE(edited(request, "someip.payload", "01").bytes(), hex("1234 0421 00000009 0013 0001 01010000 01"));

        const Bytes announcement = Loaded(recorded("rtps/01")).messages("rtps.param.id == PID_TOPIC_NAME").at(0);
        const Draft renamed =
            edited(Draft::decode(Protocol::Rtps, announcement).value(), "topic", "A/Longer/TopicName");
        QVERIFY(renamed.problems().empty());
        QCOMPARE(tshark(Traffic().udp(0, {1, 7410}, {2, 7410}, renamed.bytes()).write(), "!_ws.malformed",
                        {"rtps.param.topicName", "rtps.param.typeName"}),
                 std::vector{"A/Longer/TopicName\tvehicle::WheelState"s});
    }

    void aTypedLengthIsPinnedUntilItIsReleased()
    {
        const Draft request =
            Draft::decode(Protocol::SomeIp, hex("1234 0421 0000000C 0013 0001 01010000 0000002A")).value();
        const Draft wrong = edited(edited(request, "someip.length", "4"), "someip.payload", "01");
        QCOMPARE(wrong.bytes(), hex("1234 0421 00000004 0013 0001 01010000 01"));
        VERIFY_CONTAINS(wrong.problems().at(0).text, "Byte 4: Length must be at least 8");
        QCOMPARE(wrong.withPin(wire::findAll(wrong.tree(), "someip.length").at(0), false).value().bytes(),
                 hex("1234 0421 00000009 0013 0001 01010000 01"));
    }

    void aFlagOrAKindReshapes()
    {
        const Draft data = Draft::decode(Protocol::Rtps, hex(header + sample)).value();
        QCOMPARE(edited(data, "rtps.flag.endianness", "0").bytes(),
                 hex(header + "1504001C 0000 0010 00000000 00000102 0000000000000001 00010000 2A000000"));
        QCOMPARE(edited(data, "rtps.flag.inline_qos", "1").bytes(),
                 hex(header + "15072000 0000 1000 00000000 00000102 0000000001000000 01000000 00010000 2A000000"));
        QCOMPARE(edited(data, "rtps.sm.id", "HEARTBEAT").bytes(),
                 hex(header + "07011C00 00000000 00000102 0000000001000000 0000000000000000 01000000"));
        QCOMPARE(edited(data, "rtps.flag.endianness", "0", Draft::Effect::BitsOnly).bytes(),
                 hex(header + "1504" + sample.substr(4)));

        const Draft request =
            Draft::decode(Protocol::SomeIp, hex("1234 0421 0000000C 0013 0001 01010000 0000002A")).value();
        QCOMPARE(edited(request, "someip.messagetype.tp", "1").bytes(),
                 hex("1234 0421 00000010 0013 0001 01012000 00000000 0000002A"));
    }

    void aFlagThatShapesNothingLeavesACutMessageCut()
    {
        const Draft cut = Draft::decode(Protocol::Rtps, hex(header + "07011C00 00000000 00000102 0000")).value();
        QCOMPARE(edited(cut, "rtps.flag.final", "1").bytes(), hex(header + "07031C00 00000000 00000102 0000"));
    }

    void refusesALengthThatOverflows()
    {
        const Draft data = Draft::decode(Protocol::Rtps, hex(header + sample)).value();
        VERIFY_CONTAINS(
            data.withValue(wire::findAll(data.tree(), "rtps.issueData").at(0), std::string(140'000, '0')).error(),
            "does not fit in 16 bits");
    }
};

QTEST_GUILESS_MAIN(DraftTest)
#include "draft_test.moc"
