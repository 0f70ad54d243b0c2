#pragma once

#include "core/platform/process.h"

#include <sys/resource.h>

namespace reprowire::test {

/// While this exists, no file that the test process writes can grow beyond `bytes`. A write that crosses the limit is
/// short and the next one fails with "File too large", just as writes behave on a nearly full disk.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes)
    {
        platform::prepareProcess();
        getrlimit(RLIMIT_FSIZE, &m_before);
        const rlimit limit{bytes, m_before.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    FileSizeLimit(const FileSizeLimit&) = delete;
    ~FileSizeLimit() { setrlimit(RLIMIT_FSIZE, &m_before); }

private:
    rlimit m_before{};
};

} // namespace reprowire::test
