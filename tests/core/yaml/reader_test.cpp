#include "core/yaml/reader.h"
#include "tests/support/support.h"

#include <fmt/core.h>

#include <QStringEncoder>
#include <QTest>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

using namespace reprowire;
using namespace reprowire::test;
using yaml::Item;

namespace {

std::string parseError(const std::string& text)
{
    const Result<Item> root = yaml::parse(text);
    return root ? "none" : root.error();
}

/// Each item as key@line=text, with its children in brackets.
std::string outlineOf(const Item& item)
{
    std::string text = fmt::format("{}@{}", item.key, item.line);
    if (item.kind == Item::Kind::Text)
        return text + '=' + item.text;
    if (item.kind == Item::Kind::Nothing)
        return text;
    for (const Item& child : item.children)
        text += (&child == &item.children.front() ? "(" : " ") + outlineOf(child);
    return text + ')';
}

/// Reads a map that may have the text `name`, the list `ports` and the switch `reliable`.
std::string readError(const std::string& text, std::string_view hint = {})
{
    const Item root = yaml::parse(text).value();
    yaml::Mistakes errors;
    yaml::Reader map(&root, errors);
    map.text("name");
    if (const Item* ports = map.take("ports"))
        errors.listOf(*ports);
    map.value("reliable", yaml::parseSwitch);
    map.finish(hint);
    return errors.any() ? errors.orElse(0).error() : "none";
}

Item randomItem(std::mt19937& random, int depth)
{
    static const std::vector<std::string> texts{"plain", "",     "null",   "~",          "a: b", "[1]",
                                                "{x",    "# no", "- 1",    " pad ",      "*a",   "&a",
                                                "0x10",  "1,3",  "日本語", "two\nlines", "\"",   "\\"};
    if (depth == 0 || random() % 4 == 0)
        return Item::of(texts[random() % texts.size()]);
    Item item;
    const bool isList = random() % 2 == 0;
    for (std::size_t left = 1 + random() % 4; left > 0; --left) {
        if (isList)
            item.push(randomItem(random, depth - 1));
        else
            item.add(fmt::format("key_{}", left), randomItem(random, depth - 1));
    }
    return item;
}

bool haveSameContent(const Item& left, const Item& right)
{
    return left.kind == right.kind && left.key == right.key && left.text == right.text &&
           std::equal(left.children.begin(), left.children.end(), right.children.begin(), right.children.end(),
                      haveSameContent);
}

class YamlReaderTest : public QObject {
    Q_OBJECT

    const std::string m_document =
        "# A comment\nname: ecu\n\nports:\n  - 30490\n  - {udp: 7400,\n     tcp: 7410}\nempty:\n";
    const std::string m_outline = "@2(name@2=ecu ports@4(@5=30490 @6(udp@6=7400 tcp@7=7410)) empty@8)";

private Q_SLOTS:
    void eachItemHasTheLineOfItsKey() { QCOMPARE(outlineOf(yaml::parse(m_document).value()), m_outline); }

    void byteOrderMarksAndLineEndsChangeNothing()
    {
        const QString lineFeeds = QString::fromStdString(m_document);
        const QString windows = QString(lineFeeds).replace("\n", "\r\n");
        for (const QString& text : {lineFeeds, windows}) {
            for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
                const QByteArray bytes = QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text);
                QCOMPARE(outlineOf(yaml::parse(bytes.toStdString()).value()), m_outline);
            }
        }
    }

    void scalarsStayAsTheyWereWritten()
    {
        QCOMPARE(outlineOf(yaml::parse("[0x0010, 010, 1e3, no, '', \"null\", null]").value()),
                 "@1(@1=0x0010 @1=010 @1=1e3 @1=no @1= @1=null @1)"s);
        QVERIFY(yaml::parse("# Only a comment\n").value().kind == Item::Kind::Nothing);
    }

    void anAliasRepeatsItsAnchor()
    {
        QCOMPARE(outlineOf(yaml::parse("a: &x [1]\nb: *x\n").value()), "@1(a@1(@1=1) b@2(@1=1))"s);
    }

    void aSyntaxErrorNamesItsLineAndItsLikelyCause()
    {
        QCOMPARE(parseError("a: 1\nb: 2\n  c: 3\n"), "line 3: this is not valid YAML: illegal map value"s);
        VERIFY_CONTAINS(parseError("a:\n\tb: 1\n\tc: 2\n"), "indent with spaces, not tabs");
        VERIFY_CONTAINS(parseError("a: 1\nb:\u00A0[1\nc: 2\n"), "a no-break space follows a colon");
        VERIFY_CONTAINS(parseError("```yaml\na: 1\n```\n"), "remove the ``` lines");
    }

    void limitsAreNamedAndAreNotCalledSyntaxErrors()
    {
        QCOMPARE(parseError("a: 1\n---\nb: 2\n"),
                 "line 2: a second YAML document starts here, but a file may hold only one"s);
        QCOMPARE(parseError("a: 1\nb: &x [*x]\n"),
                 "line 2: this alias refers to an anchor that contains the alias itself"s);

        const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
        QCOMPARE(parseError(nested(100)), "none"s);
        QCOMPARE(parseError(nested(101)), "line 1: maps and lists are nested more than 100 levels deep"s);

        const std::string megabyte = "a: &x " + std::string(1'000'000, 'x');
        QCOMPARE(parseError(megabyte + "\nb: [*x, *x, *x, *x]\n"), "none"s);
        QCOMPARE(parseError(megabyte + "\nb: [*x, *x, *x, *x, *x]\n"),
                 "line 2: the aliases of this file repeat more than 4 MB"s);
    }

    void expandedValuesAreLimitedForTheWholeFile()
    {
        const Item fill{.key = "fill", .line = 7};
        yaml::Mistakes errors;
        errors.countBytes(fill, std::size_t{128} << 20);
        errors.countBytes(fill, std::size_t{128} << 20);
        QVERIFY(!errors.any());
        errors.countBytes(fill, 1);
        QCOMPARE(errors.orElse(0).error(),
                 "line 7: fill: the values of this file expand to more than the limit of 256 MB"s);
    }

    void keysMatchInAnyLetterCaseAndOrder()
    {
        const Item root = yaml::parse("RELIABLE: Yes\nName: Ecu\n").value();
        yaml::Mistakes errors;
        yaml::Reader map(&root, errors);
        QCOMPARE(map.text("name"), "Ecu"s);
        QCOMPARE(map.text("absent"), ""s);
        QVERIFY(map.value("reliable", yaml::parseSwitch) == true);
        map.finish();
        QCOMPARE(errors.text(), ""s);
    }

    void anUnknownKeyIsReportedWithTheNearestKey()
    {
        QCOMPARE(readError("name: a\nprots: [1]\n"), "line 2: prots: there is no such key here; the nearest is ports"s);
        QCOMPARE(readError("name: a\nNAME: b\n"), "line 2: NAME: this key is given twice"s);
    }

    void theHintIsGivenOnlyIfNoKeyIsSimilar()
    {
        QCOMPARE(readError("nam: a\n", "A hint"), "line 1: nam: there is no such key here; the nearest is name"s);
        QCOMPARE(readError("reliability: a\n", "A hint"),
                 "line 1: reliability: there is no such key here; the nearest is reliable. A hint"s);
    }

    void aValueOfTheWrongKindIsReported()
    {
        QCOMPARE(readError("name: [a]\n"),
                 "line 1: name: give one value here; text that starts with [ or { needs quotes"s);
        QCOMPARE(readError("\nports: 1\n"), "line 2: ports: give a list here, with a dash before each item"s);
        QCOMPARE(readError("reliable: maybe\n"), "line 1: reliable: give one of false, true, no, yes"s);
        QCOMPARE(readError("- name\n"), "line 1: give keys and values here, as in {key: value}"s);
        QCOMPARE(readError("name:\nports:\n"), "none"s);
    }

    void onlyTheFirstErrorIsKept() { VERIFY_CONTAINS(readError("name: [a]\nports: 1\nother: 2\n"), "line 1: name: "); }

    void aKeyIsEscapedAndShortenedInAnError()
    {
        VERIFY_CONTAINS(readError("\"\\e[2J\": 1\n"), "line 1: \\x1b[2J: there is no such key");
        VERIFY_CONTAINS(readError(std::string(900, 'k') + ": 1\n"),
                        ("line 1: " + std::string(60, 'k') + ": there").c_str());
    }

    void whatIsWrittenIsReadBack()
    {
        std::mt19937 random(11);
        for (int round = 0; round < 500; ++round) {
            const Item root = Item().add("root", randomItem(random, 4));
            for (const std::string& text : {yaml::write(root), yaml::writeLine(root)})
                QVERIFY2(haveSameContent(yaml::parse(text).value(), root), text.c_str());
            QVERIFY(yaml::writeLine(root).find('\n') == std::string::npos);
        }
    }
};

} // namespace

QTEST_GUILESS_MAIN(YamlReaderTest)
#include "reader_test.moc"
