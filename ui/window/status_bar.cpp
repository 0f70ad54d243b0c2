#include "ui/window/status_bar.h"

#include "core/util/text.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/document/document.h"
#include "ui/messages/message_model.h"

#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace reprowire::ui {
namespace {

QString countsOf(const session::Status& status, std::size_t shown)
{
    std::vector<std::string> parts{counted(status.frames, "frame")};
    for (const index::ProtocolRecord& record : index::protocolRecords()) {
        if (const u64 messages = status.rows.of(record.protocol); messages > 0)
            parts.push_back(record.countText(messages));
    }
    parts.push_back(counted(status.rows.otherFrames(), "other frame"));
    return toQt(joined(parts, "  ·  ")) + "  ·  " + QObject::tr("%1 shown").arg(toQt(counted(shown, "row")));
}

} // namespace

StatusBar::StatusBar(Document& document, const MessageModel& shown)
    : m_document(document),
      m_shown(shown),
      m_activity(plainLabel()),
      m_progress(new QProgressBar),
      m_cancel(new QToolButton),
      m_incomplete(plainLabel()),
      m_drops(plainLabel()),
      m_counts(plainLabel())
{
    m_progress->setFixedSize(140, fontMetrics().height());
    m_progress->setTextVisible(false);
    m_counts->setContentsMargins(0, 0, widthOfLetters(*this, 1), 0);
    m_incomplete->setObjectName("incomplete");
    m_cancel->setText(tr("Cancel"));
    m_cancel->setAutoRaise(true);
    m_cancel->setFixedHeight(fontMetrics().height() + 4);
    for (QWidget* widget :
         std::initializer_list<QWidget*>{m_activity, m_progress, m_cancel, m_incomplete, m_drops, m_counts})
        addPermanentWidget(widget);

    connect(m_cancel, &QToolButton::clicked, this, [this] {
        if (m_document.isReading())
            m_document.stop();
        else
            Q_EMIT filterCancelled();
    });
    connect(&shown, &MessageModel::progressed, this, &StatusBar::refresh);
    refresh();
}

void StatusBar::setShowsCapture(bool shows)
{
    m_showsCapture = shows;
    refresh();
}

void StatusBar::refresh()
{
    const session::Status& status = m_document.status();
    const bool awaiting = !m_document.awaited().isEmpty();
    const bool reading = m_showsCapture && m_document.isReading();
    const bool filtering = m_showsCapture && m_document.isOpen() && !m_document.isBusy() && m_shown.progress();
    if (awaiting)
        m_activity->setText(tr("Waiting for %1").arg(m_document.awaited()));
    else if (m_document.isLive())
        m_activity->setText(tr("● Capturing"));
    else if (reading)
        m_activity->setText(tr("Reading"));
    else
        m_activity->setText(filtering ? tr("Filtering and sorting") : QString());
    m_progress->setVisible(reading || filtering);
    m_cancel->setVisible(reading || filtering);
    m_progress->setMaximum(awaiting ? 0 : 100);
    m_progress->setValue(qRound((reading ? status.progress : m_shown.progress()).value_or(0) * 100));

    const bool isIncomplete = !m_shown.whyIncomplete().isEmpty();
    const QString cause = isIncomplete ? m_shown.whyIncomplete() : m_shown.whyUnsorted();
    m_incomplete->setVisible(m_showsCapture && !cause.isEmpty());
    m_incomplete->setText((isIncomplete ? tr("The list is incomplete") : tr("Too many rows to sort")) + "  ·");
    m_incomplete->setToolTip(plainTip(cause));
    setTone(m_incomplete, Tone::Error);
    m_drops->setVisible(m_showsCapture && (status.drops > 0 || (m_document.isOpen() && m_document.path().isEmpty())));
    m_counts->setVisible(m_showsCapture);
    m_drops->setText(tr("%1 dropped").arg(toQt(counted(status.drops, "frame"))) + "  ·");
    setTone(m_drops, status.drops > 0 ? Tone::Error : Tone::Plain);
    m_counts->setText(m_document.isOpen() ? countsOf(status, m_shown.rowList().size()) : QString());
}

} // namespace reprowire::ui
