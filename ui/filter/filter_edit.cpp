#include "ui/filter/filter_edit.h"

#include "core/filter/completion.h"
#include "ui/common/settings.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/document/document.h"

#include <QCompleter>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QSettings>
#include <QStandardItemModel>
#include <QTreeView>

namespace reprowire::ui {
namespace {

constexpr auto historyKey = "filter/history";

void remember(const QString& filter)
{
    constexpr qsizetype kept = 15;
    QStringList history = QSettings().value(historyKey).toStringList();
    history.removeAll(filter);
    history.prepend(filter);
    storeSetting(historyKey, history.mid(0, kept));
}

} // namespace

FilterEdit::FilterEdit(const Document& document, QWidget* parent)
    : QLineEdit(parent),
      m_document(document),
      m_offers(new QStandardItemModel(this)),
      m_completer(new QCompleter(m_offers, this))
{
    setAccessibleName(tr("Display filter"));
    setPlaceholderText(tr("Display filter (Ctrl+/), such as  topic == \"rt/imu\"  or  someip.serviceid == 0x1234"));
    setClearButtonEnabled(true);
    setMaxLength(INT_MAX);
    addAction(icon("filter", Tone::Muted), LeadingPosition);

    auto* popup = new QTreeView;
    popup->setRootIsDecorated(false);
    popup->setHeaderHidden(true);
    popup->setUniformRowHeights(true);
    popup->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_completer->setPopup(popup);
    m_completer->setWidget(this);
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    m_completer->setMaxVisibleItems(12);

    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, &FilterEdit::insertOffer);
    connect(this, &QLineEdit::textChanged, this, &FilterEdit::check);
    // Other definitions or another capture can make a member known or unknown.
    connect(&document, &Document::finished, this, &FilterEdit::check);
    connect(this, &QLineEdit::textEdited, this, [this] {
        if (text().isEmpty()) {
            m_completer->popup()->hide();
            apply({});
        } else {
            offer();
        }
    });
}

void FilterEdit::extend(const QString& test, const QString& join)
{
    apply(join.isEmpty() || applied().isEmpty() ? test : QString("(%1) %2 %3").arg(applied(), join, test));
}

void FilterEdit::apply(const QString& filter)
{
    if (filter != text())
        setText(filter);
    const filter::Checked<filter::Filter> compiled =
        filter::Filter::compile(filter.toStdString(), m_document.knownMembers());
    if (!compiled) {
        Q_EMIT problemChanged(sentence(compiled.error().text));
        return;
    }
    m_applied = filter.trimmed();
    if (!compiled->isBlank())
        remember(m_applied);
    check();
    Q_EMIT filterChanged(*compiled);
}

void FilterEdit::keyPressEvent(QKeyEvent* event)
{
    QAbstractItemView* popup = m_completer->popup();
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const bool picked = popup->isVisible() && popup->selectionModel()->hasSelection();
    if (popup->isVisible() && (event->key() == Qt::Key_Tab || (enter && picked))) {
        insertOffer((picked ? popup->currentIndex().siblingAtColumn(0) : m_offers->index(0, 0)).data().toString());
        popup->hide();
    } else if (enter) {
        popup->hide();
        apply(text());
    } else if (event->key() == Qt::Key_Down && !popup->isVisible()) {
        offer();
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void FilterEdit::paintEvent(QPaintEvent* event)
{
    QLineEdit::paintEvent(event);
    if (!m_error)
        return;
    const QByteArray utf8 = text().toUtf8();
    const auto xOf = [&](std::size_t offset) {
        return cursorRect().center().x() +
               fontMetrics().horizontalAdvance(QString::fromUtf8(utf8.left(static_cast<qsizetype>(offset)))) -
               fontMetrics().horizontalAdvance(text().left(cursorPosition()));
    };
    const int left = xOf(m_error->begin);
    const int right = std::min(std::max(xOf(m_error->end), left + 10), width());
    QPolygon wave;
    for (int x = std::max(left, 0); x <= right; x += 2)
        wave << QPoint(x, cursorRect().bottom() - (wave.size() % 2 ? 2 : 0));
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colorOf(Tone::Error), 1.3));
    painter.drawPolyline(wave);
}

bool FilterEdit::focusNextPrevChild(bool next)
{
    return !m_completer->popup()->isVisible() && QLineEdit::focusNextPrevChild(next);
}

void FilterEdit::check()
{
    const filter::Checked<filter::Filter> compiled =
        filter::Filter::compile(text().toStdString(), m_document.knownMembers());
    m_error = compiled ? std::nullopt : std::optional(compiled.error());
    const bool isApplied = !m_applied.isEmpty() && text().trimmed() == m_applied;
    if (m_error)
        setTint(this, QPalette::Base, Tone::Error);
    else
        setTint(this, QPalette::Base, isApplied ? std::optional(Tone::Good) : std::nullopt);
    Q_EMIT problemChanged(m_error ? sentence(m_error->text) : QString());
}

void FilterEdit::offer()
{
    static const rtps::DiscoveryDatabase nothing;
    const std::string typed = text().left(cursorPosition()).toStdString();
    filter::Completions found = filter::complete(
        typed, m_document.knownMembers(), m_document.isOpen() ? *m_document.snapshot().discoveryDatabase : nothing);
    for (const QString& earlier : text().isEmpty() ? QSettings().value(historyKey).toStringList() : QStringList())
        found.candidates.push_back({earlier.toStdString(), {}});
    m_wordStart = toQt(typed.substr(0, found.begin)).size();

    m_offers->clear();
    for (const auto& [name, description] : found.candidates) {
        auto* remark = new QStandardItem(toQt(description));
        remark->setForeground(colorOf(Tone::Muted));
        m_offers->appendRow({new QStandardItem(toQt(name)), remark});
    }
    if (found.candidates.empty() || (found.candidates.size() == 1 && typed.ends_with(found.candidates[0].text))) {
        m_completer->popup()->hide();
        return;
    }
    m_completer->complete();
    m_completer->popup()->selectionModel()->clear();
}

void FilterEdit::insertOffer(const QString& offered)
{
    setSelection(static_cast<int>(m_wordStart), cursorPosition() - static_cast<int>(m_wordStart));
    insert(offered);
    m_completer->popup()->hide();
}

} // namespace reprowire::ui
