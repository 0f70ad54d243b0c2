#include "ui/help/page_browser.h"

#include <QAbstractTextDocumentLayout>
#include <QPainter>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace reprowire::ui {

PageBrowser::PageBrowser()
{
    setOpenExternalLinks(true);
    // A bar that comes and goes would change the width of the pictures, which changes the need for the bar.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl& url) {
        addSpacing();
        fitPictures();
        if (url.hasFragment())
            scrollToHeading(url.fragment());
    });
}

void PageBrowser::resizeEvent(QResizeEvent* event)
{
    QTextBrowser::resizeEvent(event);
    fitPictures();
}

/// Qt renders Markdown with no space around headings or in table cells, so this function adds some.
void PageBrowser::addSpacing()
{
    QTextDocument& page = *document();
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
            format.setBackground(palette().window());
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
            format.setBorderBrush(palette().mid());
            format.setBottomMargin(8);
            table->setFormat(format);
        }
    }
    cursor.endEditBlock();
}

/// Qt's own scaling drops pixels, which makes the text in a screenshot unreadable.
void PageBrowser::fitPictures()
{
    const double room = std::max(viewport()->width() - 2 * document()->documentMargin() - 2, 100.0);
    for (const QTextFormat& format : document()->allFormats()) {
        if (!format.isImageFormat())
            continue;
        const QUrl url = document()->baseUrl().resolved(format.toImageFormat().name());
        const QImage original(u':' + source().resolved(url).path());
        if (original.isNull())
            continue;
        const double width = std::min<double>(room, original.width());
        QImage fitted = original.scaledToWidth(qRound(width * devicePixelRatio()), Qt::SmoothTransformation)
                            .convertToFormat(QImage::Format_RGB32);
        // A frame keeps the picture of a window from looking like a part of this window.
        QPainter painter(&fitted);
        painter.setPen(palette().color(QPalette::Dark));
        painter.drawRect(fitted.rect().adjusted(0, 0, -1, -1));
        painter.end();
        fitted.setDevicePixelRatio(devicePixelRatio());
        document()->addResource(QTextDocument::ImageResource, url, fitted);
        document()->markContentsDirty(0, document()->characterCount());
    }
}

void PageBrowser::scrollToHeading(const QString& anchor)
{
    static const QRegularExpression punctuation(R"([^\w -])");
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 &&
            block.text().toLower().remove(punctuation).replace(u' ', u'-') == anchor) {
            // Asking for the size completes the layout, and so the range of the bar.
            document()->documentLayout()->documentSize();
            verticalScrollBar()->setValue(qRound(document()->documentLayout()->blockBoundingRect(block).top()));
            return;
        }
    }
}

} // namespace reprowire::ui
