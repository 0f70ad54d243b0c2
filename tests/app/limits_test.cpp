#include "core/util/text.h"
#include "tests/support/handmade.h"
#include "tests/support/loggers.h"
#include "tests/support/support.h"

using namespace reprowire;
using namespace reprowire::test;

namespace {

/// Runs the command line with 1 GiB of memory and 30 s of processor time.
Ran capped(const QStringList& arguments)
{
    QStringList limits{"--cpu=30"};
    if (!isSanitized)
        limits.append("--data=1073741824");
    return run("prlimit", limits + QStringList{built("reprowire-cli")} + arguments);
}

std::string repeated(const std::string& text, std::size_t times)
{
    std::string all;
    while (times-- > 0)
        all += text;
    return all;
}

Traffic overTcp(ByteView stream)
{
    constexpr std::size_t segment = 60'000;
    Traffic traffic;
    for (std::size_t offset = 0; offset < stream.size(); offset += segment)
        traffic.tcp(0, {1, 40000}, {2, 7400}, static_cast<u32>(offset), clip(stream, offset, segment));
    return traffic;
}

} // namespace

/// Input that is made to exhaust memory or time.
class LimitsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void workThatNeverEndsIsGivenUp()
    {
        constexpr u32 count = 60'000;
        const Bytes segment = SomeIp{.type = 0x22, .payload = "0fff0001" + repeated("00", 16)}.bytes();
        const Bytes fragment = rtps_hex::message(
            1, "16000024 0000 001c 00000000 00000103 00000000 00000001 00000001 0001 0004 fffffff0 00010000");
        // Fragments at the very start or end of a capture are excused.
        Traffic traffic;
        traffic.udp(0, {5, 1}, {2, 2}, {});
        for (u32 i = 0; i < count; ++i) {
            const auto number = static_cast<u16>(i + 1);
            const auto numbered = [&](Bytes bytes, std::size_t offset) {
                bytes.at(offset) = static_cast<u8>(number >> 8);
                bytes.at(offset + 1) = static_cast<u8>(number);
                return bytes;
            };
            traffic.udp(1, {1, 30509}, {2, 30509}, numbered(segment, 10));
            traffic.udp(1, {1, 7411}, {2, 7411}, numbered(fragment, 42));
            traffic.tcp(1, {3, number}, {2, 30509}, 1, hex("12340001 00ffff00 00010001 01010000"));
            Bytes& first = traffic.udp(1, {4, 1}, {2, 2}, Bytes(16)).frames.back().data;
            first = numbered(first, 18);
            first.at(20) = 0x20;
        }
        traffic.udp(2, {5, 1}, {2, 2}, {});
        const Ran ran = capped({"report", traffic.write()});
        QCOMPARE(ran.status, 0);
        VERIFY_CONTAINS(ran.out, "60,000 segmented messages");
        VERIFY_CONTAINS(ran.out, "60,000 IP datagrams");
        VERIFY_CONTAINS(ran.out, "never arrived completely");
    }

    void aTreeHasAnEnd()
    {
        // Cyclone's framing: the first submessage gives the length of the message. Then three million PADs.
        constexpr std::size_t pads = 3'000'000;
        Bytes message = rtps_hex::message(1, fmt::format("81000004 {:08x}", 28 + 4 * pads));
        for (std::size_t i = 0; i < pads; ++i)
            appendNumber(message, 0x01000000, 4, ByteOrder::Big);
        const QString path = overTcp(message).write();
        const Ran shown = capped({"dump", path, "-V"});
        QCOMPARE(shown.status, 0);
        QVERIFY(shown.out.find("too many fields to show") != std::string::npos);
        const Ran taken = capped({"extract", path, "-o", scratch("huge.yaml")});
        QCOMPARE(taken.status, 2);
        VERIFY_CONTAINS(taken.err, "more than 1,000,000 fields");
    }

    void deepNestingIsRefused_data()
    {
        QTest::addColumn<std::string>("content");
        constexpr std::size_t deep = 100'000;
        QTest::newRow("deep.idl") << repeated("module m {", deep);
        QTest::newRow("wide.idl") << "struct S { " + repeated("sequence<", deep) + "long" + repeated("> ", deep) +
                                         "x; };";
        QTest::newRow("macros.idl")
            << "#define A B B B B B B B B B B\n#define B C C C C C C C C C C\n#define C D D D D D D D D D D\n"
               "#define D E E E E E E E E E E\n#define E F F F F F F F F F F\n#define F G G G G G G G G G G\n"
               "#define G H H H H H H H H H H\n#define H I I I I I I I I I I\n#define I 1 1 1 1 1 1 1 1 1 1\nA"s;
        QTest::newRow("deep.fidl") << "package p typeCollection t " + repeated("{ struct s ", deep);
        QTest::newRow("deep.yaml") << "reprowire_types: 1\nservices: " + repeated("[", deep);
        QTest::newRow("deep.json") << "{\"e2e\": " + repeated("[", deep);
    }
    void deepNestingIsRefused()
    {
        QFETCH(std::string, content);
        const Ran ran = capped({"types", writeFile(QTest::currentDataTag(), asBytes(content))});
        QVERIFY2(ran.status == 1 || ran.status == 2, ran.err.c_str());
        VERIFY_CONTAINS(ran.out + ran.err, QTest::currentDataTag());
    }

    void deepFiltersAndScenariosAreRefused()
    {
        VERIFY_CONTAINS(capped({"dump", recorded("someip/01"), "-Y", QString(10'000, u'(')}).err,
                        "may nest at most 64 deep");
        std::string laughs = "reprowire: 1\na0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
        for (int level = 1; level < 12; ++level)
            laughs += fmt::format("a{0}: &a{0} [{1}x]\n", level, repeated(fmt::format("*a{}, ", level - 1), 10));
        const Ran ran = capped({"run", writeFile("laughs.yaml", asBytes(laughs)), "--write", scratch("laughs.pcapng")});
        QCOMPARE(ran.status, 2);
        VERIFY_CONTAINS(ran.err, "laughs.yaml");
        const std::string fill = "{fill: ab, size: 16000000}";
        for (const std::string& steps : {repeated("send: {bytes: " + fill + "}, ", 1000),
                                         "send: {bytes: {list: [" + repeated(fill + ", ", 1000) + "]}}"}) {
            const QString path = writeFile(
                "fills.yaml", asBytes("reprowire: 1\nlinks: {to: {udp: '127.0.0.1:9'}}\nsteps: [" + steps + "]"));
            VERIFY_CONTAINS(capped({"run", path, "--write", scratch("fills.pcapng")}).err, "the limit of 256 MB");
        }
    }
};

QTEST_GUILESS_MAIN(LimitsTest)
#include "limits_test.moc"
