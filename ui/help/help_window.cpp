#include "ui/help/help_window.h"

#include <QTextBrowser>

namespace reprowire::ui {

void showHelp(QWidget* parent, const QString& page, const QString& text)
{
    auto* browser = parent->window()->findChild<QTextBrowser*>("help");
    if (!browser) {
        browser = new QTextBrowser(parent->window());
        browser->setObjectName("help");
        browser->setWindowFlag(Qt::Window);
        browser->setWindowTitle(QTextBrowser::tr("Reprowire Manual"));
        browser->setOpenExternalLinks(true);
        browser->resize(900, 680);
    }
    browser->setSource(QUrl("qrc:/docs/" + page + ".md"));
    browser->document()->setDocumentMargin(20);
    browser->show();
    browser->raise();
    if (!text.isEmpty()) {
        browser->moveCursor(QTextCursor::Start);
        browser->find(text);
    }
}

} // namespace reprowire::ui
