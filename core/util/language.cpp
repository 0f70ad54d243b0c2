#include "core/util/language.h"

#include <QCoreApplication>

#include <atomic>
#include <mutex>
#include <set>

namespace reprowire {
namespace {

std::atomic<bool> isTranslating = false;

} // namespace

void startTranslating()
{
    isTranslating = true;
}

std::string_view translated(std::string_view english, const char* context)
{
    if (!isTranslating.load(std::memory_order_relaxed))
        return english;
    const std::string source(english);
    const QString found = QCoreApplication::translate(context, source.c_str());
    if (found == QString::fromUtf8(source.c_str()))
        return english;
    // Callers keep a view of the result. The set cannot grow beyond the texts of the translation file.
    static std::mutex mutex;
    static std::set<std::string> translations;
    const std::lock_guard lock(mutex);
    return *translations.insert(found.toStdString()).first;
}

std::string phraseOf(fmt::string_view english, fmt::format_args arguments)
{
    return fmt::vformat(translated(std::string_view(english.data(), english.size())), arguments);
}

} // namespace reprowire
