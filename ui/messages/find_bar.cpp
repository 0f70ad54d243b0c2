#include "ui/messages/find_bar.h"

#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/document/document.h"
#include "ui/messages/message_model.h"
#include "ui/messages/message_table.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace reprowire::ui {

FindBar::FindBar(Document& document, MessageTable& table)
    : m_document(document), m_table(table), m_mode(new QComboBox), m_text(new QLineEdit), m_result(plainLabel())
{
    m_mode->addItems({tr("Text"), tr("Hex bytes"), tr("Filter")});
    m_text->setPlaceholderText(tr("Find"));
    m_result->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(4, 3, 4, 3);
    layout->addWidget(m_mode);
    layout->addWidget(m_text, 1);
    for (const bool backwards : {true, false}) {
        auto* button = new QToolButton;
        button->setText(backwards ? tr("Previous") : tr("Next"));
        connect(button, &QToolButton::clicked, this, [this, backwards] { findNext(backwards); });
        layout->addWidget(button);
    }
    layout->addWidget(m_result, 1);
    auto* dismiss = new QToolButton;
    dismiss->setIcon(icon("close"));
    dismiss->setAutoRaise(true);
    dismiss->setToolTip(tr("Close (Esc)"));
    layout->addWidget(dismiss);

    connect(dismiss, &QToolButton::clicked, this, [this] {
        m_job.reset();
        hide();
    });
    connect(&m_timer, &QTimer::timeout, this, &FindBar::poll);
    connect(&document, &Document::replaced, this, [this] { m_job.reset(); });
    hide();
}

void FindBar::activate()
{
    Q_EMIT activated();
    show();
    m_text->setFocus();
    m_text->selectAll();
}

void FindBar::findNext(bool backwards)
{
    const Result<filter::Filter> wanted =
        session::searchFilter(session::SearchMode{static_cast<u8>(m_mode->currentIndex())},
                              m_text->text().toStdString(), m_document.knownMembers());
    if (wanted)
        find(*wanted, backwards);
    else
        report(sentence(wanted.error()));
}

void FindBar::find(const filter::Filter& wanted, bool backwards)
{
    if (!m_document.isOpen())
        return;
    const QModelIndex current = m_table.currentIndex();
    const auto from = current.isValid() ? std::optional(static_cast<std::size_t>(current.row())) : std::nullopt;
    m_job.emplace([=, snapshot = m_document.snapshot(), rows = m_table.messages().rowList()](CancelToken& token) {
        return session::findNext(snapshot, rows, wanted, from, backwards, token)
            .map([&](std::optional<std::size_t> position) {
                return position ? std::optional(rows.at(*position)) : std::nullopt;
            });
    });
    m_timer.start(15);
}

void FindBar::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        findNext(event->modifiers().testFlag(Qt::ShiftModifier));
    } else if (event->key() == Qt::Key_Escape) {
        m_job.reset();
        hide();
        m_table.setFocus();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void FindBar::poll()
{
    setTone(m_result, Tone::Muted);
    if (m_job && !m_job->isDone()) {
        m_result->setText(tr("Searching, %1%").arg(qRound(m_job->progress() * 100)));
        return;
    }
    m_timer.stop();
    m_result->clear();
    if (!m_job)
        return;
    const Result<std::optional<index::RowId>> row = m_job->take();
    m_job.reset();
    if (!row)
        report(sentence(row.error()));
    else if (*row)
        m_document.select(*row);
    else
        report(tr("Not found in the rows that are shown."));
}

void FindBar::report(const QString& problem)
{
    show();
    setTone(m_result, Tone::Error);
    m_result->setText(problem);
    m_result->setToolTip(plainTip(problem));
}

} // namespace reprowire::ui
