#pragma once

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <string>
#include <thread>
#include <vector>

/// What the programs with real DDS stacks share. Their arguments are: read|write TOPIC reliable|best_effort COUNT SIZE.
/// Samples count from 1, and their bytes from 0. A program ends within 20 s, with status 0 if all arrived.
/// With one more argument, `list`, a reader prints the counter of each whole sample, and ends with the last one.
/// A further argument says how many milliseconds a writer waits after its match.
class StackPeer {
public:
    StackPeer(int count, char** arguments)
        : writes(arguments[1] == std::string("write")),
          topic(arguments[2]),
          reliable(arguments[3] == std::string("reliable")),
          m_lists(count > 6),
          m_pauseAfterMatch(count > 7 ? std::stoi(arguments[7]) : 400),
          m_count(static_cast<std::uint32_t>(std::stoul(arguments[4]))),
          m_data(std::stoul(arguments[5]))
    {
        for (std::size_t i = 0; i < m_data.size(); ++i)
            m_data[i] = static_cast<std::uint8_t>(i);
    }

    bool writeAll(const std::function<bool()>& isMatched,
                  const std::function<void(std::uint32_t, std::vector<std::uint8_t>)>& write) const
    {
        if (!await(isMatched))
            return false;
        // A writer can match before its reader has matched, and a volatile reader gets only later samples.
        pause(m_pauseAfterMatch);
        for (std::uint32_t counter = 1; counter <= m_count; ++counter) {
            write(counter, m_data);
            pause(30);
        }
        return true;
    }

    bool readAll(const std::function<void()>& take)
    {
        const bool all = await([&] {
            take();
            return m_taken == m_count;
        });
        if (!m_lists)
            std::printf("%u of %u samples\n", m_taken, m_count);
        // The writer may still need our acknowledgement.
        pause(300);
        return all;
    }

    void check(std::uint32_t counter, const std::vector<std::uint8_t>& data)
    {
        if (m_lists && data == m_data) {
            std::printf("%u ", counter);
            m_taken = counter;
        } else {
            m_taken += counter == m_taken + 1 && data == m_data ? 1 : 0;
        }
    }

    const bool writes;
    const std::string topic;
    const bool reliable;

private:
    static void pause(int milliseconds) { std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds)); }

    static bool await(const std::function<bool()>& isDone)
    {
        for (int round = 0; round < 15'000; ++round) {
            if (isDone())
                return true;
            pause(1);
        }
        return false;
    }

    bool m_lists;
    int m_pauseAfterMatch;
    std::uint32_t m_count;
    std::vector<std::uint8_t> m_data;
    std::uint32_t m_taken = 0;
};
