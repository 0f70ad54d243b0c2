#include "core/testing/suite_choice.h"

#include "core/testing/endpoint_suite_choice.h"
#include "core/testing/service_suite_choice.h"

namespace reprowire::testing {

bool hasSuite(const analysis::RecordRef& record)
{
    if (const auto* endpoint = analysis::recordAs<analysis::EndpointRecord>(record))
        return endpoint->announcement && !endpoint->announcement->isCut && rtps::entity::isUser(endpoint->guid.entity);
    const analysis::ServiceRecord* service = analysis::serviceOf(record);
    return service && (service->instance || analysis::recordAs<analysis::SubscriberRecord>(record));
}

Result<SuiteChoice> suiteFor(const analysis::RecordRef& record, const index::Snapshot& snapshot,
                             const std::atomic<bool>& cancel)
{
    if (!hasSuite(record))
        return failure("no suite tests the selection");
    const auto* subscriber = analysis::recordAs<analysis::SubscriberRecord>(record);
    const auto* endpoint = analysis::recordAs<analysis::EndpointRecord>(record);
    SuiteChoice choice =
        endpoint ? endpointSuiteFor(*endpoint, snapshot, cancel)
                 : serviceSuiteFor(*analysis::serviceOf(record),
                                   subscriber ? std::optional(subscriber->host) : std::nullopt, snapshot, cancel);
    return cancel ? failure("reading the capture was cancelled") : Result<SuiteChoice>(std::move(choice));
}

} // namespace reprowire::testing
