#include "ui/bytes/hex_view.h"

#include "core/compose/pasting.h"
#include "ui/common/application.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

namespace reprowire::ui {

HexView::HexView(QWidget* parent) : QAbstractScrollArea(parent)
{
    setAccessibleName(tr("Bytes"));
    setFont(fixedFont());
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    layOut();
    setMinimumWidth(qRound(widthFor(8) * m_letter) + verticalScrollBar()->sizeHint().width());
}

void HexView::setBytes(ByteView bytes, ByteView baseline)
{
    m_bytes = bytes;
    m_baseline = baseline;
    m_marks = {};
    m_caret = std::min(m_caret, 2 * bytes.size());
    layOut();
}

void HexView::setMarks(Marks marks)
{
    m_marks = std::move(marks);
    const Span shown = m_marks.field.size > 0 ? m_marks.field : m_marks.group;
    const auto lineOf = [this](std::size_t offset) {
        return static_cast<int>(offset / static_cast<std::size_t>(m_perLine));
    };
    const int top = verticalScrollBar()->value();
    const bool typing = m_editable && hasFocus();
    if (!typing)
        m_caret = std::min(2 * m_marks.field.offset, 2 * m_bytes.size());
    if (!typing && shown.size > 0 &&
        (lineOf(shown.offset + shown.size - 1) < top || lineOf(shown.offset) >= top + visibleLines()))
        verticalScrollBar()->setValue(lineOf(shown.offset) - 1);
    viewport()->update();
}

QRectF HexView::cellOf(std::size_t offset) const
{
    const int column = static_cast<int>(offset % static_cast<std::size_t>(m_perLine));
    const int line = static_cast<int>(offset / static_cast<std::size_t>(m_perLine)) - verticalScrollBar()->value();
    return {(offsetDigits() + 2 + 3 * column + (column >= 8 ? 1 : 0)) * m_letter, 2.0 + line * m_line, 3 * m_letter,
            1.0 * m_line};
}

QRectF HexView::letterOf(std::size_t offset) const
{
    const auto column = static_cast<double>(offset % static_cast<std::size_t>(m_perLine));
    return {(widthFor(m_perLine) - m_perLine - 1.5 + column) * m_letter, cellOf(offset).top(), m_letter, 1.0 * m_line};
}

QSize HexView::sizeHint() const
{
    return {qRound(widthFor(16) * m_letter) + verticalScrollBar()->sizeHint().width(), 10 * m_line};
}

void HexView::paintEvent(QPaintEvent* /*event*/)
{
    if (m_bytes.empty()) {
        paintPlaceholder(viewport(), tr("The bytes of the message appear here."));
        return;
    }
    QPainter painter(viewport());
    const auto perLine = static_cast<std::size_t>(m_perLine);
    const std::size_t first = static_cast<std::size_t>(verticalScrollBar()->value()) * perLine;
    const std::size_t last = std::min(m_bytes.size(), first + static_cast<std::size_t>(visibleLines() + 1) * perLine);
    for (std::size_t offset = first; offset < last; ++offset) {
        if (offset % perLine == 0) {
            painter.setFont(font());
            painter.setPen(colorOf(Tone::Muted));
            painter.drawText(QRectF(m_letter, cellOf(offset).top(), offsetDigits() * m_letter + 1, m_line),
                             Qt::AlignVCenter, QString::number(offset, 16).rightJustified(offsetDigits(), u'0'));
        }
        paintByte(painter, offset);
    }
    if (m_editable && hasFocus()) {
        const QRectF cell = cellOf(m_caret / 2);
        painter.setPen(QPen(colorOf(Tone::Plain), 1));
        painter.drawRect(QRectF(cell.left() + (m_caret % 2 ? 1.5 : 0.5) * m_letter, cell.top(), m_letter, m_line - 1));
    }
}

void HexView::paintByte(QPainter& painter, std::size_t offset) const
{
    const u8 byte = m_bytes[offset];
    const bool selected = m_marks.field.contains(offset);
    const bool faulty =
        std::any_of(m_marks.faults.begin(), m_marks.faults.end(), [&](Span span) { return span.contains(offset); });
    const bool changed = !m_baseline.empty() && (offset >= m_baseline.size() || m_baseline[offset] != byte);
    QFont style = font();
    style.setBold(changed);
    style.setUnderline(faulty);
    painter.setFont(style);
    const Tone tone = faulty ? Tone::Error : changed ? Tone::Warning : byte == 0 ? Tone::Muted : Tone::Plain;
    painter.setPen(selected ? palette().color(QPalette::HighlightedText) : colorOf(tone));

    const QString digits = QString::number(byte, 16).rightJustified(2, u'0');
    const QString letter = byte >= ' ' && byte <= '~' ? QString(QChar(byte)) : QString("·");
    for (const auto& [area, text] : {std::pair(cellOf(offset), digits), std::pair(letterOf(offset), letter)}) {
        if (selected || m_marks.group.contains(offset))
            painter.fillRect(area, selected ? palette().color(QPalette::Highlight) : tintOf(Tone::Accent));
        painter.drawText(area, Qt::AlignCenter | Qt::TextDontClip, text);
    }
}

void HexView::resizeEvent(QResizeEvent* /*event*/)
{
    layOut();
}

void HexView::mousePressEvent(QMouseEvent* event)
{
    const std::size_t first =
        static_cast<std::size_t>(verticalScrollBar()->value()) * static_cast<std::size_t>(m_perLine);
    for (std::size_t offset = first; offset < m_bytes.size() && cellOf(offset).top() <= event->position().y();
         ++offset) {
        if (event->button() == Qt::LeftButton &&
            (cellOf(offset).contains(event->position()) || letterOf(offset).contains(event->position()))) {
            m_caret = 2 * offset;
            viewport()->update();
            Q_EMIT byteChosen(offset);
            return;
        }
    }
}

void HexView::keyPressEvent(QKeyEvent* event)
{
    if (m_editable && editBy(*event))
        return;
    const Span field = m_marks.field;
    if (event->key() == Qt::Key_Right && field.offset + field.size < m_bytes.size())
        Q_EMIT byteChosen(field.offset + field.size);
    else if (event->key() == Qt::Key_Left && field.offset > 0)
        Q_EMIT byteChosen(field.offset - 1);
    else
        QAbstractScrollArea::keyPressEvent(event);
}

bool HexView::event(QEvent* event)
{
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        viewport()->update();
    return QAbstractScrollArea::event(event);
}

bool HexView::editBy(const QKeyEvent& key)
{
    const std::size_t offset = m_caret / 2;
    const std::size_t line = 2 * static_cast<std::size_t>(m_perLine);
    bool isDigit = false;
    if (const uint digit = key.text().toUInt(&isDigit, 16); isDigit) {
        const uint old = offset < m_bytes.size() ? m_bytes[offset] : 0;
        replace(offset, 1, Bytes{static_cast<u8>(m_caret % 2 ? (old & 0xF0) | digit : (old & 0x0F) | digit << 4)},
                m_caret + 1);
        return true;
    }
    if (key.matches(QKeySequence::Paste)) {
        if (const Result<Bytes> pasted = compose::parsePasted(QGuiApplication::clipboard()->text().toStdString()))
            replace(offset, 0, *pasted, 2 * (offset + pasted->size()));
        else
            FailureReporter::report(sentence(pasted.error()));
        return true;
    }
    switch (key.key()) {
    case Qt::Key_Insert: replace(offset, 0, Bytes(1), 2 * offset); break;
    case Qt::Key_Delete: replace(offset, 1, {}, 2 * offset); break;
    case Qt::Key_Backspace: replace(offset ? offset - 1 : 0, offset ? 1 : 0, {}, offset ? 2 * offset - 2 : 0); break;
    case Qt::Key_Left: moveCaret(m_caret ? (m_caret - 1) / 2 * 2 : 0); break;
    case Qt::Key_Right: moveCaret(2 * offset + 2); break;
    case Qt::Key_Up: moveCaret(m_caret >= line ? m_caret - line : m_caret); break;
    case Qt::Key_Down: moveCaret(m_caret + line); break;
    case Qt::Key_Home: moveCaret(0); break;
    case Qt::Key_End: moveCaret(2 * m_bytes.size()); break;
    default: return false;
    }
    return true;
}

void HexView::replace(std::size_t offset, std::size_t count, ByteView with, std::size_t caret)
{
    Bytes changed;
    for (const ByteView part : {m_bytes.first(offset), with, clip(m_bytes, offset + count)})
        append(changed, part);
    if (!std::equal(changed.begin(), changed.end(), m_bytes.begin(), m_bytes.end()))
        Q_EMIT edited(changed);
    moveCaret(caret);
}

void HexView::moveCaret(std::size_t digit)
{
    const std::size_t caret = std::min(digit, 2 * m_bytes.size());
    if (caret / 2 < m_bytes.size())
        Q_EMIT byteChosen(caret / 2);
    m_caret = caret;
    const int line = static_cast<int>(caret / 2 / static_cast<std::size_t>(m_perLine));
    verticalScrollBar()->setValue(std::clamp(verticalScrollBar()->value(), line - visibleLines() + 1, line));
    viewport()->update();
}

void HexView::layOut()
{
    m_letter = QFontMetricsF(font()).horizontalAdvance(u'0');
    m_line = fontMetrics().height() + 1;
    // This uses the widget's width. The viewport's width depends on the scroll bar, which depends on this result.
    m_perLine = width() - verticalScrollBar()->sizeHint().width() >= widthFor(16) * m_letter - 1 ? 16 : 8;
    const int lines = static_cast<int>((std::ssize(m_bytes) + m_perLine - (m_editable ? 0 : 1)) / m_perLine);
    verticalScrollBar()->setRange(0, std::max(0, lines - visibleLines()));
    verticalScrollBar()->setPageStep(visibleLines());
    viewport()->update();
}

int HexView::visibleLines() const
{
    return std::max(1, (viewport()->height() - 2) / m_line);
}

} // namespace reprowire::ui
