#include "tests/ui/driver.h"
#include "ui/common/language.h"
#include "ui/help/help_window.h"

#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>

using namespace reprowire;
using namespace reprowire::test;

namespace {

/// The width at which each picture of the page is shown. It is 0 for a picture that is missing.
QList<int> pictureWidths(const QTextBrowser& browser)
{
    QList<int> widths;
    for (const QTextFormat& format : browser.document()->allFormats()) {
        if (format.isImageFormat())
            widths << browser.document()
                          ->resource(QTextDocument::ImageResource, format.toImageFormat().name())
                          .value<QImage>()
                          .width();
    }
    return widths;
}

} // namespace

class HelpTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void eachPageOfTheIndexIsShownWithItsPictures()
    {
        Driver driver;
        driver.press("F1");
        auto& contents = driver.find<QListWidget>("Contents");
        const auto& browser = driver.find<QTextBrowser>("help");
        QCOMPARE(contents.currentItem()->text(), "The window");
        int pages = 0;
        int pictures = 0;
        for (int row = 0; row < contents.count(); ++row) {
            if (!contents.item(row)->flags().testFlag(Qt::ItemIsEnabled))
                continue;
            ++pages;
            contents.setCurrentRow(row);
            QCOMPARE(browser.document()->begin().blockFormat().headingLevel(), 1);
            for (const int width : pictureWidths(browser)) {
                ++pictures;
                QVERIFY2(width > browser.viewport()->width() / 2 && width < browser.viewport()->width(),
                         qPrintable(contents.item(row)->text()));
            }
        }
        QCOMPARE(pages + 1, QDir(sourcePath("resources/docs")).entryList({"*.md"}).size());
        QCOMPARE(pictures, QDir(sourcePath("resources/docs/pictures")).entryList({"*.png"}).size());
    }

    void aPictureFollowsTheWidthOfTheWindow()
    {
        Driver driver;
        ui::showHelp(&driver.window, "not-arriving");
        const auto& browser = driver.find<QTextBrowser>("help");
        const int before = pictureWidths(browser).value(0);
        browser.window()->resize(browser.window()->size() + QSize(100, 0));
        QTRY_COMPARE(pictureWidths(browser), QList{before + 100});
        QTRY_COMPARE(browser.horizontalScrollBar()->maximum(), 0);
    }

    void aLinkLeadsToItsHeading()
    {
        Driver driver;
        driver.press("F1");
        auto& browser = driver.find<QTextBrowser>("help");
        browser.setSource(QUrl("peers.md#a-host-of-its-own"));
        QCOMPARE(browser.cursorForPosition({30, 8}).block().text(), "A host of its own");
    }

    /// This comes last, because the language cannot be changed back.
    void aChineseWindowOpensTheChineseTour()
    {
        ui::useLanguageOf(QLocale("zh_CN"));
        Driver driver;
        driver.press("F1");
        const QString tour = driver.find<QTextBrowser>("help").toPlainText();
        QVERIFY(tour.startsWith("五分钟导览"));

        // The tour puts each label of the window in quotation marks.
        QString labels;
        for (const QString name : {"window", "core"})
            labels += QString::fromStdString(
                std::string(asText(readFile(sourcePath("resources/translations/" + name + "_zh_CN.ts")))));
        labels.remove(QRegularExpression(R"(\(&amp;\w\)|…)"));
        QVERIFY(tour.count(u'“') > 15);
        for (const QRegularExpressionMatch& label : QRegularExpression("“(.+?)”").globalMatch(tour))
            QVERIFY2(labels.contains("<translation>" + label.captured(1) + "</translation>"),
                     qPrintable(label.captured(1)));
    }
};

QTEST_MAIN(HelpTest)
#include "help_test.moc"
