#pragma once

#include "core/util/exceptions.h"

#include <atomic>
#include <future>

namespace reprowire {

/// Shared by a job and its owner: the owner asks the job to stop, and the job reports its progress from 0 to 1.
struct CancelToken {
    std::atomic<bool> cancelled = false;
    std::atomic<double> progress = 0;
};

/// Work on a thread of its own. Destroying the job cancels it and discards its result, so a result is never stale.
template <class T>
class Job {
public:
    /// `work` takes a `CancelToken&` and returns a `T`. It must return soon after it is cancelled.
    template <class Work>
    explicit Job(Work work)
    {
        try {
            m_result = std::async(std::launch::async, std::move(work), std::ref(m_token));
        } catch (...) {
            m_startFailure = std::current_exception();
        }
    }
    Job(const Job&) = delete;
    ~Job() { cancel(); }

    void cancel() { m_token.cancelled = true; }
    double progress() const { return m_token.progress; }
    /// Waits for the work to end, but no longer than `timeout`.
    bool isDone(std::chrono::milliseconds timeout = {}) const
    {
        return m_startFailure || m_result.wait_for(timeout) == std::future_status::ready;
    }
    /// Waits for the result. It is a failure if the work threw an exception, or if the thread could not be started.
    [[nodiscard]] typename AsResult<T>::Type take()
    {
        return catchExceptions([this]() -> T {
            if (m_startFailure)
                std::rethrow_exception(m_startFailure);
            return m_result.get();
        });
    }

private:
    CancelToken m_token;
    std::exception_ptr m_startFailure;
    std::future<T> m_result;
};

} // namespace reprowire
