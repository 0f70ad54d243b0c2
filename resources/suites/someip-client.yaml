reprowire: 1
note: >-
  Tests a SOME/IP client, with Reprowire as its server. Disconnect the real server first. Some tests send malformed
  messages. These are Reprowire's own tests of the public specifications, not a certification.

# A test that needs a setting which is unset is skipped. Give the settings with --set, as in --set service=0x1234.
variables:
  service: unset
  instance: 1
  major: 1
  minor: 0
  sd: 224.244.224.245:30490
  udp: 30509
  # An eventgroup to which the client subscribes over UDP whenever it is offered, and an event of it.
  eventgroup: unset
  event: 0x8001
  # A method that the client calls cyclically over UDP, and the payload of the response in hex.
  method: unset
  payload: ""
  interface: lo
  # With an address such as 192.0.2.50/24, the server is a host of its own, and may have the other three settings.
  address: ""
  mac: ""
  vlan: ""
  priority: ""

  # How long to wait for a reaction, to be sure of no reaction, and for three calls.
  timeout: 3s
  silence: 1s
  call_time: 3500ms

  # The client must not look for these.
  unknown_major: 0xfe
  unknown_service: 0x7f7f

  # Filters that several tests use.
  subscribe: someipsd.entry.subscribeeventgroup
  request: someip.serviceid != 0xffff and someip.messagetype != REQUEST_NO_RETURN and not someip.tp
  sd_header: >-
    someip.clientid == 0 and someip.sessionid != 0 and someip.protoversion == 1 and someip.interfaceversion == 1 and
    someip.messagetype == NOTIFICATION and someip.returncode == E_OK and someipsd.flags.unicast == 1 and
    udp.srcport == udp.dstport and not malformed

steps:
  # The set-up runs before each test. The server ends each test with a StopOffer.
  - someip_server:
      service: ${service}
      instance: ${instance}
      major: ${major}
      minor: ${minor}
      udp: ${udp}
      sd: ${sd}
      offer_cycle: 500ms
      interface: ${interface}
      address: ${address}
      mac: ${mac}
      vlan: ${vlan}
      priority: ${priority}
  - answer: {method: any, payload: "${payload}"}

  # ---- Subscribing ----

  - test:
      name: The client subscribes after an Offer
      rule: SOME/IP-SD, subscribing
      purpose: The Subscribe goes by unicast.
  - expect:
      filter: ${subscribe} & 0xffff == ${eventgroup}
      must: not (ip.dst == 224.0.0.0/4 or ipv6.dst == ff00::/8)
      from: device
      within: ${timeout}

  - test:
      name: The Subscribe has ${property}
      rule: SOME/IP-SD, header
      purpose: Receivers may ignore an SD message with another header.
      with:
        - {property: client id 0, condition: someip.clientid == 0}
        - {property: a session id other than 0, condition: "someip.sessionid != 0"}
        - {property: protocol version 1, condition: someip.protoversion == 1}
        - {property: interface version 1, condition: someip.interfaceversion == 1}
        - {property: the type NOTIFICATION, condition: someip.messagetype == NOTIFICATION}
        - {property: return code E_OK, condition: someip.returncode == E_OK}
        - {property: the unicast flag, condition: someipsd.flags.unicast == 1}
        - {property: the SD port as its source, condition: udp.srcport == udp.dstport}
        - {property: right lengths, condition: not malformed}
  - expect: {filter: "${subscribe} & 0xffff == ${eventgroup}", must: "${condition}", from: device, within: "${timeout}"}

  - test:
      name: The Subscribe names the offered instance and version
      rule: SOME/IP-SD, subscribing
      purpose: A Subscribe has no wildcards.
  - expect:
      filter: ${subscribe} & 0xffff == ${eventgroup}
      must: someipsd.entry.instanceid == ${instance} and someipsd.entry.majorver == ${major}
      from: device
      within: ${timeout}

  - test:
      name: The Subscribe has an endpoint that the server can use
      rule: SOME/IP-SD, subscribing
      purpose: The server grants it.
  - expect: {filter: "${subscribe} & 0xffff == ${eventgroup}", from: device, within: "${timeout}"}
  - await: {state: subscribed, within: "${timeout}"}

  - test:
      name: The client subscribes again after each Offer
      rule: SOME/IP-SD, subscribing
      purpose: The server offers every 500 ms. The TTL of a subscription may be as short as that of the Offer.
  - expect: {filter: "${subscribe} & 0xffff == ${eventgroup}", from: device, within: "${timeout}"}
  - wait: ${silence}
  - accept: {eventgroups: all}
  - expect: {filter: "${subscribe} & 0xffff == ${eventgroup}", count: 3, from: device, within: 2s}

  - test:
      name: The unicast session id counts up by 1
      rule: SOME/IP-SD, reboot detection
      purpose: A sender has one counter for each unicast peer.
  - expect: {filter: "${subscribe} & 0xffff == ${eventgroup}", from: device, within: "${timeout}"}
  - expect:
      filter: someipsd and not (ip.dst == 224.0.0.0/4 or ipv6.dst == ff00::/8)
      count: 3
      increments: someip.sessionid
      from: device
      within: ${timeout}

  - test:
      name: The client subscribes again after a Nack
      rule: SOME/IP-SD, subscribing
      purpose: Each Offer prompts a Subscribe, also if the last one was refused.
  - accept: {eventgroups: none}
  - expect: {filter: "${subscribe} & 0xffff == ${eventgroup}", from: device, within: "${timeout}"}
  - wait: ${silence}
  - accept: {eventgroups: all}
  - expect: {filter: "${subscribe} & 0xffff == ${eventgroup}", from: device, within: "${timeout}"}

  - test:
      name: The client subscribes again after a reboot of the server
      rule: SOME/IP-SD, reboot detection
      purpose: The server has forgotten the subscription.
  - expect: {filter: "${subscribe} & 0xffff == ${eventgroup}", from: device, within: "${timeout}"}
  - wait: ${silence}
  - reboot
  - expect: {filter: "${subscribe} & 0xffff == ${eventgroup}", from: device, within: "${timeout}"}

  - test:
      name: The client does not subscribe to another major version
      rule: SOME/IP-SD, Offer
      purpose: The events would have another layout. A client that accepts any version fails this test.
  - fault: {match: someipsd.entry.type == Offer, count: all, set: {someipsd.entry.majorver: "${unknown_major}"}}
  - expect: {filter: "${subscribe} & 0xffff == ${eventgroup}", absent: true, from: device, within: "${silence}"}
  - clear_faults
  - expect: {filter: "${subscribe} & 0xffff == ${eventgroup}", from: device, within: "${timeout}"}

  - test:
      name: The client does not subscribe after a StopOffer
      rule: SOME/IP-SD, StopOffer
      purpose: It waits for the next Offer.
  - expect: {filter: "${subscribe} & 0xffff == ${eventgroup}", from: device, within: "${timeout}"}
  - fault: {match: someipsd.entry.type == Offer, count: all, set: {someipsd.entry.ttl: 0}}
  - expect:
      filter: ${subscribe} & 0xffff == ${eventgroup}
      absent: true
      not_before: ${silence}
      from: device
      within: ${timeout}

  - test:
      name: The client sends no Find while the service is offered
      rule: SOME/IP-SD, timing
      purpose: Finds end with the first Offer.
  - expect: {filter: "${subscribe} & 0xffff == ${eventgroup}", from: device, within: "${timeout}"}
  - expect:
      filter: someipsd.entry.findservice and someipsd.entry.serviceid == ${service}
      absent: true
      not_before: ${silence}
      from: device
      within: ${timeout}

  - test:
      name: An entry of an unknown type is ignored
      rule: SOME/IP-SD, bad entries
      purpose: The Offer after it is still handled. The server drops its other Offers.
  - fault:
      match: someipsd.entry.type == Offer and count(someipsd.entry) == 1 and count(someipsd.option) == 1
      count: all
      drop: true
  - send:
      via: server
      after: 100ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - 0x3f: {service_id: "${service}", uses_options: none}
            - Offer:
                service_id: ${service}
                instance_id: ${instance}
                major_version: ${major}
                minor_version: ${minor}
          options:
            - IPv4 endpoint: {}
  - expect: {filter: "${subscribe} & 0xffff == ${eventgroup}", from: device, within: "${timeout}"}

  - test:
      name: A discardable option of an unknown type is ignored
      rule: SOME/IP-SD, bad entries
      purpose: The Offer is still handled. The server drops its other Offers.
  - fault:
      match: someipsd.entry.type == Offer and count(someipsd.entry) == 1 and count(someipsd.option) == 1
      count: all
      drop: true
  - send:
      via: server
      after: 100ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Offer:
                service_id: ${service}
                instance_id: ${instance}
                major_version: ${major}
                minor_version: ${minor}
          options:
            - IPv4 endpoint: {}
            - 0x77: {reserved: {discardable: true}, data: 01020304}
  - expect: {filter: "${subscribe} & 0xffff == ${eventgroup}", from: device, within: "${timeout}"}

  - test:
      name: The client still subscribes after a malformed SD message
      rule: SOME/IP-SD, bad entries
      purpose: The length of the entries reaches past the message.
  - expect: {filter: "${subscribe} & 0xffff == ${eventgroup}", from: device, within: "${timeout}"}
  - send:
      via: server
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          length_of_the_entries: 0xfffffff0
          entries:
            - Offer:
                service_id: ${unknown_service}
                instance_id: ${instance}
                major_version: ${major}
                minor_version: ${minor}
          options:
            - IPv4 endpoint: {}
  - wait: ${silence}
  - reboot
  - expect: {filter: "${subscribe} & 0xffff == ${eventgroup}", from: device, within: "${timeout}"}

  # ---- Events ----

  - test:
      name: An unknown event gets no error
      rule: PRS_SOMEIP_00188
      purpose: No error is returned for a notification.
  - expect: {filter: "${subscribe} & 0xffff == ${eventgroup}", from: device, within: "${timeout}"}
  - await: {state: subscribed, within: "${timeout}"}
  - send:
      via: server
      someip: {service_id: "${service}", method_id: 0xff7f, interface_version: "${major}", message_type: NOTIFICATION}
  - expect: {filter: "someip.messagetype in {RESPONSE, ERROR}", absent: true, from: device, within: "${silence}"}

  - test:
      name: The client still subscribes after an event with a wrong length
      rule: PRS_SOMEIP_00910
      purpose: The length reaches past the datagram.
  - expect: {filter: "${subscribe} & 0xffff == ${eventgroup}", from: device, within: "${timeout}"}
  - await: {state: subscribed, within: "${timeout}"}
  - send:
      via: server
      someip:
        service_id: ${service}
        method_id: ${event}
        interface_version: ${major}
        message_type: NOTIFICATION
        length: 1400
  - expect: {filter: "someip.messagetype in {RESPONSE, ERROR}", absent: true, from: device, within: "${silence}"}
  - reboot
  - expect: {filter: "${subscribe} & 0xffff == ${eventgroup}", from: device, within: "${timeout}"}

  # ---- Requests ----

  - test:
      name: The request has ${property}
      rule: ${source}
      purpose: A request has the header that the interface defines.
      with:
        - {property: the service id, source: PRS_SOMEIP_00920, condition: "someip.serviceid == ${service}"}
        - {property: the type REQUEST, source: PRS_SOMEIP_00920, condition: someip.messagetype == REQUEST}
        - {property: protocol version 1, source: PRS_SOMEIP_00051, condition: someip.protoversion == 1}
        - {property: the offered interface version, source: PRS_SOMEIP_00053, condition: "someip.interfaceversion == ${major}"}
        - {property: return code E_OK, source: PRS_SOMEIP_00905, condition: someip.returncode == E_OK}
        - {property: the right length, source: PRS_SOMEIP_00042, condition: not malformed}
        - {property: a session id other than 0, source: PRS_SOMEIP_00533, condition: "someip.sessionid != 0"}
  - expect:
      filter: ${request} and someip.methodid == ${method}
      must: ${condition}
      from: device
      within: ${call_time}

  - test:
      name: The session id rises with each request
      rule: PRS_SOMEIP_00533
      purpose: It may rise by more than 1, because several methods may share a counter.
  - expect:
      filter: ${request} and someip.methodid == ${method}
      keep: {earlier: someip.sessionid}
      from: device
      within: ${call_time}
  - expect:
      filter: ${request} and someip.methodid == ${method}
      must: someip.sessionid > ${earlier}
      from: device
      within: ${call_time}

  - test:
      name: A response with an unknown session id is not answered
      rule: PRS_SOMEIP_00739
      purpose: The client ignores it, and goes on calling.
  - fault: {match: someip.messagetype == RESPONSE, set: {someip.sessionid: +1000}}
  - expect: {filter: "${request} and someip.methodid == ${method}", from: device, within: "${call_time}"}
  - expect: {filter: "someip.messagetype in {RESPONSE, ERROR}", absent: true, from: device, within: "${silence}"}
  - expect: {filter: "${request} and someip.methodid == ${method}", from: device, within: "${call_time}"}

  - test:
      name: The client stops calling after a StopOffer
      rule: SOME/IP-SD, StopOffer
      purpose: The service is no longer available.
  - expect:
      filter: ${request} and someip.methodid == ${method}
      count: 3
      or_skip: the client does not call the method cyclically
      from: device
      within: ${call_time}
  - fault: {match: someipsd.entry.type == Offer, count: all, set: {someipsd.entry.ttl: 0}}
  - expect:
      filter: ${request} and someip.methodid == ${method}
      absent: true
      not_before: ${silence}
      from: device
      within: ${call_time}

  - test:
      name: The client stops calling when the Offer runs out
      rule: SOME/IP-SD, timing
      purpose: The last Offer has a TTL of 1 s, and the client gets one more second.
  - fault: {match: someipsd.entry.type == Offer, count: all, set: {someipsd.entry.ttl: 1}}
  - expect:
      filter: ${request} and someip.methodid == ${method}
      count: 3
      or_skip: the client does not call the method cyclically
      from: device
      within: ${call_time}
  - fault: {match: someipsd.entry.type == Offer, count: all, drop: true}
  - wait: 2s
  - expect:
      filter: ${request} and someip.methodid == ${method}
      absent: true
      not_before: 2s
      from: device
      within: ${call_time}
