#include "core/util/text.h"
#include "tests/support/handmade.h"
#include "tests/support/support.h"

#include <QDirIterator>

using namespace reprowire;
using namespace reprowire::test;
using Shared = index::RowGroup::Shared;

namespace {

const session::Options withGroups{.groupsRows = true};

/// The names that the rows of a group share at that level.
std::vector<const wire::FieldName*> namesSharedAt(Shared level, bool onlyPresence)
{
    std::vector<const wire::FieldName*> names;
    for (const auto& [text, name] : wire::Registry::names()) {
        if (std::ranges::all_of(name.fields, [&](const wire::Field* field) {
                const Shared needed = index::levelThatShares(field->name, onlyPresence);
                return needed != Shared::Nothing && needed <= level;
            }))
            names.push_back(&name);
    }
    return names;
}

/// Walks the bytes of a row for all that its group claims to share.
class SharedValues {
public:
    explicit SharedValues(Shared level)
        : m_names(namesSharedAt(level, false)),
          m_layers(namesSharedAt(level, true)),
          m_values(m_names),
          m_presence(m_layers)
    {
    }

    std::string of(index::RowReader& reader, index::RowId id)
    {
        std::set<std::string> found;
        const wire::Collector& values = m_values.read(reader, id);
        for (std::size_t i = 0; i < m_names.size(); ++i) {
            for (const auto& [field, value] : values.values(i))
                found.insert(fmt::format("{}={}:{}", m_names[i]->name, value.bits, toHex(value.bytes)));
        }
        const wire::Collector& present = m_presence.read(reader, id);
        for (std::size_t i = 0; i < m_layers.size(); ++i) {
            if (!present.values(i).empty())
                found.insert(m_layers[i]->name);
        }
        return joined(found, " ");
    }

private:
    std::vector<const wire::FieldName*> m_names;
    std::vector<const wire::FieldName*> m_layers;
    index::FieldReader m_values;
    index::FieldReader m_presence;
};

} // namespace

class RowGroupTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void theRowsOfAGroupShareWhatItClaims()
    {
        SharedValues headers(Shared::Headers);
        SharedValues subjects(Shared::Subjects);
        std::size_t compared = 0;
        for (const char* folder : {"tests/data", "../shared/public"}) {
            QDirIterator files(sourcePath(folder), {"*.pcap*", "*.blf"}, QDir::Files, QDirIterator::Subdirectories);
            while (files.hasNext()) {
                const Loaded capture(files.next(), withGroups);
                index::RowReader reader(capture.snapshot);
                std::map<u32, std::string> firstOfGroup;
                for (index::RowId id = 0; id < std::min(capture.snapshot.rowCount, 5000U); ++id) {
                    const index::RowGroup group = capture.snapshot.groupOf(id);
                    if (group.shared == Shared::Nothing)
                        continue;
                    const std::string values = (group.shared == Shared::Headers ? headers : subjects).of(reader, id);
                    const auto [first, isNew] = firstOfGroup.try_emplace(group.id, values);
                    QVERIFY2(values == first->second, fmt::format("{}, row {}:\n{}\n{}", files.filePath().toStdString(),
                                                                  id, values, first->second)
                                                          .c_str());
                    compared += isNew ? 0 : 1;
                }
            }
        }
        QVERIFY(compared > 5000);
    }

    void filtersGiveTheSameRowsWithAndWithoutGroups_data() { addRecordedRows({"rtps", "someip"}); }

    void filtersGiveTheSameRowsWithAndWithoutGroups()
    {
        QFETCH(QString, path);
        const Loaded plain(path);
        const Loaded grouped(path, withGroups);
        for (const char* filter :
             {"topic ~ \"e\" or someip.serviceid < 0x1300", "rtps.writer and not topic", "count(topic) > 1",
              "udp.port != 7400 and udp.port !== 30490", "udp.srcport == udp.dstport xor someipsd",
              "rtps.sm.id == 7 and not (topic contains \"a\" or ip.addr == 224.0.0.0/4)", "len(someip) > 30",
              "someip contains 00:01 or rtps.reader[15] == 0x07", "someipsd.entry.ttl > 0 or tcp.port > 0"})
            QVERIFY2(plain.rows(filter, true) == grouped.rows(filter, true), filter);
    }

    void theKindsOfSubmessagesAreKnownAtEachSnapLength()
    {
        using namespace rtps_hex;
        Traffic traffic;
        for (const std::string& submessages :
             {data(1), stamp(1) + data(2), data(3) + stamp(1), data(4) + heartbeat(1, 4), data(5) + gap(1, 1),
              data(6) + "8000 0000", stamp(1) + "8000 0000", "8000 0000"s})
            traffic.udp(1, {1, 7411}, {2, 7411}, message(1, submessages));
        for (std::size_t length = 140; length >= 62; --length) {
            for (TestFrame& frame : traffic.frames) {
                frame.missing += static_cast<u32>(frame.data.size() - std::min(frame.data.size(), length));
                frame.data.resize(std::min(frame.data.size(), length));
            }
            const Loaded plain(traffic.write());
            const Loaded grouped(traffic.write(), withGroups);
            for (const char* filter : {"rtps.sm.id == INFO_TS", "rtps.sm.id == HEARTBEAT", "rtps.sm.id == GAP",
                                       "rtps.sm.id == 0x80", "rtps.sm.id === DATA"})
                QVERIFY2(plain.rows(filter) == grouped.rows(filter), fmt::format("{} at {}", filter, length).c_str());
        }
    }

    void aTopicInInlineQosIsFound()
    {
        namespace hex = rtps_hex;
        const auto dataOn = [](const std::string& topic) {
            const std::string inlineQos = hex::block(0x0005, hex::text(topic)) + hex::block(0x0001, "");
            return hex::message(1, hex::block(0x1502, "0000 0010 00000000 00000103 00000000 00000001" + inlineQos));
        };
        Traffic traffic;
        for (const Bytes& message : {hex::message(1, hex::data(1)), dataOn("Speed"), dataOn("Gear")})
            traffic.udp(0, {1, 7411}, {2, 7411}, message);
        const Loaded capture(traffic.write(), withGroups);
        QCOMPARE(capture.rows("malformed"), session::Rows());
        QCOMPARE(capture.rows("topic == Gear"), session::Rows{2});
    }

    void aSubmessageThatIsCutKeepsItsWriter()
    {
        const Loaded capture(sourcePath("tests/data/inputs/captures/snap-length-256.pcapng"), withGroups);
        QCOMPARE(capture.fields("frame.number == 21", {"rtps.writer"}),
                 std::vector{"0110ccebd1fca1a8f46734c6000003c2"s});
    }

    void testsOfTheIndexReadOneRowOfEachGroup()
    {
        Traffic traffic;
        for (int session = 1; session <= 20'000; ++session)
            traffic.udp(session, {1, 30509}, {2, 40000},
                        SomeIp{.session = session, .service = static_cast<u16>(0x1234 + session % 2)}.bytes());
        const QString path = traffic.write();
        const Loaded capture(path, withGroups);
        // Any row that is read from the missing part of the file lacks its fields, and fails.
        QVERIFY(QFile::resize(path, 1000));
        QCOMPARE(capture
                     .rows("someip.serviceid == 0x1235 and ip.addr == 192.0.2.2 and udp.port == 40000 and "
                           "frame.time_relative >= 10000")
                     .size(),
                 5000U);
        QVERIFY(capture.rows("someip.sessionid > 0").size() < 20);
    }
};

QTEST_GUILESS_MAIN(RowGroupTest)
#include "row_group_test.moc"
