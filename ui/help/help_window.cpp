#include "ui/help/help_window.h"

#include <QBoxLayout>
#include <QFile>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QShortcut>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace reprowire::ui {
namespace {

QUrl urlOfPage(const QString& page)
{
    return {"qrc:/docs/" + page + ".md"};
}

/// The list of pages is read from the manual's index, so that it is written only once.
void listPages(QListWidget& contents)
{
    static const QRegularExpression entry(R"(\| \[(.+?)\]\((.+?)\.md\))");
    QFile index(":/docs/index.md");
    if (!index.open(QIODevice::ReadOnly))
        return;
    for (const QRegularExpressionMatch& match : entry.globalMatch(QString::fromUtf8(index.readAll()))) {
        auto* item = new QListWidgetItem(match.captured(1), &contents);
        item->setData(Qt::UserRole, urlOfPage(match.captured(2)));
        item->setSizeHint(
            {contents.fontMetrics().horizontalAdvance(item->text()), contents.fontMetrics().height() + 10});
    }
    contents.setFixedWidth(contents.sizeHintForColumn(0) + 30);
}

/// Qt renders Markdown with no space around headings or in table cells, so this function adds some.
void addSpacing(QTextDocument& page, const QPalette& palette)
{
    page.setDocumentMargin(20);
    QTextCursor cursor(&page);
    cursor.beginEditBlock();
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() > 0) {
            format.setTopMargin(format.headingLevel() > 1 ? 16 : 0);
            format.setBottomMargin(6);
        }
        if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
            format.setBackground(palette.window());
            format.setNonBreakableLines(false);
        }
        QTextCursor(block).setBlockFormat(format);
    }
    for (QTextFrame* frame : page.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setCellPadding(5);
            format.setCellSpacing(0);
            format.setBorder(1);
            format.setBorderCollapse(true);
            format.setBorderBrush(palette.mid());
            format.setBottomMargin(8);
            table->setFormat(format);
        }
    }
    cursor.endEditBlock();
}

QTextBrowser* makeManual(QWidget* parent)
{
    auto* window = new QWidget(parent, Qt::Window);
    window->setWindowTitle(QObject::tr("Reprowire Manual"));
    window->resize(1040, 680);
    auto* contents = new QListWidget;
    contents->setAccessibleName(QObject::tr("Contents"));
    listPages(*contents);
    auto* search = new QLineEdit;
    search->setPlaceholderText(QObject::tr("Find on this page"));
    search->setAccessibleName(search->placeholderText());
    search->setFixedWidth(contents->width());
    auto* browser = new QTextBrowser;
    browser->setObjectName("help");
    browser->setOpenExternalLinks(true);
    auto* grid = new QGridLayout(window);
    grid->addWidget(contents, 0, 0);
    grid->addWidget(search, 1, 0);
    grid->addWidget(browser, 0, 1, 2, 1);

    QObject::connect(contents, &QListWidget::currentItemChanged, browser, [browser](const QListWidgetItem* item) {
        if (item)
            browser->setSource(item->data(Qt::UserRole).toUrl());
    });
    QObject::connect(browser, &QTextBrowser::sourceChanged, contents, [browser, contents](const QUrl& url) {
        addSpacing(*browser->document(), browser->palette());
        const QSignalBlocker quiet(contents);
        for (int row = 0; row < contents->count(); ++row) {
            if (contents->item(row)->data(Qt::UserRole).toUrl().fileName() == url.fileName())
                contents->setCurrentRow(row);
        }
    });
    QObject::connect(search, &QLineEdit::returnPressed, browser, [browser, search] {
        if (browser->find(search->text()))
            return;
        browser->moveCursor(QTextCursor::Start);
        browser->find(search->text());
    });
    new QShortcut(QKeySequence::Find, window, search, [search] { search->setFocus(Qt::ShortcutFocusReason); });
    new QShortcut(QKeySequence::Cancel, window, window, [window] { window->close(); });
    return browser;
}

} // namespace

void showHelp(QWidget* parent, const QString& page, const QString& text)
{
    auto* browser = parent->window()->findChild<QTextBrowser*>("help");
    if (!browser)
        browser = makeManual(parent->window());
    browser->setSource(urlOfPage(page));
    browser->window()->show();
    browser->window()->raise();
    browser->window()->activateWindow();
    browser->setFocus();
    if (!text.isEmpty()) {
        browser->moveCursor(QTextCursor::Start);
        browser->find(text);
    }
}

} // namespace reprowire::ui
