#include "core/report/html.h"

namespace reprowire::report {

std::string htmlReport(const Subject& subject)
{
    return subject.name;
}

} // namespace reprowire::report
