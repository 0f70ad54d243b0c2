#include "core/index/column.h"
#include "tests/support/support.h"

#include <csignal>

#include <sys/resource.h>

using namespace reprowire;
using platform::AppendOnlyPages;

namespace {

using Item = std::array<u64, 3>;
constexpr u32 itemCount = 1'000'000;
constexpr std::size_t allBytes = itemCount * sizeof(Item);

Item itemAt(u32 index)
{
    return {index, mixHash(1, index), ~u64{index}};
}

bool holdsItsItems(const index::Column<Item>& column)
{
    u32 index = 0;
    bool isRight = true;
    column.forEach(column.size(), [&](const Item& item) { isRight = item == itemAt(index++) && isRight; });
    return isRight;
}

void fill(index::Column<Item>& column)
{
    for (u32 index = 0; index < itemCount; ++index)
        column.push(itemAt(index));
}

} // namespace

class ColumnTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void init()
    {
        AppendOnlyPages::setBudget(1 << 20);
        qputenv("TMPDIR", test::scratch("").toUtf8());
    }
    void cleanup() { QCOMPARE(AppendOnlyPages::bytesInMemory(), 0U); }

    void itemsBeyondTheBudgetLeaveTheMemory()
    {
        index::Column<Item> column;
        const qint64 before = test::anonymousBytes();
        fill(column);
        QVERIFY(AppendOnlyPages::bytesInMemory() < allBytes / 8);
        // The records of TSan about these bytes stay in memory.
        if (!qEnvironmentVariableIsSet("TSAN_OPTIONS"))
            QVERIFY(test::anonymousBytes() - before < qint64{allBytes / 4});
        QVERIFY(holdsItsItems(column));
    }

    void aReaderSeesEveryItemWhileItMoves()
    {
        index::Column<Item> column;
        std::future<bool> reading = std::async(std::launch::async, [&] {
            bool isRight = true;
            while (isRight && column.size() < itemCount)
                isRight = holdsItsItems(column);
            return isRight;
        });
        fill(column);
        QVERIFY(reading.get());
    }

    void withoutAFolderTheItemsStayInMemory()
    {
        qputenv("TMPDIR", test::scratch("missing").toUtf8());
        index::Column<Item> column;
        fill(column);
        QVERIFY(AppendOnlyPages::bytesInMemory() > allBytes * 9 / 10);
        QVERIFY(holdsItsItems(column));
    }

    void aFileThatCannotGrowLosesNothing()
    {
        rlimit before{};
        getrlimit(RLIMIT_FSIZE, &before);
        const rlimit small{allBytes / 3, before.rlim_max};
        std::ignore = std::signal(SIGXFSZ, SIG_IGN);
        index::Column<Item> column;
        setrlimit(RLIMIT_FSIZE, &small);
        fill(column);
        setrlimit(RLIMIT_FSIZE, &before);
        QVERIFY(AppendOnlyPages::bytesInMemory() > allBytes / 2);
        QVERIFY(AppendOnlyPages::bytesInMemory() < allBytes * 9 / 10);
        QVERIFY(holdsItsItems(column));
    }
};

QTEST_GUILESS_MAIN(ColumnTest)
#include "column_test.moc"
