#include "ui/common/uniform_table.h"
#include "ui/common/views.h"

#include <QApplication>
#include <QHeaderView>
#include <QScrollBar>
#include <QTest>

#include <random>

using namespace reprowire;

namespace {

/// Each cell shows its own position.
class NumberedModel final : public QAbstractTableModel {
public:
    explicit NumberedModel(int rows) : m_rows(rows) {}

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_rows; }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : 5; }
    QVariant data(const QModelIndex& cell, int role) const override
    {
        if (role != Qt::DisplayRole)
            return {};
        lastAskedRow = cell.row();
        return QString("%1.%2").arg(cell.row()).arg(cell.column());
    }
    void append(int count)
    {
        beginInsertRows({}, m_rows, m_rows + count - 1);
        m_rows += count;
        endInsertRows();
    }
    void resetTo(int count)
    {
        beginResetModel();
        m_rows = count;
        endResetModel();
    }

    mutable int lastAskedRow = -1;

private:
    int m_rows;
};

constexpr int rowsPerPage = 12;

void show(QTableView& table, QAbstractItemModel& model)
{
    table.setModel(&model);
    ui::showAsLines(table);
    table.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table.resize(300, table.horizontalHeader()->sizeHint().height() +
                          rowsPerPage * table.verticalHeader()->defaultSectionSize());
    table.show();
    QVERIFY(QTest::qWaitForWindowExposed(&table));
}

/// The selected rows, as in "3-5 9-9".
QString selectionOf(const QTableView& table)
{
    std::map<int, int> runs;
    for (const QItemSelectionRange& range : table.selectionModel()->selection())
        runs[range.top()] = std::max(runs[range.top()], range.bottom());
    QStringList texts;
    for (auto run = runs.begin(); run != runs.end();) {
        auto [first, last] = std::pair<int, int>(*run);
        for (; run != runs.end() && run->first <= last + 1; ++run)
            last = std::max(last, run->second);
        texts.append(QString("%1-%2").arg(first).arg(last));
    }
    return texts.join(u' ');
}

QString stateOf(const QTableView& table)
{
    return QString("at %1, top %2 of %3, left %4, selected %5")
        .arg(table.currentIndex().data().toString())
        .arg(table.verticalScrollBar()->value())
        .arg(table.verticalScrollBar()->maximum())
        .arg(table.horizontalScrollBar()->value())
        .arg(selectionOf(table));
}

QImage pictureOf(QTableView& table)
{
    table.activateWindow();
    table.setFocus();
    return QTest::qWaitFor([&] { return table.hasFocus(); }) ? table.viewport()->grab().toImage() : QImage();
}

QPoint onLine(const QTableView& table, int line)
{
    return {20, line * table.verticalHeader()->defaultSectionSize() + 3};
}

/// Presses on one line of the viewport, scrolls, and releases on another line.
void drag(QTableView& table, int from, int scrolledRows, int to)
{
    QTest::mousePress(table.viewport(), Qt::LeftButton, {}, onLine(table, from));
    table.verticalScrollBar()->setValue(table.verticalScrollBar()->value() + scrolledRows);
    const QPoint end = onLine(table, to);
    QMouseEvent move(QEvent::MouseMove, end, table.viewport()->mapToGlobal(end), Qt::NoButton, Qt::LeftButton, {});
    QApplication::sendEvent(table.viewport(), &move);
    QTest::mouseRelease(table.viewport(), Qt::LeftButton, {}, end);
}

/// Does one thing that a user could do, which depends only on the seed.
void act(QTableView& table, unsigned seed)
{
    std::mt19937 random(seed);
    const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
    const std::array keys{Qt::Key_Up,  Qt::Key_Down, Qt::Key_Left,   Qt::Key_Right,   Qt::Key_Home,
                          Qt::Key_End, Qt::Key_A,    Qt::Key_PageUp, Qt::Key_PageDown};
    const std::array modifiers{Qt::NoModifier, Qt::ShiftModifier, Qt::ControlModifier};
    const Qt::KeyboardModifier modifier = modifiers.at(random() % modifiers.size());
    const int line = 2 + below(rowsPerPage - 4);
    const int otherLine = 2 + below(rowsPerPage - 4);
    switch (below(6)) {
    case 0: QTest::mouseClick(table.viewport(), Qt::LeftButton, modifier, onLine(table, line)); break;
    case 1: table.verticalScrollBar()->setValue(below(100)); break;
    case 2: drag(table, line, below(40) - 20, otherLine); break;
    default:
        if (const Qt::Key key = keys.at(random() % keys.size()); key != Qt::Key_A || modifier == Qt::ControlModifier)
            QTest::keyClick(&table, key, modifier);
    }
}

} // namespace

class UniformTableTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void behavesAndLooksLikeQtsTable()
    {
        NumberedModel model(60);
        QTableView expected;
        ui::UniformTable table;
        for (QTableView* view : std::initializer_list<QTableView*>{&expected, &table}) {
            show(*view, model);
            view->setColumnWidth(4, 100);
            view->setColumnHidden(2, true);
            view->horizontalHeader()->moveSection(1, 3);
            view->setCurrentIndex(model.index(0, 0));
        }
        for (unsigned step = 0; step < 1000; ++step) {
            if (step % 100 == 0) {
                model.append(3);
                QTest::qWait(5);
                const QImage picture = pictureOf(table);
                QVERIFY(!picture.isNull());
                QCOMPARE(picture, pictureOf(expected));
            }
            act(expected, step);
            act(table, step);
            QCOMPARE(QString::number(step) + stateOf(table), QString::number(step) + stateOf(expected));
        }
    }

    void reachesAndSelectsAnyRow_data()
    {
        QTest::addColumn<int>("count");
        QTest::newRow("100 million") << 100'000'000;
        QTest::newRow("the most that a capture has") << 500'000'000;
    }

    void reachesAndSelectsAnyRow()
    {
        QFETCH(int, count);
        NumberedModel model(count / 2);
        ui::UniformTable table;
        show(table, model);
        model.append(count / 2);
        const auto run = [](int first, int last) { return QString("%1-%2").arg(first).arg(last); };

        for (const int row : {count - 1, 0, 70'000'001, 1 << 20, count / 2}) {
            const QModelIndex cell = model.index(row, 0);
            table.scrollTo(cell, QTableView::PositionAtCenter);
            QVERIFY(table.viewport()->rect().contains(table.visualRect(cell)));
            QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(cell).center());
            QCOMPARE(selectionOf(table), run(row, row));
        }
        table.scrollToBottom();
        table.viewport()->grab();
        QCOMPARE(model.lastAskedRow, count - 1);
        QTest::mouseClick(table.viewport(), Qt::LeftButton, Qt::ShiftModifier, onLine(table, rowsPerPage - 1));
        QCOMPARE(selectionOf(table), run(count / 2, count - 1));
        QTest::keyClick(&table, Qt::Key_Up, Qt::ShiftModifier);
        QCOMPARE(selectionOf(table), run(count / 2, count - 2));
        table.scrollToTop();
        QTest::mouseClick(table.viewport(), Qt::LeftButton, Qt::ShiftModifier, onLine(table, 3));
        QCOMPARE(selectionOf(table), run(3, count / 2));

        table.scrollToBottom();
        const int top = count - rowsPerPage;
        drag(table, 5, -1000, 4);
        QCOMPARE(selectionOf(table), run(top - 1000 + 4, top + 5));
        QTest::keyClick(&table, Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(selectionOf(table), run(0, count - 1));

        model.resetTo(3);
        QCOMPARE(table.indexAt(onLine(table, 2)).row(), 2);
        QVERIFY(!table.indexAt(onLine(table, 3)).isValid());
    }
};

QTEST_MAIN(UniformTableTest)
#include "uniform_table_test.moc"
