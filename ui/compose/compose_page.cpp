#include "ui/compose/compose_page.h"

#include "core/wire/text.h"
#include "ui/bytes/bytes_panel.h"
#include "ui/common/banner.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/compose/draft_model.h"
#include "ui/compose/send_bar.h"
#include "ui/details/field_view.h"

#include <QAction>
#include <QCheckBox>
#include <QHeaderView>
#include <QLabel>
#include <QListWidget>
#include <QSplitter>
#include <QTime>
#include <QUndoStack>
#include <QVBoxLayout>

namespace reprowire::ui {

class ComposePage::Change final : public QUndoCommand {
public:
    Change(ComposePage& page, State next, const QString& text)
        : QUndoCommand(text), m_page(page), m_other(std::move(next))
    {
    }

    void redo() override
    {
        std::swap(m_page.m_state, m_other);
        m_page.display(m_page.m_state);
    }
    void undo() override { redo(); }

private:
    ComposePage& m_page;
    State m_other;
};

ComposePage::ComposePage(QWidget* parent)
    : QWidget(parent),
      m_history(new QUndoStack(this)),
      m_sendBar(new SendBar),
      m_banner(new Banner),
      m_origin(plainLabel()),
      m_bitsOnly(new QCheckBox(tr("Change only the &bits"))),
      m_bytes(new BytesPanel),
      m_problems(new QListWidget)
{
    auto* model = new DraftModel;
    m_fields =
        new FieldView(model, *m_bytes, tr("Select a message on the Inspect page, and choose Edit and Send (Ctrl+D)."));
    m_fields->setAccessibleName(tr("Fields to edit"));
    m_fields->setOpenDepth(2);
    m_fields->setItemDelegate(new ValueDelegate(this));
    m_fields->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::SelectedClicked);
    m_history->setUndoLimit(200);
    buildLayout();

    QAction* editValue = makeAction(m_fields, tr("Edit Value"), {}, [this] {
        m_fields->edit(m_fields->currentIndex().siblingAtColumn(FieldModel::valueColumn));
    });
    editValue->setShortcuts({Qt::Key_F2, Qt::Key_Return});
    editValue->setShortcutContext(Qt::WidgetShortcut);
    // Queued, because an edit may reset the model, whose editor is still at work.
    connect(
        model, &DraftModel::valueRequested, this,
        [this](const wire::Path& path, const QString& text) {
            using Effect = compose::Draft::Effect;
            if (m_state.draft)
                edit(path, m_state.draft->withValue(path, text.toStdString(),
                                                    m_bitsOnly->isChecked() ? Effect::BitsOnly : Effect::Reshape));
        },
        Qt::QueuedConnection);
    connect(model, &DraftModel::pinRequested, this, [this](const wire::Path& path, bool pinned) {
        if (m_state.draft)
            edit(path, m_state.draft->withPin(path, pinned));
    });
    connect(m_sendBar, &SendBar::sendRequested, this, [this] {
        // Taking the focus commits an open editor, so that what is on screen is what is sent.
        m_fields->setFocus();
        QMetaObject::invokeMethod(this, &ComposePage::send, Qt::QueuedConnection);
    });
    display(m_state);
}

void ComposePage::buildLayout()
{
    m_origin->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_bitsOnly->setToolTip(tr("Normally a flag, a kind or a byte order brings the fields that it calls for.\nWith this "
                              "on, the rest of the message stays as it is."));
    m_problems->setAccessibleName(tr("What a receiver would find wrong"));
    m_problems->setWordWrap(true);
    m_problems->setFrameShape(QFrame::NoFrame);
    QHeaderView* header = m_fields->header();
    header->setStretchLastSection(false);
    header->resizeSection(FieldModel::labelColumn, fontMetrics().averageCharWidth() * 42);
    header->setSectionResizeMode(FieldModel::valueColumn, QHeaderView::Stretch);

    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(8, 0, 8, 6);
    heading->addWidget(m_origin, 1);
    heading->addWidget(m_bitsOnly);
    auto* result = new QSplitter(Qt::Vertical);
    result->addWidget(m_bytes);
    result->addWidget(m_problems);
    result->setSizes({400, 110});
    auto* sides = new QSplitter;
    sides->addWidget(m_fields);
    sides->addWidget(result);
    sides->setStretchFactor(0, 1);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_sendBar);
    layout->addLayout(heading);
    layout->addWidget(sides, 1);
    layout->addWidget(m_banner);
}

void ComposePage::load(const index::Snapshot& snapshot, index::RowId row)
{
    index::RowReader reader(snapshot);
    const Result<compose::Draft> draft = compose::Draft::decode(snapshot.row(row).protocol, reader.message(row));
    if (!draft) {
        m_banner->say(Tone::Error, sentence(draft.error()));
        return;
    }
    const u32 number = snapshot.row(row).frame + 1;
    m_history->push(
        new Change(*this, {*draft, draft->bytes(), tr("From frame %1: %2").arg(number).arg(toQt(reader.summary(row)))},
                   tr("Open Frame %1").arg(number)));
    m_sendBar->suggest(snapshot.flowOf(row));
    m_fields->setFocus();
}

void ComposePage::edit(const wire::Path& path, const Result<compose::Draft>& edited)
{
    const QString label = toQt(m_fields->fields().tree().at(path).label());
    if (edited)
        m_history->push(new Change(*this, {*edited, m_state.original, m_state.origin}, tr("Change %1").arg(label)));
    else
        m_banner->say(Tone::Error, tr("%1 is unchanged: %2.").arg(label, toQt(edited.error()).left(500)));
}

void ComposePage::display(const State& state)
{
    m_banner->hide();
    m_origin->setText(state.origin);
    m_sendBar->setEnabled(state.draft.has_value());
    m_bytes->setSources({{"Message", state.draft ? state.draft->bytes() : Bytes()}}, state.original);
    m_fields->setTree(state.draft ? state.draft->tree() : wire::Node());
    m_problems->clear();
    if (!state.draft)
        return;
    for (const wire::Problem& problem : state.draft->problems())
        m_problems->addItem(new QListWidgetItem(
            iconOf(problem.severity == wire::Severity::Error ? Tone::Error : Tone::Note), toQt(problem.text)));
    if (m_problems->count() == 0)
        m_problems->addItem(new QListWidgetItem(
            iconOf(Tone::Good), tr("A valid message of %1.").arg(toQt(counted(state.draft->bytes().size(), "byte")))));
}

void ComposePage::send()
{
    if (!m_state.draft)
        return;
    const Bytes& bytes = m_state.draft->bytes();
    if (const Result<transmit::Route> route = transmit::sendDatagram(m_sendBar->target(), bytes)) {
        m_banner->say(Tone::Good,
                      tr("%1  Sent %2 from %3 to %4 through %5.")
                          .arg(QTime::currentTime().toString("HH:mm:ss.zzz"), toQt(counted(bytes.size(), "byte")),
                               toQt(route->source), toQt(route->destination), toQt(route->interface)));
    } else {
        m_banner->say(Tone::Error, sentence(route.error()));
    }
}

} // namespace reprowire::ui
