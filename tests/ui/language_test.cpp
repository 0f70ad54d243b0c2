#include "core/analysis/property.h"
#include "core/analysis/rules.h"
#include "core/chart/choice.h"
#include "core/compose/actions.h"
#include "tests/ui/driver.h"
#include "ui/common/language.h"
#include "ui/details/details_view.h"
#include "ui/findings/findings_view.h"

#include <QDirIterator>
#include <QMenuBar>
#include <QRegularExpression>
#include <QToolButton>
#include <fmt/args.h>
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

/// With adjacent literals joined, and their escapes read.
QString sourcesIn(const QStringList& folders)
{
    QString all;
    for (const QString& folder : folders) {
        for (QDirIterator files(sourcePath(folder), {"*.cpp", "*.h", "*.yaml"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();)
            all += QString::fromStdString(std::string(asText(readFile(files.next()))));
    }
    return all.remove(QRegularExpression("\"\n *\"")).replace("\\n", "\n").replace("\\\"", "\"");
}

bool isChinese(std::string_view text)
{
    static const QRegularExpression han("\\p{Han}");
    return QString::fromStdString(std::string(text)).contains(han);
}

} // namespace

class LanguageTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void everyTextOfTheWindowIsTranslated()
    {
        const QString updated = writeFile("window.ts", readFile(sourcePath("resources/translations/window_zh_CN.ts")));
        QCOMPARE(run(LUPDATE, {sourcePath("ui"), "-I", sourcePath("."), "-locations", "none", "-ts", updated}).status,
                 0);
        const auto placesIn = [](const QString& text) {
            QStringList places;
            for (const QRegularExpressionMatch& match : QRegularExpression("%L?\\d").globalMatch(text))
                places.append(match.captured());
            places.sort();
            return places;
        };
        const std::multimap<QString, QString> messages = messagesIn(updated);
        QVERIFY(messages.size() > 500);
        for (const auto& [source, translation] : messages)
            QVERIFY2(!translation.isEmpty() && placesIn(source) == placesIn(translation), qPrintable(source));
    }

    void coresTranslationsFitItsPhrases()
    {
        const QString code = sourcesIn({"core", "ui", "resources"});
        const std::multimap<QString, QString> messages = messagesIn(sourcePath("resources/translations/core_zh_CN.ts"));
        for (const auto& [source, translation] : messages) {
            QVERIFY2(code.contains(source), qPrintable(source));
            if (source.contains("as in {"))
                continue;
            fmt::dynamic_format_arg_store<fmt::format_context> arguments;
            for (qsizetype i = 0; i < source.count(u'{'); ++i)
                arguments.push_back(1);
            // It throws if the translation asks for an argument that there is not.
            QVERIFY(!fmt::vformat(translation.toStdString(), arguments).empty());
        }
        for (const QRegularExpressionMatch& call :
             QRegularExpression("\\b(?:phrase|translated)\\(\\s*\"([^\"]*)\"[,)]").globalMatch(code))
            QVERIFY2(messages.contains(call.captured(1)), qPrintable(call.captured(1)));
    }

    void otherLanguagesGetEnglish()
    {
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

    void analysisIsChinese_data() { addRecordedRows({"rtps", "someip"}); }
    void analysisIsChinese()
    {
        QFETCH(QString, path);
        const analysis::AnalysisResult analysisResult = Loaded(path).session->analysisResult({});
        const QRegularExpression english(R"(\b(the|and|of|is)\b)");
        for (const analysis::Finding& finding : analysisResult.findings)
            QVERIFY2(isChinese(analysisResult.textOf(finding)) &&
                         (analysisResult.textOf(finding).find("差异") != std::string::npos ||
                          !QString::fromStdString(analysisResult.textOf(finding)).contains(english)),
                     analysisResult.textOf(finding).c_str());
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
