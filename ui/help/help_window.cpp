#include "ui/help/help_window.h"

#include "ui/common/language.h"
#include "ui/help/page_browser.h"

#include <QBoxLayout>
#include <QFile>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QScreen>
#include <QShortcut>

namespace reprowire::ui {
namespace {

QUrl urlOfPage(const QString& page)
{
    return {"qrc:/docs/" + page + ".md"};
}

/// The list of pages is read from the manual's index, so that it is written only once.
void listPages(QListWidget& contents)
{
    static const QRegularExpression entry(R"(\| \[(.+?)\]\((.+?)\.md\)|\n## (.+))");
    QFile index(":/docs/index.md");
    if (!index.open(QIODevice::ReadOnly))
        return;
    for (const QRegularExpressionMatch& match : entry.globalMatch(QString::fromUtf8(index.readAll()))) {
        const QString heading = match.captured(3);
        auto* item = new QListWidgetItem(heading.isEmpty() ? match.captured(1) : heading, &contents);
        if (heading.isEmpty()) {
            item->setData(Qt::UserRole, urlOfPage(match.captured(2)));
        } else {
            QFont bold = contents.font();
            bold.setBold(true);
            item->setFont(bold);
            item->setForeground(contents.palette().brush(QPalette::Active, QPalette::Text));
            item->setFlags(Qt::NoItemFlags);
        }
        const QFontMetrics metrics(item->font());
        item->setSizeHint({metrics.horizontalAdvance(item->text()), metrics.height() + 6});
    }
    contents.setFixedWidth(contents.sizeHintForColumn(0) + 30);
}

QTextBrowser* makeManual(QWidget* parent)
{
    auto* window = new QWidget(parent, Qt::Window);
    window->setWindowTitle(QObject::tr("Reprowire Manual"));
    window->resize(QSize(1320, 820).boundedTo(window->screen()->availableSize() * 0.95));
    auto* contents = new QListWidget;
    contents->setAccessibleName(QObject::tr("Contents"));
    listPages(*contents);
    auto* search = new QLineEdit;
    search->setPlaceholderText(QObject::tr("Find on this page"));
    search->setAccessibleName(search->placeholderText());
    search->setFixedWidth(contents->width());
    auto* browser = new PageBrowser;
    browser->setObjectName("help");
    auto* grid = new QGridLayout(window);
    grid->addWidget(contents, 0, 0);
    grid->addWidget(search, 1, 0);
    grid->addWidget(browser, 0, 1, 2, 1);

    QObject::connect(contents, &QListWidget::currentItemChanged, browser, [browser](const QListWidgetItem* item) {
        if (item)
            browser->setSource(item->data(Qt::UserRole).toUrl());
    });
    QObject::connect(browser, &QTextBrowser::sourceChanged, contents, [contents](const QUrl& url) {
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
    const QString chinese = page + ".zh_CN";
    browser->setSource(urlOfPage(usesChinese() && QFile::exists(":/docs/" + chinese + ".md") ? chinese : page));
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
