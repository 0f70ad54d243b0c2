#include "core/util/text.h"
#include "core/util/time_text.h"
#include "core/wire/registry.h"
#include "core/wire/value_text.h"
#include "tests/support/support.h"

#include <random>

using namespace reprowire;
using namespace reprowire::test;

class TextTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void theRegistryForgetsTheDescriptorsOfAFailedAttempt()
    {
        const std::size_t nameCount = wire::Registry::names().size();
        const std::vector<const wire::Field*> fields = wire::Registry::find("udp.length")->fields;
        bool hasThrown = false;
        try {
            wire::Registry::enterAllOrNone([] {
                const wire::U16 withNewName{"test.failed_attempt", "New", wire::FieldType::Unsigned};
                const wire::U16 withKnownName{"udp.length", "Known", wire::FieldType::Unsigned};
                throw std::bad_alloc();
            });
        } catch (const std::bad_alloc&) {
            hasThrown = true;
        }
        QVERIFY(hasThrown);
        QCOMPARE(wire::Registry::names().size(), nameCount);
        QVERIFY(wire::Registry::find("udp.length")->fields == fields);
    }

    void wireTextCannotControlATerminal()
    {
        QCOMPARE(printable("a\x1b[31m\n\t\\"), R"(a\x1b[31m\x0a\x09\\)"s);
        QCOMPARE(printable("T\xC3\xBCr"), "T\xC3\xBCr"s);
        QCOMPARE(printable("\xC2\x9B"), R"(\xc2\x9b)"s);
        QCOMPARE(printable("\xFF"), R"(\xff)"s);
    }

    void escapingIsReversible()
    {
        std::mt19937 random(1);
        for (int round = 0; round < 2000; ++round) {
            std::string text(random() % 12, ' ');
            for (char& letter : text)
                letter = static_cast<char>(random() % 3 ? random() % 128 : random());
            QCOMPARE(unescape(printable(text)).value(), text);
        }
    }

    void readsDurationsAndDates()
    {
        QCOMPARE(parseDuration("10s").value(), 10 * second);
        QCOMPARE(parseDuration(" 1.5 MS ").value(), 1'500'000);
        QCOMPARE(parseDuration("2min").value(), 120 * second);
        QVERIFY(!parseDuration("soon") && !parseDuration("") && !parseDuration("99999999999999h"));
        QCOMPARE(parseDate("2023-11-14 22:13:20.5").value(), 1'700'000'000 * second + 500 * millisecond);
        QCOMPARE(dateText(1'700'000'000 * second + 5), "2023-11-14 22:13:20.000000005 UTC"s);
    }

    void everyFieldReadsWhatItWrites()
    {
        std::mt19937_64 random(2);
        for (const auto& [name, entry] : wire::Registry::names()) {
            const wire::Field& field = entry.first();
            if (field.type > wire::FieldType::Ipv4 || field.type == wire::FieldType::Signed)
                continue;
            const u64 bits = field.mask ? field.extract(random()) : random() >> (64 - field.bitCount());
            const Result<wire::OwnedValue> read = wire::parseValue(field, wire::editText(field, {bits}));
            QVERIFY2(read && read->bits == bits, name.data());
        }
    }

    void refusesAValueThatDoesNotFit()
    {
        const auto problem = [](const char* name, const char* text) {
            return wire::parseValue(wire::Registry::find(name)->first(), text).error();
        };
        VERIFY_CONTAINS(problem("someip.sessionid", "65536"), "from 0 to 65535");
        VERIFY_CONTAINS(problem("someip.tp.offset", "17"), "not a multiple of 16");
        VERIFY_CONTAINS(problem("rtps.guidPrefix.dst", "0102"), "takes 12 bytes, not 2");
    }
};

QTEST_GUILESS_MAIN(TextTest)
#include "text_test.moc"
