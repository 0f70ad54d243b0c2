#pragma once

#include <atomic>
#include <future>

namespace reprowire {

/// How a job is told to stop, and how it tells how far it is.
struct CancelToken {
    std::atomic<bool> cancelled = false;
    std::atomic<double> progress = 0;
};

/// Work on a thread of its own. Dropping the job cancels it and drops its result, so none is ever stale.
template <class T>
class Job {
public:
    /// `work` takes a `CancelToken&`, and must return soon after it is cancelled.
    template <class Work>
    explicit Job(Work work) : m_result(std::async(std::launch::async, std::move(work), std::ref(m_token)))
    {
    }
    Job(const Job&) = delete;
    ~Job() { cancel(); }

    void cancel() { m_token.cancelled = true; }
    double progress() const { return m_token.progress; }
    /// Waits up to that long.
    bool isDone(std::chrono::milliseconds patience = {}) const
    {
        return m_result.wait_for(patience) == std::future_status::ready;
    }
    T take() { return m_result.get(); }

private:
    CancelToken m_token;
    std::future<T> m_result;
};

} // namespace reprowire
