#include "core/analysis/property.h"
#include "core/analysis/rules.h"
#include "core/chart/choice.h"
#include "core/compose/actions.h"
#include "core/report/report.h"
#include "tests/support/analysed.h"
#include "tests/ui/driver.h"
#include "ui/common/language.h"
#include "ui/details/details_view.h"
#include "ui/findings/findings_view.h"

#include <QMenuBar>
#include <QRegularExpression>
#include <QToolButton>
#include <fmt/args.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

using namespace reprowire;
using namespace reprowire::test;

namespace {

/// Each source with its translation.
std::multimap<QString, QString> messagesIn(const QString& path)
{
    pugi::xml_document file;
    file.load_file(qPrintable(path), pugi::parse_default | pugi::parse_ws_pcdata_single);
    std::multimap<QString, QString> messages;
    for (const pugi::xpath_node& found : file.select_nodes("//message")) {
        const pugi::xml_node translation = found.node().child("translation");
        messages.emplace(found.node().child_value("source"),
                         translation.attribute("type") ? "" : translation.child_value());
    }
    return messages;
}

QStringList placeholdersIn(const QString& text, const QRegularExpression& placeholder)
{
    QStringList found;
    for (const QRegularExpressionMatch& match : placeholder.globalMatch(text))
        found.append(match.captured());
    found.sort();
    return found;
}

/// Formats the text with the numbers 1000, 1001 and so on, and returns those that it shows. Absent if it is not a
/// format.
std::optional<QStringList> argumentsShownBy(const QString& format)
{
    fmt::dynamic_format_arg_store<fmt::format_context> arguments;
    for (int i = 0; i < 9; ++i)
        arguments.push_back(1000 + i);
    // The steps of a delivery name their arguments.
    int number = 1000;
    for (const char* name : {"provider", "consumer", "count", "times", "duration", "place", "address"})
        arguments.push_back(fmt::arg(name, number++));
    try {
        const QString plain = QString(format).replace(QRegularExpression(R"((\{\d?):[^ }]*\})"), "\\1}");
        return placeholdersIn(QString::fromStdString(fmt::vformat(plain.toStdString(), arguments)),
                              QRegularExpression("100\\d"));
    } catch (const fmt::format_error&) {
        return std::nullopt;
    }
}

bool isChinese(std::string_view text)
{
    static const QRegularExpression han("\\p{Han}");
    return QString::fromStdString(std::string(text)).contains(han);
}

/// The keys of the findings and of the System view's nodes, and the JSON report without its sentences.
std::vector<std::string> keysOf(const QString& path)
{
    const Analysed capture(path);
    std::vector<std::string> keys;
    for (const analysis::Finding& finding : capture.analysisResult.findings)
        keys.push_back(finding.key);
    for (const auto& [key, node] : capture.analysisResult.nodesByKey)
        keys.push_back(key);
    nlohmann::json json = nlohmann::json::parse(
        report::write({"", capture.analysisResult, capture.snapshot}, report::ReportFormat::Json));
    for (nlohmann::json& finding : json["findings"]) {
        finding.erase("text");
        finding.erase("advice");
    }
    for (nlohmann::json& delivery : json["deliveries"]) {
        delivery.erase("text");
        for (nlohmann::json& step : delivery["steps"])
            step.erase("text");
    }
    keys.push_back(json.dump());
    return keys;
}

} // namespace

class LanguageTest : public QObject {
    Q_OBJECT
    std::vector<std::string> m_englishKeys;

private Q_SLOTS:
    void initTestCase()
    {
        for (const QString name : {"window_zh_CN.ts", "core_zh_CN.ts"})
            writeFile(name, readFile(sourcePath("resources/translations/" + name)));
        const Ran updated = run("python3", {sourcePath("resources/translations/update.py"), LUPDATE, scratch("")});
        QVERIFY2(updated.status == 0, updated.err.c_str());
    }

    void theFilesHoldExactlyTheTextsOfTheSource()
    {
        for (const QString name : {"window_zh_CN.ts", "core_zh_CN.ts"})
            QVERIFY2(messagesIn(scratch(name)) == messagesIn(sourcePath("resources/translations/" + name)),
                     "Build the target update-translations, and translate the new entries.");
    }

    void everyTextOfTheWindowIsTranslated()
    {
        const QRegularExpression placeholder("%L?\\d");
        const std::multimap<QString, QString> messages = messagesIn(scratch("window_zh_CN.ts"));
        QVERIFY(messages.size() > 500);
        for (const auto& [source, translation] : messages)
            QVERIFY2(!translation.isEmpty() &&
                         placeholdersIn(source, placeholder) == placeholdersIn(translation, placeholder),
                     qPrintable(source));
    }

    void everyTextOfCoreIsTranslatedWithAllItsArguments()
    {
        const std::multimap<QString, QString> messages = messagesIn(scratch("core_zh_CN.ts"));
        QVERIFY(messages.size() > 1000);
        for (const auto& [source, translation] : messages)
            QVERIFY2(!translation.isEmpty() && argumentsShownBy(source) == argumentsShownBy(translation),
                     qPrintable(source));
    }

    void otherLanguagesGetEnglish()
    {
        m_englishKeys = keysOf(recorded("rtps/05_qos_fast"));
        for (const char* name : {"de_DE", "zh_TW", "en_US", "C"})
            ui::useLanguageOf(QLocale(name));
        QCOMPARE(Driver().window.menuBar()->actions().front()->text(), "&File");
    }

    void theWindowAndItsFindingsAreChinese()
    {
        ui::useLanguageOf(QLocale("zh_CN"));
        Driver driver;
        QCOMPARE(driver.window.menuBar()->actions().front()->text(), "文件(&F)");
        const auto buttons = driver.window.findChildren<QToolButton*>();
        QVERIFY(buttons.size() > 5);
        for (const QToolButton* button : buttons)
            QVERIFY2(!button->text().contains(QRegularExpression("\\([A-Z]\\)")), qPrintable(button->text()));
        QVERIFY(driver.open(recorded("rtps/05_qos_fast")));
        QCOMPARE(driver.rows().headerData(1, Qt::Horizontal, Qt::DisplayRole).toString(), "时间");
        QCOMPARE(driver.find<ui::FindingsView>().model()->index(0, 0).data().toString(), "写者与读者不匹配");
        const analysis::AnalysisResult& analysisResult = *driver.document.analysisResult();
        const chart::View view = chart::viewFor(analysisResult, analysisResult.findings.front());
        const std::vector<chart::Plot::Zone> zones =
            chart::plot(analysisResult,
                        {view, chart::lanesFor(analysisResult, analysisResult.findings.front().lanes, view),
                         chart::wholeOf(analysisResult), 800, 300})
                .zones;
        QVERIFY(!zones.empty() && isChinese(zones.front().title));
        const auto& details = driver.find<ui::DetailsView>();
        QVERIFY(details.columnWidth(ui::FieldModel::valueColumn) > details.viewport()->width() * 2 / 5);
        for (const analysis::FindingRule& rule : analysis::findingRules)
            QVERIFY2(isChinese(translated(rule.title)) && isChinese(translated(rule.advice)), rule.id.data());
        for (const compose::Action& action : compose::actions()) {
            for (const compose::Setting& setting : action.settings)
                QVERIFY2(isChinese(translated(setting.help)), std::string(setting.help).c_str());
        }
    }

    void keysAndIdsAreNotTranslated()
    {
        QVERIFY(isChinese(translated("Topic")) && m_englishKeys.size() > 50);
        QCOMPARE(keysOf(recorded("rtps/05_qos_fast")), m_englishKeys);
    }

    void analysisIsChinese_data() { addRecordedRows({"rtps", "someip"}); }
    void analysisIsChinese()
    {
        QFETCH(QString, path);
        const analysis::AnalysisResult analysisResult = Loaded(path).session->analysisResult({});
        const QRegularExpression english(R"(\b(the|and|of|is)\b)");
        for (const analysis::Finding& finding : analysisResult.findings)
            QVERIFY2(isChinese(analysisResult.textOf(finding)) &&
                         !QString::fromStdString(analysisResult.textOf(finding)).contains(english),
                     analysisResult.textOf(finding).c_str());
        for (const analysis::Delivery& delivery : analysisResult.deliveries) {
            for (const analysis::DeliveryStep& step : delivery.steps)
                QVERIFY2(isChinese(stepTitle(step.step)) && isChinese(analysisResult.textOf(delivery, step)),
                         step.wording);
        }
        for (const analysis::SystemNode& item : analysisResult.nodes) {
            for (const analysis::Properties& properties :
                 {propertiesOf(item.record, analysisResult.names()), analysis::streamOf(item.record)
                                                                         ? figuresOf(*analysis::streamOf(item.record))
                                                                         : analysis::Properties()}) {
                for (const analysis::Property& property : properties)
                    QVERIFY2(property.label.empty() || property.label == "GUID" || property.label == "TTL" ||
                                 isChinese(translated(property.label)),
                             property.label.data());
            }
        }
    }
};

QTEST_MAIN(LanguageTest)
#include "language_test.moc"
