#include "ui/common/language.h"

#include "core/util/language.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QTranslator>

namespace reprowire::ui {
namespace {

bool isChineseInstalled = false;

} // namespace

void useLanguageOf(const QLocale& locale)
{
    for (const QString& name : locale.uiLanguages()) {
        const QLocale wanted(name);
        if (wanted.language() == QLocale::English)
            return;
        // Newer Qt also lists a bare "zh" for Traditional Chinese.
        if (name == "zh" || wanted.language() != QLocale::Chinese || wanted.script() != QLocale::SimplifiedHanScript)
            continue;
        for (const QString& path : {QString(":/translations/window"), QString(":/translations/core"),
                                    QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase"}) {
            auto* translator = new QTranslator(QCoreApplication::instance());
            if (translator->load(path + "_zh_CN.qm"))
                QCoreApplication::installTranslator(translator);
        }
        startTranslating();
        isChineseInstalled = true;
        return;
    }
}

bool usesChinese()
{
    return isChineseInstalled;
}

} // namespace reprowire::ui
