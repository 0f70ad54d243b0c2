#include "core/index/single_message.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"
#include "tests/support/loggers.h"
#include "tests/support/support.h"
#include "tests/support/traffic.h"

#include <fmt/core.h>

using namespace reprowire;
using namespace reprowire::test;

namespace {

const wire::U8 unlistedField{"unlisted.field", "Unlisted"};

/// Writes down every leaf of a walk, by the field's name.
class Transcript final : public wire::Listener {
public:
    wire::Interest interest() const override { return wire::everything; }
    void open(const wire::Field& group, std::size_t /*offset*/, ByteView /*reach*/) override { add(group, {}); }
    void leaf(const wire::Field& field, const wire::Leaf& leaf) override { add(field, leaf.value); }

    std::map<std::string, std::string> values;

private:
    void add(const wire::Field& field, wire::Value value)
    {
        values[std::string(field.name)] += fmt::format("{} {};", value.bits, toHex(value.bytes));
    }
};

Traffic withDamage(Traffic traffic, std::mt19937& random)
{
    // The headers up to UDP stay whole, so that the damage is in the messages.
    constexpr std::size_t payloadOffset = 42;
    for (TestFrame& frame : traffic.frames) {
        if (frame.data.size() <= payloadOffset || random() % 2 == 0)
            continue;
        for (int change = 0; change < 3; ++change)
            frame.data[payloadOffset + random() % std::min<std::size_t>(frame.data.size() - payloadOffset, 32)] ^= 0x45;
    }
    return traffic;
}

} // namespace

class ProtocolTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void eachProtocolFindsItsOwnRecord()
    {
        QVERIFY(!index::recordOf(index::Protocol::Other));
        for (const index::ProtocolRecord& record : index::protocolRecords()) {
            QCOMPARE(index::recordOf(record.protocol), &record);
            const std::string text = fmt::format("udp.port==1,{}", record.key);
            const index::DecodeRule rule = index::DecodeRule::parse(text).value();
            QCOMPARE(rule.protocol, record.protocol);
            QCOMPARE(rule.text(), text);
        }
    }

    void everyFieldHasALayer()
    {
        std::set<std::string_view> unowned;
        for (const auto& [name, entry] : wire::Registry::names()) {
            for (const wire::Field* field : entry.fields) {
                if (!index::Layers::owning(field->name))
                    unowned.insert(field->name);
            }
        }
        QCOMPARE(joined(unowned, " "), "unlisted.field"s);
    }

    void aFieldWithNoLayerIsLookedForEverywhere()
    {
        QVERIFY(index::Layers::holding({wire::Registry::find(unlistedField.name).get()}) == index::Layers::ofDetails());
    }

    void theLayersOfAFieldGiveAllItsValues()
    {
        for (const QString& path :
             {recorded("rtps/07e"), recorded("rtps/10a"), recorded("rtps/12a"), recorded("someip/06_killed"),
              asTecmp(Traffic::read(recorded("someip/11")), 2).write()}) {
            const Loaded capture(path);
            index::RowReader reader(capture.snapshot);
            std::set<std::string> checked;
            for (index::RowId id = 0; id < capture.snapshot.rowCount; ++id) {
                Transcript all;
                reader.walk(id, all, index::Layers::ofDetails());
                for (const auto& [name, values] : all.values) {
                    if (!checked.insert(name).second)
                        continue;
                    Transcript few;
                    reader.walk(id, few, index::Layers::owning(name).value());
                    // Padding is also inside values, which `bytes.padding` does not ask for.
                    QVERIFY2(few.values[name] == values || name.starts_with("bytes."), name.c_str());
                }
            }
            QVERIFY(checked.size() > 50);
        }
    }

    void aSingleMessageReadsLikeItsRow()
    {
        std::mt19937 random(14);
        index::Layers layers = index::Layers::ofMessage();
        layers.summary = layers.malformed = true;
        for (const char* name : {"rtps/01", "someip/09_npdu", "someip/04"}) {
            const Traffic traffic = withDamage(Traffic::read(recorded(name)), random);
            const Loaded capture(traffic.write());
            index::RowReader reader(capture.snapshot);
            std::size_t malformed = 0;
            for (const index::RowId id : capture.rows("udp and not summary contains \"[reassembled]\"")) {
                Transcript ofRow;
                reader.walk(id, ofRow, layers);
                std::erase_if(ofRow.values, [](const auto& entry) {
                    return entry.first.starts_with("frame") || entry.first == "someip.time";
                });
                Transcript single;
                index::walkSingleMessage(capture.snapshot.row(id).protocol, reader.message(id), reader.contextOf(id),
                                         single, layers);
                QVERIFY2(single.values == ofRow.values, reader.summary(id).c_str());
                malformed += single.values.count("malformed");
            }
            QVERIFY(malformed > 0);
        }
    }

    void aDatagramSplitsAsItsRowsDo()
    {
        const Bytes datagram = hex("1234 0421 00000009 0013 0001 01010000 aa 1234 0422 00000008 0013 0002 01010000");
        const Loaded capture(Traffic().udp(0, {1, 8}, {2, 9}, datagram).write());
        index::RowReader reader(capture.snapshot);
        std::vector<Bytes> messages;
        for (const ByteView message : index::messagesIn(index::Protocol::SomeIp, datagram, reader.contextOf(0)))
            messages.emplace_back(message.begin(), message.end());
        QCOMPARE(messages.size(), 2U);
        QCOMPARE(messages, capture.messages());
    }
};

QTEST_GUILESS_MAIN(ProtocolTest)
#include "protocol_test.moc"
