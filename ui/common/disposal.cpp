#include "ui/common/disposal.h"

#include "core/util/exceptions.h"

#include <future>
#include <list>

namespace reprowire::ui {

namespace {

class Disposals {
public:
    static Disposals& instance()
    {
        static Disposals all;
        return all;
    }
    ~Disposals() { wait(); }

    void start(const std::shared_ptr<std::shared_ptr<const void>>& object)
    {
        const std::lock_guard lock(m_mutex);
        m_running.remove_if([](const std::future<void>& one) {
            return !one.valid() || one.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        });
        std::future<void>& added = m_running.emplace_back();
        added = std::async(std::launch::async, [object] { object->reset(); });
    }

    /// Releasing one object may dispose of others.
    void wait()
    {
        while (!take().empty()) {
        }
    }

private:
    /// Destroying the futures waits for their threads.
    std::list<std::future<void>> take()
    {
        const std::lock_guard lock(m_mutex);
        return std::exchange(m_running, {});
    }

    std::mutex m_mutex;
    std::list<std::future<void>> m_running;
};

} // namespace

void dispose(std::shared_ptr<const void> object)
{
    // If no thread can be started, the object is released here.
    if (object)
        std::ignore = catchExceptions(
            [&] { Disposals::instance().start(std::make_shared<std::shared_ptr<const void>>(std::move(object))); });
}

void waitForDisposal()
{
    Disposals::instance().wait();
}

} // namespace reprowire::ui
