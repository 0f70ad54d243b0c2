#include "ui/compose/step_list.h"

#include "core/transmit/route.h"
#include "core/util/text.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/compose/composition.h"
#include "ui/compose/timing.h"

#include "ui/compose/sender.h"
#include <QAction>
#include <QHeaderView>
#include <QLabel>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTableView>
#include <QToolBar>

namespace reprowire::ui {

class StepList::Model final : public QAbstractTableModel {
public:
    Model(const Composition& composition, const Sender& sender, QObject* parent)
        : QAbstractTableModel(parent), m_composition(composition), m_sender(sender)
    {
    }

    void refresh()
    {
        m_ways.clear();
        const int count = static_cast<int>(m_composition.scenario().steps.size());
        if (count == m_count && count > 0) {
            Q_EMIT dataChanged(index(0, 0), index(count - 1, 1));
            return;
        }
        beginResetModel();
        m_count = count;
        endResetModel();
    }

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_count; }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : 2; }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const compose::Scenario& scenario = m_composition.scenario();
        if (static_cast<std::size_t>(index.row()) >= scenario.steps.size())
            return {};
        const compose::Step& step = *scenario.steps[static_cast<std::size_t>(index.row())];
        const std::optional<compose::Outcome> outcome =
            m_sender.outcomeOf(scenario, static_cast<std::size_t>(index.row()));
        if (role == Qt::DecorationRole && index.column() == 1 && outcome)
            return iconOf(!outcome->passed ? Tone::Error : outcome->warns ? Tone::Warning : Tone::Good);
        const Result<std::string> way = outcome && !outcome->text.empty() ? outcome->text : wayOf(step);
        if (role == Qt::ForegroundRole && index.column() == 1)
            return colorOf(way && (!outcome || outcome->passed) ? Tone::Muted : Tone::Error);
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
            return {};
        const std::string times = step.repeat.times == 1                          ? ""
                                  : step.repeat.times == compose::Repeat::forever ? "∞ × "
                                                                                  : grouped(step.repeat.times) + " × ";
        const QString text = toQt(index.column() == 0 ? times + step.summary(compose::Step::Wording::Labels)
                                  : way               ? *way
                                                      : way.error());
        return role == Qt::DisplayRole
                   ? text
                   : plainTip(step.comment.empty() ? text : text + u'\n' + toQt(printable(step.comment)));
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (role != Qt::DisplayRole || orientation == Qt::Vertical)
            return QAbstractTableModel::headerData(section, orientation, role);
        return section == 0                            ? StepList::tr("Step")
               : m_composition.scenario().hasActions() ? StepList::tr("Result")
                                                       : StepList::tr("To");
    }

private:
    Result<std::string> wayOf(const compose::Step& step) const
    {
        if (step.action || !m_composition.scenario().link(step.via))
            return step.action ? "" : "as " + printable(step.via);
        const auto [entry, added] = m_ways.try_emplace(step.via);
        if (added) {
            entry->second = transmit::Target::of(*m_composition.scenario().link(step.via), m_composition.scenario())
                                .and_then([](const transmit::Target& target) {
                                    return routeTo(target).map([&](const transmit::Route& route) {
                                        return fmt::format("{} {}", route.interfaceText(), target.address.text());
                                    });
                                });
        }
        return entry->second;
    }

    const Composition& m_composition;
    const Sender& m_sender;
    int m_count = 0;
    mutable std::map<std::string, Result<std::string>> m_ways;
};

StepList::StepList(Composition& composition, const Sender& sender)
    : m_composition(composition), m_model(new Model(composition, sender, this)), m_table(new QTableView)
{
    m_table->setAccessibleName(tr("Steps"));
    m_table->setModel(m_model);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setShowGrid(false);
    m_table->setTabKeyNavigation(false);
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    m_table->verticalHeader()->setMinimumSectionSize(1);
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    m_table->horizontalHeader()->setHighlightSections(false);
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);

    QToolBar* tools = smallToolBar();
    tools->addWidget(plainLabel(tr(" Steps  ")));
    addTool(*tools, m_table, tr("Duplicate Step"), "duplicate", QKeySequence("Ctrl+D"), [this] {
        m_composition.insert(tr("Duplicate Step"),
                             {.steps = {m_composition.scenario().steps[m_composition.current()]}});
    });
    addTool(*tools, m_table, tr("Remove Steps"), "close", QKeySequence::Delete, [this] { remove(); });
    addTool(*tools, m_table, tr("Move Step Up"), "up", QKeySequence("Alt+Up"), [this] { move(false); });
    addTool(*tools, m_table, tr("Move Step Down"), "down", QKeySequence("Alt+Down"), [this] { move(true); });
    stack(this, {tools, m_table, makeListTiming(composition)});

    // The change is queued, so that a value that is being typed still reaches the step that it was typed for.
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (!m_displaying && index.isValid())
            QMetaObject::invokeMethod(
                this, [this, row = static_cast<std::size_t>(index.row())] { m_composition.select(row); },
                Qt::QueuedConnection);
    });
    connect(&composition, &Composition::selected, this, &StepList::display);
    connect(&sender, &Sender::advanced, this, &StepList::fitVisibleRows);
    connect(m_table->verticalScrollBar(), &QScrollBar::valueChanged, this, &StepList::fitVisibleRows);
    connect(m_table->horizontalHeader(), &QHeaderView::sectionResized, this, &StepList::fitVisibleRows,
            Qt::QueuedConnection);
    connect(&composition, &Composition::changed, this, [this] {
        m_model->refresh();
        display();
    });
    display();
}

void StepList::display()
{
    const QScopedValueRollback displaying(m_displaying, true);
    if (const int row = static_cast<int>(m_composition.current()); m_table->currentIndex().row() != row)
        m_table->setCurrentIndex(m_model->index(row, 0));
    for (QAction* action : m_table->actions())
        action->setEnabled(m_composition.step() != nullptr);
    fitVisibleRows();
}

/// A result is never cut off: its line grows.
void StepList::fitVisibleRows()
{
    const int oneLine = m_table->verticalHeader()->defaultSectionSize();
    const QRect room(0, 0, std::max(m_table->columnWidth(1) - m_table->fontMetrics().height() - 16, 40), 0);
    for (int row = std::max(m_table->rowAt(0), 0);
         row < m_model->rowCount() && m_table->rowViewportPosition(row) < m_table->viewport()->height(); ++row) {
        const QString result = m_model->index(row, 1).data().toString();
        m_table->setRowHeight(
            row, std::max(oneLine, m_table->fontMetrics().boundingRect(room, Qt::TextWordWrap, result).height() + 4));
    }
    m_table->viewport()->update();
}

void StepList::remove()
{
    std::vector<bool> chosen(m_composition.scenario().steps.size());
    chosen[m_composition.current()] = true;
    for (const QItemSelectionRange& range : m_table->selectionModel()->selection())
        std::fill(chosen.begin() + range.top(), chosen.begin() + range.bottom() + 1, true);
    m_composition.change(
        tr("Remove Steps"), [&](compose::Scenario& scenario) { scenario.remove(chosen); },
        static_cast<std::size_t>(std::find(chosen.begin(), chosen.end(), true) - chosen.begin()));
}

void StepList::move(bool down)
{
    const std::size_t from = m_composition.current();
    if (const std::size_t to = down ? from + 1 : from - 1; to < m_composition.scenario().steps.size())
        m_composition.change(
            tr("Move Step"), [&](compose::Scenario& scenario) { std::swap(scenario.steps[from], scenario.steps[to]); },
            to);
}

} // namespace reprowire::ui
