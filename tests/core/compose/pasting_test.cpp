#include "core/compose/pasting.h"
#include "core/util/text.h"
#include "tests/support/support.h"
#include "tests/support/traffic.h"

using namespace reprowire;
using namespace reprowire::test;

namespace {

std::string pasted(const std::string& text)
{
    const Result<Bytes> bytes = compose::parsePasted(text);
    return bytes ? toHex(*bytes) : bytes.error();
}

} // namespace

class PastingTest : public QObject {
    Q_OBJECT
    /// In a dump, the text column of this message looks like hex, and it has quotes and a backslash.
    const std::string m_message = "123404210000000f0013000101010000616227225c6364";

private Q_SLOTS:
    void readsWhatToolsPrint()
    {
        const Bytes bytes = hex(m_message);
        const QString file = writeFile("message.bin", bytes);
        QCOMPARE(pasted(run("xxd", {file}).out), m_message);
        QCOMPARE(pasted(run("xxd", {"-g1", file}).out), m_message);
        QCOMPARE(pasted(run("xxd", {"-p", file}).out), m_message);
        QCOMPARE(pasted(run("xxd", {"-i", file}).out), m_message);
        QCOMPARE(pasted(run("/usr/bin/python3", {"-c", "import sys; print(sys.stdin.buffer.read())"}, bytes).out),
                 m_message);
        QCOMPARE(pasted(run("/usr/bin/python3", {"-c", "import sys; print(list(sys.stdin.buffer.read()))"}, bytes).out),
                 m_message);
        QCOMPARE(pasted(hexDump(bytes)), m_message);
    }

    void takesTheMessageOutOfAFrameFromWireshark()
    {
        const QString capture = Traffic().udp(0, {1, 4000}, {2, 30509}, hex(m_message)).write();
        const compose::Pasted frame =
            compose::recognize(compose::parsePasted(run("tshark", {"-r", capture, "-x"}).out).value()).value();
        QCOMPARE(toHex(frame.message.bytes()), m_message);
        QVERIFY(frame.message.format() == compose::Format::SomeIp &&
                frame.flow.value_or(net::Flow()).destination.port == 30509);
    }

    void readsWhatPeopleType()
    {
        for (const char* text :
             {"1234abcd", "12 34 AB CD", "12:34:ab:cd", "0x1234abcd", "1234\r\n\r\nabcd\r\n", "0x12 0x34 0xab 0xcd",
              "\uFEFF1234 abcd",
              "/* Frame (4 bytes) */\nstatic const unsigned char pkt1[4] = {\n0x12, 0x34, /* .\"} */\n0xab, 0xcd };",
              R"(\x12\x34\xab\xcd)", "\"\\x12\\x34\" \\\n\"\\xab\\xcd\"", "data = (b'\\x124'\n  b\"\\xab\\xcd\")",
              "\t0x0000:  1234 abcd"})
            QCOMPARE(pasted(text), "1234abcd"s);
        QCOMPARE(pasted("00010000\n2a000000"), "000100002a000000"s);
        QCOMPARE(pasted("00010000  2a000000"), "000100002a000000"s);
    }

    void errorsNameTheirCause()
    {
        VERIFY_CONTAINS(pasted("12 3g"), "not a pair of hex digits");
        VERIFY_CONTAINS(pasted("{0x12, 0x345}"), "\"0x345\" is not a byte");
        VERIFY_CONTAINS(pasted("0000  12 34\n0020  56"), "a gap");
        VERIFY_CONTAINS(pasted(" \n"), "no bytes");
    }
};

QTEST_GUILESS_MAIN(PastingTest)
#include "pasting_test.moc"
