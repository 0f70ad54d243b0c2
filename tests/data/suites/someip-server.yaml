# A simulated server for the suite someip-server, and for each test a fault that the test must find.
# tests/support/suite_verdicts.h describes the format.
settings:
  service: 0x1234
  sd: 224.244.224.245:${sd_port}
  address: ${tester}
  port: 40001
  method: 1
  payload: 0a0b0c0d
  fire_and_forget: 2
  tp_method: 1
  eventgroup: 5
  event: 0x8001
  timeout: 2s
  silence: 200ms
  event_time: 1s
links:
  to_sd: {udp: "${tester}:${sd_port}", from: "${device}:40002"}
  to_client: {udp: "${tester}:40001", from: "${device}:40002"}
healthy:
  - someip_server:
      service: 0x1234
      instance: 7
      major: 2
      minor: 4
      tcp: 30510
      offer_cycle: 300ms
      sd: 224.244.224.245:${sd_port}
      address: ${device}
  - answer: {method: 1, echo: true}
  - answer: {method: 2, fire_and_forget: true}
  - accept: 5
  - notify: {event: 0x8001, eventgroups: 5, payload: "07", cycle: 50ms}
faults:
  The first SD messages have a session id other than 0: {match: someipsd, set: {someip.sessionid: 0}}
  The answer to a Find has client id 0: {match: someipsd, set: {someip.clientid: 1}}
  The answer to a Find has a session id other than 0: {match: someipsd, set: {someip.sessionid: 0}}
  # With this delay, a right cyclic Offer comes before the wrong answer.
  The answer to a Find has protocol version 1: {match: "someipsd and ip.dst == ${tester}", set: {someip.protoversion: 2}, delay: 400ms}
  The answer to a Find has interface version 1: {match: someipsd, set: {someip.interfaceversion: 2}}
  The answer to a Find has the type NOTIFICATION: {match: someipsd, set: {someip.messagetype: 0}}
  The answer to a Find has return code E_OK: {match: someipsd, set: {someip.returncode: 1}}
  The answer to a Find has the unicast flag: {match: someipsd, set: {someipsd.flags.unicast: 0}}
  The answer to a Find has the SD port as its source:
    - fault: {match: someipsd, drop: true}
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
            entries: [Offer: {service_id: 0x1234, instance_id: 7, major_version: 2}]
            options: [IPv4 endpoint: {address: "${device}", port: 30509}]
  The answer to a Find has right lengths: {match: "someipsd and ip.dst == ${tester}", set: {someipsd.length_optionsarray: +4}}
  A unicast SD message has the reboot flag: {match: someipsd, set: {someipsd.flags.reboot: 0}}
  The Offer is repeated before its TTL ends: {match: ip.dst == 224.244.224.245, skip: 2, drop: true}
  The multicast session id counts up by 1: {match: ip.dst == 224.244.224.245 and someip.sessionid & 1, drop: true}
  The unicast session id counts up by 1: {match: "ip.dst == ${tester} and someip.sessionid & 1", set: {someip.sessionid: +100}}

  A Find for the exact instance and version is answered by unicast: {of: received, match: someipsd.entry.minorver == 4, drop: true}
  A Find for any instance is answered: {of: received, match: someipsd.entry.instanceid == any, drop: true}
  A Find for any major version is answered: {of: received, match: someipsd.entry.majorver == any, drop: true}
  A Find for any minor version is answered: {of: received, match: someipsd.entry.minorver == any, drop: true}
  A Find for another service is not answered: {of: received, match: someipsd, set: {someipsd.entry.serviceid: 0x1234}}
  A Find for another instance is not answered: {of: received, match: someipsd, set: {someipsd.entry.instanceid: 7}}
  A Find for another major version is not answered: {of: received, match: someipsd, set: {someipsd.entry.majorver: 2}}
  A Find for another minor version is not answered: {of: received, match: someipsd, set: {someipsd.entry.minorver: 4}}
  The Offer has an endpoint that clients can use: {match: someipsd, set: {someipsd.option.port: 0}}
  An endpoint option of a Find is ignored: {of: received, match: someipsd.option, drop: true}
  The second entry of a message is handled: {of: received, match: count(someipsd.entry) == 2, drop: true}
  An entry of an unknown type is ignored: {of: received, match: someipsd.entry.type == 0x3f, drop: true}
  An unknown option that no entry uses is ignored: {of: received, match: someipsd.option.type == 0x77, drop: true}
  Unknown SD flags are ignored: {of: received, match: someipsd.flags & 0x1f, drop: true}
  The device still answers after an SD message with too long an array of entries: {hangs_after: malformed}
  The device still answers after an SD message with a part of an entry: {hangs_after: malformed}
  The device still answers after an SD message with too long an array of options: {hangs_after: malformed}
  The device still answers after an SD message with a part of an option: {hangs_after: malformed}

  A request is answered: {match: someip.methodid == 1, set: {someip.messagetype: ERROR}}
  The response has the service id: {match: someip.methodid == 1, set: {someip.serviceid: +1}}
  The response has the method id: {match: someip.methodid == 1, set: {someip.methodid: +1}}
  The response has the client id: {match: someip.methodid == 1, set: {someip.clientid: 0}}
  The response has the session id: {match: someip.methodid == 1, set: {someip.sessionid: +1}}
  The response has protocol version 1: {match: someip.methodid == 1, set: {someip.protoversion: 2}}
  The response has the interface version: {match: someip.methodid == 1, set: {someip.interfaceversion: 1}}
  The length of the response is right: {match: someip.methodid == 1, set: {someip.length: 11}}
  The response comes from the offered port:
    - fault: {match: someip.methodid == 1, drop: true}
    - send: {via: to_client, times: forever, every: 50ms, someip: {service_id: 0x1234, method_id: 1, message_type: RESPONSE}}
  A request is answered only once: {match: someip.methodid == 1, copies: 2}
  The session id 0xffff is repeated in the response: {match: someip.sessionid == 0xffff, set: {someip.sessionid: 1}}
  The session id 0x0100 is repeated in the response: {match: someip.sessionid == 0x100, set: {someip.sessionid: 0}}
  Twenty requests in a row are all answered: {match: someip.methodid == 1, skip: 16, drop: true}
  Two requests in one datagram are both answered: {match: someip.sessionid == 0x7001, drop: true}
  A request at an odd position is answered: {match: someip.sessionid == 0x7001, drop: true}

  A wrong protocol version gives E_WRONG_PROTOCOL_VERSION: {of: received, set: {someip.protoversion: 1}}
  An unknown service gives E_UNKNOWN_SERVICE: {match: someip.returncode == 2, set: {someip.returncode: 3}}
  A wrong interface version gives E_WRONG_INTERFACE_VERSION: {of: received, match: not someipsd, set: {someip.interfaceversion: 2}}
  An unknown method gives E_UNKNOWN_METHOD: {match: someip.returncode == 3, set: {someip.returncode: 1}}
  The protocol version is checked before the service: {match: someip.returncode == 7, set: {someip.returncode: 2}}
  The protocol version is checked before the interface version and the method: {match: someip.returncode == 7, set: {someip.returncode: 8}}
  The service is checked before the interface version and the method: {match: someip.returncode == 2, set: {someip.returncode: 8}}
  The interface version is checked before the method: {match: someip.returncode == 8, set: {someip.returncode: 3}}
  An error has the type ERROR or RESPONSE, with a code: {match: someip.returncode == 8, set: {someip.returncode: 0}}
  An error has the Message ID: {match: someip.returncode == 8, set: {someip.methodid: 0}}
  An error has the Request ID: {match: someip.returncode == 8, set: {someip.sessionid: 1}}
  An error has both versions: {match: someip.returncode == 8, set: {someip.interfaceversion: 0}}
  An error has no copy of the payload:
    - fault: {of: received, match: not someipsd, set: {someip.interfaceversion: 2}}
    - answer: {method: 1, error: E_WRONG_INTERFACE_VERSION, payload: "0102030405060708"}

  A fire-and-forget call is not answered: {of: received, match: someip.methodid == 2, set: {someip.messagetype: REQUEST}}
  A REQUEST to a fire-and-forget method gets no response: [answer: {method: 2, echo: true}]
  The type REQUEST_NO_RETURN is not answered: {of: received, match: not someipsd, set: {someip.messagetype: REQUEST}}
  The type NOTIFICATION is not answered: {of: received, match: not someipsd, set: {someip.messagetype: REQUEST}}
  The type RESPONSE is not answered: {of: received, match: not someipsd, set: {someip.messagetype: REQUEST}}
  The type ERROR is not answered: {of: received, match: not someipsd, set: {someip.messagetype: REQUEST}}
  A REQUEST_NO_RETURN for an unknown method gets no error: {of: received, match: not someipsd, set: {someip.messagetype: REQUEST}}
  A NOTIFICATION for an unknown method gets no error: {of: received, match: not someipsd, set: {someip.messagetype: REQUEST}}
  A fire-and-forget call with wrong versions gets no error: {of: received, match: someip.protoversion == 2, set: {someip.messagetype: REQUEST}}
  A request that carries an error code gets no error: {of: received, set: {someip.returncode: 0}}

  A datagram of 1 byte is discarded: {hangs_after: udp.length == 9}
  A datagram of 8 bytes is discarded: {hangs_after: udp.length == 16}
  A datagram of 15 bytes is discarded: {hangs_after: udp.length == 23}
  A request with the length 0 is not carried out: {hangs_after: udp.dstport == 30509}
  A request with the length 7 is not carried out: {hangs_after: udp.dstport == 30509}
  A request with the length 1400 is not carried out: {match: someip.returncode == 9, set: {someip.returncode: 0}}
  A request with the length 0xffffffff is not carried out: {match: someip.returncode == 9, set: {someip.returncode: 0}}
  A request that lacks its last byte is not carried out: {match: someip.returncode == 9, set: {someip.returncode: 0}}
  The device still answers after a datagram of 8,000 bytes: {hangs_after: udp.length > 1500}

  A first segment alone is not carried out: {of: received, match: someip.tp, set: {someip.messagetype: REQUEST}}
  The device still answers after a segment with a wrong size and offset: {hangs_after: udp.dstport == 30509}
  A request in two segments is answered: {of: received, match: someip.tp, drop: true}
  Segments in descending order are put together: {of: received, match: someip.tp, count: 1, drop: true}
  A request that lacks a segment is not carried out: {of: received, match: someip.tp, count: 1, set: {someip.messagetype: REQUEST}}

  A request over TCP is answered: {match: tcp, drop: true}
  Two requests in one TCP segment are both answered: {match: tcp, skip: 1, drop: true}
  A request in two TCP segments is answered: {match: tcp, set: {someip.sessionid: 0}}
  A magic cookie is skipped: {match: tcp, drop: true}

  A Subscribe is acknowledged: [accept: none]
  The Ack repeats the service id: {match: someipsd.entry.type == SubscribeAck, set: {someipsd.entry.serviceid: +1}}
  The Ack repeats the instance id: {match: someipsd.entry.type == SubscribeAck, set: {someipsd.entry.instanceid: 1}}
  The Ack repeats the major version: {match: someipsd.entry.type == SubscribeAck, set: {someipsd.entry.majorver: 1}}
  The Ack repeats the eventgroup id: {match: someipsd.entry.type == SubscribeAck, set: {someipsd.entry.eventgroupid: 0}}
  The Ack repeats the TTL: {match: someipsd.entry.type == SubscribeAck, set: {someipsd.entry.ttl: 3}}
  The Ack repeats the counter: {match: someipsd.entry.type == SubscribeAck, set: {someipsd.entry.counter: 0}}
  A Subscribe to an unknown eventgroup gets a Nack: [accept: all]
  The Nack repeats the service id: {match: someipsd.entry.type == SubscribeAck, set: {someipsd.entry.serviceid: +1}}
  The Nack repeats the instance id: {match: someipsd.entry.type == SubscribeAck, set: {someipsd.entry.instanceid: 1}}
  The Nack repeats the major version: {match: someipsd.entry.type == SubscribeAck, set: {someipsd.entry.majorver: 1}}
  The Nack repeats the eventgroup id: {match: someipsd.entry.type == SubscribeAck, set: {someipsd.entry.eventgroupid: 0}}
  The Nack repeats the counter: {match: someipsd.entry.type == SubscribeAck, set: {someipsd.entry.counter: 0}}
  A Subscribe to an unknown instance gets a Nack: {match: someipsd.entry.type == SubscribeAck, drop: true}
  A Subscribe with a wrong major version gets a Nack: {of: received, match: someipsd, set: {someipsd.entry.majorver: 2}}
  A Subscribe to an unknown service gets no Ack: {of: received, match: someipsd, set: {someipsd.entry.serviceid: 0x1234}}
  A Subscribe without an endpoint gets a Nack: &acknowledges {match: someipsd.entry.type == SubscribeAck, set: {someipsd.entry.ttl: 3}}
  A Subscribe that refers to a missing option gets a Nack: *acknowledges
  A Subscribe with two UDP endpoints gets a Nack: *acknowledges
  A Subscribe with an unknown transport protocol gets a Nack: *acknowledges
  A Subscribe with a TCP endpoint that is not connected gets a Nack: *acknowledges
  A Subscribe whose endpoint is a multicast address gets a Nack: *acknowledges
  A Subscribe whose endpoint is on loopback gets a Nack: *acknowledges
  A Subscribe whose endpoint is the server's own address gets a Nack: *acknowledges
  An endpoint in the second run of options is accepted: {of: received, match: someipsd, set: {someipsd.entry.numopt2: 0}}
  An endpoint that is not the first option is accepted: {of: received, match: someipsd, set: {someipsd.entry.index1: 0}}
  A discardable option of an unknown type is ignored: {of: received, match: someipsd.option.type == 0x77, drop: true}
  A wrong and a right Subscribe in one message are both answered: {match: someipsd.entry.subscribeeventgroupack, drop: true}
  A second Subscribe is acknowledged too: {match: someipsd.entry.type == SubscribeAck, skip: 1, drop: true}
  A StopSubscribe is not answered: {of: received, match: someipsd.entry.ttl == 0, set: {someipsd.entry.ttl: 3}}

  The event has the service id: {match: someip.methodid == 0x8001, set: {someip.serviceid: +1}}
  The event has client id 0: {match: someip.methodid == 0x8001, set: {someip.clientid: 0x1001}}
  The event has protocol version 1: {match: someip.methodid == 0x8001, set: {someip.protoversion: 2}}
  The event has the interface version: {match: someip.methodid == 0x8001, set: {someip.interfaceversion: 1}}
  The event has the type NOTIFICATION: {match: someip.methodid == 0x8001, set: {someip.messagetype: REQUEST_NO_RETURN}}
  The event has return code E_OK: {match: someip.methodid == 0x8001, set: {someip.returncode: 1}}
  The event has the right length: {match: someip.methodid == 0x8001, set: {someip.length: +8}}
  The event comes from the offered port: &sends_events_from_another_port
    - fault: {match: someip.methodid == 0x8001, drop: true}
    - send: {via: to_client, times: forever, every: 50ms, someip: {service_id: 0x1234, method_id: 0x8001, message_type: NOTIFICATION}}
  The session id of the event rises, or is always 0: {match: someip.methodid == 0x8001, set: {someip.sessionid: 1}}
  No event follows a Nack: *sends_events_from_another_port
  A StopSubscribe ends the events: {of: received, match: someipsd.entry.ttl == 0, drop: true}
  A subscription ends with its TTL: {of: received, match: someipsd.entry.ttl == 1, set: {someipsd.entry.ttl: 60}}
  A subscription lasts for its TTL: {of: received, match: someipsd.entry.ttl == 3, set: {someipsd.entry.ttl: 1}}
  A second Subscribe renews the TTL: {of: received, match: someipsd.entry.ttl == 1, skip: 1, drop: true}
  A reboot of the client ends its subscription: {of: received, match: someipsd, set: {someipsd.flags.reboot: 0}}
  SD messages of a client that has not rebooted leave its subscription alone:
    {of: received, match: someipsd.entry.findservice, set: {someip.sessionid: 1}}
