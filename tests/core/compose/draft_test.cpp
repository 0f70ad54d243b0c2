#include "core/compose/list_edits.h"
#include "core/compose/templates.h"
#include "core/compose/value_edits.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"
#include "tests/support/drafts.h"
#include "tests/support/support.h"
#include "tests/support/traffic.h"

using namespace reprowire;
using namespace reprowire::test;

namespace {

using compose::Draft;
using compose::Effect;
using compose::Format;

const std::string header = "52545053 0203 010F 010F0102030405060708090A";
const std::string sample = "15051C00 0000 1000 00000000 00000102 0000000001000000 00010000 2A000000";

Draft edited(const Draft& draft, std::string_view name, std::string_view text, Effect effect = Effect::Reshape)
{
    return withValue(draft, wire::findAll(draft.tree(), name).at(0), text, effect).value();
}

wire::Path pathOf(const Draft& draft, std::string_view name, std::size_t which = 0)
{
    return wire::findAll(draft.tree(), name).at(which);
}

Draft added(const Draft& draft, std::string_view list, std::string_view kind)
{
    for (const compose::Addition& addition : additionsTo(draft, pathOf(draft, list))) {
        if (addition.name == kind)
            return withItem(draft, pathOf(draft, list), addition.item).draft;
    }
    qFatal("there is no such kind to add");
}

Draft example(std::string_view name)
{
    return compose::templateNamed(name).step.message;
}

std::string readByTshark(const Draft& draft, const QStringList& fields)
{
    return tshark(Traffic().udp(0, {1, 30490}, {2, 30490}, draft.bytes()).write(), "!_ws.malformed", fields,
                  {"-d", draft.format() == Format::Rtps ? "udp.port==1,someip" : "udp.port==30490,someip"})
        .at(0);
}

} // namespace

class DraftTest : public QObject {
    Q_OBJECT
    const std::vector<Draft> m_seeds = recordedDrafts();

private Q_SLOTS:
    void decodingThenEncodingGivesTheSameBytes()
    {
        QVERIFY(m_seeds.size() > 500);
        const auto encoded = [](const Draft& draft) { return Draft(draft.format(), draft.tree()).bytes(); };
        for (const Draft& seed : m_seeds)
            QCOMPARE(toHex(encoded(seed)), toHex(seed.bytes()));

        std::mt19937 random(20'26);
        int invalid = 0;
        constexpr int rounds = 100'000;
        for (int round = 0; round < rounds; ++round) {
            const Draft draft = mutated(m_seeds[random() % m_seeds.size()], random);
            QVERIFY2(encoded(draft) == draft.bytes(), toHex(draft.bytes()).c_str());
            invalid += draft.problems().empty() ? 0 : 1;
        }
        QVERIFY(invalid > rounds / 5 && invalid < rounds * 4 / 5);
    }

    void restoringAValueRestoresTheBytes()
    {
        std::mt19937 random(7);
        for (int round = 0; round < 5000; ++round) {
            const Draft& seed = m_seeds[random() % m_seeds.size()];
            const Draft draft = round % 2 ? mutated(seed, random) : seed;
            const wire::Path path = anyPath(draft, random);
            const wire::Node node = draft.tree().at(path);
            if (!node.field || node.field->type > wire::FieldType::Flag)
                continue;
            const std::string other = std::to_string(random() % 2 ? random() % 2 : random() % 128);
            const Result<Draft> changed = withValue(draft, path, other, Effect::BitsOnly);
            // An edit that changes the layout must also work on any message.
            QCOMPARE(withValue(draft, path, other).has_value(), changed.has_value());
            if (changed)
                QCOMPARE(toHex(withValue(*changed, path, wire::plainText(*node.field, node.value()), Effect::BitsOnly)
                                   .value()
                                   .bytes()),
                         toHex(draft.bytes()));
        }
    }

    void lengthsAndPaddingFollowAnEdit()
    {
        const Draft request =
            Draft::decode(Format::SomeIp, hex("1234 0421 0000000C 0013 0001 01010000 0000002A")).value();
        QCOMPARE(edited(request, "someip.payload", "01").bytes(), hex("1234 0421 00000009 0013 0001 01010000 01"));

        const Bytes announcement = Loaded(recorded("rtps/01")).messages("rtps.param.id == PID_TOPIC_NAME").at(0);
        const Draft renamed = edited(Draft::decode(Format::Rtps, announcement).value(), "topic", "A/Longer/TopicName");
        QVERIFY(renamed.problems().empty());
        QCOMPARE(tshark(Traffic().udp(0, {1, 7410}, {2, 7410}, renamed.bytes()).write(), "!_ws.malformed",
                        {"rtps.param.topicName", "rtps.param.typeName"}),
                 std::vector{"A/Longer/TopicName\tvehicle::WheelState"s});
    }

    void aTypedLengthIsPinnedUntilItIsReleased()
    {
        const Draft request =
            Draft::decode(Format::SomeIp, hex("1234 0421 0000000C 0013 0001 01010000 0000002A")).value();
        const Draft wrong = edited(edited(request, "someip.length", "4"), "someip.payload", "01");
        QCOMPARE(wrong.bytes(), hex("1234 0421 00000004 0013 0001 01010000 01"));
        VERIFY_CONTAINS(wrong.problems().at(0).text, "Byte 4: Length must be at least 8");
        QCOMPARE(withReset(wrong, pathOf(wrong, "someip.length")).bytes(),
                 hex("1234 0421 00000009 0013 0001 01010000 01"));
    }

    void aFlagOrAKindChangesTheLayout()
    {
        const Draft data = Draft::decode(Format::Rtps, hex(header + sample)).value();
        QCOMPARE(edited(data, "rtps.flag.endianness", "0").bytes(),
                 hex(header + "1504001C 0000 0010 00000000 00000102 0000000000000001 00010000 2A000000"));
        QCOMPARE(edited(data, "rtps.flag.inline_qos", "1").bytes(),
                 hex(header + "15072000 0000 1000 00000000 00000102 0000000001000000 01000000 00010000 2A000000"));
        QCOMPARE(edited(data, "rtps.sm.id", "HEARTBEAT").bytes(),
                 hex(header + "07011C00 00000000 00000102 0000000001000000 0000000000000000 01000000"));
        QCOMPARE(edited(data, "rtps.flag.endianness", "0", Effect::BitsOnly).bytes(),
                 hex(header + "1504" + sample.substr(4)));

        const Draft request =
            Draft::decode(Format::SomeIp, hex("1234 0421 0000000C 0013 0001 01010000 0000002A")).value();
        QCOMPARE(edited(request, "someip.messagetype.tp", "1").bytes(),
                 hex("1234 0421 00000010 0013 0001 01012000 00000000 0000002A"));
    }

    void aFlagThatDoesNotAffectTheLayoutLeavesATruncatedMessageTruncated()
    {
        const Draft cut = Draft::decode(Format::Rtps, hex(header + "07011C00 00000000 00000102 0000")).value();
        QCOMPARE(edited(cut, "rtps.flag.final", "1").bytes(), hex(header + "07031C00 00000000 00000102 0000"));
    }

    void aLengthThatOverflowsIsAnError()
    {
        const Draft data = Draft::decode(Format::Rtps, hex(header + sample)).value();
        VERIFY_CONTAINS(edited(data, "rtps.issueData", std::string(140'000, '0')).error(), "does not fit in 16 bits");
    }

    void changingAKindBackRestoresTheValues()
    {
        const Draft data = Draft::decode(Format::Rtps, hex(header + sample)).value();
        QCOMPARE(edited(edited(data, "rtps.sm.id", "HEARTBEAT"), "rtps.sm.id", "DATA").bytes(), data.bytes());
        QCOMPARE(edited(edited(data, "rtps.flag.data_present", "0"), "rtps.flag.data_present", "1").bytes(),
                 data.bytes());
    }

    void aBitThatWasChangedAloneStaysWrongUntilItIsReset()
    {
        const Draft data = Draft::decode(Format::Rtps, hex(header + sample)).value();
        const Draft inconsistent = edited(data, "rtps.flag.endianness", "0", Effect::BitsOnly);
        QCOMPARE(edited(inconsistent, "rtps.flag.data_present", "0").bytes(),
                 hex(header + "15001400 0000 1000 00000000 00000102 0000000001000000"));
        QCOMPARE(withReset(inconsistent, {}).bytes(), edited(data, "rtps.flag.endianness", "0").bytes());
    }

    void aSetIsTypedAsRanges()
    {
        const QStringList fields{"rtps.sm.seqNumber", "rtps.bitmap.num_bits", "rtps.bitmap"};
        QCOMPARE(readByTshark(edited(example("ACKNACK"), "rtps.sequence_number_set", "5,7-9"), fields),
                 "5\t5\t000000b8"s);
        QCOMPARE(readByTshark(edited(example("ACKNACK"), "rtps.sequence_number_set", "base 4: 36"), fields),
                 "4\t33\t0000000000000080"s);
        VERIFY_CONTAINS(withNamed(example("ACKNACK"), "rtps.sequence_number_set", "1,257").error(),
                        "257 is not among the 256");
    }

    void submessagesAndParametersAreAddedMovedAndRemoved()
    {
        const Draft longer = added(example("DATA"), "rtps", "HEARTBEAT");
        QCOMPARE(readByTshark(longer, {"rtps.sm.id"}), "0x09,0x15,0x07"s);
        const compose::Placed moved = withMoved(longer, pathOf(longer, "rtps.sm", 2), false);
        const compose::Placed doubled = withDuplicate(moved.draft, moved.path);
        QCOMPARE(readByTshark(withoutItem(doubled.draft, pathOf(longer, "rtps.sm")).draft, {"rtps.sm.id"}),
                 "0x07,0x07,0x15"s);

        const Draft bigEndian = edited(example("Writer (SEDP)"), "rtps.param.serialize.encap_kind", "PL_CDR_BE");
        const Draft partitioned =
            added(added(bigEndian, "rtps.discovery_data", "PID_PARTITION"), "rtps.param.partitions", "String");
        QCOMPARE(readByTshark(edited(partitioned, "rtps.param.partition", "left"),
                              {"rtps.param.id", "rtps.param.partition"}),
                 "0x005a,0x0050,0x0005,0x0007,0x001a,0x0029,0x0001\tleft"s);
    }

    void entriesKeepTheirOptions()
    {
        const QStringList runs{"someipsd.entry.index1", "someipsd.entry.numopt1", "someipsd.entry.index2",
                               "someipsd.entry.numopt2"};
        const Draft three =
            added(added(example("Offer"), "someipsd.options", "IPv6 endpoint"), "someipsd.options", "Load balancing");
        QCOMPARE(readByTshark(three, runs), "0x00\t0x03\t0x00\t0x00"s);
        const Draft chosen = edited(three, "someipsd.entry.options", "1-2");
        const Draft moved = withMoved(chosen, pathOf(chosen, "someipsd.option", 1), false).draft;
        QCOMPARE(readByTshark(moved, runs), "0x00\t0x01\t0x02\t0x01"s);
        QCOMPARE(readByTshark(withoutItem(moved, pathOf(moved, "someipsd.option")).draft, runs),
                 "0x01\t0x01\t0x00\t0x00"s);
        VERIFY_CONTAINS(withNamed(three, "someipsd.entry.options", "0,2,4").error(), "two runs");
    }

    void theHeaderChecksumIsComputed()
    {
        // The expected value is from Python: hashlib.md5 of the message with a zeroed checksum.
        const Draft empty = Draft::decode(Format::Rtps, hex(header + "00611000" + std::string(32, '0'))).value();
        QCOMPARE(toHex(withReset(empty, {}).bytes()).substr(48), "b597b47a6c2adfa08752baec5268e7cc"s);
    }
};

QTEST_GUILESS_MAIN(DraftTest)
#include "draft_test.moc"
