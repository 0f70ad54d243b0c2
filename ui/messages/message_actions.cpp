#include "ui/messages/message_actions.h"

#include "core/session/row_text.h"
#include "core/util/text.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/document/document.h"
#include "ui/document/protocol_actions.h"
#include "ui/messages/find_bar.h"
#include "ui/messages/message_model.h"
#include "ui/messages/message_table.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QInputDialog>
#include <QKeyEvent>
#include <QMenu>
#include <QPlainTextEdit>

namespace reprowire::ui {
namespace {

/// Makes Enter accept the dialog, because most comments have one line. Shift+Enter starts a new line.
class AcceptOnEnter final : public QObject {
public:
    explicit AcceptOnEnter(QDialog& dialog) : QObject(&dialog) {}

private:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        const bool isEnter = event->type() == QEvent::KeyPress &&
                             static_cast<QKeyEvent*>(event)->matches(QKeySequence::InsertParagraphSeparator);
        if (isEnter)
            static_cast<QDialog*>(parent())->accept();
        return isEnter;
    }
};

} // namespace

MessageActions::MessageActions(Document& document, MessageTable& table, FindBar& findBar)
    : QObject(&table), m_document(document), m_table(table)
{
    const auto add = [&](const QString& text, const char* keys, const std::function<void()>& run) {
        return makeAction(&table, text, QKeySequence(keys), run);
    };
    const auto copying = [this](Appender append) { return [this, append] { copy(append); }; };
    m_copying = {
        add(tr("&Copy"), "Ctrl+C", copying([](std::string& out, index::RowReader& reader, index::RowId id) {
                session::LineWriter().append(out, reader, id);
            })),
        add(tr("Copy All Fields"), "", copying([](std::string& out, index::RowReader& reader, index::RowId id) {
                out += wire::outline(reader.details(id).root) + '\n';
            })),
        add(tr("Copy as &Hex"), "Ctrl+Shift+C",
            copying([](std::string& out, index::RowReader& reader, index::RowId id) {
                out += toHex(reader.message(id)) + '\n';
            })),
        add(tr("Copy as &JSON"), "", copying(session::appendJson)),
    };
    m_copying.front()->setShortcutContext(Qt::WidgetShortcut);
    m_annotating = {
        add(tr("&Mark"), "Ctrl+M", [this] { toggleMarks(); }),
        add(tr("&Time Reference"), "Ctrl+T", [this] { toggleTimeReference(); }),
        add(tr("C&omment…"), "Ctrl+Alt+C", [this] { editComment(); }),
    };
    m_finding = {
        add(tr("&Find…"), "Ctrl+F", [&findBar] { findBar.activate(); }),
        add(tr("Find &Next"), "Ctrl+N", [&findBar] { findBar.findNext(false); }),
        add(tr("Find &Previous"), "Ctrl+B", [&findBar] { findBar.findNext(true); }),
    };
    const filter::Filter marked = filter::Filter::compile("frame.marked == 1").value();
    m_going = {
        add(tr("&Go to Frame…"), "Ctrl+G", [this] { goToFrame(); }),
        add(tr("&Next Mark"), "Ctrl+Shift+N", [&findBar, marked] { findBar.find(marked, false); }),
        add(tr("&Previous Mark"), "Ctrl+Shift+B", [&findBar, marked] { findBar.find(marked, true); }),
    };
    m_going.append(
        add(tr("Only &Marked Messages"), "Ctrl+Shift+M", [this] { Q_EMIT filterRequested("frame.marked == 1"); }));
    m_counterpart = add(tr("&Request or Response"), "Ctrl+R", [this] { m_document.select(counterpart()); });
    m_going.append(m_counterpart);
    m_edit = add(tr("&Edit and Send"), "Ctrl+D", [this] { Q_EMIT composeRequested(); });
    m_edit->setIcon(icon("edit"));
    m_replay = add(tr("Re&play…"), "Ctrl+Shift+D", [this] { Q_EMIT replayRequested(); });
    m_replay->setToolTip(
        tr("Replay the selected messages. If only one is selected, replay all messages that are shown."));
    m_otherFrames = add(tr("&Other Frames"), "Ctrl+Shift+O", [this] {
        session::Query query = m_table.messages().query();
        query.otherFrames = m_otherFrames->isChecked();
        m_table.messages().setQuery(std::move(query));
    });
    m_otherFrames->setCheckable(true);

    table.setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&table, &QWidget::customContextMenuRequested, this, &MessageActions::showContextMenu);
    connect(&document, &Document::selectionChanged, this, &MessageActions::enable);
    connect(&document, &Document::analysed, this, &MessageActions::enable);
    enable();
}

void MessageActions::addToEditMenu(QMenu& menu) const
{
    for (const QList<QAction*>& group : {m_copying, m_finding, m_annotating}) {
        menu.addSeparator();
        menu.addActions(group);
    }
}

void MessageActions::addToGoMenu(QMenu& menu) const
{
    menu.addActions(m_going);
}

void MessageActions::copy(Appender append)
{
    constexpr std::size_t mostRows = 20'000;
    if (m_table.selectedRowCount() > mostRows) {
        Q_EMIT remarked(tr("At most %1 can be copied. To get more, use File > Export the Shown Messages.")
                            .arg(toQt(counted(mostRows, "row"))));
        return;
    }
    index::RowReader reader(m_document.snapshot());
    std::string text;
    for (const index::RowId id : m_table.selectedRows())
        append(text, reader, id);
    QGuiApplication::clipboard()->setText(toQt(text));
}

void MessageActions::toggleMarks()
{
    const session::Rows rows = m_table.selectedRows();
    const index::Snapshot snapshot = m_document.snapshot();
    m_document.annotate([&](index::Annotations& annotations) {
        const bool unmark = !rows.empty() && annotations.marks.contains(snapshot.row(rows.front()).frame);
        for (const index::RowId id : rows) {
            if (unmark)
                annotations.marks.erase(snapshot.row(id).frame);
            else
                annotations.marks.insert(annotations.marks.end(), snapshot.row(id).frame);
        }
    });
}

void MessageActions::toggleTimeReference()
{
    const index::FrameId frame = m_document.snapshot().row(m_document.selected().value_or(0)).frame;
    m_document.annotate([&](index::Annotations& annotations) {
        annotations.timeReference = annotations.timeReference == frame ? std::nullopt : std::optional(frame);
    });
}

void MessageActions::editComment()
{
    constexpr std::size_t longest = UINT16_MAX;
    const index::Snapshot snapshot = m_document.snapshot();
    const index::FrameId frame = snapshot.row(m_document.selected().value_or(0)).frame;
    std::string text(snapshot.commentOf(frame));
    QString prompt = tr("Comment on frame %1, saved with the capture:").arg(frame + 1);
    QInputDialog dialog(&m_table);
    dialog.setWindowTitle(tr("Comment"));
    dialog.setOption(QInputDialog::UsePlainTextEditForTextInput);
    dialog.setTextValue(toQt(text));
    dialog.findChild<QPlainTextEdit*>()->installEventFilter(new AcceptOnEnter(dialog));
    bool accepted = false;
    do {
        dialog.setLabelText(prompt);
        accepted = dialog.exec() == QDialog::Accepted;
        text = dialog.textValue().toStdString();
        prompt = tr("A comment in pcapng holds at most %1 bytes, and this has %2:").arg(longest).arg(text.size());
    } while (accepted && text.size() > longest);
    if (!accepted || text == snapshot.commentOf(frame))
        return;
    // A ring buffer may have renumbered the frames while the dialog was open. The selection still points at the same
    // frame.
    if (const std::optional<index::RowId> row = m_document.selected())
        m_document.annotate([&](index::Annotations& annotations) {
            annotations.comments[m_document.snapshot().row(*row).frame] = text;
        });
    else
        Q_EMIT remarked(tr("That frame has left the ring buffer."));
}

void MessageActions::goToFrame()
{
    const index::Snapshot& snapshot = m_document.snapshot();
    const int count = static_cast<int>(snapshot.store->frames.size());
    bool accepted = false;
    const int number = QInputDialog::getInt(&m_table, tr("Go to Frame"), tr("Frame number, 1 to %1:").arg(count), 1, 1,
                                            count, 1, &accepted);
    const index::RowId row = snapshot.store->firstRowFrom(static_cast<u32>(number - 1));
    if (!accepted || row >= snapshot.store->rows.size())
        return;
    const int position = m_table.messages().positionFrom(row);
    m_document.select(row);
    if (position < 0 || m_table.messages().rowAt(position) != row)
        Q_EMIT remarked(tr("Frame %1 is hidden from the table. Its fields are shown in Details.").arg(number));
}

std::optional<index::RowId> MessageActions::counterpart() const
{
    const std::optional<index::RowId> row = m_document.selected();
    return row ? m_document.analysisResult()->counterpartOf(*row) : std::nullopt;
}

void MessageActions::showContextMenu(const QPoint& position)
{
    const std::optional<index::RowId> row = m_document.selected();
    if (!row)
        return;
    QMenu menu;
    menu.addActions({m_edit, m_replay});
    menu.addActions(actionsFor(m_document.snapshot().row(*row).protocol, m_contextActions));
    if (m_counterpart->isEnabled())
        menu.addAction(m_counterpart);
    if (const net::Flow flow = m_document.snapshot().flowOf(*row); flow.transport != net::Transport::None) {
        menu.addAction(tr("Filter on This Conversation"), this,
                       [this, flow] { Q_EMIT filterRequested(toQt(filter::conversationFilter(flow))); });
        menu.addAction(tr("Decode As…"), this, &MessageActions::decodeAsRequested);
    }
    for (const QList<QAction*>& group : {m_annotating, m_copying}) {
        menu.addSeparator();
        menu.addActions(group);
    }
    menu.exec(m_table.viewport()->mapToGlobal(position));
}

void MessageActions::enable()
{
    const std::optional<index::RowId> row = m_document.selected();
    for (QAction* action : m_copying + m_annotating)
        action->setEnabled(row.has_value());
    for (QAction* action : m_finding + m_going)
        action->setEnabled(m_document.isOpen());
    m_counterpart->setEnabled(counterpart().has_value());
    m_replay->setEnabled(row.has_value());
    m_edit->setEnabled(row && m_document.snapshot().row(*row).protocol != index::Protocol::Other);
}

} // namespace reprowire::ui
