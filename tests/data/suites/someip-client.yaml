# A simulated client for the suite someip-client, and for each test a fault that the test must find.
# tests/support/suite_verdicts.h describes the format.
settings:
  service: 0x1234
  instance: 7
  major: 2
  sd: 224.244.224.245:${sd_port}
  address: ${tester}
  eventgroup: 5
  method: 1
  timeout: 2s
  silence: 700ms
  call_time: 1500ms
links:
  to_sd: {udp: "${tester}:${sd_port}", from: "${device}:40002"}
healthy:
  - someip_client: {service: 0x1234, major: 2, sd: "224.244.224.245:${sd_port}", address: "${device}"}
  - subscribe: 5
afterwards:
  - await: {state: offered, within: forever, after: 50ms}
  - send: {via: client, someip: {service_id: 0x1234, method_id: 1, interface_version: 2}}
  - repeat: {last: 2, rounds: forever}
faults:
  The client subscribes after an Offer: [unsubscribe: 5]
  The Subscribe has client id 0: {match: someipsd, set: {someip.clientid: 1}}
  The Subscribe has a session id other than 0: {match: someipsd, set: {someip.sessionid: 0}}
  The Subscribe has protocol version 1: {match: someipsd, set: {someip.protoversion: 2}}
  The Subscribe has interface version 1: {match: someipsd, set: {someip.interfaceversion: 2}}
  The Subscribe has the type NOTIFICATION: {match: someipsd, set: {someip.messagetype: 0}}
  The Subscribe has return code E_OK: {match: someipsd, set: {someip.returncode: 1}}
  The Subscribe has the unicast flag: {match: someipsd, set: {someipsd.flags.unicast: 0}}
  The Subscribe has the SD port as its source:
    - unsubscribe: 5
    - send:
        via: to_sd
        times: forever
        every: 50ms
        someip:
          service_id: 0xffff
          method_id: 0x8100
          session_id: {count: 1}
          message_type: NOTIFICATION
          service_discovery:
            entries: [Subscribe: {service_id: 0x1234, instance_id: 7, major_version: 2, eventgroup_id: 5}]
            options: [IPv4 endpoint: {address: "${device}", port: 40002}]
  The Subscribe has right lengths: {match: someipsd, set: {someipsd.length_optionsarray: +4}}
  The Subscribe names the offered instance and version: {match: someipsd, set: {someipsd.entry.instanceid: any}}
  The Subscribe has an endpoint that the server can use: {match: someipsd.option, set: {someipsd.option.port: 0}}
  The client subscribes again after each Offer: &subscribes_once {match: someipsd.entry.subscribeeventgroup, skip: 1, drop: true}
  The unicast session id counts up by 1: {match: "someipsd and someip.sessionid & 1", set: {someip.sessionid: +100}}
  The client subscribes again after a Nack: *subscribes_once
  The client subscribes again after a reboot of the server: *subscribes_once
  The client does not subscribe to another major version: {of: received, match: someipsd, set: {someipsd.entry.majorver: 2}}
  The client does not subscribe after a StopOffer: &ignores_stop {of: received, match: someipsd.entry.stopofferservice, set: {someipsd.entry.ttl: 3}}
  The client sends no Find while the service is offered:
    - send:
        via: client
        times: forever
        every: 200ms
        someip:
          service_id: 0xffff
          method_id: 0x8100
          message_type: NOTIFICATION
          service_discovery: {entries: [Find: {service_id: 0x1234}]}
  An entry of an unknown type is ignored: {of: received, match: someipsd.entry.type == 0x3f, drop: true}
  A discardable option of an unknown type is ignored: {of: received, match: someipsd.option.type == 0x77, drop: true}
  The client still subscribes after a malformed SD message: {hangs_after: malformed}
  An unknown event gets no error:
    - expect: {filter: someip.methodid == 0xff7f, within: 20s}
    - send: {via: client, someip: {service_id: 0x1234, method_id: 0xff7f, message_type: ERROR, return_code: 3}}
  The client still subscribes after an event with a wrong length: {hangs_after: udp.srcport == 30509}
  The request has the service id: {match: someip.methodid == 1, set: {someip.serviceid: +1}}
  The request has the type REQUEST: {match: someip.methodid == 1, set: {someip.messagetype: NOTIFICATION}}
  The request has protocol version 1: {match: someip.methodid == 1, set: {someip.protoversion: 2}}
  The request has the offered interface version: {match: someip.methodid == 1, set: {someip.interfaceversion: 1}}
  The request has return code E_OK: {match: someip.methodid == 1, set: {someip.returncode: 1}}
  The request has the right length: {match: someip.methodid == 1, set: {someip.length: +8}}
  The request has a session id other than 0: {match: someip.methodid == 1, set: {someip.sessionid: 0}}
  The session id rises with each request: {match: someip.methodid == 1, set: {someip.sessionid: 1}}
  A response with an unknown session id is not answered: {match: someip.methodid == 1, skip: 1, set: {someip.messagetype: ERROR}}
  The client stops calling after a StopOffer: *ignores_stop
  The client stops calling when the Offer runs out: {of: received, match: someipsd.entry.offerservice, set: {someipsd.entry.ttl: 60}}
