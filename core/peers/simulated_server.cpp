#include "core/peers/simulated_server.h"

#include "core/someip/message.h"

namespace reprowire::peers {

Result<std::size_t> sendToSimulatedServer(compose::Scenario& scenario, std::size_t step)
{
    compose::Step request = *scenario.steps[step];
    const ByteView bytes = request.action ? ByteView() : request.message.bytes();
    const bool isSomeIp = bytes.size() >= someip::headerSize && request.message.format() == compose::Format::SomeIp;
    const someip::Header header = isSomeIp ? someip::readHeader(bytes) : someip::Header();
    if (!isSomeIp || header.kind() != someip::MessageType::Request)
        return failure("a simulated server needs a step that sends a SOME/IP request");
    if (!scenario.link(request.via))
        return failure("this step is already sent through a simulated peer");
    if (request.split.size != 0)
        return failure("{}: split cannot be used with a peer; send the message through a link", scenario.placeOf(step));

    const std::string service = fmt::format("0x{:04x}", header.service);
    const std::string method = fmt::format("0x{:04x}", header.method);
    request.via = fmt::format("client_{}", scenario.peerNames().size() / 2 + 1);
    compose::Scenario replacement;
    replacement.add("someip_server", yaml::Item()
                                         .add("name", "server" + request.via.substr(request.via.find('_')))
                                         .add("service", service)
                                         .add("major", std::to_string(header.interfaceVersion)));
    replacement.add("answer", yaml::Item().add("method", method).add("echo", "true"));
    replacement.add("someip_client", yaml::Item().add("name", request.via).add("service", service));
    replacement.add("await", yaml::Item().add("state", "offered"));
    const std::size_t newIndex = step + replacement.steps.size();
    replacement.steps.push_back(std::make_shared<compose::Step>(std::move(request)));
    replacement.add("expect", yaml::Item().add("filter", "someip.messagetype in {RESPONSE, ERROR}"));

    std::vector<bool> replaced(scenario.steps.size());
    replaced[step] = true;
    scenario.remove(replaced);
    scenario.insert(step, replacement);
    return newIndex;
}

} // namespace reprowire::peers
