#include "ui/compare/message_comparison.h"

#include "core/index/row_reader.h"
#include "core/util/text.h"
#include "ui/common/eliding.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QLabel>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace reprowire::ui {

namespace {

/// Returns the number of fields that differ. `room` is the number of lines that may still be added.
u64 addLines(QTreeWidgetItem* parent, const std::vector<wire::FieldDifference>& lines, bool onlyDifferences, int& room)
{
    u64 count = 0;
    for (const wire::FieldDifference& line : lines) {
        const bool isLeaf =
            !line.left || !line.right || std::ranges::none_of(line.children, &wire::FieldDifference::differs);
        count += line.differs && isLeaf ? 1 : 0;
        QTreeWidgetItem* item = nullptr;
        if (parent && (line.differs || !onlyDifferences) && room-- > 0) {
            const auto textOf = [](const std::optional<std::string>& side) {
                return side ? toQt(*side) : MessageComparison::tr("(absent)");
            };
            item = new QTreeWidgetItem(parent, {toQt(line.label), textOf(line.left), textOf(line.right)});
            for (int column = 0; column < item->columnCount(); ++column) {
                item->setToolTip(column, plainTip(item->text(column)));
                if (line.differs && isLeaf)
                    item->setBackground(column, tintOf(Tone::Warning));
            }
        }
        const u64 below = addLines(item, line.children, onlyDifferences, room);
        count += isLeaf ? 0 : below;
        if (item)
            item->setExpanded(!isLeaf);
    }
    return count;
}

} // namespace

MessageComparison::Message MessageComparison::Message::of(const index::Snapshot& snapshot, index::RowId row)
{
    return {tr("Frame %1").arg(snapshot.row(row).frame + 1), index::RowReader(snapshot).details(row).root};
}

MessageComparison::MessageComparison(QWidget* parent)
    : QDialog(parent),
      m_summary(summaryLabel("differences")),
      m_onlyDifferences(new QCheckBox(tr("Only the &differences"))),
      m_fields(new QTreeWidget)
{
    setWindowTitle(tr("Compare Messages"));
    m_onlyDifferences->setChecked(true);
    m_fields->setAccessibleName(tr("Fields of both messages"));
    m_fields->setUniformRowHeights(true);
    m_fields->setColumnCount(3);
    m_fields->setItemDelegate(new ElidingDelegate(ElidingDelegate::Content::Values, this));
    m_fields->header()->setSectionResizeMode(QHeaderView::Stretch);
    auto* layout = new QVBoxLayout(this);
    for (QWidget* part : std::initializer_list<QWidget*>{m_summary, m_fields, m_onlyDifferences})
        layout->addWidget(part);
    resize(widthOfLetters(*this, 120), fontMetrics().height() * 26);
    connect(m_onlyDifferences, &QCheckBox::toggled, this, &MessageComparison::display);
    connect(this, &QDialog::finished, this, [this] { m_messages.clear(); });
}

void MessageComparison::add(Message message)
{
    m_messages.resize(std::min<std::size_t>(m_messages.size(), 1));
    m_messages.push_back(std::move(message));
    display();
    show();
    raise();
}

void MessageComparison::compare(Message left, Message right)
{
    m_messages.clear();
    m_messages.push_back(std::move(left));
    add(std::move(right));
}

void MessageComparison::display()
{
    m_fields->clear();
    if (m_messages.empty())
        return;
    const Message& left = m_messages.front();
    const Message& right = m_messages.back();
    const bool hasBoth = m_messages.size() == 2;
    m_fields->setHeaderLabels({tr("Field"), left.title, hasBoth ? right.title : QString()});
    if (!hasBoth)
        return m_summary->setText(
            tr("Leave this window open. Select the other message or a draft, and choose Compare Messages again."));
    int room = 5000;
    const u64 count =
        addLines(m_fields->invisibleRootItem(), differencesOf(left.tree, right.tree, left.isDraft || right.isDraft),
                 m_onlyDifferences->isChecked(), room);
    m_summary->setText((count == 0 ? tr("All fields are equal.")
                                   : tr("The messages differ in %1.").arg(toQt(counted(count, "field")))) +
                       (room < 0 ? u' ' + tr("Only the first lines are listed.") : QString()));
}

} // namespace reprowire::ui
